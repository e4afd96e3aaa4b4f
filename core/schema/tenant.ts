// What a tenant's people may do in their namespace.
import * as z from "zod";
import type { StoreRef } from "./external-secret.js";
import { annotations, labels, namespaceName, objectName, text } from "./shapes.js";

export const tenantSettings = z.strictObject({
  namespace: namespaceName.optional().meta({ description: "The tenant's namespace.", default: "the resource's name" }),
  namespaceLabels: labels.optional().meta({ description: "Labels of a namespace that we create." }),
  onRemoval: z.enum(["delete", "keep"]).optional().meta({
    description:
      'What becomes of a namespace that the tenant created when the tenant is removed. "delete" takes its workloads, volumes and generated values too. Run once with it before the removal.',
    default: "it is deleted only if it holds nothing else",
  }),
  serviceAccount: objectName
    .default("secrets")
    .meta({ description: "The account that the tenant's store logs in as." }),
  serviceAccountAnnotations: annotations
    .optional()
    .meta({ description: "Annotations of the service account, such as those of an `AwsRole` or an `AzureIdentity`." }),
  users: z.array(text).default([]).meta({
    description: "Users who may read the namespace's Secrets and declare ExternalSecrets on the tenant's store.",
  }),
  groups: z.array(text).default([]).meta({ description: "Groups whose members have the same rights as `users`." }),
});

const READ = ["get", "list", "watch"];

/** No right to write a store or a generator: either could name the operator's identity. */
export const TENANT_RULES = [
  { apiGroups: [""], resources: ["secrets", "events"], verbs: READ },
  { apiGroups: ["external-secrets.io"], resources: ["secretstores"], verbs: READ },
  {
    apiGroups: ["external-secrets.io"],
    resources: ["externalsecrets"],
    verbs: [...READ, "create", "update", "patch", "delete"],
  },
];

/**
 * RBAC cannot say which store an ExternalSecret may name, and ESO's chart adds its kinds to the built-in "edit" and
 * "admin" roles. This policy holds the tenant's people and service accounts to their stores whatever roles they have.
 */
export function guardSpec(
  namespace: string,
  { users, groups }: { users: string[]; groups: string[] },
  stores: StoreRef[],
): object {
  const isStore = (ref: string): string => {
    const tests = stores.map(
      ({ name, kind }) =>
        `has(${ref}.name) && ${ref}.name == ${JSON.stringify(name)} && (has(${ref}.kind) ? ${ref}.kind : "SecretStore") == "${kind}"`,
    );
    return `(${tests.join(" || ")})`;
  };
  const entries = (list: string): string =>
    `(!has(object.spec.${list}) || object.spec.${list}.all(e, !has(e.sourceRef) || (!has(e.sourceRef.generatorRef) && has(e.sourceRef.storeRef) && ${isStore("e.sourceRef.storeRef")})))`;
  const isExternalSecret = 'request.resource.resource == "externalsecrets"';
  const members = JSON.stringify([...groups, `system:serviceaccounts:${namespace}`]);
  return {
    failurePolicy: "Fail",
    matchConstraints: {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
      resourceRules: [
        {
          apiGroups: ["external-secrets.io", "generators.external-secrets.io"],
          apiVersions: ["*"],
          operations: ["CREATE", "UPDATE"],
          resources: ["*"],
          scope: "Namespaced",
        },
      ],
    },
    matchConditions: [
      {
        name: "tenant",
        expression: `request.userInfo.username in ${JSON.stringify(users)} || request.userInfo.groups.exists(g, g in ${members})`,
      },
    ],
    validations: [
      { expression: isExternalSecret, message: "a tenant may declare ExternalSecrets only", reason: "Forbidden" },
      {
        expression: `!(${isExternalSecret}) || ((!has(object.spec.secretStoreRef) || ${isStore("object.spec.secretStoreRef")}) && ${entries("data")} && ${entries("dataFrom")})`,
        message: `a tenant may read only from ${stores.map(({ kind, name }) => `${kind} ${name}`).join(" or ")}`,
        reason: "Forbidden",
      },
    ],
  };
}
