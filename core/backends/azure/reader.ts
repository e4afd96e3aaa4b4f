import { AsyncLocalStorage } from "node:async_hooks";
import { SecretClient, type SecretClientOptions, type SecretProperties } from "@azure/keyvault-secrets";
import { type Bytes, fromText } from "../../content/go/bytes.js";
import { parseJson, toJson } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { escapeDots, valueAt } from "../../content/path/index.js";
import { agentFor } from "../../net/agent.js";
import { jsonOf } from "../../net/http.js";
import { allPages, callSdk, deniedOn403, type Failure, Login, Refusal } from "../../net/sdk.js";
import { quote, unlessDenied } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { dictOfText, fieldsAsWritten, nameTest, noProperty, readAll } from "../values.js";
import { parseAzureKey } from "./keys.js";
import { logIn } from "./login.js";
import { objectReader, type Properties } from "./objects.js";
import { Disabled, openSecret } from "./push.js";
import { type AzureConfig, usesCurrentSdk } from "./schema.js";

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

/** The SDK cuts a date to 32 bits with a sign, which turns 2040 into 1903. */
const unsignDates: Policy = {
  name: "unsignDates",
  sendRequest(request, next) {
    const sent = typeof request.body === "string" ? jsonOf<{ attributes?: { exp?: number } }>(request.body) : undefined;
    if (sent?.attributes?.exp)
      request.body = JSON.stringify({ ...sent, attributes: { ...sent.attributes, exp: sent.attributes.exp >>> 0 } });
    return next(request);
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
  // A vault allows 300 new versions in 10 seconds.
  const writes = context.gate(gate.server, { requestsPerSecond: 25 });
  const options = {
    agent: agentFor(vaultUrl),
    retryOptions: { maxRetries: 0 },
    disableChallengeResourceVerification: config.customCloudConfig !== undefined,
  };
  const login = new Login(async () => {
    const token = await logIn(config, context);
    const credential = { getToken: async () => token };
    return {
      secrets: new SecretClient(vaultUrl, credential, {
        ...options,
        additionalPolicies: [keepNextLink, unsignDates].map((policy) => ({ policy, position: "perCall" })),
      }),
      token: token?.token ?? "",
    };
  });
  type Clients = Awaited<ReturnType<typeof login.current>>;
  await login.current();

  const readObject = objectReader(gate, vaultUrl);

  const explained = <T>(what: string, answer: Promise<T>, verb?: string): Promise<T> =>
    answer
      .catch((error: unknown) => {
        if (!(error instanceof Refusal) || !/^(Secret|Certificate|Key)Disabled$/.test(error.code)) throw error;
        throw new Disabled({
          kind: "missing",
          cause: `${quote(what)} is disabled in that version`,
          fix: "Enable it, or name another version",
        });
      })
      .catch(deniedOn403(what, "Give the login a role that allows it, and check the vault's firewall", verb));

  const call = <T>(
    what: string,
    send: (clients: Clients, abortSignal: AbortSignal) => Promise<T>,
    verb?: string,
  ): Promise<T> =>
    explained(
      what,
      login.use((clients) => callSdk(verb ? writes : gate, failureOf, (signal) => send(clients, signal))),
      verb,
    );

  const tagsOf = ({ tags, createdOn, updatedOn, expiresOn, notBefore }: Properties): Item["tags"] => {
    const dates = Object.entries({ created: createdOn, updated: updatedOn, expires: expiresOn, notBefore });
    const attributes = dates.flatMap(([name, date]) =>
      date && !usesCurrentSdk(config) ? [[`attribute.${name}`, date.toISOString().replace(/\.\d+/, "")]] : [],
    );
    return { ...tags, ...Object.fromEntries(attributes) };
  };

  const fetch = ({ key, version = "" }: RemoteRef): Promise<Item | undefined> => {
    const { type, name } = parseAzureKey(key);
    const get = async (): Promise<Item> => {
      if (type === "secret") {
        const { value = "", properties } = await call(key, ({ secrets }, abortSignal) =>
          secrets.getSecret(name, { version, abortSignal }),
        );
        return { value: fromText(value), tags: tagsOf(properties) };
      }
      const { value, properties } = await explained(
        key,
        login.use(({ token }) => readObject(token, type === "key", name, version)),
      );
      return { value, tags: tagsOf(properties) };
    };
    return context.once(`${type}/${name}/${version}`, () =>
      get().catch((error: unknown) => {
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
      const matches = nameTest({ name });
      const matching = (await context.once("list", () => allPages(pageAt))).filter(
        (one) =>
          one.enabled && matches(one.name) && Object.entries(tags).every(([tag, value]) => one.tags?.[tag] === value),
      );
      return readAll(
        matching.map((one) => one.name),
        async (key) => (await fetch({ key }))?.value,
      );
    },
  };
}
