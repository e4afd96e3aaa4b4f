// The objects that make a tenant, apart from its store and its Secrets. Pure.

import type * as z from "zod";
import { backendOf } from "../backends/stores.js";
import { apiVersionOf, type Kind, type KubeObject } from "../kube/objects.js";
import { invalid, quote } from "../schema/errors.js";
import type { StoreRef } from "../schema/external-secret.js";
import type { Manifest } from "../schema/gitops.js";
import type { DeclaredStore } from "../schema/store.js";
import { guardSpec, TENANT_RULES, type tenantSettings } from "../schema/tenant.js";

const RBAC = "rbac.authorization.k8s.io";

/** A Kubernetes object without its kind. */
export type ObjectBody = Pick<Manifest, "metadata"> & {
  spec?: object;
  rules?: object[];
  roleRef?: object;
  subjects?: object[];
};

export type TenantForm = z.output<typeof tenantSettings> & { namespace: string };

/** Throws if the store would let one tenant read as another. Gives the labels that admit a namespace to it. */
export function checkIsolation(store: DeclaredStore): Record<string, string> {
  if (store.kind === "ClusterSecretStore") {
    const { conditions = [] } = store.settings;
    if (conditions.length > 0)
      return (
        conditions.find(({ namespaceSelector }) => namespaceSelector?.matchLabels)?.namespaceSelector?.matchLabels ?? {}
      );
    throw invalid(
      `${store.resource} admits every namespace`,
      "Give it conditions, such as a namespaceSelector",
      "sharedStore",
    );
  }
  const backend = backendOf(store);
  if (backend && !backend.isAmbient?.(store.provider.config)) return {};
  const cause = backend
    ? "this login is the engine's own, which every tenant would share"
    : "we cannot tell whose login this provider uses";
  throw invalid(cause, "Log in with the tenant's own key or service account", "provider");
}

/** `admitting` has the labels that each shared store asks for. */
export function namespaceOfTenant(
  { namespace, namespaceLabels }: TenantForm,
  admitting: Record<string, string>[],
): ObjectBody {
  const asked: Record<string, string> = Object.assign({}, ...admitting);
  const [clash] = admitting.flatMap(Object.entries).find(([key, value]) => asked[key] !== value) ?? [];
  if (!clash) return { metadata: { name: namespace, labels: { ...namespaceLabels, ...asked } } };
  const cause = `two of them ask for different values of the label ${quote(clash)}`;
  throw invalid(cause, "Give each store's namespaceSelector a label of its own", "sharedStores");
}

/** The admission policy that holds the tenant's people to its stores, and the binding that enforces it. */
export function guardOfTenant(tenant: TenantForm, stores: StoreRef[]): Record<"policy" | "binding", ObjectBody> {
  const metadata = { name: `tenant-${tenant.namespace}` };
  return {
    policy: { metadata, spec: guardSpec(tenant.namespace, tenant, stores) },
    binding: { metadata, spec: { policyName: metadata.name, validationActions: ["Deny"] } },
  };
}

export interface Grant {
  name: string;
  namespace: string;
  rules: object[];
  subjects: { kind: "User" | "Group" | "ServiceAccount"; name: string; namespace?: string }[];
}

export const grantOfTenant = ({ namespace, users, groups }: TenantForm): Grant => ({
  name: "secrets-tenant",
  namespace,
  rules: TENANT_RULES,
  subjects: [
    ...users.map((name) => ({ kind: "User" as const, name })),
    ...groups.map((name) => ({ kind: "Group" as const, name })),
  ],
});

export const roleOf = ({ name, namespace, rules }: Grant): ObjectBody => ({ metadata: { name, namespace }, rules });

export const bindingOf = ({ name, namespace, subjects }: Grant): ObjectBody => ({
  metadata: { name, namespace },
  roleRef: { apiGroup: RBAC, kind: "Role", name },
  subjects: subjects.map((subject) => (subject.kind === "ServiceAccount" ? subject : { apiGroup: RBAC, ...subject })),
});

/** All of them, for a host that has the engine write them. The rights come after the guard that bounds them. */
export function objectsOfTenant(tenant: TenantForm, stores: StoreRef[]): KubeObject[] {
  const { serviceAccount: name, namespace, serviceAccountAnnotations: annotations } = tenant;
  const [{ policy, binding }, grant] = [guardOfTenant(tenant, stores), grantOfTenant(tenant)];
  const bodies: [Kind, ObjectBody][] = [
    ["ServiceAccount", { metadata: { name, namespace, annotations } }],
    ["ValidatingAdmissionPolicy", policy],
    ["ValidatingAdmissionPolicyBinding", binding],
    ["Role", roleOf(grant)],
    ["RoleBinding", bindingOf(grant)],
  ];
  return bodies.map(([kind, body]) => ({ apiVersion: apiVersionOf(kind), kind, ...body }));
}
