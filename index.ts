export { DirectSync, type DirectSyncArgs } from "./components/direct-sync.js";
export type { Engine, SyncedSecret } from "./components/engine.js";
export { ExternalSecret, type ExternalSecretArgs } from "./components/external-secret.js";
export { AwsRole, type AwsRoleArgs } from "./components/identities/aws-role.js";
export { AzureIdentity, type AzureIdentityArgs } from "./components/identities/azure-identity.js";
export { IbmTrustedProfile, type IbmTrustedProfileArgs } from "./components/identities/ibm-trusted-profile.js";
export type { ServiceAccountRef } from "./components/identities/identity.js";
export { Operator, type OperatorArgs } from "./components/operator/operator.js";
export { SecretSet, type SecretSetArgs } from "./components/secret-set.js";
export type { SecretStatus } from "./components/secrets.js";
export {
  ClusterSecretStore,
  type ClusterSecretStoreArgs,
  SecretStore,
  type SecretStoreArgs,
  type Store,
} from "./components/store.js";
