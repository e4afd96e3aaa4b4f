import * as pulumi from "@pulumi/pulumi";
import { azureIdentitySettings, VAULT_ID } from "../core/backends/azure/identity-schema.js";
import { parseAzureKey } from "../core/backends/azure/keys.js";
import { within } from "../core/schema/errors.js";
import type { AzureIdentitySettings } from "../runtime/args/others.js";
import {
  type AccountArgs,
  addServiceAccount,
  peer,
  plainNames,
  type ServiceAccountRef,
  trusted,
} from "../runtime/declarations/identity.js";
import { reportAs } from "../runtime/inputs/messages.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";

/** Azure's built-in Key Vault Secrets User, Certificate User and Reader, each granted on one object. */
const GRANTS = {
  secret: { collection: "secrets", role: "4633458b-17de-408a-b874-0445c86b69e6" },
  cert: { collection: "certificates", role: "db79e9a7-68ee-4b58-9aeb-b90e7c24fcba" },
  key: { collection: "keys", role: "21090545-7ca7-4776-b22c-e363652d74d2" },
};

/** What a store takes as its `auth`. */
export interface AzureIdentityAuth {
  /** The login with a workload identity. */
  workloadIdentity: {
    /** The service account that may log in. */
    serviceAccountRef: ServiceAccountRef;
  };
}

export interface AzureIdentityArgs extends AccountArgs, AzureIdentitySettings {
  /** The keys that may be read, as a store takes them: "name", "cert/name" or "key/name". Each is one role assignment. */
  secrets: string[];
}

/** Lets one service account read the named objects of a key vault with no key. Needs `@pulumi/azure-native`. */
export class AzureIdentity extends pulumi.ComponentResource {
  /** The client id of the managed identity. */
  readonly clientId: pulumi.Output<string>;
  /** What the service account must carry. */
  readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
  /** For an `azurekv` store. */
  readonly auth: pulumi.Output<AzureIdentityAuth>;

  constructor(name: string, { engine, secrets, ...args }: AzureIdentityArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:AzureIdentity", name, {}, opts);
    const label = beginComponent(this, "AzureIdentity", name, args, opts);
    const { UserAssignedIdentity, FederatedIdentityCredential, RoleAssignment } = peer(
      this,
      label,
      "@pulumi/azure-native",
      () => ({
        ...(require("@pulumi/azure-native/managedidentity") as typeof import("@pulumi/azure-native/managedidentity/index.js")),
        RoleAssignment: (
          require("@pulumi/azure-native/authorization") as typeof import("@pulumi/azure-native/authorization/index.js")
        ).RoleAssignment,
      }),
    );
    const objects = reportAs(this, label, () => {
      return new Map(
        plainNames(secrets)
          .map((key) => within({ field: "secrets" }, () => parseAzureKey(key)))
          .map((one) => [`${one.type}-${one.name}`, one]),
      );
    });
    const own = parseArgs(this, label, azureIdentitySettings, args);
    const { resourceGroupName, location } = args;

    const identity = new UserAssignedIdentity(
      `${name}-identity`,
      { resourceGroupName, location },
      { parent: this, dependsOn: own.checked },
    );
    const federation = new FederatedIdentityCredential(
      `${name}-federation`,
      {
        resourceGroupName,
        resourceName: identity.name,
        issuer: args.oidcIssuerUrl,
        subject: own.get(({ namespace, serviceAccount }) => `system:serviceaccount:${namespace}:${serviceAccount}`),
        audiences: ["api://AzureADTokenExchange"],
      },
      // Azure allows one credential for each issuer and subject.
      { parent: this, deleteBeforeReplace: true },
    );
    const grants = [...objects].map(([id, { type, name: object }]) => {
      const { collection, role } = GRANTS[type];
      const scope = own.get(({ vaultId }) => `${vaultId}/${collection}/${object}`);
      const roleDefinitionId = own.get(
        ({ vaultId }) => `${VAULT_ID.exec(vaultId)?.[1]}/providers/Microsoft.Authorization/roleDefinitions/${role}`,
      );
      return new RoleAssignment(
        `${name}-${id}`,
        { principalId: identity.principalId, principalType: "ServicePrincipal", scope, roleDefinitionId },
        { parent: this },
      );
    });

    const account = own.get(({ namespace, serviceAccount }) => trusted({ name: serviceAccount, namespace }));
    this.clientId = identity.clientId;
    this.serviceAccountAnnotations = pulumi.output<Record<string, pulumi.Output<string>>>({
      "azure.workload.identity/client-id": identity.clientId,
      "azure.workload.identity/tenant-id": identity.tenantId,
    });
    const made = [
      federation,
      ...grants,
      ...addServiceAccount(this, name, engine, account, this.serviceAccountAnnotations),
    ];
    this.auth = after(
      made,
      account.apply((serviceAccountRef) => ({ workloadIdentity: { serviceAccountRef } })),
    );
    this.registerOutputs({});
  }
}
