// A request that the user's templates describe. Its address may hold a credential, so messages name only its host.

import { query } from "jsonpath-rfc9535";
import { Chance } from "../../content/chance.js";
import { type Bytes, fromBuffer, fromText, toText } from "../../content/go/bytes.js";
import { parseJson, toSecretValue } from "../../content/go/json.js";
import { Dict, type Value } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { execute } from "../../content/template/execute.js";
import { queryEscape } from "../../content/template/functions/builtins.js";
import { dataOf } from "../../kube/objects.js";
import { HttpClient, jsonOf } from "../../net/http.js";
import { Refusal } from "../../net/sdk.js";
import { Fault, invalid, within } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { StoreContext } from "../backend.js";
import type { WebhookConfig } from "./schema.js";

/** What templates see as `.remoteRef`. */
export type RemoteFields = Record<string, Bytes>;

const notJson = (): Fault =>
  new Fault({ kind: "unavailable", cause: "the webhook's answer is cut short, or not JSON", fix: "Check its url" });

/** A path with a filter or a wildcard gives its first match. */
export function pick(answer: Bytes, path: string): Value {
  const json = jsonOf<Parameters<typeof query>[0]>(toText(answer));
  if (json === undefined) throw notJson();
  let found: unknown[];
  try {
    // RFC 9535 takes a name with "-" only in brackets.
    found = query(
      json,
      (path || "$").replace(/"[^"]*"|'[^']*'|\.(\w+-[\w-]*)/g, (all, name) => (name ? `["${name}"]` : all)),
    );
  } catch {
    throw invalid("it is not a JSONPath", 'Write it as "$.data.value"', "result.jsonPath");
  }
  if (found.length > 0) return parseJson(fromText(JSON.stringify(found[0]))) ?? null;
  throw new Fault({ kind: "missing", cause: "the webhook's answer has nothing at result.jsonPath", fix: "Correct it" });
}

export function fieldsAt(answer: Bytes, path: string): Values {
  const found = pick(answer, path);
  const object = typeof found === "string" ? parseJson(found) : found;
  if (object instanceof Dict) return new Map([...object].map(([key, value]) => [key, toSecretValue(value)]));
  throw invalid("the webhook's answer is not a JSON object", "Point result.jsonPath at one");
}

export class WebhookClient {
  private readonly clients = new Map<string, HttpClient>();

  private constructor(
    private readonly config: WebhookConfig,
    private readonly context: StoreContext,
    private readonly secrets: Map<Bytes, Dict>,
    private readonly ca: Buffer | undefined,
  ) {}

  static async connect(config: WebhookConfig, context: StoreContext): Promise<WebhookClient> {
    const secrets = new Map<Bytes, Dict>();
    for (const { name, secretRef } of config.secrets ?? []) {
      const secret = await context.secretAt(secretRef);
      // Without this, whoever may declare a store could have any Secret sent to an address of their own.
      if (secret.metadata.labels?.["external-secrets.io/type"] !== "webhook")
        throw invalid(
          `Secret "${secretRef.name}" is not marked for use in a webhook`,
          "Label it external-secrets.io/type=webhook",
        );
      secrets.set(fromText(name), new Dict([...(secrets.get(fromText(name)) ?? []), ...dataOf(secret)], "string"));
    }
    return new WebhookClient(config, context, secrets, await context.authority(config));
  }

  fill(field: string, template: string, remote: RemoteFields | undefined): Bytes {
    const data = new Map(
      remote ? [["remoteRef", new Dict(Object.entries(remote), "string")], ...this.secrets] : this.secrets,
    );
    return within({ field }, () => execute(fromText(template), data, { chance: new Chance(), allowMissingKeys: true }));
  }

  /** Undefined for a 404. */
  async send(method: string, remote?: RemoteFields, body = this.config.body ?? ""): Promise<Bytes | undefined> {
    // A push's value is under the name of its key, which the template sees escaped.
    const escaped = Object.entries(remote ?? {}).flatMap(([name, value]) =>
      [name, queryEscape(name)].map((spelling) => [spelling, queryEscape(value)]),
    );
    const inUrl = remote && Object.fromEntries(escaped);
    const address = toText(this.fill("url", this.config.url, inUrl));
    if (!/^https?:\/\//.test(address) || !URL.canParse(address))
      throw invalid("it does not give an address", "Start it with https://", "url");
    const { origin, pathname, search, username, password } = new URL(address);
    if (/\/\.\.?(\/|$)/.test(address.replace(/[?#].*/, "")))
      throw invalid("it gives a path with '.' or '..' as a part", "Correct the key", "url");
    const headers = Object.entries(this.config.headers ?? {}).map(([name, template]) => [
      name,
      this.fill(`headers.${name}`, template, remote),
    ]);
    const basic = username && `Basic ${btoa(fromText(decodeURIComponent(`${username}:${password}`)))}`;
    const request = {
      method,
      path: pathname + search,
      headers: { authorization: basic || undefined, ...Object.fromEntries(headers) },
      body: toText(this.fill("body", body, remote)) || undefined,
    };
    const gate = this.context.gate(`the webhook at ${origin}`);
    const http = cached(this.clients, origin, () => new HttpClient(gate.server, origin, { ca: this.ca }));
    const reply = await gate.run((attempt) => http.follow(request, attempt));
    if (reply.status < 300) return fromBuffer(reply.body);
    if (reply.status === 404) return undefined;
    const refusal = new Refusal(gate.server, reply.status);
    if (reply.status !== 401 && reply.status !== 403) throw refusal;
    throw new Fault({ ...refusal.details, kind: "denied", fix: "Check the credential in its headers" });
  }
}
