// Generated from the zod schemas by `npm run generate`. Edit those.
import type * as pulumi from "@pulumi/pulumi";
import type { Store } from "../declarations/store.js";
import type { RemoteRef, SyncWindows } from "./secrets.js";

export interface TenantSettings {
  /**
   * The tenant's namespace.
   * @default the resource's name
   */
  namespace?: pulumi.Input<string | undefined>;
  /** Labels of a namespace that we create. */
  namespaceLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * What becomes of a namespace that the tenant created when the tenant is removed. "delete" takes its workloads,
   * volumes and generated values too. Run once with it before the removal.
   * @default it is deleted only if it holds nothing else
   */
  onRemoval?: pulumi.Input<"delete" | "keep" | undefined>;
  /**
   * The account that the tenant's store logs in as.
   * @default "secrets"
   */
  serviceAccount?: pulumi.Input<string | undefined>;
  /** Annotations of the service account, such as those of an `AwsRole` or an `AzureIdentity`. */
  serviceAccountAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Users who may read the namespace's Secrets and declare ExternalSecrets on the tenant's store.
   * @default []
   */
  users?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * Groups whose members have the same rights as `users`.
   * @default []
   */
  groups?: pulumi.Input<pulumi.Input<string>[] | undefined>;
}

export interface ManifestsSettings {
  /** Files and directories of ESO's YAML, relative to the program. */
  files: string[];
  /**
   * The namespace of objects that name none.
   * @default "default"
   */
  namespace?: string;
  /**
   * The kinds to run besides stores, generators and ExternalSecrets.
   * @default []
   */
  kinds?: ("ClusterExternalSecret" | "PushSecret" | "ClusterPushSecret")[];
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: string;
  /**
   * "adopt" also takes over stores and ExternalSecrets that were applied by other means.
   * @default "fail"
   */
  onExisting?: "fail" | "adopt" | "merge";
}

export interface ParametersSettings {
  /** The namespace of the Secret, and of every Secret and ConfigMap that the document refers to. */
  namespace: pulumi.Input<string>;
  /**
   * The Secret's name.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * The key that holds the document.
   * @default "parameters.json"
   */
  key?: pulumi.Input<string | undefined>;
  /**
   * Secrets and ConfigMaps of the same namespace, merged in this order and before `document`. With `key`, that key
   * holds a JSON object. Without it, each key becomes a field.
   */
  from?: pulumi.Input<pulumi.Input<ParametersSource>[] | undefined>;
  /** Any JSON object, with `Parameters.secretKey`, `configMapKey` and `remote` at any depth. */
  document?: pulumi.Input<Record<string, unknown> | undefined>;
  /** References as data, each put into `document` at its place. For languages other than TypeScript. */
  references?: pulumi.Input<pulumi.Input<PlacedReference>[] | undefined>;
  /**
   * When two sources set one top-level field, the later one's value replaces the earlier whole, or it is an error.
   * @default "last"
   */
  onConflict?: pulumi.Input<"last" | "error" | undefined>;
  /** Labels of the Secret. Plain text; for templates use `template.metadata`. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the Secret. Plain text; for templates use `template.metadata`. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Makes a Secret that no one can edit, so that new content means deleting and creating it.
   * @default false
   */
  immutable?: pulumi.Input<boolean | undefined>;
  /**
   * What to do with a Secret that exists and is not ours: "fail", "adopt" (replace its content now) or "merge"
   * (write our keys, leave the others).
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
  /**
   * Takes over what another owner has claimed: a stack of this project, "project/stack",
   * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
   * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
   * release.
   */
  adoptFrom?: pulumi.Input<string | undefined>;
  /**
   * Leaves the Secret in the cluster when its declaration goes.
   * @default false
   */
  keepOnDestroy?: pulumi.Input<boolean | undefined>;
  /**
   * Has Reloader roll the workloads that use the Secret when it changes.
   * @default false
   */
  reload?: pulumi.Input<boolean | undefined>;
  /** Any text. When it changes, the Secret is synced at once, whatever `refreshPolicy` says. */
  forceSync?: pulumi.Input<string | undefined>;
  /**
   * How often the operator reads the manager. The direct engine reads it on every run.
   * @default "1h"
   */
  refreshInterval?: pulumi.Input<string | undefined>;
  /**
   * "CreatedOnce" and "OnChange" keep a Secret from following the manager.
   * @default "Periodic"
   */
  refreshPolicy?: pulumi.Input<"Periodic" | "OnChange" | "CreatedOnce" | undefined>;
  /** The times at which the controller may sync. Operator engine only. */
  syncWindows?: pulumi.Input<SyncWindows | undefined>;
}

export interface ParametersSource {
  /**
   * "json" parses the value.
   * @default "string"
   */
  as?: pulumi.Input<"string" | "json" | undefined>;
  /**
   * Leaves the field or the item out when the value is missing.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
  /** A Secret's name. */
  secret?: pulumi.Input<string | undefined>;
  /** A ConfigMap's name. */
  configMap?: pulumi.Input<string | undefined>;
  /** The key that holds a JSON object. */
  key?: pulumi.Input<string | undefined>;
}

export interface PlacedReference {
  /**
   * "json" parses the value.
   * @default "string"
   */
  as?: pulumi.Input<"string" | "json" | undefined>;
  /**
   * Leaves the field or the item out when the value is missing.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
  /** A Secret's name. */
  secret?: pulumi.Input<string | undefined>;
  /** A ConfigMap's name. */
  configMap?: pulumi.Input<string | undefined>;
  /** The key of that Secret or ConfigMap. */
  key?: pulumi.Input<string | undefined>;
  /** A remote key. */
  remote?: pulumi.Input<RemoteRef | undefined>;
  /** The store of the remote key. */
  store?: pulumi.Input<Store | undefined>;
  /** The fields that lead to the leaf. In a list, a number is an item's place. */
  at: pulumi.Input<pulumi.Input<string>[]>;
}

export interface ReferenceOptions {
  /**
   * "json" parses the value.
   * @default "string"
   */
  as?: pulumi.Input<"string" | "json" | undefined>;
  /**
   * Leaves the field or the item out when the value is missing.
   * @default false
   */
  optional?: pulumi.Input<boolean | undefined>;
}

export interface CsiSettings {
  /** The namespace of the class, the Secrets and the pods that mount the volume. */
  namespace: pulumi.Input<string>;
  /**
   * The name of the SecretProviderClass and of the volume.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /** Each file of the volume, and the remote key that fills it. */
  objects: pulumi.Input<Record<string, pulumi.Input<string | RemoteRef>>>;
  /** The Secrets that the engine writes, before any pod exists. */
  secrets?: pulumi.Input<Record<string, pulumi.Input<CsiSecret>> | undefined>;
  /** The Secrets that the driver writes, once a pod mounts the volume. */
  secretObjects?: pulumi.Input<Record<string, pulumi.Input<CsiSecretObject>> | undefined>;
  /** Further parameters of the driver's provider, such as Azure's `clientID`. They win over ours. */
  parameters?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /**
   * Where the volume appears in the container.
   * @default "/mnt/secrets"
   */
  mountPath?: pulumi.Input<string | undefined>;
  /** The Secret that holds the provider's credentials, where it does not log in as the pod. */
  nodePublishSecret?: pulumi.Input<string | undefined>;
}

export interface CsiSecret {
  /**
   * The Secret's type.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** Labels of the Secret. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Each key of the Secret, and the name of the object that fills it. */
  data?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** As an ExternalSecret's `tls`, with names of objects. */
  tls?: pulumi.Input<CsiSecretTls | undefined>;
  /**
   * What to do with a Secret that exists and is not ours, as on an ExternalSecret.
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | "merge" | undefined>;
}

export interface CsiSecretTls {
  /** The object that holds the PEM certificate. */
  certificate?: pulumi.Input<string | undefined>;
  /** The object that holds the intermediate certificates. */
  chain?: pulumi.Input<string | undefined>;
  /** The object that holds the PEM key. */
  privateKey?: pulumi.Input<string | undefined>;
  /** The object that holds a PKCS#12 archive, in place of the PEM parts. */
  pkcs12?: pulumi.Input<string | undefined>;
  /** The object that holds the archive's password. */
  password?: pulumi.Input<string | undefined>;
  /** The object to write to `ca.crt`. */
  ca?: pulumi.Input<string | undefined>;
}

export interface CsiSecretObject {
  /**
   * The Secret's type.
   * @default "Opaque"
   */
  type?: pulumi.Input<string | undefined>;
  /** Labels of the Secret. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Each key of the Secret, and the name of the object that fills it. */
  data: pulumi.Input<Record<string, pulumi.Input<string>>>;
}

export interface AwsRoleSettings {
  /** The ARN of the IAM OIDC provider for the cluster. */
  oidcProviderArn: pulumi.Input<string>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
  /** Where the secrets and parameters are. */
  region: pulumi.Input<string>;
  /** Secrets of Secrets Manager: names, prefixes that end in "*", or ARNs. */
  secrets?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Parameters of Parameter Store: names, prefixes that end in "*", or ARNs. */
  parameters?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Your own KMS keys that encrypt them. The role can decrypt only through the two services. */
  kmsKeyArns?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** The ARN of the policy that bounds the role's rights. */
  permissionsBoundary?: pulumi.Input<string | undefined>;
}

export interface AwsPodIdentitySettings {
  /** The cluster, which must have the add-on eks-pod-identity-agent. */
  clusterArn: pulumi.Input<string>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
  /** Where the secrets and parameters are. */
  region: pulumi.Input<string>;
  /** Secrets of Secrets Manager: names, prefixes that end in "*", or ARNs. */
  secrets?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Parameters of Parameter Store: names, prefixes that end in "*", or ARNs. */
  parameters?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Your own KMS keys that encrypt them. The role can decrypt only through the two services. */
  kmsKeyArns?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** The ARN of the policy that bounds the role's rights. */
  permissionsBoundary?: pulumi.Input<string | undefined>;
}

export interface GcpIdentitySettings {
  /** The project of the secrets. */
  projectID: pulumi.Input<string>;
  /** The GKE cluster, which must have Workload Identity on. */
  clusterName: pulumi.Input<string>;
  /** Its region or zone. */
  clusterLocation: pulumi.Input<string>;
  /**
   * Its project.
   * @default `projectID`
   */
  clusterProjectID?: pulumi.Input<string | undefined>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
}

export interface AzureIdentitySettings {
  /** Where the managed identity is made. */
  resourceGroupName: pulumi.Input<string>;
  /**
   * The Azure region of the identity.
   * @default the provider's
   */
  location?: pulumi.Input<string | undefined>;
  /** The cluster's OIDC issuer. */
  oidcIssuerUrl: pulumi.Input<string>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
  /** The resource id of a vault that uses Azure RBAC. */
  vaultId: pulumi.Input<string>;
}

export interface IbmProfileSettings {
  /**
   * The profile's name in the account.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /** The CRN of the cluster whose service account may log in. */
  clusterCrn: pulumi.Input<string>;
  /**
   * The kind of cluster, which decides the type of the claim rule. IBM's Terraform module assumes OpenShift.
   * @default "kubernetes"
   */
  clusterType?: pulumi.Input<"kubernetes" | "openshift" | undefined>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
  /** The Secrets Manager instance. */
  instanceId: pulumi.Input<string>;
  /**
   * The ids of the groups that may be read.
   * @default the whole instance
   */
  secretGroups?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * The address of IBM Cloud IAM.
   * @default "https://iam.cloud.ibm.com"
   */
  iamEndpoint?: pulumi.Input<string | undefined>;
}

export interface IbmProfileLogin {
  /**
   * Manages the profile, and is kept in state as a Pulumi secret.
   * @default $IBMCLOUD_API_KEY or $IC_API_KEY
   */
  apiKey?: pulumi.Input<string | undefined>;
}

export interface VaultRoleSettings {
  /**
   * Vault's address.
   * @example "https://vault.example.com:8200"
   */
  server: pulumi.Input<string>;
  /** The authority of Vault's certificate, in PEM. */
  ca?: pulumi.Input<string | undefined>;
  /** A namespace of Vault Enterprise or OpenBao. */
  vaultNamespace?: pulumi.Input<string | undefined>;
  /**
   * The name of the role and of its policy.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /**
   * Where the Kubernetes auth method is mounted.
   * @default "kubernetes"
   */
  mountPath?: pulumi.Input<string | undefined>;
  /** The namespace of the service account that may log in. */
  namespace: pulumi.Input<string>;
  /** The service account that may log in. */
  serviceAccount: pulumi.Input<string>;
  /**
   * Where the KV engine is mounted.
   * @default "secret"
   */
  path?: pulumi.Input<string | undefined>;
  /**
   * The KV engine's version.
   * @default "v2"
   */
  version?: pulumi.Input<"v1" | "v2" | undefined>;
  /**
   * The folders whose keys may be read and listed.
   * @example ["teams/shop"]
   */
  prefixes: pulumi.Input<pulumi.Input<string>[]>;
  /**
   * How long the token of a login lasts.
   * @default that of the auth method
   * @example "15m"
   */
  ttl?: pulumi.Input<string | undefined>;
  /**
   * The audience that the service account's token must have.
   * @default any
   */
  audience?: pulumi.Input<string | undefined>;
  /**
   * Also lets a PushSecret write and delete those keys.
   * @default false
   */
  write?: pulumi.Input<boolean | undefined>;
}

export interface VaultRoleLogin {
  /**
   * Manages the role and the policy, and is kept in state as a Pulumi secret.
   * @default $VAULT_TOKEN, if $VAULT_ADDR is `server`
   */
  token?: pulumi.Input<string | undefined>;
}
