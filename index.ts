export { CsiSecrets, type CsiSecretsArgs, type CsiVolume } from "./components/csi-secrets.js";
export { DirectSync, type DirectSyncArgs } from "./components/direct-sync.js";
export type { Engine, SyncedSecret } from "./components/engine.js";
export { ExternalSecret, type ExternalSecretArgs } from "./components/external-secret.js";
export { AwsRole, type AwsRoleArgs } from "./components/identities/aws-role.js";
export { AzureIdentity, type AzureIdentityArgs } from "./components/identities/azure-identity.js";
export { IbmTrustedProfile, type IbmTrustedProfileArgs } from "./components/identities/ibm-trusted-profile.js";
export type { ServiceAccountRef } from "./components/identities/identity.js";
export { Manifests, type ManifestsArgs } from "./components/manifests.js";
export { Operator, type OperatorArgs } from "./components/operator/operator.js";
export {
  type DocumentReference,
  Parameters,
  type ParametersArgs,
  type ReferenceOptions,
} from "./components/parameters.js";
export { SecretSet, type SecretSetArgs } from "./components/secret-set.js";
export type { SecretStatus } from "./components/secrets.js";
export {
  ClusterSecretStore,
  type ClusterSecretStoreArgs,
  SecretStore,
  type SecretStoreArgs,
  type Store,
} from "./components/store.js";
export { Tenant, type TenantArgs } from "./components/tenant.js";
