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
    /**
     * Takes over what another owner has claimed: a stack of this project, "project/stack",
     * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
     * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
     * release.
     */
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
    /** Bitwarden Secrets Manager. */
    bitwardensecretsmanager?: pulumi.Input<BitwardenProvider | object | undefined>;
    /** One config of Doppler. */
    doppler?: pulumi.Input<DopplerProvider | object | undefined>;
    /** Fixed values, for tests. */
    fake?: pulumi.Input<FakeProvider | undefined>;
    /** Google Cloud Secret Manager. */
    gcpsm?: pulumi.Input<GcpProvider | undefined>;
    /** The CI/CD variables of a GitLab project and its groups, read-only. */
    gitlab?: pulumi.Input<GitlabProvider | object | undefined>;
    /** IBM Cloud Secrets Manager. */
    ibm?: pulumi.Input<IbmProvider | undefined>;
    /** One environment of an Infisical project. */
    infisical?: pulumi.Input<InfisicalProvider | object | undefined>;
    /** The Secrets of a namespace, in this cluster or another. */
    kubernetes?: pulumi.Input<KubernetesProvider | undefined>;
    /** 1Password, through a Connect server. */
    onepassword?: pulumi.Input<OnePasswordProvider | object | undefined>;
    /** 1Password, with a service account and no Connect server. */
    onepasswordSDK?: pulumi.Input<OnePasswordSdkProvider | object | undefined>;
    /** The KV engine of OpenBao, read-only. A `vault` store can push to it. */
    openBao?: pulumi.Input<OpenBaoProvider | object | undefined>;
    /** One environment of Pulumi ESC. */
    pulumi?: pulumi.Input<PulumiEscProvider | object | undefined>;
    /** The KV engine of HashiCorp Vault. */
    vault?: pulumi.Input<VaultProvider | undefined>;
    /** Any HTTP endpoint. */
    webhook?: pulumi.Input<WebhookProvider | object | undefined>;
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
    /** Devolutions Server, under ESO's own fields. Operator engine only. */
    dvls?: pulumi.Input<object | undefined>;
    /** Fortanix, under ESO's own fields. Operator engine only. */
    fortanix?: pulumi.Input<object | undefined>;
    /** GitHub Actions secrets, under ESO's own fields. Operator engine only. */
    github?: pulumi.Input<object | undefined>;
    /** Keeper Security, under ESO's own fields. Operator engine only. */
    keepersecurity?: pulumi.Input<object | undefined>;
    /** Nebius MysteryBox, under ESO's own fields. Operator engine only. */
    nebiusmysterybox?: pulumi.Input<object | undefined>;
    /** ngrok, under ESO's own fields. Operator engine only. */
    ngrok?: pulumi.Input<object | undefined>;
    /** Onboardbase, under ESO's own fields. Operator engine only. */
    onboardbase?: pulumi.Input<object | undefined>;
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
    /** Scaleway Secret Manager, under ESO's own fields. Operator engine only. */
    scaleway?: pulumi.Input<object | undefined>;
    /** Delinea Secret Server, under ESO's own fields. Operator engine only. */
    secretserver?: pulumi.Input<object | undefined>;
    /** senhasegura, under ESO's own fields. Operator engine only. */
    senhasegura?: pulumi.Input<object | undefined>;
    /** Volcengine, under ESO's own fields. Operator engine only. */
    volcengine?: pulumi.Input<object | undefined>;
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
    environmentType?: pulumi.Input<"PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined>;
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
export interface BitwardenProvider {
    /** The organisation's id. */
    organizationID: pulumi.Input<string>;
    /** The project in which names are looked up, and pushed values are made. */
    projectID: pulumi.Input<string>;
    /** The access token of a machine account. */
    auth: pulumi.Input<BitwardenAuth>;
    /**
     * Bitwarden's API.
     * @default "https://api.bitwarden.com"
     */
    apiURL?: pulumi.Input<string | undefined>;
    /**
     * Its identity service.
     * @default "https://identity.bitwarden.com"
     */
    identityURL?: pulumi.Input<string | undefined>;
    /** The bitwarden-sdk-server, which the controller needs. `caBundle` or `caProvider` is its authority. */
    bitwardenServerSDKURL?: pulumi.Input<string | undefined>;
    /** PEM text, or its base64 as ESO takes it. */
    caBundle?: pulumi.Input<string | undefined>;
    /** A Secret or ConfigMap that holds the PEM text. */
    caProvider?: pulumi.Input<CaProvider | undefined>;
}
export interface BitwardenAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    secretRef?: pulumi.Input<BitwardenAuthSecretRef | undefined>;
}
export interface BitwardenAuthSecretRef {
    /** The access token. */
    credentials: pulumi.Input<string | SecretKeyRef>;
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
export interface DopplerProvider {
    /**
     * The project.
     * @default that of a service token
     */
    project?: pulumi.Input<string | undefined>;
    /**
     * The config.
     * @default that of a service token
     */
    config?: pulumi.Input<string | undefined>;
    /** How to log in. */
    auth: pulumi.Input<DopplerAuth>;
    /** Has Doppler rewrite the names that `find` gives. */
    nameTransformer?: pulumi.Input<"upper-camel" | "camel" | "lower-snake" | "tf-var" | "dotnet-env" | "lower-kebab" | undefined>;
    /** Has `find` give the whole config as one file, under the key `DOPPLER_SECRETS_FILE`. */
    format?: pulumi.Input<"json" | "dotnet-json" | "env" | "yaml" | "docker" | undefined>;
}
export interface DopplerAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    secretRef?: pulumi.Input<DopplerAuthSecretRef | undefined>;
    /** Logs in as a service account, with no stored key. */
    oidcConfig?: pulumi.Input<DopplerAuthOidcConfig | undefined>;
}
export interface DopplerAuthSecretRef {
    /** The token. */
    dopplerToken: pulumi.Input<string | SecretKeyRef>;
}
export interface DopplerAuthOidcConfig {
    /** The id of the identity in Doppler. */
    identity: pulumi.Input<string>;
    /** The service account whose token logs in. */
    serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
    /**
     * How long that token lasts.
     * @default 600
     */
    expirationSeconds?: pulumi.Input<number | undefined>;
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
export interface GitlabProvider {
    /**
     * GitLab's address.
     * @default "https://gitlab.com"
     */
    url?: pulumi.Input<string | undefined>;
    /** An access token with the scope `read_api`, of a Maintainer. */
    auth: pulumi.Input<GitlabAuth>;
    /** The project's id or full path. */
    projectID?: pulumi.Input<string | undefined>;
    /** Groups to look in after the project, the last one first. */
    groupIDs?: pulumi.Input<pulumi.Input<string>[] | undefined>;
    /** Looks in the project's own groups, the nearest first. */
    inheritFromGroups?: pulumi.Input<boolean | undefined>;
    /** The environment scope. Variables of the scope `*` count too. */
    environment?: pulumi.Input<string | undefined>;
    /** PEM text, or its base64 as ESO takes it. */
    caBundle?: pulumi.Input<string | undefined>;
    /** A Secret or ConfigMap that holds the PEM text. */
    caProvider?: pulumi.Input<CaProvider | undefined>;
}
export interface GitlabAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    SecretRef?: pulumi.Input<GitlabAuthSecretRef | undefined>;
}
export interface GitlabAuthSecretRef {
    /** The access token. */
    accessToken: pulumi.Input<string | SecretKeyRef>;
}
export interface IbmProvider {
    /** The instance's region. For one that is not listed, set `serviceUrl`. */
    region?: pulumi.Input<"au-syd" | "br-sao" | "ca-mon" | "ca-tor" | "eu-de" | "eu-es" | "eu-gb" | "in-che" | "in-mum" | "jp-osa" | "jp-tok" | "us-east" | "us-south" | undefined>;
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
export interface InfisicalProvider {
    /**
     * Infisical's API.
     * @default "https://app.infisical.com/api"
     */
    hostAPI?: pulumi.Input<string | undefined>;
    /** How the machine identity logs in. */
    auth: pulumi.Input<InfisicalAuth>;
    /** Where the secrets are. */
    secretsScope: pulumi.Input<InfisicalSecretsScope>;
    /** PEM text, or its base64 as ESO takes it. */
    caBundle?: pulumi.Input<string | undefined>;
    /** A Secret or ConfigMap that holds the PEM text. */
    caProvider?: pulumi.Input<CaProvider | undefined>;
}
export interface InfisicalAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    tokenAuthCredentials?: pulumi.Input<InfisicalAuthTokenAuthCredentials | undefined>;
    /** Logs in with a client id and secret. */
    universalAuthCredentials?: pulumi.Input<InfisicalAuthUniversalAuthCredentials | undefined>;
    /** Logs in with a JWT. */
    jwtAuthCredentials?: pulumi.Input<InfisicalAuthJwtAuthCredentials | undefined>;
    /** Logs in with a name and password of LDAP. */
    ldapAuthCredentials?: pulumi.Input<InfisicalAuthLdapAuthCredentials | undefined>;
    /** Logs in with the token of the pod that runs the engine. */
    kubernetesAuthCredentials?: pulumi.Input<InfisicalAuthKubernetesAuthCredentials | undefined>;
    /** Logs in with AWS IAM, under ESO's own fields. Operator engine only. */
    awsAuthCredentials?: pulumi.Input<object | undefined>;
    /** Logs in with an Azure identity, under ESO's own fields. Operator engine only. */
    azureAuthCredentials?: pulumi.Input<object | undefined>;
    /** Logs in with a Google key, under ESO's own fields. Operator engine only. */
    gcpIamAuthCredentials?: pulumi.Input<object | undefined>;
    /** Logs in with a Google identity, under ESO's own fields. Operator engine only. */
    gcpIdTokenAuthCredentials?: pulumi.Input<object | undefined>;
    /** Logs in with an Oracle Cloud user, under ESO's own fields. Operator engine only. */
    ociAuthCredentials?: pulumi.Input<object | undefined>;
}
export interface InfisicalAuthTokenAuthCredentials {
    /** The access token. */
    accessToken: pulumi.Input<string | SecretKeyRef>;
}
export interface InfisicalAuthUniversalAuthCredentials {
    /** The client id. */
    clientId: pulumi.Input<string | SecretKeyRef>;
    /** The client secret. */
    clientSecret: pulumi.Input<string | SecretKeyRef>;
}
export interface InfisicalAuthJwtAuthCredentials {
    /** The id of the machine identity. */
    identityId: pulumi.Input<string | SecretKeyRef>;
    /** The JWT. */
    jwt: pulumi.Input<string | SecretKeyRef>;
}
export interface InfisicalAuthLdapAuthCredentials {
    /** The id of the machine identity. */
    identityId: pulumi.Input<string | SecretKeyRef>;
    /** The user's name. */
    ldapUsername: pulumi.Input<string | SecretKeyRef>;
    /** The password. */
    ldapPassword: pulumi.Input<string | SecretKeyRef>;
}
export interface InfisicalAuthKubernetesAuthCredentials {
    /** The id of the machine identity. */
    identityId: pulumi.Input<string | SecretKeyRef>;
    /** The path of another token's file. Operator engine only. */
    serviceAccountTokenPath?: pulumi.Input<string | SecretKeyRef | undefined>;
}
export interface InfisicalSecretsScope {
    /** The project. */
    projectSlug: pulumi.Input<string>;
    /** The environment. */
    environmentSlug: pulumi.Input<string>;
    /** The sub-organisation to log in to. */
    organizationSlug?: pulumi.Input<string | undefined>;
    /**
     * The folder in which keys start.
     * @default "/"
     */
    secretsPath?: pulumi.Input<string | undefined>;
    /**
     * Whether `find` goes into folders.
     * @default false
     */
    recursive?: pulumi.Input<boolean | undefined>;
    /**
     * Whether Infisical fills in references to other secrets.
     * @default true
     */
    expandSecretReferences?: pulumi.Input<boolean | undefined>;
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
export interface OnePasswordProvider {
    /**
     * The Connect server.
     * @example "https://connect.example.com"
     */
    connectHost: pulumi.Input<string>;
    /**
     * Each vault's name or id, and its place in the order of search.
     * @example { shop: 1 }
     */
    vaults: pulumi.Input<Record<string, pulumi.Input<number>>>;
    /** A token of the Connect server. */
    auth: pulumi.Input<OnePasswordAuth>;
}
export interface OnePasswordAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    secretRef?: pulumi.Input<OnePasswordAuthSecretRef | undefined>;
}
export interface OnePasswordAuthSecretRef {
    /** The Connect token. */
    connectTokenSecretRef: pulumi.Input<string | SecretKeyRef>;
}
export interface OnePasswordSdkProvider {
    /** The vault's name or id. */
    vault?: pulumi.Input<string | undefined>;
    /** The id of a 1Password Environment, in place of a vault. */
    environment?: pulumi.Input<string | undefined>;
    /** The token of a 1Password service account. */
    auth: pulumi.Input<OnePasswordSdkAuth>;
    /** How 1Password's logs name this client. */
    integrationInfo?: pulumi.Input<OnePasswordSdkIntegrationInfo | undefined>;
    /** Has the controller keep what it read. The direct engine reads each item once in a run. */
    cache?: pulumi.Input<OnePasswordSdkCache | undefined>;
}
export interface OnePasswordSdkAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    serviceAccountSecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
}
export interface OnePasswordSdkIntegrationInfo {
    /** The client's name. */
    name?: pulumi.Input<string | undefined>;
    /** Its version. */
    version?: pulumi.Input<string | undefined>;
}
export interface OnePasswordSdkCache {
    /**
     * How long a value is kept.
     * @default "5m"
     */
    ttl?: pulumi.Input<string | undefined>;
    /**
     * How many are kept.
     * @default 100
     */
    maxSize?: pulumi.Input<number | undefined>;
}
export interface OpenBaoProvider {
    /**
     * OpenBao's address.
     * @example "https://bao.example.com:8200"
     */
    server: pulumi.Input<string>;
    /**
     * Where the KV engine is mounted.
     * @default "kv"
     */
    path?: pulumi.Input<string | undefined>;
    /**
     * The KV engine's version.
     * @default "v2"
     */
    version?: pulumi.Input<"v1" | "v2" | undefined>;
    /** An OpenBao namespace. */
    namespace?: pulumi.Input<string | undefined>;
    /** How to log in. Leave it out only behind an agent that adds the token. */
    auth?: pulumi.Input<OpenBaoAuth | undefined>;
    /** PEM text, or its base64 as ESO takes it. */
    caBundle?: pulumi.Input<string | undefined>;
    /** A Secret or ConfigMap that holds the PEM text. */
    caProvider?: pulumi.Input<CaProvider | undefined>;
}
export interface OpenBaoAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    tokenSecretRef?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** Logs in with a role id and a secret id. */
    appRole?: pulumi.Input<OpenBaoAuthAppRole | undefined>;
    /** Logs in with a user's name and password. */
    userPass?: pulumi.Input<OpenBaoAuthUserPass | undefined>;
    /**
     * The namespace to log in to.
     * @default the store's
     */
    namespace?: pulumi.Input<string | undefined>;
}
export interface OpenBaoAuthAppRole {
    /**
     * Where the auth method is mounted.
     * @default "approle"
     */
    path?: pulumi.Input<string | undefined>;
    /** The role id, as a value. */
    roleId?: pulumi.Input<string | undefined>;
    /** The key of a Secret that holds the role id. */
    roleRef?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** The secret id, or the key of a Secret that holds it. */
    secretRef: pulumi.Input<string | SecretKeyRef>;
}
export interface OpenBaoAuthUserPass {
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
export interface PulumiEscProvider {
    /** The organisation. */
    organization: pulumi.Input<string>;
    /** The environment's project. */
    project: pulumi.Input<string>;
    /** The environment. */
    environment: pulumi.Input<string>;
    /**
     * The API of ESC.
     * @default "https://api.pulumi.com/api/esc"
     */
    apiUrl?: pulumi.Input<string | undefined>;
    /** How to log in. */
    auth?: pulumi.Input<PulumiEscAuth | undefined>;
    /** ESO's older form of `auth.token`. */
    accessToken?: pulumi.Input<PulumiEscAuthAccessToken | undefined>;
}
export interface PulumiEscAuth {
    /** The token, or the key of a Secret that holds it. */
    token?: pulumi.Input<string | SecretKeyRef | undefined>;
    /** ESO's form of `token`. */
    accessToken?: pulumi.Input<PulumiEscAuthAccessToken | undefined>;
    /** Logs in as a service account, with no stored key. */
    oidcConfig?: pulumi.Input<PulumiEscAuthOidcConfig | undefined>;
}
export interface PulumiEscAuthAccessToken {
    /** The access token. */
    secretRef: pulumi.Input<string | SecretKeyRef>;
}
export interface PulumiEscAuthOidcConfig {
    /** The organisation that trusts the cluster. */
    organization: pulumi.Input<string>;
    /** The service account whose token logs in. */
    serviceAccountRef: pulumi.Input<ServiceAccountSelector>;
    /**
     * How long that token lasts.
     * @default 600
     */
    expirationSeconds?: pulumi.Input<number | undefined>;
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
export interface WebhookProvider {
    /**
     * A Go template of the address. A store's key is `.remoteRef.key`, already escaped.
     * @example "https://vault.example.com/secrets/{{ .remoteRef.key }}"
     */
    url: pulumi.Input<string>;
    /**
     * The HTTP method.
     * @default "GET", and "POST" for a push
     */
    method?: pulumi.Input<string | undefined>;
    /** Each header, and the Go template that fills it. */
    headers?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
    /** A Go template of the body. */
    body?: pulumi.Input<string | undefined>;
    /** How long one request may take. */
    timeout?: pulumi.Input<string | undefined>;
    /**
     * Where in the answer the value is.
     * @default {}
     */
    result?: pulumi.Input<WebhookResult | undefined>;
    /** Secrets that the templates may use, as in `{{ .auth.token }}`. */
    secrets?: pulumi.Input<pulumi.Input<WebhookSecretsEntry>[] | undefined>;
    /** NTLM, under ESO's own fields. Operator engine only. */
    auth?: pulumi.Input<object | undefined>;
    /** PEM text, or its base64 as ESO takes it. */
    caBundle?: pulumi.Input<string | undefined>;
    /** A Secret or ConfigMap that holds the PEM text. */
    caProvider?: pulumi.Input<CaProvider | undefined>;
}
export interface WebhookResult {
    /**
     * Picks a part of a JSON answer.
     * @example "$.data"
     */
    jsonPath?: pulumi.Input<string | undefined>;
}
export interface WebhookSecretsEntry {
    /** The name under which templates see the Secret's keys. */
    name: pulumi.Input<string>;
    /** A Secret with the label `external-secrets.io/type: webhook`. */
    secretRef: pulumi.Input<SecretKeyRef>;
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
    /**
     * Takes over what another owner has claimed: a stack of this project, "project/stack",
     * "organization/project/stack", "terraform OWNER", "eso-sync", or "eso-sync owner NAME". On the operator engine,
     * "helm RELEASE" takes ESO's object from a Helm release that holds nothing else, and deletes the records of that
     * release.
     */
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
