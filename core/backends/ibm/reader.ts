import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { show } from "../../content/go/fmt.js";
import { parseJson, toJson } from "../../content/go/json.js";
import type { Dict } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { encodePath } from "../../net/http.js";
import { allPages } from "../../net/sdk.js";
import { asFault, Fault, invalid, quote, unlessDenied } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import { type IbmKey, type IbmType, parseIbmKey } from "../../schema/ibm.js";
import { durationMs } from "../../schema/shapes.js";
import type { Effect, Reader, StoreContext } from "../backend.js";
import { Absent, dictOfText, fieldsDecoded, literalThenPath, noProperty } from "../values.js";
import { noSuchSecret, SecretsManager } from "./client.js";
import type { IbmConfig } from "./schema.js";

interface Metadata {
  id: string;
  name: string;
  secret_type: string;
  reuse_api_key?: boolean;
  api_key_id?: string;
  ttl?: string;
  updated_at?: string;
  expiration_date?: string;
}

const PAGE = 200;
const CHAIN = { certificate: "certificate", intermediate: "intermediate", private_key: "private_key" };

/** The keys that `extract` gives, and the field of the secret that each is taken from. */
const EXTRACTED: Partial<Record<IbmType, Record<string, string>>> = {
  arbitrary: { arbitrary: "payload" },
  iam_credentials: { apikey: "api_key" },
  username_password: { username: "username", password: "password" },
  service_credentials: { credentials: "credentials" },
  imported_cert: CHAIN,
  public_cert: CHAIN,
  private_cert: { certificate: "certificate", private_key: "private_key" },
};

/** A key is minted anew in the last third of its lease. */
function isRunningOut({ ttl = "", expiration_date = "" }: Metadata): boolean {
  const lease = /^\d+$/.test(ttl)
    ? Number(ttl) * 1000
    : (durationMs(ttl.replace(/^(\d+)d$/, (_, days) => `${days * 24}h`)) ?? 0);
  return Date.parse(expiration_date) - lease / 3 < Date.now();
}

/** IBM keeps a secret that has expired, without its value. */
function noValue(ref: RemoteRef, secret: Dict, property: string): never {
  const state = secret.get("state_description");
  if (state !== "destroyed" && state !== "deactivated" && state !== "suspended") noProperty({ ...ref, property });
  throw new Fault({ kind: "missing", cause: `${quote(ref.key)} is ${state}`, fix: "Rotate it, or create it anew" });
}

export async function ibmReader(config: IbmConfig, context: StoreContext): Promise<Reader> {
  const client = new SecretsManager(config, context);
  await client.login.current();
  const pathOf = (key: IbmKey): string =>
    encodePath(
      key.id === undefined
        ? `secret_groups/${key.group}/secret_types/${key.type}/secrets/${key.name}`
        : `secrets/${key.id}`,
    );
  /** What each read answered, by the secret's id: a mint makes the metadata from before it stale. */
  const minted = new Map<string, Metadata>();

  const idOfGroup = async (written: string, group: string): Promise<string> => {
    if (group === "default") return group;
    const list = (): Promise<{ secret_groups?: Metadata[] }> => client.get(written, "secret_groups");
    const found = (await context.once("groups", list)).secret_groups?.find(({ name }) => name === group);
    if (found) return found.id;
    const cause = `IBM Secrets Manager has no secret group ${quote(group)} that the login may see`;
    throw new Fault({
      kind: "missing",
      cause,
      fix: "Give the group's name, not its id, and check the store's instance",
    });
  };

  /** There is no route for the metadata by name, and the route for the secret by name would mint. */
  const metadataOf = (written: string, key: IbmKey): Promise<Metadata> =>
    context.once(`metadata ${pathOf(key)}`, async () => {
      if (key.id !== undefined) return client.get<Metadata>(written, `${pathOf(key)}/metadata`);
      const groups = await idOfGroup(written, key.group);
      const page = async (offset = "0"): Promise<[Metadata[] | undefined, string | undefined]> => {
        const query = { groups, secret_types: key.type, limit: PAGE, offset };
        const { secrets, total_count = 0 } = await client.get<{ secrets?: Metadata[]; total_count?: number }>(
          written,
          "secrets",
          query,
        );
        return [secrets, Number(offset) + PAGE < total_count ? String(Number(offset) + PAGE) : undefined];
      };
      const found = (await context.once(`list ${groups}`, () => allPages(page))).find(({ name }) => name === key.name);
      if (!found) throw noSuchSecret(written);
      return found;
    });

  const fetch = async ({ key: written }: RemoteRef): Promise<[IbmType, Dict]> => {
    const key = parseIbmKey(written);
    const secret = await context.once(pathOf(key), async () => {
      const answer = await client.get<Metadata>(written, pathOf(key)).catch(async (error: unknown) => {
        if (key.id === undefined && asFault(error).kind === "missing")
          await idOfGroup(written, key.group).catch(unlessDenied);
        throw error;
      });
      if (answer.secret_type === "iam_credentials") minted.set(answer.id, answer);
      return answer;
    });
    if (secret.secret_type !== key.type) {
      throw invalid(
        `${quote(written)} is a secret of type ${quote(String(secret.secret_type))}`,
        "Put that type into the key",
      );
    }
    return [key.type, parseJson(fromText(JSON.stringify(secret))) as Dict];
  };

  const field = (ref: RemoteRef, type: IbmType, secret: Dict, name: string): Bytes => {
    const value = secret.get(fromText(name));
    if (value === undefined && type === "imported_cert" && (name === "private_key" || name === "intermediate"))
      return "";
    return show(value ?? noValue(ref, secret, name));
  };
  const document = (ref: RemoteRef, type: IbmType, secret: Dict): Bytes => {
    const name = type === "kv" ? "data" : "credentials_content";
    const json = toJson(secret.get(name) ?? noValue(ref, secret, name));
    return ref.property ? literalThenPath(json, ref) : json;
  };

  return {
    async read(ref) {
      const [type, secret] = await fetch(ref);
      if (type === "service_credentials")
        return toJson(secret.get("credentials") ?? noValue(ref, secret, "credentials"));
      const only = type === "arbitrary" ? "payload" : type === "iam_credentials" ? "api_key" : undefined;
      return EXTRACTED[type] ? field(ref, type, secret, only ?? ref.property ?? "") : document(ref, type, secret);
    },

    async extract(ref) {
      const [type, secret] = await fetch(ref);
      const names = EXTRACTED[type];
      const own: Values = names
        ? new Map(Object.entries(names).map(([key, name]) => [key, field(ref, type, secret, name)]))
        : fieldsDecoded(document(ref, type, secret), ref);
      const metadata = ref.metadataPolicy === "Fetch" ? [...secret].filter(([, value]) => value !== null) : [];
      return new Map([...metadata.map(([key, value]) => [key, show(value)] as const), ...own]);
    },

    async open(written) {
      const key = parseIbmKey(written);
      const found = await client.get<Metadata & { data?: object }>(written, pathOf(key)).catch((error: unknown) => {
        if (!(error instanceof Absent) || key.id !== undefined) throw error;
      });
      const value = found?.data && (parseJson(fromText(JSON.stringify(found.data))) as Dict);
      return {
        value,
        isWithheld: found !== undefined && value === undefined,
        async write(fields) {
          const about =
            found || key.id !== undefined
              ? {}
              : { secret_type: "kv", name: key.name, secret_group_id: await idOfGroup(written, key.group) };
          const body = toText(toJson(dictOfText(about).set("data", fields)));
          await client.post(written, found ? encodePath(`secrets/${found.id}/versions`) : "secrets", body);
        },
        remove: () => Promise.reject(invalid("we delete nothing in IBM Secrets Manager", "Delete it yourself")),
      };
    },

    async effectOf({ key: written }): Promise<Effect | undefined> {
      const key = parseIbmKey(written);
      if (key.type !== "iam_credentials") return undefined;
      const before = await metadataOf(written, key);
      if (before.reuse_api_key === true) return undefined;
      const now = minted.get(before.id) ?? before;
      return {
        secret: `IBM secret ${before.id}`,
        marker: `${now.api_key_id ?? now.updated_at} ${now === before && isRunningOut(now)}`,
      };
    },
  };
}
