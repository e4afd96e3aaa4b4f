// Service accounts and RBAC, for tenants and for stores that read the cluster's own Secrets.
import type * as pulumi from "@pulumi/pulumi";
import { bindingOf, type Grant, roleOf } from "../../core/forms/tenant.js";
import { after } from "../inputs/outputs.js";
import type { Driver, SecretScope } from "./engine.js";

/** A Role and its RoleBinding. */
export function addGrant(
  addObject: Driver["addObject"],
  parent: pulumi.ComponentResource,
  name: string,
  grant: pulumi.Output<Grant>,
): pulumi.Resource[] {
  const common = { parent, apiVersion: "rbac.authorization.k8s.io/v1" };
  return [
    addObject({ ...common, name: `${name}-role`, kind: "Role", fields: ["rules"], body: grant.apply(roleOf) }),
    addObject({
      ...common,
      name: `${name}-binding`,
      kind: "RoleBinding",
      fields: ["roleRef", "subjects"],
      body: grant.apply(bindingOf),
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
