import { watchRegistrations } from "./runtime/run/registrations.js";

watchRegistrations();

export { AwsPodIdentity, type AwsPodIdentityArgs } from "./components/aws-pod-identity.js";
export { AwsRole, type AwsRoleArgs, type AwsRoleAuth } from "./components/aws-role.js";
export { AzureIdentity, type AzureIdentityArgs, type AzureIdentityAuth } from "./components/azure-identity.js";
export { ClusterExternalSecret, type ClusterExternalSecretArgs } from "./components/cluster-external-secret.js";
export { ClusterPushSecret, type ClusterPushSecretArgs } from "./components/cluster-push-secret.js";
export {
  ClusterSecretStore,
  type ClusterSecretStoreArgs,
  type ExistingClusterStoreArgs,
} from "./components/cluster-secret-store.js";
export { CsiSecrets, type CsiSecretsArgs, type CsiVolume, type CsiVolumeMount } from "./components/csi-secrets.js";
export { DirectSync, type DirectSyncArgs } from "./components/direct-sync.js";
export { ExternalSecret, type ExternalSecretArgs } from "./components/external-secret.js";
export { GcpIdentity, type GcpIdentityArgs, type GcpIdentityAuth } from "./components/gcp-identity.js";
export {
  IbmTrustedProfile,
  type IbmTrustedProfileArgs,
  type IbmTrustedProfileAuth,
} from "./components/ibm-trusted-profile.js";
export { Manifests, type ManifestsArgs } from "./components/manifests.js";
export { type ChartTransform, Operator, type OperatorArgs } from "./components/operator.js";
export {
  type DocumentReference,
  Parameters,
  type ParametersArgs,
} from "./components/parameters.js";
export { PushSecret, type PushSecretArgs } from "./components/push-secret.js";
export { SecretSet, type SecretSetArgs } from "./components/secret-set.js";
export { type ExistingStoreArgs, SecretStore, type SecretStoreArgs } from "./components/secret-store.js";
export { Tenant, type TenantArgs } from "./components/tenant.js";
export { VaultRole, type VaultRoleArgs, type VaultRoleAuth } from "./components/vault-role.js";
export type * from "./runtime/args/engines.js";
export type * from "./runtime/args/generators.js";
export type * from "./runtime/args/others.js";
export type * from "./runtime/args/pushes.js";
export type * from "./runtime/args/secrets.js";
export type * from "./runtime/args/stores.js";
export type { Declaration } from "./runtime/declarations/declared-input.js";
export type { ServiceAccountRef } from "./runtime/declarations/identity.js";
export type { PushSource } from "./runtime/declarations/pushes.js";
export type { SecretStatus } from "./runtime/declarations/secrets.js";
export type { Store } from "./runtime/declarations/store.js";
export type { Engine, SyncedSecret } from "./runtime/engines/engine.js";
