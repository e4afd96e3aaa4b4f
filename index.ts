import { watchRegistrations } from "./runtime/registrations.js";

watchRegistrations();

export { AwsRole, type AwsRoleArgs } from "./components/aws-role.js";
export { AzureIdentity, type AzureIdentityArgs } from "./components/azure-identity.js";
export { CsiSecrets, type CsiSecretsArgs, type CsiVolume } from "./components/csi-secrets.js";
export { DirectSync, type DirectSyncArgs } from "./components/direct-sync.js";
export { ExternalSecret, type ExternalSecretArgs } from "./components/external-secret.js";
export { IbmTrustedProfile, type IbmTrustedProfileArgs } from "./components/ibm-trusted-profile.js";
export { Manifests, type ManifestsArgs } from "./components/manifests.js";
export { Operator, type OperatorArgs } from "./components/operator.js";
export {
  type DocumentReference,
  Parameters,
  type ParametersArgs,
  type ReferenceOptions,
} from "./components/parameters.js";
export { SecretSet, type SecretSetArgs } from "./components/secret-set.js";
export { Tenant, type TenantArgs } from "./components/tenant.js";
export type { Engine, SyncedSecret } from "./runtime/engine.js";
export type { ServiceAccountRef } from "./runtime/identity.js";
export type { SecretStatus } from "./runtime/secrets.js";
export {
  ClusterSecretStore,
  type ClusterSecretStoreArgs,
  SecretStore,
  type SecretStoreArgs,
  type Store,
} from "./runtime/store.js";
