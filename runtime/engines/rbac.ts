// Service accounts and RBAC, for tenants and for stores that read the cluster's own Secrets.
import type * as pulumi from "@pulumi/pulumi";
import { after } from "../inputs/outputs.js";
import type { Driver, SecretScope } from "./engine.js";

const RBAC = "rbac.authorization.k8s.io";

export interface Grant {
  name: string;
  namespace: string;
  rules: object[];
  subjects: { kind: "User" | "Group" | "ServiceAccount"; name: string; namespace?: string }[];
}

/** A Role and its RoleBinding. */
export function addGrant(
  addObject: Driver["addObject"],
  parent: pulumi.ComponentResource,
  name: string,
  grant: pulumi.Output<Grant>,
): pulumi.Resource[] {
  const common = { parent, apiVersion: `${RBAC}/v1` };
  const role = grant.apply(({ name, namespace, rules }) => ({ metadata: { name, namespace }, rules }));
  const binding = grant.apply(({ name, namespace, subjects }) => ({
    metadata: { name, namespace },
    roleRef: { apiGroup: RBAC, kind: "Role", name },
    subjects: subjects.map((subject) => (subject.kind === "ServiceAccount" ? subject : { apiGroup: RBAC, ...subject })),
  }));
  return [
    addObject({ ...common, name: `${name}-role`, kind: "Role", fields: ["rules"], body: role }),
    addObject({
      ...common,
      name: `${name}-binding`,
      kind: "RoleBinding",
      fields: ["roleRef", "subjects"],
      body: binding,
    }),
  ];
}

/** The controller reads Secrets only through a store, so that store gets an account which may read just these. */
export function addSecretReader(
  addObject: Driver["addObject"],
  parent: pulumi.ComponentResource,
  name: string,
  scope: pulumi.Output<SecretScope>,
): pulumi.Output<object> {
  const body = scope.apply(({ namespace }) => ({ metadata: { name, namespace } }));
  const grant = scope.apply(
    ({ namespace, names }): Grant => ({
      name,
      namespace,
      rules: [{ apiGroups: [""], resources: ["secrets"], verbs: ["get"], resourceNames: names }],
      subjects: [{ kind: "ServiceAccount", name, namespace }],
    }),
  );
  const made = [
    addObject({ parent, name: `${name}-account`, apiVersion: "v1", kind: "ServiceAccount", fields: [], body }),
    ...addGrant(addObject, parent, name, grant),
  ];
  return after(
    made,
    scope.apply(({ namespace }): object => ({ remoteNamespace: namespace, auth: { serviceAccount: { name } } })),
  );
}
