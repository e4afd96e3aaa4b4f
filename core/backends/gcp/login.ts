import { GoogleAuth, IdentityPoolClient, JWTAccess } from "google-auth-library";
import { agentFor } from "../../net/agent.js";
import { encodePath, jsonOf } from "../../net/http.js";
import { callSdk, type Failure, refusedLogin } from "../../net/sdk.js";
import { Fault, invalid } from "../../schema/errors.js";
import type { StoreContext } from "../backend.js";
import type { GcpConfig } from "./schema.js";

export const SCOPE = "https://www.googleapis.com/auth/cloud-platform";

export function failureOf(error: unknown): Failure {
  const { response } = error as { response?: { status?: number; headers?: Headers } };
  return { status: response?.status, retryAfter: response?.headers?.get?.("retry-after") ?? undefined };
}

/** Only a service account's key is taken: other kinds of credential file can name programs to run. */
function tokenForKey(json: string): string {
  const key = jsonOf<{ type?: string; client_email?: string; private_key?: string; private_key_id?: string }>(json);
  try {
    if (key?.type === "service_account") {
      const headers = new JWTAccess(key.client_email, key.private_key, key.private_key_id).getRequestHeaders(
        undefined,
        undefined,
        SCOPE,
      );
      return headers.get("authorization")?.replace("Bearer ", "") ?? "";
    }
  } catch {
    // Its message could quote the key.
  }
  throw invalid("the credential is not a service account's JSON key", "Give the key file's whole text");
}

export interface AccessToken {
  token: string;
  expires?: number | null;
}

export async function logIn(
  { auth, projectID, endpoints = {} }: GcpConfig,
  context: StoreContext,
): Promise<AccessToken> {
  if (auth?.secretRef) return { token: tokenForKey(await context.credential(auth.secretRef.secretAccessKeySecretRef)) };
  if (!auth?.workloadIdentity) {
    // Pulumi ESC's gcp-login exports this, as Pulumi's own provider for GCP takes it.
    if (process.env.GOOGLE_OAUTH_ACCESS_TOKEN) return { token: process.env.GOOGLE_OAUTH_ACCESS_TOKEN };
    const ambient = new GoogleAuth({
      scopes: SCOPE,
      clientOptions: { transporterOptions: { agent: (url) => agentFor(url) } },
    });
    const token = await ambient.getAccessToken().catch(() => undefined);
    if (token) return { token, expires: (await ambient.getClient()).credentials.expiry_date };
    throw new Fault({
      kind: "denied",
      cause: "there are no application default credentials",
      fix: "Set the store's auth, or log in with gcloud",
    });
  }

  const {
    serviceAccountRef: account,
    clusterLocation,
    clusterName,
    clusterProjectID = projectID,
  } = auth.workloadIdentity;
  const { sts = "https://sts.googleapis.com", iamCredentials = "https://iamcredentials.googleapis.com" } = endpoints;
  const pool = `${clusterProjectID}.svc.id.goog`;
  const actsAs = (await context.serviceAccountAnnotations(account))["iam.gke.io/gcp-service-account"];
  const subject = await context.serviceAccountToken(account, [pool]);
  const exchange = async (): Promise<AccessToken> => {
    const client = new IdentityPoolClient({
      audience: `identitynamespace:${pool}:https://container.googleapis.com/v1/projects/${clusterProjectID}/locations/${clusterLocation}/clusters/${clusterName}`,
      subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
      subject_token_supplier: { getSubjectToken: async () => subject },
      token_url: `${sts}/v1/token`,
      service_account_impersonation_url:
        actsAs && `${iamCredentials}/v1/projects/-/serviceAccounts/${encodePath(actsAs)}:generateAccessToken`,
      scopes: [SCOPE],
      transporterOptions: { agent: (url) => agentFor(url) },
    });
    return { token: (await client.getAccessToken()).token ?? "", expires: client.credentials.expiry_date };
  };
  return callSdk(context.gate(`Google's token service at ${sts}`), failureOf, exchange).catch(
    refusedLogin(
      `as service account "${account.name}"`,
      "Check the cluster's name and location, and the workload identity binding",
    ),
  );
}
