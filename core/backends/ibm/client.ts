// Secrets Manager's v2 routes, on IBM's SDK core.

import { readFile } from "node:fs/promises";
import { BaseService, NoAuthAuthenticator } from "ibm-cloud-sdk-core";
import { Raced } from "../../kube/refusals.js";
import type { Gate } from "../../net/gate.js";
import { denied, Login, Refusal } from "../../net/sdk.js";
import { type Fault, invalid, quote } from "../../schema/errors.js";
import type { StoreContext } from "../backend.js";
import { Absent } from "../values.js";
import { PUBLIC_IAM, tokenFileOf } from "./addresses.js";
import { callIbm, connectionTo, tokenForApiKey, tokenForProfile } from "./iam.js";
import type { IbmConfig } from "./schema.js";

async function logIn(config: IbmConfig, context: StoreContext): Promise<string> {
  const { secretRef, containerAuth } = config.auth;
  const url = (secretRef ?? containerAuth)?.iamEndpoint ?? PUBLIC_IAM;
  const gate = context.gate(`IBM Cloud IAM at ${url}`);
  if (secretRef) return tokenForApiKey(gate, url, await context.credential(secretRef.secretApiKeySecretRef));
  const { profile = "", serviceAccountRef: account } = containerAuth ?? {};
  if (account) {
    const whose = `service account "${account.namespace ?? context.namespace}/${account.name}"`;
    return tokenForProfile(gate, url, profile, await context.serviceAccountToken(account, ["iam"]), whose);
  }
  const token = await readFile(tokenFileOf(config), "utf8").catch(() => {
    throw invalid(`the token file ${quote(tokenFileOf(config))} cannot be read`, "Mount it, or name a service account");
  });
  return tokenForProfile(gate, url, profile, token.trim(), "this pod's service account");
}

export class SecretsManager extends BaseService {
  readonly login: Login<string>;
  private readonly gate: Gate;

  constructor(config: IbmConfig, context: StoreContext) {
    super({
      serviceUrl: config.serviceUrl,
      authenticator: new NoAuthAuthenticator(),
      maxRedirects: 0,
      ...connectionTo(config.serviceUrl),
    });
    this.gate = context.gate(`IBM Secrets Manager at ${config.serviceUrl}`);
    this.login = new Login(() => logIn(config, context));
  }

  /** `key` is how messages name what is read. */
  get<T>(key: string, path: string, qs?: Record<string, string | number>): Promise<T> {
    return this.send(key, { url: `/api/v2/${path}`, method: "GET", qs }, "SecretsReader");
  }

  /** A name is unique in its group, so a second create of one is a lost race. */
  async post(key: string, path: string, json: string): Promise<void> {
    const options = { url: `/api/v2/${path}`, method: "POST", body: Buffer.from(json) };
    await this.send(key, options, "Writer").catch((error: unknown) => {
      throw error instanceof Refusal && error.status === 409 ? new Raced(quote(key)) : error;
    });
  }

  private async send<T>(key: string, options: { method: string; url: string; qs?: object }, role: string): Promise<T> {
    const contentType = options.method === "POST" && { "Content-Type": "application/json" };
    const request = (token: string, signal: AbortSignal): Promise<{ result: T }> =>
      this.createRequest({
        options,
        defaultOptions: {
          ...this.baseOptions,
          headers: { Accept: "application/json", Authorization: `Bearer ${token}`, ...contentType },
          axiosOptions: { signal },
        },
      });
    try {
      const { result } = await this.login.use((token) => callIbm(this.gate, (signal) => request(token, signal)));
      if (typeof result === "object" && result !== null) return result;
      throw new Refusal(this.gate.server, 200, "not-json");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 403) throw denied(error, key, `Give the login the ${role} role on the secret's group`);
      if (error.status === 412) throw denied(error, key, "Remove the secret's locks, or have it reuse its API key");
      // A 404 with no code of IBM's may be a proxy's.
      throw error.status === 404 && error.code ? noSuchSecret(key) : error;
    }
  }
}

/** As in ESO, this fails under every deletionPolicy. */
export function noSuchSecret(key: string): Fault {
  return new Absent({
    kind: "missing",
    cause: `IBM Secrets Manager has no key ${quote(key)}`,
    fix: "Create it, or correct its group, type and name",
  });
}
