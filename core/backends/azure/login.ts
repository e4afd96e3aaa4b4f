import { readFile } from "node:fs/promises";
import {
  type AccessToken,
  ClientAssertionCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  ManagedIdentityCredential,
  type TokenCredential,
} from "@azure/identity";
import { agentFor } from "../../net/agent.js";
import { callSdk, type Failure, refusedLogin } from "../../net/sdk.js";
import { invalid } from "../../schema/errors.js";
import type { Credential } from "../../schema/references.js";
import type { StoreContext } from "../backend.js";
import type { AzureConfig } from "./schema.js";

const CLOUDS = {
  PublicCloud: ["https://login.microsoftonline.com", "https://vault.azure.net"],
  USGovernmentCloud: ["https://login.microsoftonline.us", "https://vault.usgovcloudapi.net"],
  ChinaCloud: ["https://login.chinacloudapi.cn", "https://vault.azure.cn"],
  GermanCloud: ["https://login.microsoftonline.de", "https://vault.microsoftazure.de"],
} as const;

export function cloudOf({ environmentType = "PublicCloud", customCloudConfig: custom, vaultUrl }: AzureConfig): {
  authorityHost: string;
  scope: string;
} {
  const [authorityHost, resource] =
    custom || environmentType === "AzureStackCloud"
      ? [
          custom?.activeDirectoryEndpoint ?? "",
          custom?.keyVaultEndpoint ??
            `https://${custom?.keyVaultDNSSuffix ?? new URL(vaultUrl).host.replace(/^[^.]*\./, "")}`,
        ]
      : CLOUDS[environmentType];
  return { authorityHost, scope: `${resource.replace(/\/$/, "")}/.default` };
}

/** The library wraps every failure alike, so only Entra ID's own code tells a refusal from an outage. */
function failureOf(error: unknown): Failure {
  const { message = "" } = error as Error;
  const code = /AADSTS\d+|invalid_client|unauthorized_client|invalid_grant|invalid_request/.exec(message)?.[0];
  return code && !/AADSTS(90033|90055)|temporarily_unavailable/.test(message)
    ? { status: 400, code }
    : { cause: { code: /\bE[A-Z_]{4,}\b/.exec(message)?.[0] } };
}

async function credentialOf(config: AzureConfig, context: StoreContext): Promise<TokenCredential> {
  const { authType = "ServicePrincipal", authSecretRef: given = {}, serviceAccountRef: account } = config;
  const read = async (from: Credential | undefined): Promise<string | undefined> =>
    from && (await context.credential(from)).trim();
  const retryOptions = { maxRetries: 0 };
  if (authType === "ManagedIdentity") {
    const { identityId: id } = config;
    return id?.includes("/")
      ? new ManagedIdentityCredential({ resourceId: id, retryOptions })
      : new ManagedIdentityCredential({ clientId: id, retryOptions });
  }

  const { authorityHost } = cloudOf(config);
  // Discovery would ask the public cloud about every other one.
  const options = { authorityHost, agent: agentFor(authorityHost), disableInstanceDiscovery: true, retryOptions };
  const isFederated = authType === "WorkloadIdentity";
  const noted = isFederated && account ? await context.serviceAccountAnnotations(account) : {};
  const pod = isFederated && !account ? process.env : {};
  const clientId = (await read(given.clientId)) ?? noted["azure.workload.identity/client-id"] ?? pod.AZURE_CLIENT_ID;
  const tenantId =
    (await read(given.tenantId)) ??
    config.tenantId ??
    noted["azure.workload.identity/tenant-id"] ??
    process.env.AZURE_TENANT_ID;
  if (!clientId || !tenantId) {
    throw invalid(
      "the login has no client id or no tenant id",
      "Annotate the service account with azure.workload.identity/client-id and tenant-id",
    );
  }
  if (isFederated) {
    const token = account
      ? await context.serviceAccountToken(account, ["api://AzureADTokenExchange"])
      : await readFile(pod.AZURE_FEDERATED_TOKEN_FILE ?? "", "utf8");
    return new ClientAssertionCredential(tenantId, clientId, async () => token, options);
  }
  const certificate = await read(given.clientCertificate);
  if (certificate) return new ClientCertificateCredential(tenantId, clientId, { certificate }, options);
  return new ClientSecretCredential(tenantId, clientId, (await read(given.clientSecret)) ?? "", options);
}

export async function logIn(
  config: AzureConfig,
  context: StoreContext,
  scope = cloudOf(config).scope,
): Promise<AccessToken | null> {
  const { authorityHost } = cloudOf(config);
  const credential = await credentialOf(config, context);
  const gate = context.gate(
    config.authType === "ManagedIdentity" ? "the managed identity's endpoint" : `Entra ID at ${authorityHost}`,
  );
  return callSdk(gate, failureOf, (abortSignal) => credential.getToken(scope, { abortSignal })).catch(
    refusedLogin(
      `(${config.authType ?? "ServicePrincipal"})`,
      "Check the tenant, the client id, and its secret or federated credential",
    ),
  );
}
