import { type Bytes, fromBuffer, fromText, toText } from "../../content/go/bytes.js";
import { show } from "../../content/go/fmt.js";
import { parseJson, toJson, toSecretValue } from "../../content/go/json.js";
import { Dict, List } from "../../content/go/values.js";
import { valueAt } from "../../content/path/index.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { Find, RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { dictIn, fieldsDecoded, nameTest, noProperty, readAll } from "../values.js";
import { VaultClient } from "./client.js";
import { leasesOf } from "./leases.js";
import { dataPath, metadataPath } from "./paths.js";
import { openKey } from "./push.js";
import type { VaultConfig } from "./schema.js";

const SYSTEM_METADATA = ["created_time", "current_version", "delete_version_after"];

/** Vault says with a 404 that a folder is empty, so an answer without keys is somebody else's. */
export function keysIn(listing: Dict | undefined, folder: string): string[] | undefined {
  if (!listing) return undefined;
  const keys = listing.get("keys");
  if (keys instanceof List) return keys.items.map((key) => toText(String(key)));
  const cause = `the answer for the folder ${quote(folder)} is no list of keys`;
  throw new Fault({ kind: "unavailable", cause, fix: "Check the store's server, and any proxy before it" });
}

export async function vaultReader(config: VaultConfig, context: StoreContext): Promise<Reader> {
  const client = await VaultClient.connect(config, context);
  const isVersioned = config.version === "v2";

  const fetch = (path: string, query = "", nested = false): Promise<Dict | undefined> =>
    context.once(path + query, async () => {
      const body = await client.get(path, query);
      if (!body) return undefined;
      const outer = dictIn(parseJson(fromBuffer(body), { keepDigits: true }), "data");
      const data = nested ? dictIn(outer, "data") : outer;
      if (data) return data;
      const fix = "Check the store's server, path and version";
      throw new Fault({
        kind: "unavailable",
        cause: `the answer for ${quote(path)} is not a KV ${config.version} secret`,
        fix,
      });
    });

  const metadataOf = async (key: string): Promise<Dict> => {
    if (!isVersioned) throw invalid("KV version 1 has no metadata or tags", "Use a KV version 2 engine");
    const found = await fetch(metadataPath(config, key));
    if (!found) throw new Fault({ kind: "missing", cause: `${quote(key)} has no metadata`, fix: "Correct the key" });
    const own = SYSTEM_METADATA.flatMap((name) =>
      found.has(name) ? [[name, show(found.get(name) ?? null)] as const] : [],
    );
    return new Dict([...own, ...(dictIn(found, "custom_metadata") ?? [])]);
  };

  const read = async (ref: RemoteRef): Promise<Bytes | undefined> => {
    const wantsMetadata = ref.metadataPolicy === "Fetch";
    const query = ref.version ? `?version=${encodeURIComponent(ref.version)}` : "";
    const data = await (wantsMetadata ? metadataOf(ref.key) : fetch(dataPath(config, ref.key), query, isVersioned));
    if (!data) return undefined;
    if (!ref.property) return toJson(data);
    const literal = data.get(fromText(ref.property));
    return literal === undefined
      ? (valueAt(toJson(data), fromText(ref.property)) ?? noProperty(ref))
      : toSecretValue(literal);
  };

  const list = async (folder: string): Promise<string[] | undefined> => {
    const keys = keysIn(await fetch(metadataPath(config, folder), "?list=true"), folder);
    if (!keys) return undefined;
    const names = keys.map((key) => folder + key);
    const nested = await Promise.all(
      names.map(async (name) => (name.endsWith("/") ? ((await list(name)) ?? []) : [name])),
    );
    return nested.flat();
  };

  const matches = async (key: string, { name, tags = {} }: Find): Promise<boolean> => {
    if (name) return nameTest({ name })(key);
    if (Object.keys(tags).length === 0) return true;
    const metadata = await metadataOf(key);
    return Object.entries(tags).every(([tag, value]) => metadata.get(fromText(tag)) === fromText(value));
  };

  return {
    read,
    async extract(ref) {
      const json = await read(ref);
      return json === undefined ? undefined : fieldsDecoded(json, ref);
    },
    async find(query) {
      if (!isVersioned && query.tags) throw invalid("KV version 1 has no tags", "Find by name");
      const keys = await list(query.path === undefined ? "" : `${query.path}/`);
      return keys && readAll(keys, async (key) => ((await matches(key, query)) ? read({ key }) : undefined));
    },
    open: (key) => openKey(client, config, key),
    leases: leasesOf(client),
    verify: () => context.once("verify", () => client.verify()),
    close: () => client.close(),
  };
}
