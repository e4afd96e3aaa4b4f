export { DirectSync, type DirectSyncArgs } from "./components/direct-sync.js";
export type { Engine, SyncedSecret } from "./components/engine.js";
export { ExternalSecret, type ExternalSecretArgs } from "./components/external-secret.js";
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
