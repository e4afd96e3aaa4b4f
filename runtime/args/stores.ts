// Generated from the zod schemas by `npm run generate`. Edit those.
import type * as pulumi from "@pulumi/pulumi";
import type { LabelSelector } from "./engines.js";

export interface SecretStoreSettings {
  /** The one namespace that the store serves, and reads its credentials from. */
  namespace: pulumi.Input<string>;
  /**
   * The store's name in the cluster.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /** One secret manager, and the way to log in to it. */
  provider: pulumi.Input<StoreProvider>;
  /** Bounds what the direct engine asks of the manager. The operator has its own: see `concurrency` there. */
  limits?: pulumi.Input<StoreLimits | undefined>;
  /**
   * What the operator engine does with a store of this name that this program did not make.
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | undefined>;
  /** Takes over what this other stack has claimed: "stack", "project/stack", or "eso-sync". */
  adoptFrom?: pulumi.Input<string | undefined>;
  /** Labels of the store object, on the operator engine. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the store object, on the operator engine. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** How a failed request to the manager is tried again. */
  retrySettings?: pulumi.Input<RetrySettings | undefined>;
  /**
   * The class of the controller that serves this store.
   * @default the engine's `controllerClass`
   */
  controller?: pulumi.Input<string | undefined>;
  /** How often the operator checks the store's login, in seconds. */
  refreshInterval?: pulumi.Input<number | string | undefined>;
}

export interface StoreProvider {
  /** AWS Secrets Manager or Parameter Store. */
  aws?: pulumi.Input<AwsProvider | undefined>;
  /** Azure Key Vault. */
  azurekv?: pulumi.Input<AzureProvider | undefined>;
  /** Fixed values, for tests. */
  fake?: pulumi.Input<FakeProvider | undefined>;
  /** Google Cloud Secret Manager. */
  gcpsm?: pulumi.Input<GcpProvider | undefined>;
  /** IBM Cloud Secrets Manager. */
  ibm?: pulumi.Input<IbmProvider | undefined>;
  /** The Secrets of a namespace, in this cluster or another. */
  kubernetes?: pulumi.Input<KubernetesProvider | undefined>;
  /** The KV engine of HashiCorp Vault. */
  vault?: pulumi.Input<VaultProvider | undefined>;
  /** Akeyless, under ESO's own fields. Operator engine only. */
  akeyless?: pulumi.Input<object | undefined>;
  /** Alibaba Cloud, which ESO 2.9 no longer has, under ESO's own fields. Operator engine only. */
  alibaba?: pulumi.Input<object | undefined>;
  /** OpenStack Barbican, under ESO's own fields. Operator engine only. */
  barbican?: pulumi.Input<object | undefined>;
  /** BeyondTrust Password Safe, under ESO's own fields. Operator engine only. */
  beyondtrust?: pulumi.Input<object | undefined>;
  /** BeyondTrust Workload Credentials, under ESO's own fields. Operator engine only. */
  beyondtrustworkloadcredentials?: pulumi.Input<object | undefined>;
  /** Bitwarden Secrets Manager, under ESO's own fields. Operator engine only. */
  bitwardensecretsmanager?: pulumi.Input<object | undefined>;
  /** Chef data bags, under ESO's own fields. Operator engine only. */
  chef?: pulumi.Input<object | undefined>;
  /** Cloud.ru Secret Manager, under ESO's own fields. Operator engine only. */
  cloudrusm?: pulumi.Input<object | undefined>;
  /** CyberArk Conjur, under ESO's own fields. Operator engine only. */
  conjur?: pulumi.Input<object | undefined>;
  /** Custom resources in a cluster, under ESO's own fields. Operator engine only. */
  crd?: pulumi.Input<object | undefined>;
  /** Delinea DevOps Secrets Vault, under ESO's own fields. Operator engine only. */
  delinea?: pulumi.Input<object | undefined>;
  /** Device42, which ESO 2.9 no longer has, under ESO's own fields. Operator engine only. */
  device42?: pulumi.Input<object | undefined>;
  /** Doppler, under ESO's own fields. Operator engine only. */
  doppler?: pulumi.Input<object | undefined>;
  /** Devolutions Server, under ESO's own fields. Operator engine only. */
  dvls?: pulumi.Input<object | undefined>;
  /** Fortanix, under ESO's own fields. Operator engine only. */
  fortanix?: pulumi.Input<object | undefined>;
  /** GitHub Actions secrets, under ESO's own fields. Operator engine only. */
  github?: pulumi.Input<object | undefined>;
  /** GitLab variables, under ESO's own fields. Operator engine only. */
  gitlab?: pulumi.Input<object | undefined>;
  /** Infisical, under ESO's own fields. Operator engine only. */
  infisical?: pulumi.Input<object | undefined>;
  /** Keeper Security, under ESO's own fields. Operator engine only. */
  keepersecurity?: pulumi.Input<object | undefined>;
  /** Nebius MysteryBox, under ESO's own fields. Operator engine only. */
  nebiusmysterybox?: pulumi.Input<object | undefined>;
  /** ngrok, under ESO's own fields. Operator engine only. */
  ngrok?: pulumi.Input<object | undefined>;
  /** Onboardbase, under ESO's own fields. Operator engine only. */
  onboardbase?: pulumi.Input<object | undefined>;
  /** 1Password Connect, under ESO's own fields. Operator engine only. */
  onepassword?: pulumi.Input<object | undefined>;
  /** 1Password, by its SDK, under ESO's own fields. Operator engine only. */
  onepasswordSDK?: pulumi.Input<object | undefined>;
  /** OpenBao, under ESO's own fields. Operator engine only. */
  openBao?: pulumi.Input<object | undefined>;
  /** Oracle Vault, under ESO's own fields. Operator engine only. */
  oracle?: pulumi.Input<object | undefined>;
  /** OVHcloud, under ESO's own fields. Operator engine only. */
  ovh?: pulumi.Input<object | undefined>;
  /** Passbolt, under ESO's own fields. Operator engine only. */
  passbolt?: pulumi.Input<object | undefined>;
  /** Password Depot, under ESO's own fields. Operator engine only. */
  passworddepot?: pulumi.Input<object | undefined>;
  /** Previder, under ESO's own fields. Operator engine only. */
  previder?: pulumi.Input<object | undefined>;
  /** Pulumi ESC, under ESO's own fields. Operator engine only. */
  pulumi?: pulumi.Input<object | undefined>;
  /** Scaleway Secret Manager, under ESO's own fields. Operator engine only. */
  scaleway?: pulumi.Input<object | undefined>;
  /** Delinea Secret Server, under ESO's own fields. Operator engine only. */
  secretserver?: pulumi.Input<object | undefined>;
  /** senhasegura, under ESO's own fields. Operator engine only. */
  senhasegura?: pulumi.Input<object | undefined>;
  /** Volcengine, under ESO's own fields. Operator engine only. */
  volcengine?: pulumi.Input<object | undefined>;
  /** Any HTTP endpoint, under ESO's own fields. Operator engine only. */
  webhook?: pulumi.Input<object | undefined>;
  /** Yandex Certificate Manager, under ESO's own fields. Operator engine only. */
  yandexcertificatemanager?: pulumi.Input<object | undefined>;
  /** Yandex Lockbox, under ESO's own fields. Operator engine only. */
  yandexlockbox?: pulumi.Input<object | undefined>;
  /**
   * A provider that is newer than this package, by ESO's name for it. Operator engine only.
   * @example { newManager: { url: "https://example.com" } }
   */
  other?: pulumi.Input<Record<string, pulumi.Input<object>> | undefined>;
}

export interface AwsProvider {
  /**
   * The service to read from. "CertificateManager" is for the operator engine only.
   * @default "SecretsManager"
   */
  service?: pulumi.Input<"SecretsManager" | "ParameterStore" | "CertificateManager" | undefined>;
  /** The region of the secrets, such as "eu-west-1". */
  region: pulumi.Input<string>;
  /**
   * How to log in.
   * @default the SDK's default chain, of whatever runs the engine
   */
  auth?: pulumi.Input<AwsAuth | undefined>;
  /** A role that is assumed after the login and after `additionalRoles`. */
  role?: pulumi.Input<string | undefined>;
  /** Roles that are assumed one after the other, before `role`. */
  additionalRoles?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** The external id that the trust policy of `role` asks for. */
  externalID?: pulumi.Input<string | undefined>;
  /** Tags of the session in `role`. */
  sessionTags?: pulumi.Input<pulumi.Input<AwsSessionTagsEntry>[] | undefined>;
  /** The session tags that pass on to roles assumed later. */
  transitiveTagKeys?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Which session tags the controller adds by itself. Operator engine only, unless "None". */
  sessionTagsPolicy?: pulumi.Input<"None" | "Simple" | "Custom" | undefined>;
  /** Further session tags, with `sessionTagsPolicy: "Custom"`. */
  customSessionTags?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Text to put before every remote key. */
  prefix?: pulumi.Input<string | undefined>;
  /** How a PushSecret deletes: `forceDeleteWithoutRecovery`, or `recoveryWindowInDays`. */
  secretsManager?: pulumi.Input<object | undefined>;
}

export interface AwsAuth {
  /** Static keys. Each is the value, or the key of a Secret that holds it. */
  keys?: pulumi.Input<AwsAuthKeys | undefined>;
  /** ESO's full form of `keys`. */
  secretRef?: pulumi.Input<AwsAuthSecretRef | undefined>;
  /** IRSA: the account's `eks.amazonaws.com/role-arn` annotation names the role. `AwsRole` gives this as its `auth`. */
  jwt?: pulumi.Input<AwsAuthJwt | undefined>;
}

export interface AwsAuthKeys {
  /** The id of the access key. */
  accessKeyId: pulumi.Input<string | SecretKeyRef>;
  /** The secret of the access key. */
  secretAccessKey: pulumi.Input<string | SecretKeyRef>;
  /** The token of temporary credentials. */
  sessionToken?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface SecretKeyRef {
  /** The object's name. */
  name: pulumi.Input<string>;
  /**
   * The object's namespace. Only a cluster store may name another than its own.
   * @default the namespace of the Secret being synced
   */
  namespace?: pulumi.Input<string | undefined>;
  /** The key that holds the credential. Only a login with a default key may leave it out. */
  key?: pulumi.Input<string | undefined>;
}

export interface AwsAuthSecretRef {
  /** The id of the access key. */
  accessKeyIDSecretRef: pulumi.Input<string | SecretKeyRef>;
  /** The secret of the access key. */
  secretAccessKeySecretRef: pulumi.Input<string | SecretKeyRef>;
  /** The token of temporary credentials. */
  sessionTokenSecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface AwsAuthJwt {
  /** The service account whose token is exchanged for the role. */
  serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
}

export interface ServiceAccountSelector {
  /** The object's name. */
  name: pulumi.Input<string>;
  /**
   * The object's namespace. Only a cluster store may name another than its own.
   * @default the namespace of the Secret being synced
   */
  namespace?: pulumi.Input<string | undefined>;
  /** Further audiences of the token. */
  audiences?: pulumi.Input<pulumi.Input<string>[] | undefined>;
}

export interface AwsSessionTagsEntry {
  /** The tag's name. */
  key: pulumi.Input<string>;
  /** The tag's value. */
  value: pulumi.Input<string>;
}

export interface AzureProvider {
  /**
   * The key vault's address.
   * @example "https://shop.vault.azure.net"
   */
  vaultUrl: pulumi.Input<string>;
  /** The Entra tenant. A service principal needs it. */
  tenantId?: pulumi.Input<string | undefined>;
  /**
   * The Azure cloud. "AzureStackCloud" takes its addresses from `customCloudConfig`.
   * @default "PublicCloud"
   */
  environmentType?: pulumi.Input<
    "PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined
  >;
  /** The addresses of a cloud that is not among `environmentType`'s. */
  customCloudConfig?: pulumi.Input<AzureCustomCloudConfig | undefined>;
  /**
   * ESO's full form: the kind of login.
   * @default "ServicePrincipal"
   */
  authType?: pulumi.Input<"ServicePrincipal" | "ManagedIdentity" | "WorkloadIdentity" | undefined>;
  /** ESO's full form: the credentials of a service principal. */
  authSecretRef?: pulumi.Input<AzureAuthSecretRef | undefined>;
  /** The service account that logs in with a workload identity. */
  serviceAccountRef?: pulumi.Input<ServiceAccountSelector | undefined>;
  /** ESO's full form: the client id of a user-assigned managed identity. */
  identityId?: pulumi.Input<string | undefined>;
  /**
   * Has the controller use Azure's current SDK. On both engines, a secret's metadata then lacks its dates.
   * @default true with `customCloudConfig`, else false
   */
  useAzureSDK?: pulumi.Input<boolean | undefined>;
  /** The short form of `authType` and the fields that go with it. */
  auth?: pulumi.Input<AzureAuth | undefined>;
}

export interface AzureCustomCloudConfig {
  /** The address of Entra ID. */
  activeDirectoryEndpoint: pulumi.Input<string>;
  /** The address of the Key Vault service. */
  keyVaultEndpoint?: pulumi.Input<string | undefined>;
  /** What the host names of key vaults end in. */
  keyVaultDNSSuffix?: pulumi.Input<string | undefined>;
  /** The address of Azure Resource Manager. */
  resourceManagerEndpoint?: pulumi.Input<string | undefined>;
}

export interface AzureAuthSecretRef {
  /** The application's client id. */
  clientId?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** The tenant's id, for a workload identity. */
  tenantId?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** The application's client secret. */
  clientSecret?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** The application's certificate and key, as PEM. */
  clientCertificate?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface AzureAuth {
  /**
   * Logs in as an application. Each field is the value, or the key of a Secret that holds it. The certificate is
   * PEM, with its key.
   */
  servicePrincipal?: pulumi.Input<AzureAuthServicePrincipal | undefined>;
  /**
   * Logs in with no key. The account's `azure.workload.identity/client-id` annotation names the identity.
   * `AzureIdentity` gives this as its `auth`.
   */
  workloadIdentity?: pulumi.Input<AzureAuthWorkloadIdentity | undefined>;
  /** The identity of whatever runs the engine; `clientId` picks one of several. */
  managedIdentity?: pulumi.Input<AzureAuthManagedIdentity | undefined>;
}

export interface AzureAuthServicePrincipal {
  /** The application's client id. */
  clientId: pulumi.Input<string | SecretKeyRef>;
  /** The application's client secret. */
  clientSecret?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** The application's certificate and key, as PEM. */
  clientCertificate?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface AzureAuthWorkloadIdentity {
  /** The service account that logs in with a workload identity. */
  serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
}

export interface AzureAuthManagedIdentity {
  /** The client id of a user-assigned identity. */
  clientId?: pulumi.Input<string | undefined>;
}

export interface FakeProvider {
  /** The store's whole content. The operator engine writes it into the cluster, so use it for tests only. */
  data: pulumi.Input<pulumi.Input<FakeDataEntry>[]>;
}

export interface FakeDataEntry {
  /** The remote key. */
  key: pulumi.Input<string>;
  /** Its value. */
  value: pulumi.Input<string>;
  /** The version under which it is found. */
  version?: pulumi.Input<string | undefined>;
}

export interface GcpProvider {
  /** The project that holds the secrets. The direct engine needs it. */
  projectID?: pulumi.Input<string | undefined>;
  /** The region, for regional secrets. */
  location?: pulumi.Input<string | undefined>;
  /**
   * How to log in.
   * @default the application default credentials of whatever runs the engine
   */
  auth?: pulumi.Input<GcpAuth | undefined>;
  /** What to do when the latest version is disabled. "LatestOrFetch" is for the operator engine only. */
  secretVersionSelectionPolicy?: pulumi.Input<string | undefined>;
  /** Direct engine only: addresses in place of Google's, as for Private Service Connect. */
  endpoints?: pulumi.Input<GcpEndpoints | undefined>;
}

export interface GcpAuth {
  /** A service account's JSON key: the text, or the key of a Secret that holds it. */
  key?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** ESO's full form of `key`. */
  secretRef?: pulumi.Input<GcpAuthSecretRef | undefined>;
  /**
   * Logs in with no key. The account's `iam.gke.io/gcp-service-account` annotation may name a Google account to act
   * as.
   */
  workloadIdentity?: pulumi.Input<GcpAuthWorkloadIdentity | undefined>;
  /** Logs in through a workload identity pool, under ESO's own fields. Operator engine only. */
  workloadIdentityFederation?: pulumi.Input<object | undefined>;
}

export interface GcpAuthSecretRef {
  /** A service account's JSON key. */
  secretAccessKeySecretRef: pulumi.Input<string | SecretKeyRef>;
}

export interface GcpAuthWorkloadIdentity {
  /** The Kubernetes service account that logs in. */
  serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
  /**
   * The GKE cluster's region or zone. The direct engine needs this and `clusterName`, as it may run outside the
   * cluster.
   */
  clusterLocation?: pulumi.Input<string | undefined>;
  /** The GKE cluster's name. */
  clusterName?: pulumi.Input<string | undefined>;
  /**
   * The project of the GKE cluster.
   * @default on the direct engine, `projectID`
   */
  clusterProjectID?: pulumi.Input<string | undefined>;
}

export interface GcpEndpoints {
  /** The address of Secret Manager. */
  secretManager?: pulumi.Input<string | undefined>;
  /** The address of the Security Token Service. */
  sts?: pulumi.Input<string | undefined>;
  /** The address of the IAM Credentials API. */
  iamCredentials?: pulumi.Input<string | undefined>;
}

export interface IbmProvider {
  /** The instance's region. For one that is not listed, set `serviceUrl`. */
  region?: pulumi.Input<
    | "au-syd"
    | "br-sao"
    | "ca-mon"
    | "ca-tor"
    | "eu-de"
    | "eu-es"
    | "eu-gb"
    | "in-che"
    | "in-mum"
    | "jp-osa"
    | "jp-tok"
    | "us-east"
    | "us-south"
    | undefined
  >;
  /** The GUID of the Secrets Manager instance. */
  instanceId?: pulumi.Input<string | undefined>;
  /**
   * Which network to use. "private" also takes IAM's private endpoint.
   * @default "public"
   */
  endpoint?: pulumi.Input<"public" | "private" | undefined>;
  /** The instance's address, in place of `region` and `instanceId`. */
  serviceUrl?: pulumi.Input<string | undefined>;
  /**
   * The address of IBM Cloud IAM.
   * @default by `endpoint`
   */
  iamEndpoint?: pulumi.Input<string | undefined>;
  /** How to log in. */
  auth: pulumi.Input<IbmAuth>;
}

export interface IbmAuth {
  /** An API key: the value, or the key of a Secret that holds it. */
  apiKey?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** A keyless login. `IbmTrustedProfile` gives this as its `auth`. */
  trustedProfile?: pulumi.Input<IbmAuthTrustedProfile | undefined>;
  /** ESO's full form of `apiKey`. */
  secretRef?: pulumi.Input<IbmAuthSecretRef | undefined>;
  /** ESO's full form of `trustedProfile`. */
  containerAuth?: pulumi.Input<IbmAuthContainerAuth | undefined>;
}

export interface IbmAuthTrustedProfile {
  /** The trusted profile's name. */
  name: pulumi.Input<string>;
  /** The service account that the profile trusts. The direct engine asks for its token; the controller uses its own. */
  serviceAccountRef?: pulumi.Input<ServiceAccountSelector | undefined>;
}

export interface IbmAuthSecretRef {
  /** The API key. */
  secretApiKeySecretRef: pulumi.Input<string | SecretKeyRef>;
  /** The address of IBM Cloud IAM. */
  iamEndpoint?: pulumi.Input<string | undefined>;
}

export interface IbmAuthContainerAuth {
  /** The trusted profile's name. */
  profile: pulumi.Input<string>;
  /** The file that holds the service account's token, where the engine runs. */
  tokenLocation?: pulumi.Input<string | undefined>;
  /** The address of IBM Cloud IAM. */
  iamEndpoint?: pulumi.Input<string | undefined>;
  /** The service account that the profile trusts. The direct engine asks for its token; the controller uses its own. */
  serviceAccountRef?: pulumi.Input<ServiceAccountSelector | undefined>;
}

export interface KubernetesProvider {
  /**
   * The namespace whose Secrets are read.
   * @default "default"
   */
  remoteNamespace?: pulumi.Input<string | undefined>;
  /** The cluster to read from. */
  server?: pulumi.Input<KubernetesServer | undefined>;
  /** The store reads with this identity, never with the engine's. */
  auth?: pulumi.Input<KubernetesAuth | undefined>;
  /** A whole kubeconfig, in place of `server` and `auth`. */
  authRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface KubernetesServer {
  /**
   * The API server's address.
   * @default the engine's own cluster
   */
  url?: pulumi.Input<string | undefined>;
  /** PEM text, or its base64 as ESO takes it. */
  caBundle?: pulumi.Input<string | undefined>;
  /** A Secret or ConfigMap that holds the PEM text. */
  caProvider?: pulumi.Input<CaProvider | undefined>;
}

export interface CaProvider {
  /** The object's name. */
  name: pulumi.Input<string>;
  /**
   * The object's namespace. Only a cluster store may name another than its own.
   * @default the namespace of the Secret being synced
   */
  namespace?: pulumi.Input<string | undefined>;
  /** The kind of the object. */
  type: pulumi.Input<"Secret" | "ConfigMap">;
  /** The key that holds the PEM text. */
  key: pulumi.Input<string>;
}

export interface KubernetesAuth {
  /** A service account of the engine's own cluster. */
  serviceAccount?: pulumi.Input<ServiceAccountSelector | undefined>;
  /** Logs in with a bearer token. */
  token?: pulumi.Input<KubernetesAuthToken | undefined>;
  /** Logs in with a client certificate. */
  cert?: pulumi.Input<KubernetesAuthCert | undefined>;
}

export interface KubernetesAuthToken {
  /** The token. */
  bearerToken: pulumi.Input<string | SecretKeyRef>;
}

export interface KubernetesAuthCert {
  /** The PEM certificate. */
  clientCert: pulumi.Input<string | SecretKeyRef>;
  /** Its PEM key. */
  clientKey: pulumi.Input<string | SecretKeyRef>;
}

export interface VaultProvider {
  /**
   * Vault's address.
   * @example "https://vault.example.com:8200"
   */
  server: pulumi.Input<string>;
  /** Where the KV engine is mounted. Without it, each key starts with its mount. */
  path?: pulumi.Input<string | undefined>;
  /**
   * The KV engine's version.
   * @default "v2"
   */
  version?: pulumi.Input<"v1" | "v2" | undefined>;
  /** A Vault Enterprise or OpenBao namespace. */
  namespace?: pulumi.Input<string | undefined>;
  /**
   * How to log in. Of several logins, the first of these counts: token, appRole, kubernetes, ldap, userPass, jwt,
   * cert, iam, gcp. Leave it out only behind an agent that adds the token.
   */
  auth?: pulumi.Input<VaultAuth | undefined>;
  /** PEM text, or its base64 as ESO takes it. */
  caBundle?: pulumi.Input<string | undefined>;
  /** A Secret or ConfigMap that holds the PEM text. */
  caProvider?: pulumi.Input<CaProvider | undefined>;
  /** A client certificate, for a listener that asks for one. */
  tls?: pulumi.Input<VaultTls | undefined>;
  /** Sent with every request. */
  headers?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Vault Enterprise: has the controller wait until a replica has its own writes. */
  readYourWrites?: pulumi.Input<boolean | undefined>;
  /** Vault Enterprise: has a replica that is behind forward the controller's request to the leader. */
  forwardInconsistent?: pulumi.Input<boolean | undefined>;
  /** Check-and-set for the controller's pushes to KV 2. The direct engine always uses it. */
  checkAndSet?: pulumi.Input<VaultCheckAndSet | undefined>;
}

export interface VaultAuth {
  /** A token, as a value. We never revoke it. */
  token?: pulumi.Input<string | undefined>;
  /** A token, or the key of a Secret that holds it. We never revoke it. */
  tokenSecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** Logs in with a role id and a secret id. */
  appRole?: pulumi.Input<VaultAuthAppRole | undefined>;
  /** Logs in with a service account's token, which Vault checks with the cluster. */
  kubernetes?: pulumi.Input<VaultAuthKubernetes | undefined>;
  /** Logs in with a JWT, such as an OIDC token. */
  jwt?: pulumi.Input<VaultAuthJwt | undefined>;
  /** Logs in with a client certificate. */
  cert?: pulumi.Input<VaultAuthCert | undefined>;
  /** Logs in with a user's name and password. */
  userPass?: pulumi.Input<VaultAuthUserPass | undefined>;
  /** Logs in with a name and password of LDAP. */
  ldap?: pulumi.Input<VaultAuthLdap | undefined>;
  /** Logs in with AWS IAM, under ESO's own fields. Operator engine only. */
  iam?: pulumi.Input<object | undefined>;
  /** Logs in with a Google identity, under ESO's own fields. Operator engine only. */
  gcp?: pulumi.Input<object | undefined>;
  /**
   * The Vault namespace to log in to.
   * @default the store's
   */
  namespace?: pulumi.Input<string | undefined>;
}

export interface VaultAuthAppRole {
  /**
   * Where the auth method is mounted.
   * @default "approle"
   */
  path?: pulumi.Input<string | undefined>;
  /** The role id, as a value. */
  roleId?: pulumi.Input<string | undefined>;
  /** The key of a Secret that holds the role id. */
  roleRef?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** The secret id, as a value. */
  secretId?: pulumi.Input<string | undefined>;
  /** The key of a Secret that holds the secret id. */
  secretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface VaultAuthKubernetes {
  /**
   * Where the auth method is mounted.
   * @default "kubernetes"
   */
  mountPath?: pulumi.Input<string | undefined>;
  /** The role to log in to. */
  role: pulumi.Input<string>;
  /**
   * The service account whose token both engines log in with.
   * @default the token of the pod that runs the engine
   */
  serviceAccountRef?: pulumi.Input<ServiceAccountSelector | undefined>;
  /** A service account's token, in place of `serviceAccountRef`. */
  secretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface VaultAuthJwt {
  /**
   * Where the auth method is mounted.
   * @default "jwt"
   */
  path?: pulumi.Input<string | undefined>;
  /** The role to log in to. */
  role?: pulumi.Input<string | undefined>;
  /** The JWT, or the key of a Secret that holds it. */
  secretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** Takes a new token of a service account for the JWT. */
  kubernetesServiceAccountToken?: pulumi.Input<VaultAuthJwtKubernetesServiceAccountToken | undefined>;
}

export interface VaultAuthJwtKubernetesServiceAccountToken {
  /** The service account. */
  serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
  /**
   * The audiences of the token.
   * @default ["vault"]
   */
  audiences?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * How long the token lasts.
   * @default 600
   */
  expirationSeconds?: pulumi.Input<number | undefined>;
}

export interface VaultAuthCert {
  /**
   * Where the auth method is mounted.
   * @default "cert"
   */
  path?: pulumi.Input<string | undefined>;
  /**
   * The certificate role to log in to.
   * @default any that matches
   */
  vaultRole?: pulumi.Input<string | undefined>;
  /** The PEM certificate. */
  clientCert: pulumi.Input<string | SecretKeyRef>;
  /** Its PEM key. */
  secretRef: pulumi.Input<string | SecretKeyRef>;
}

export interface VaultAuthUserPass {
  /**
   * Where the auth method is mounted.
   * @default "userpass"
   */
  path?: pulumi.Input<string | undefined>;
  /** The user's name. */
  username: pulumi.Input<string>;
  /** The password, or the key of a Secret that holds it. */
  secretRef: pulumi.Input<string | SecretKeyRef>;
}

export interface VaultAuthLdap {
  /**
   * Where the auth method is mounted.
   * @default "ldap"
   */
  path?: pulumi.Input<string | undefined>;
  /** The user's name. */
  username: pulumi.Input<string>;
  /** The password, or the key of a Secret that holds it. */
  secretRef: pulumi.Input<string | SecretKeyRef>;
}

export interface VaultTls {
  /** The PEM certificate. */
  certSecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
  /** Its PEM key. */
  keySecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}

export interface VaultCheckAndSet {
  /** Whether each write must name the version that it replaces. */
  required?: pulumi.Input<boolean | undefined>;
}

export interface StoreLimits {
  /**
   * Requests in flight at once.
   * @default 64, or less where the manager asks for that
   */
  concurrency?: pulumi.Input<number | undefined>;
  /**
   * The most requests that start in a second.
   * @default the manager's published limit, or 2000
   */
  requestsPerSecond?: pulumi.Input<number | undefined>;
  /**
   * How long one request may take.
   * @default "10s"
   */
  timeout?: pulumi.Input<string | undefined>;
}

export interface RetrySettings {
  /**
   * How often a request is tried again.
   * @default 4, or more where the manager asks for that
   */
  maxRetries?: pulumi.Input<number | undefined>;
  /** The wait before the first retry, such as "1s". It doubles on the direct engine. */
  retryInterval?: pulumi.Input<string | undefined>;
}

export interface ClusterSecretStoreSettings {
  /**
   * The namespaces that may use the store: those that meet any one condition.
   * @default all
   */
  conditions?: pulumi.Input<pulumi.Input<StoreCondition>[] | undefined>;
  /**
   * The store's name in the cluster.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
  /** One secret manager, and the way to log in to it. */
  provider: pulumi.Input<StoreProvider>;
  /** Bounds what the direct engine asks of the manager. The operator has its own: see `concurrency` there. */
  limits?: pulumi.Input<StoreLimits | undefined>;
  /**
   * What the operator engine does with a store of this name that this program did not make.
   * @default "fail"
   */
  onExisting?: pulumi.Input<"fail" | "adopt" | undefined>;
  /** Takes over what this other stack has claimed: "stack", "project/stack", or "eso-sync". */
  adoptFrom?: pulumi.Input<string | undefined>;
  /** Labels of the store object, on the operator engine. */
  labels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Annotations of the store object, on the operator engine. */
  annotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** How a failed request to the manager is tried again. */
  retrySettings?: pulumi.Input<RetrySettings | undefined>;
  /**
   * The class of the controller that serves this store.
   * @default the engine's `controllerClass`
   */
  controller?: pulumi.Input<string | undefined>;
  /** How often the operator checks the store's login, in seconds. */
  refreshInterval?: pulumi.Input<number | string | undefined>;
}

export interface StoreCondition {
  /** Namespaces by name. */
  namespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** RE2 expressions, matched anywhere in the name. */
  namespaceRegexes?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** Namespaces by their labels. */
  namespaceSelector?: pulumi.Input<LabelSelector | undefined>;
}

export interface ExistingStoreSettings {
  /** The store's namespace. */
  namespace: pulumi.Input<string>;
  /**
   * The store's name in the cluster.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
}

export interface ExistingClusterStoreSettings {
  /**
   * The store's name in the cluster.
   * @default the resource's name
   */
  name?: pulumi.Input<string | undefined>;
}
