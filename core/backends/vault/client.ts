// Vault's HTTP API. HashiCorp ships no client for Node, and the others parse replies in ways that lose digits.

import { fromBuffer } from "../../content/go/bytes.js";
import { parseJson } from "../../content/go/json.js";
import type { Dict } from "../../content/go/values.js";
import type { Tls } from "../../net/agent.js";
import { type Gate, Transient } from "../../net/gate.js";
import { encodePath, HttpClient, jsonOf, type Reply, type Request } from "../../net/http.js";
import { Fault, quote } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { StoreContext } from "../backend.js";
import { dictIn } from "../values.js";
import type { Life } from "./life.js";
import { loginRequest } from "./login.js";
import { checkMount, type Mount } from "./paths.js";
import type { VaultConfig } from "./schema.js";

interface Token {
  value?: string;
  /** We logged in for it, so it is ours to renew and to revoke. */
  obtained: boolean;
  /** Older releases of Vault do not say that a token has run out. */
  expires?: number;
}

interface TokenFacts {
  ttl?: number;
  orphan?: boolean;
  num_uses?: number;
}

const MOST_RENEWALS = 2;

export class VaultClient {
  private token?: Promise<Token>;
  private readonly gate: Gate;
  private readonly clients = new Map<string, HttpClient>();

  private constructor(
    private readonly config: VaultConfig,
    private readonly context: StoreContext,
    private readonly server: string,
    private readonly tls: Tls,
  ) {
    this.gate = context.gate(server);
  }

  static async connect(config: VaultConfig, context: StoreContext, product = "Vault"): Promise<VaultClient> {
    const [certificate, key] = [
      config.auth?.cert?.clientCert ?? config.tls?.certSecretRef,
      config.auth?.cert?.secretRef ?? config.tls?.keySecretRef,
    ];
    const tls = {
      ca: await context.authority(config),
      cert: certificate && (await context.credential(certificate, "tls.crt")),
      key: key && (await context.credential(key, "tls.key")),
    };
    const server = `${product} at ${config.server}`;
    const client = new VaultClient(config, context, server, tls);
    await client.currentToken();
    return client;
  }

  private clientOf(address: string): HttpClient {
    return cached(this.clients, address, () => new HttpClient(this.server, address, this.tls));
  }

  /** A standby sends its clients on to the leader. Like Vault's own client, we follow once, with the token. */
  private redirectOf({ status, headers: { location } }: Reply): URL | undefined {
    const { server } = this.config;
    if (![301, 302, 307].includes(status) || !location || !URL.canParse(location, server)) return undefined;
    const to = new URL(location, server);
    if (to.protocol === "https:" || to.protocol === new URL(server).protocol) return to;
    const cause = `${this.server} redirects to an address without TLS`;
    throw new Fault({ kind: "unavailable", cause, fix: "Give the leader an api_addr that starts with https://" });
  }

  private send(
    request: Request,
    token: string | undefined,
    namespace = this.config.namespace,
    retries?: number,
  ): Promise<Reply> {
    const headers = {
      ...this.config.headers,
      "x-vault-request": "true",
      "x-vault-token": token,
      "x-vault-namespace": namespace,
      "x-vault-inconsistent": this.config.forwardInconsistent ? "forward-active-node" : undefined,
    };
    return this.gate.run(async (attempt) => {
      const first = await this.clientOf(this.config.server).send({ ...request, headers }, attempt);
      const to = this.redirectOf(first);
      const reply = to
        ? await this.clientOf(to.origin).send({ ...request, headers, path: to.pathname + to.search }, attempt)
        : first;
      if (reply.status === 412) throw new Transient(`${this.server} lags behind its leader`, "Try again");
      return reply;
    }, retries);
  }

  private currentToken(): Promise<Token> {
    this.token ??= this.logIn();
    return this.token;
  }

  private async logIn(): Promise<Token> {
    const { auth } = this.config;
    const login = auth && (await loginRequest(auth, this.context));
    if (!login)
      return {
        value: auth?.tokenSecretRef && (await this.context.credential(auth.tokenSecretRef)).trim(),
        obtained: false,
      };
    const request = { method: "POST", path: `/v1/auth/${encodePath(login.path)}`, body: JSON.stringify(login.body) };
    const asked = Date.now();
    const { status, body } = await this.send(request, undefined, auth?.namespace);
    const granted = jsonOf<{ auth?: { client_token?: string; lease_duration?: number } }>(body)?.auth;
    const expires = granted?.lease_duration ? asked + granted.lease_duration * 1000 : undefined;
    if (granted?.client_token) return { value: granted.client_token, obtained: true, expires };
    const fix = `Check the credential, the role, and that the method is enabled at ${quote(login.path.replace(/\/login.*/, ""))}`;
    throw new Fault({
      kind: "denied",
      cause: `${this.server} refused the login (${login.method}) with ${status}`,
      fix,
    });
  }

  /** Throws where Vault denies the request. */
  async call(method: string, path: string, query = "", body?: string): Promise<Reply> {
    for (let renewals = 0; ; renewals++) {
      const pending = this.currentToken();
      const token = await pending;
      const reply = await this.send({ method, path: `/v1/${encodePath(path)}${query}`, body }, token.value);
      if (reply.status !== 403) return reply;
      if (!reply.body.includes("invalid token") && Date.now() < (token.expires ?? Infinity)) {
        await this.checkMount(path);
        const fix = "Allow it in a policy of the login, and check the store's path and version";
        const cause = `${this.server} denies ${method === "GET" ? "reading" : "writing"} ${quote(path)}`;
        throw new Fault({ kind: "denied", cause, fix });
      }
      if (!token.obtained || renewals >= MOST_RENEWALS) throw this.badToken();
      if (this.token === pending) this.token = undefined;
    }
  }

  /** The reply's body, or undefined when Vault says that there is nothing at `path`. */
  async get(path: string, query = ""): Promise<Buffer | undefined> {
    const reply = await this.call("GET", path, query);
    if (reply.status === 200) return reply.body;
    if (reply.status === 404) await this.checkMount(path);
    return this.notFound(path, reply);
  }

  /** The `data` of the reply. */
  async dataAt(path: string, query = ""): Promise<Dict | undefined> {
    const body = await this.get(path, query);
    const data = body && dictIn(parseJson(fromBuffer(body), { keepDigits: true }), "data");
    if (body && !data) throw this.refusal(path, 200);
    return data;
  }

  /** The life of our token, with which each lease that it has taken ends. */
  async life(): Promise<Life> {
    const { value, obtained, expires } = await this.currentToken();
    if (obtained) return { expires, isCertain: true };
    const asked = Date.now();
    const { body } = await this.lookUp(value);
    const { ttl, orphan, num_uses } = jsonOf<{ data?: TokenFacts }>(body)?.data ?? {};
    // A parent takes its children along, and does not show.
    return { expires: ttl ? asked + ttl * 1000 : undefined, isCertain: orphan === true && !num_uses };
  }

  private lookUp(token: string | undefined): Promise<Reply> {
    return this.send({ method: "GET", path: "/v1/auth/token/lookup-self" }, token, this.config.auth?.namespace);
  }

  refusal(path: string, status: number): Fault {
    const fix = "Check the store's server, path and version";
    return new Fault({ kind: "unavailable", cause: `${this.server} answered ${status} for ${quote(path)}`, fix });
  }

  /** Throws if the store describes its mount wrongly. Vault tells that to any token with a right on the mount. */
  private async checkMount(path: string): Promise<void> {
    const asked = encodePath(this.config.path ?? path.replace(/\/.*/, ""));
    const mount = await this.context.once(`mount ${asked}`, async () => {
      const request = { method: "GET", path: `/v1/sys/internal/ui/mounts/${asked}` };
      const { body } = await this.send(request, (await this.currentToken()).value);
      return jsonOf<{ data?: Mount }>(body)?.data;
    });
    if (mount?.type === "kv") checkMount(this.config, mount, path);
  }

  /** Only Vault's own "no such secret" counts: a wrong mount or a proxy's 404 must not read as a deletion. */
  private notFound(path: string, { status, body }: Reply): undefined {
    const answer = jsonOf<{ errors?: string[]; data?: { metadata?: { destroyed?: boolean; version?: number } } }>(body);
    if (answer?.data?.metadata?.destroyed) {
      const cause = `version ${Number(answer.data.metadata.version)} of ${quote(path)} is destroyed`;
      throw new Fault({ kind: "missing", cause, fix: "Write a new version, or name another" });
    }
    if (status === 404 && (answer?.errors?.length === 0 || answer?.data?.metadata)) return undefined;
    throw this.refusal(path, status);
  }

  async verify(): Promise<void> {
    const { value, obtained } = await this.currentToken();
    if (obtained) return;
    // A valid token may lack the right to look itself up, so only Vault's word for a bad one counts.
    if ((await this.lookUp(value)).body.includes("invalid token")) throw this.badToken();
  }

  private badToken(): Fault {
    return new Fault({
      kind: "denied",
      cause: `${this.server} does not accept the token`,
      fix: "Give a token that is valid",
    });
  }

  async close(): Promise<void> {
    const token = await this.token;
    if (!token?.obtained) return;
    await this.send(
      { method: "POST", path: "/v1/auth/token/revoke-self" },
      token.value,
      this.config.auth?.namespace,
      2,
    );
  }
}
