import { AsyncLocalStorage } from "node:async_hooks";
import type { KeyVaultKey } from "@azure/keyvault-keys";
import { SecretClient, type SecretClientOptions, type SecretProperties } from "@azure/keyvault-secrets";
import { type Bytes, fromBuffer, fromText } from "../../content/go/bytes.js";
import { parseJson, toJson } from "../../content/go/json.js";
import { Regexp } from "../../content/go/regexp.js";
import { Dict } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { escapeDots, valueAt } from "../../content/path/index.js";
import { jsonOf } from "../../net/http.js";
import { allPages, callSdk, deniedOn403, type Failure, Login, Refusal } from "../../net/sdk.js";
import { Fault, quote, unlessDenied } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import { lazy } from "../../schema/lazy.js";
import type { Reader, StoreContext } from "../backend.js";
import { dictOfText, fieldsAsWritten, noProperty, readAll } from "../values.js";
import { parseAzureKey } from "./keys.js";
import { logIn } from "./login.js";
import { openSecret } from "./push.js";
import { type AzureConfig, usesCurrentSdk } from "./schema.js";

type Properties = Pick<SecretProperties, "tags" | "createdOn" | "updatedOn" | "expiresOn" | "notBefore">;

interface Item {
  value: Bytes;
  tags?: Record<string, string>;
}

type Policy = NonNullable<SecretClientOptions["additionalPolicies"]>[number]["policy"];

/** The SDK's pages drop the link to the next one, and without it a failed page could not be tried again by itself. */
const pageUnderWay = new AsyncLocalStorage<{ nextLink?: string }>();
const keepNextLink: Policy = {
  name: "keepNextLink",
  async sendRequest(request, next) {
    const [page, response] = [pageUnderWay.getStore(), await next(request)];
    if (page) page.nextLink = jsonOf<{ nextLink?: string }>(response.bodyAsText ?? "")?.nextLink;
    return response;
  },
};

function failureOf(error: unknown): Failure {
  const {
    statusCode,
    code,
    response,
    details,
    message = "",
  } = error as Error & {
    statusCode?: number;
    code?: string;
    response?: { headers: { get(name: string): string | undefined } };
    details?: { error?: { innerError?: { code?: string } } };
  };
  if (message.includes("challenge resource")) return { status: 400, code: "VaultOfAnotherCloud" };
  return {
    status: statusCode,
    code: statusCode === 403 ? (details?.error?.innerError?.code ?? code) : code,
    retryAfter: response?.headers.get("retry-after"),
  };
}

/** The public parts of a key, in the order that ESO writes them. */
function keyAsJson({ key = {} }: KeyVaultKey): Bytes {
  const encoded = (part: Uint8Array | undefined): string | undefined => part && Buffer.from(part).toString("base64url");
  const { kid, kty, keyOps, n, e, crv, x, y } = key;
  return fromText(
    JSON.stringify({ kid, kty, key_ops: keyOps, n: encoded(n), e: encoded(e), crv, x: encoded(x), y: encoded(y) }),
  );
}

function pathThenLiteral(json: Bytes, ref: RemoteRef, path = fromText(ref.property ?? "")): Bytes {
  return path === "" ? json : (valueAt(json, path) ?? valueAt(json, escapeDots(path)) ?? noProperty(ref));
}

function tagOf({ tags }: Item, ref: RemoteRef): Bytes {
  const all = dictOfText(tags);
  const property = fromText(ref.property ?? "");
  const [name = "", ...path] = property.split(".");
  if (property === "") return toJson(all);
  return (
    (all.get(property) as Bytes | undefined) ??
    pathThenLiteral((all.get(name) as Bytes | undefined) ?? noProperty(ref), ref, path.join("."))
  );
}

/** Each tag under "name_tag", and a tag that is an object of strings under "name_tag_field". */
function flatTags({ tags }: Item, { key, property }: RemoteRef): Values {
  const entries = [...dictOfText(tags)].flatMap(([tag, value]): [Bytes, Bytes][] => {
    const [name, object] = [`${parseAzureKey(key).name}_${tag}`, parseJson(value as Bytes)];
    const isFlat = object instanceof Dict && [...object.values()].every((item) => typeof item === "string");
    return isFlat ? [...object].map(([field, item]) => [`${name}_${field}`, item as Bytes]) : [[name, value as Bytes]];
  });
  const only = fromText(`${key}_${property}`);
  return property ? new Map([[only, new Map(entries).get(only) ?? ""]]) : new Map(entries);
}

export async function azureReader(config: AzureConfig, context: StoreContext): Promise<Reader> {
  const { vaultUrl } = config;
  const gate = context.gate(`Key Vault at ${vaultUrl}`);
  const options = {
    retryOptions: { maxRetries: 0 },
    disableChallengeResourceVerification: config.customCloudConfig !== undefined,
  };
  const login = new Login(async () => {
    const token = await logIn(config, context);
    const credential = { getToken: async () => token };
    return {
      secrets: new SecretClient(vaultUrl, credential, {
        ...options,
        additionalPolicies: [{ policy: keepNextLink, position: "perCall" }],
      }),
      certificates: lazy(
        async () => new (await import("@azure/keyvault-certificates")).CertificateClient(vaultUrl, credential, options),
      ),
      keys: lazy(async () => new (await import("@azure/keyvault-keys")).KeyClient(vaultUrl, credential, options)),
    };
  });
  type Clients = Awaited<ReturnType<typeof login.current>>;
  await login.current();

  const call = <T>(
    what: string,
    send: (clients: Clients, abortSignal: AbortSignal) => Promise<T>,
    verb?: string,
  ): Promise<T> =>
    login
      .use((clients) => callSdk(gate, failureOf, (signal) => send(clients, signal)))
      .catch((error: unknown) => {
        if (!(error instanceof Refusal) || !/^(Secret|Certificate|Key)Disabled$/.test(error.code)) throw error;
        throw new Fault({
          kind: "missing",
          cause: `${quote(what)} is disabled in that version`,
          fix: "Enable it, or name another version",
        });
      })
      .catch(deniedOn403(what, "Give the login a role that allows it, and check the vault's firewall", verb));

  const tagsOf = ({ tags, createdOn, updatedOn, expiresOn, notBefore }: Properties): Item["tags"] => {
    const dates = Object.entries({ created: createdOn, updated: updatedOn, expires: expiresOn, notBefore });
    const attributes = dates.flatMap(([name, date]) =>
      date && !usesCurrentSdk(config) ? [[`attribute.${name}`, date.toISOString().replace(/\.\d+/, "")]] : [],
    );
    return { ...tags, ...Object.fromEntries(attributes) };
  };

  const fetch = ({ key, version = "" }: RemoteRef): Promise<Item | undefined> => {
    const { type, name } = parseAzureKey(key);
    const get = async (clients: Clients, abortSignal: AbortSignal): Promise<Item> => {
      if (type === "secret") {
        const { value = "", properties } = await clients.secrets.getSecret(name, { version, abortSignal });
        return { value: fromText(value), tags: tagsOf(properties) };
      }
      if (type === "key") {
        const found = await (await clients.keys()).getKey(name, { version, abortSignal });
        return { value: keyAsJson(found), tags: tagsOf(found.properties) };
      }
      const client = await clients.certificates();
      const { cer = [], properties } = await (version
        ? client.getCertificateVersion(name, version, { abortSignal })
        : client.getCertificate(name, { abortSignal }));
      return { value: fromBuffer(Buffer.from(cer)), tags: tagsOf(properties) };
    };
    return context.once(`${type}/${name}/${version}`, () =>
      call(key, get).catch((error: unknown) => {
        // Stricter than `missingOn`: both the status and the code must say so.
        if (error instanceof Refusal && error.status === 404 && /^(Secret|Certificate|Key)NotFound$/.test(error.code))
          return undefined;
        throw error;
      }),
    );
  };

  const pageAt = async (continuationToken?: string): Promise<[SecretProperties[], string | undefined]> => {
    const links: { nextLink?: string } = {};
    const page = await call("find", ({ secrets }, abortSignal) =>
      pageUnderWay.run(links, () =>
        secrets.listPropertiesOfSecrets({ abortSignal }).byPage({ continuationToken }).next(),
      ),
    );
    return [page.done ? [] : page.value, links.nextLink];
  };

  return {
    async read(ref) {
      const item = await fetch(ref);
      if (item && ref.metadataPolicy === "Fetch") return tagOf(item, ref);
      return item && parseAzureKey(ref.key).type !== "cert" ? pathThenLiteral(item.value, ref) : item?.value;
    },
    async extract(ref) {
      const item = await fetch(ref);
      return (
        item &&
        (ref.metadataPolicy === "Fetch" ? flatTags(item, ref) : fieldsAsWritten(pathThenLiteral(item.value, ref), ref))
      );
    },
    open: (key, { metadata }) =>
      openSecret((send, verb) => call(key, ({ secrets }, signal) => send(secrets, signal), verb), key, metadata),
    isEmpty: () =>
      context.once("is empty", () => pageAt().then(([first, next]) => first.length === 0 && !next, unlessDenied)),
    async find({ name, tags = {} }) {
      const pattern = Regexp.ofText(name?.regexp ?? "");
      const matching = (await context.once("list", () => allPages(pageAt))).filter(
        (one) =>
          one.enabled &&
          pattern.testText(one.name) &&
          Object.entries(tags).every(([tag, value]) => one.tags?.[tag] === value),
      );
      return readAll(
        matching.map((one) => one.name),
        async (key) => (await fetch({ key }))?.value,
      );
    },
  };
}
