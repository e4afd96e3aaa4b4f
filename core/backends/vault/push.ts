import { toText } from "../../content/go/bytes.js";
import { toJson } from "../../content/go/json.js";
import { Dict } from "../../content/go/values.js";
import { Raced } from "../../kube/refusals.js";
import { jsonOf } from "../../net/http.js";
import { quote } from "../../schema/errors.js";
import type { RemoteKey, RemoteValue } from "../backend.js";
import { hasTags, MARK, ownerTagsAmong, type Tags } from "../marks.js";
import { dictIn, dictOfText } from "../values.js";
import type { VaultClient } from "./client.js";
import { dataPath, metadataPath } from "./paths.js";
import type { VaultConfig } from "./schema.js";

interface Metadata {
  current_version: number;
  created_time?: string;
  versions?: Record<string, { destroyed?: boolean }>;
  custom_metadata?: Record<string, string> | null;
}

/** Vault limits the size of a request, and an escaped "<" takes six bytes. */
const asJson = (fields: RemoteValue): string => toText(toJson(fields, { escapeHtml: false }));

async function change(client: VaultClient, method: string, path: string, body?: string): Promise<void> {
  const { status } = await client.call(method, path, "", body);
  if (status >= 300) throw client.refusal(path, status);
}

/** KV 1 has no metadata, so ESO keeps its mark among the fields. */
async function openUnversioned(client: VaultClient, path: string): Promise<RemoteKey> {
  const stored = await client.dataAt(path);
  const value = stored && new Dict([...stored].filter(([name]) => name !== "custom_metadata"));
  const write = (fields: Dict = new Dict()): Promise<void> =>
    change(client, "POST", path, asJson(new Dict([...fields, ["custom_metadata", dictOfText(MARK)]])));
  return {
    value,
    isMarked: hasTags(Object.fromEntries(dictIn(stored, "custom_metadata") ?? []) as Record<string, string>, MARK),
    mark: () => write(value),
    write: (fields) => write(fields as Dict),
    remove: () => change(client, "DELETE", path),
  };
}

export async function openKey(client: VaultClient, config: VaultConfig, key: string): Promise<RemoteKey> {
  const path = dataPath(config, key);
  if (config.version === "v1") return openUnversioned(client, path);
  const about = metadataPath(config, config.path === undefined ? path : path.slice(`${config.path}/data/`.length));
  const readMetadata = async (): Promise<Metadata | undefined> =>
    jsonOf<{ data?: Metadata }>((await client.get(about)) ?? "")?.data;
  // In this order, the version that a write names is never newer than the fields that it keeps.
  const metadata = await readMetadata();
  const cas = metadata?.current_version ?? 0;
  const value =
    metadata && !metadata.versions?.[cas]?.destroyed ? dictIn(await client.dataAt(path), "data") : undefined;
  const isMarked = hasTags(metadata?.custom_metadata, MARK);
  const mark = (ownerTags?: Tags): Promise<void> =>
    change(
      client,
      "POST",
      about,
      JSON.stringify({ custom_metadata: { ...metadata?.custom_metadata, ...ownerTags, ...MARK } }),
    );
  return {
    value,
    exists: metadata !== undefined,
    // Vault gives that time to the nanosecond.
    id: metadata?.created_time && `${path} ${metadata.created_time}`,
    isWithheld: cas > 0 && value === undefined,
    isMarked,
    ownerTags: ownerTagsAmong(metadata?.custom_metadata),
    mark,
    async write(fields, ownerTags) {
      if (!metadata) await mark(ownerTags);
      const body = `{"options":{"cas":${cas}},"data":${asJson(fields)}}`;
      const { status } = await client.call("POST", path, "", body);
      if (status === 400 && ((await readMetadata())?.current_version ?? 0) !== cas) throw new Raced(quote(key));
      if (status >= 300) throw client.refusal(path, status);
    },
    remove: () => change(client, "DELETE", about),
  };
}
