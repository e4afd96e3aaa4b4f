// Bitwarden encrypts on the client, so its SDK does the talking: in ESO's sidecar, or in this process.
import type { BitwardenClient } from "@bitwarden/sdk-napi";
import { transientStatus } from "../../net/gate.js";
import { HttpClient, jsonOf } from "../../net/http.js";
import { unsound } from "../../net/rest.js";
import { callSdk, type Failure, Login, loadPeer, Refusal, refusedLogin } from "../../net/sdk.js";
import type { StoreContext } from "../backend.js";
import type { BitwardenConfig } from "./schema.js";

export interface Secret {
  id: string;
  key: string;
  value: string;
  note: string;
  projectId?: string | null;
}

type Draft = Pick<Secret, "key" | "value" | "note">;
type Deleted = { data: { error?: string | null }[] };

export interface BitwardenApi {
  list(): Promise<{ data: Pick<Secret, "id" | "key">[] }>;
  get(id: string): Promise<Secret>;
  /** Tried once: a second try could make a twin. */
  create(draft: Draft): Promise<Secret>;
  update(id: string, draft: Draft, projectIds: string[]): Promise<Secret>;
  remove(id: string): Promise<Deleted>;
}

const SILENT = 4;
const IN_CLUSTER = /^[\w-]+$|\.svc(\.|$)/;
const LOGIN_FIX = "Check the access token, apiURL and identityURL";

/** The SDK puts Bitwarden's status into its message, which the sidecar passes on. */
const statusIn = (text: string): number | undefined => Number(/\[(\d{3})\b/.exec(text)?.[1]) || undefined;

async function sidecar(
  config: BitwardenConfig,
  address: string,
  token: string,
  context: StoreContext,
): Promise<BitwardenApi> {
  const gate = context.gate(`Bitwarden's SDK server at ${address}`);
  const http = new HttpClient(gate.server, address, { ca: await context.authority(config) });
  const headers = {
    "content-type": "application/json",
    "warden-access-token": token,
    "warden-api-url": config.apiURL?.replace(/\/$/, ""),
    "warden-identity-url": config.identityURL?.replace(/\/$/, ""),
  };
  const ask = <T>(method: string, what: string, body: object, field: keyof T, maxRetries?: number): Promise<T> =>
    gate.run(async (attempt) => {
      const reply = await http.send(
        { method, path: `/rest/api/1/${what}`, headers, body: JSON.stringify(body) },
        attempt,
      );
      const answer = jsonOf<T>(reply.body);
      if (reply.status === 200) return answer && answer[field] !== undefined ? answer : unsound(gate.server);
      const text = reply.body.toString();
      const inner = statusIn(text);
      const failure =
        transientStatus("Bitwarden", inner ?? 0) ??
        new Refusal(gate.server, inner ?? reply.status, inner === 404 ? "NotFound" : "");
      if (text.startsWith("failed to login")) refusedLogin("token", LOGIN_FIX)(failure);
      throw failure;
    }, maxRetries);
  const { organizationID: organizationId, projectID } = config;
  return {
    list: () => ask("GET", "secrets", { organizationId }, "data"),
    get: (id) => ask("GET", "secret", { id }, "value"),
    create: (draft) => ask("POST", "secret", { ...draft, organizationId, projectIds: [projectID] }, "id", 0),
    update: (id, draft, projectIds) => ask("PUT", "secret", { ...draft, id, organizationId, projectIds }, "id"),
    remove: (id) => ask("DELETE", "secret", { ids: [id] }, "data"),
  };
}

function failureOf(error: unknown): Failure {
  const text = String((error as Error | undefined)?.message);
  const status = statusIn(text) ?? (/sending request|body|connect/i.test(text) ? undefined : 400);
  return { status, code: status === 404 ? "NotFound" : "" };
}

async function inProcess(config: BitwardenConfig, token: string, context: StoreContext): Promise<BitwardenApi> {
  const sdk = await loadPeer("@bitwarden/sdk-napi", () => import("@bitwarden/sdk-napi"));
  const apiUrl = config.apiURL?.replace(/\/$/, "") || "https://api.bitwarden.com";
  const identityUrl = config.identityURL?.replace(/\/$/, "") || "https://identity.bitwarden.com";
  const gate = context.gate(`Bitwarden at ${apiUrl}`);
  const login = new Login(async () => {
    const client = new sdk.BitwardenClient({ apiUrl, identityUrl }, SILENT);
    await callSdk(gate, failureOf, () => client.auth().loginAccessToken(token)).catch(refusedLogin("token", LOGIN_FIX));
    return client;
  });
  await login.current();
  const ask = <T>(
    call: (secrets: ReturnType<BitwardenClient["secrets"]>) => Promise<T>,
    maxRetries?: number,
  ): Promise<T> => login.use((client) => callSdk(gate, failureOf, () => call(client.secrets()), maxRetries));
  const { organizationID, projectID } = config;
  return {
    list: () => ask((secrets) => secrets.list(organizationID)),
    get: (id) => ask((secrets) => secrets.get(id)),
    create: ({ key, value, note }) =>
      ask((secrets) => secrets.create(organizationID, key, value, note, [projectID]), 0),
    update: (id, { key, value, note }, projectIds) =>
      ask((secrets) => secrets.update(organizationID, id, key, value, note, projectIds)),
    remove: (id) => ask((secrets) => secrets.delete([id])),
  };
}

/** The store's sidecar, unless only a pod could reach it and this is none. */
export async function connectApi(config: BitwardenConfig, context: StoreContext): Promise<BitwardenApi> {
  const token = (await context.credential(config.auth.secretRef.credentials)).trim();
  const address = config.bitwardenServerSDKURL;
  const host = address ? new URL(address).hostname : "";
  const isNear = host === "localhost" || !IN_CLUSTER.test(host) || process.env.KUBERNETES_SERVICE_HOST;
  return address && isNear ? sidecar(config, address, token, context) : inProcess(config, token, context);
}
