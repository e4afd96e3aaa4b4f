// Generated from the zod schemas by `npm run generate`. Edit those.
import type * as pulumi from "@pulumi/pulumi";
import type {
  AwsAuth,
  GcpAuth,
  RetrySettings,
  SecretKeyRef,
  ServiceAccountSelector,
  VaultProvider,
  WebhookProvider,
} from "./stores.js";

export interface Generate {
  /** A login to Azure Container Registry: `username` and `password`. */
  acrAccessToken?: pulumi.Input<AcrAccessTokenGenerator | undefined>;
  /** A login to Amazon ECR: `username`, `password`, `expires_at`, and for a private one `proxy_endpoint`. */
  ecrAuthorizationToken?: pulumi.Input<EcrAuthorizationTokenGenerator | undefined>;
  /** Fixed values, for tests. */
  fake?: pulumi.Input<FakeGenerator | undefined>;
  /** A login to Google's Artifact Registry: `username`, `password` and `expiry`. */
  gcrAccessToken?: pulumi.Input<GcrAccessTokenGenerator | undefined>;
  /** A GitHub App's installation token, under `token`. */
  githubAccessToken?: pulumi.Input<GithubAccessTokenGenerator | undefined>;
  /** A random password, under `password`. */
  password?: pulumi.Input<PasswordGenerator | undefined>;
  /** A key pair in the format of OpenSSH, under the keys "privateKey" and "publicKey". */
  sshKey?: pulumi.Input<SshKeyGenerator | undefined>;
  /** Temporary AWS keys: `access_key_id`, `secret_access_key`, `session_token` and `expiration`. */
  stsSessionToken?: pulumi.Input<StsSessionTokenGenerator | undefined>;
  /** A random UUID, under `uuid`. */
  uuid?: pulumi.Input<Record<string, never> | undefined>;
  /** The fields that one of Vault's engines issues. */
  vaultDynamicSecret?: pulumi.Input<VaultDynamicSecretGenerator | undefined>;
  /** The fields of the JSON object that an HTTP endpoint gives. */
  webhook?: pulumi.Input<WebhookProvider | undefined>;
  /**
   * Raising it generates the values again. A text counts as raised when it is new. By itself, it is that of each
   * `generatorRef`.
   * @default 1
   */
  version?: pulumi.Input<number | string | undefined>;
  /**
   * Keeps the values under this key of the store, where they outlive the cluster. They are generated if the key
   * lacks them, and read if it has them.
   * @default a backing Secret, named `NAME.generated`
   * @example "apps/db"
   */
  keepIn?: pulumi.Input<string | undefined>;
  /**
   * Generates a value again in the first run after it has reached this age.
   * @example "90d"
   */
  rotateAfter?: pulumi.Input<string | undefined>;
  /**
   * Gives each value as it was after the last finished rotation too, as `KEY_previous`. Until the first rotation
   * the two are equal.
   * @default false
   */
  keepPrevious?: pulumi.Input<boolean | undefined>;
  /**
   * What becomes of the values in the backing Secret when the declaration is removed or destroyed.
   * @default "keep"
   */
  onRemoval?: pulumi.Input<"keep" | "delete" | undefined>;
  /**
   * Where a ClusterExternalSecret has the backing Secret of the one value that its namespaces share.
   * @default "kube-system"
   */
  backingNamespace?: pulumi.Input<string | undefined>;
  /** Makes an image pull secret of a registry's token, for these hosts. `true` takes the token's own. */
  pullSecret?: pulumi.Input<boolean | string | pulumi.Input<string>[] | undefined>;
}

export interface AcrAccessTokenGenerator {
  /** The registry's host. */
  registry: pulumi.Input<string>;
  /** The Entra tenant. */
  tenantId?: pulumi.Input<string | undefined>;
  /**
   * Limits the token.
   * @example "repository:shop/api:pull"
   */
  scope?: pulumi.Input<string | undefined>;
  /**
   * The Azure cloud.
   * @default "PublicCloud"
   */
  environmentType?: pulumi.Input<"PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | undefined>;
  /** How to log in. */
  auth: pulumi.Input<AcrAccessTokenGeneratorAuth>;
}

export interface AcrAccessTokenGeneratorAuth {
  /** Logs in as an application. It needs `tenantId`. */
  servicePrincipal?: pulumi.Input<AcrAccessTokenGeneratorAuthServicePrincipal | undefined>;
  /** Logs in as whatever runs the engine. */
  managedIdentity?: pulumi.Input<AcrAccessTokenGeneratorAuthManagedIdentity | undefined>;
  /** Logs in with no key. */
  workloadIdentity?: pulumi.Input<AcrAccessTokenGeneratorAuthWorkloadIdentity | undefined>;
}

export interface AcrAccessTokenGeneratorAuthServicePrincipal {
  /** Each is the value, or the key of a Secret that holds it. */
  secretRef: pulumi.Input<AcrAccessTokenGeneratorAuthServicePrincipalSecretRef>;
}

export interface AcrAccessTokenGeneratorAuthServicePrincipalSecretRef {
  /** The application's client id. */
  clientId: pulumi.Input<string | SecretKeyRef>;
  /** Its client secret. */
  clientSecret: pulumi.Input<string | SecretKeyRef>;
}

export interface AcrAccessTokenGeneratorAuthManagedIdentity {
  /** The client id or resource id of a user-assigned identity. */
  identityId?: pulumi.Input<string | undefined>;
}

export interface AcrAccessTokenGeneratorAuthWorkloadIdentity {
  /** The account that logs in. */
  serviceAccountRef?: pulumi.Input<ServiceAccountSelector | undefined>;
}

export interface EcrAuthorizationTokenGenerator {
  /** The region to ask in. */
  region: pulumi.Input<string>;
  /**
   * How to log in.
   * @default the SDK's default chain
   */
  auth?: pulumi.Input<AwsAuth | undefined>;
  /** A role that is assumed after the login. */
  role?: pulumi.Input<string | undefined>;
  /**
   * Which ECR.
   * @default "private"
   */
  scope?: pulumi.Input<"private" | "public" | undefined>;
}

export interface FakeGenerator {
  /** The keys and their values. */
  data?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** The class of the controller that serves it. */
  controller?: pulumi.Input<string | undefined>;
}

export interface GcrAccessTokenGenerator {
  /** The project to log in to. */
  projectID: pulumi.Input<string>;
  /**
   * How to log in.
   * @default the application default credentials
   */
  auth?: pulumi.Input<GcpAuth | undefined>;
}

export interface GithubAccessTokenGenerator {
  /**
   * The API's address.
   * @default "https://api.github.com"
   */
  url?: pulumi.Input<string | undefined>;
  /** The App's id. */
  appID: pulumi.Input<string>;
  /** The id of its installation. */
  installID: pulumi.Input<string>;
  /**
   * Limits the token to these.
   * @default all
   */
  repositories?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * Limits the token's rights.
   * @example { contents: "read" }
   */
  permissions?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** How to log in. */
  auth: pulumi.Input<GithubAccessTokenGeneratorAuth>;
}

export interface GithubAccessTokenGeneratorAuth {
  /** The App's private key. */
  privateKey: pulumi.Input<GithubAccessTokenGeneratorAuthPrivateKey>;
}

export interface GithubAccessTokenGeneratorAuthPrivateKey {
  /** The PEM text, or the key of a Secret with it. */
  secretRef: pulumi.Input<string | SecretKeyRef>;
}

export interface PasswordGenerator {
  /**
   * How many characters it has.
   * @default 24
   */
  length?: pulumi.Input<number | undefined>;
  /**
   * How many of them are digits.
   * @default a quarter of the length
   */
  digits?: pulumi.Input<number | undefined>;
  /**
   * How many of them are symbols.
   * @default a quarter of the length
   */
  symbols?: pulumi.Input<number | undefined>;
  /**
   * The symbols to choose from.
   * @default 30 of ASCII's
   */
  symbolCharacters?: pulumi.Input<string | undefined>;
  /**
   * Leaves capital letters out.
   * @default false
   */
  noUpper?: pulumi.Input<boolean | undefined>;
  /**
   * Lets a character occur twice.
   * @default false
   */
  allowRepeat?: pulumi.Input<boolean | undefined>;
  /**
   * Makes a password of its own for each of these keys.
   * @default ["password"]
   */
  secretKeys?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * How the password is encoded.
   * @default "raw"
   */
  encoding?: pulumi.Input<"raw" | "base64" | "base64url" | "base32" | "hex" | undefined>;
}

export interface SshKeyGenerator {
  /**
   * The algorithm.
   * @default "rsa"
   */
  keyType?: pulumi.Input<"rsa" | "ecdsa" | "ed25519" | undefined>;
  /**
   * Its bits: 256, 384 or 521 for ECDSA.
   * @default 2048 for RSA, 256 for ECDSA
   */
  keySize?: pulumi.Input<number | undefined>;
  /** The text after the public key. */
  comment?: pulumi.Input<string | undefined>;
}

export interface StsSessionTokenGenerator {
  /** The region to ask in. */
  region: pulumi.Input<string>;
  /**
   * How to log in.
   * @default the SDK's default chain
   */
  auth?: pulumi.Input<AwsAuth | undefined>;
  /** A role that is assumed after the login. */
  role?: pulumi.Input<string | undefined>;
  /** What to ask of STS. */
  requestParameters?: pulumi.Input<StsSessionTokenGeneratorRequestParameters | undefined>;
}

export interface StsSessionTokenGeneratorRequestParameters {
  /**
   * In seconds.
   * @default 43200
   */
  sessionDuration?: pulumi.Input<number | undefined>;
  /** The id of an MFA device. */
  serialNumber?: pulumi.Input<string | undefined>;
  /** The code that the device shows. */
  tokenCode?: pulumi.Input<string | undefined>;
}

export interface VaultDynamicSecretGenerator {
  /** The Vault, and the way to log in to it. */
  provider: pulumi.Input<VaultProvider>;
  /**
   * What to ask for.
   * @example "database/creds/shop"
   */
  path: pulumi.Input<string>;
  /**
   * "GET", "LIST", "DELETE", or any other to write.
   * @default "GET"
   */
  method?: pulumi.Input<string | undefined>;
  /** The body of a write. */
  parameters?: pulumi.Input<Record<string, unknown> | undefined>;
  /** The query of a GET. */
  getParameters?: pulumi.Input<Record<string, pulumi.Input<pulumi.Input<string>[]>> | undefined>;
  /**
   * The part of the answer that gives the keys.
   * @default "Data"
   */
  resultType?: pulumi.Input<"Data" | "Auth" | "Raw" | undefined>;
  /**
   * Takes no answer for no keys.
   * @default false
   */
  allowEmptyResponse?: pulumi.Input<boolean | undefined>;
  /** How a failed request to the manager is tried again. */
  retrySettings?: pulumi.Input<RetrySettings | undefined>;
  /** The class of the controller that serves it. */
  controller?: pulumi.Input<string | undefined>;
}
