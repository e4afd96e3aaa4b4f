// The REST API of a 1Password Connect server.
import { randomUUID } from "node:crypto";
import { type Bytes, fromBuffer } from "../../content/go/bytes.js";
import { Transient } from "../../net/gate.js";
import { bearer, Rest, type RestRequest, segment } from "../../net/rest.js";
import { deniedToken } from "../../net/sdk.js";
import { Fault, invalid, listOf, quote } from "../../schema/errors.js";
import type { Find } from "../../schema/external-secret.js";
import type { Reader, RemoteKey, StoreContext } from "../backend.js";
import { absent, nameTest, notFound, readAll } from "../values.js";
import { lookAgain, untilShown } from "../writes.js";
import {
  type Edits,
  edited,
  extractItem,
  fieldsAsFiles,
  hasTagsOf,
  type Item,
  isId,
  type Listed,
  lacksTags,
  named,
  readItem,
  remoteKeyOf,
} from "./items.js";
import type { ConnectConfig, PushMetadata } from "./schema.js";

interface ConnectItem extends Listed {
  vault: { id: string };
  category?: string;
  fields?: { id?: string; label?: string; value?: string; type?: string }[];
  files?: { id: string; name: string }[];
}

const FIX = "Give the Connect token that right on the vault";

const itemsPath = (vault: string): string => `/v1/vaults/${segment(vault)}/items`;
const pathOf = ({ vault, id }: ConnectItem): string => `${itemsPath(vault.id)}/${segment(id)}`;

export async function connectReader(config: ConnectConfig, context: StoreContext): Promise<Reader> {
  const token = (await context.credential(config.auth.secretRef.connectTokenSecretRef)).trim();
  const api = new Rest(context.gate(`1Password Connect at ${config.connectHost}`), config.connectHost, {
    headers: bearer(token),
  });
  const order = Object.entries(config.vaults)
    .sort(([, a], [, b]) => a - b)
    .map(([name]) => name);

  type Get = <T>(path: string, what: string, isSound: (answer: T) => unknown) => Promise<T>;
  const afresh: Get = (path, what, isSound) => api.json({ path }, isSound).catch(deniedToken(what, FIX));
  const once: Get = (path, what, isSound) => context.once(path, () => afresh(path, what, isSound));

  const vaultId = async (name: string): Promise<string> => {
    const all = await once<{ id: string; name: string }[]>("/v1/vaults", "the vaults", Array.isArray);
    const vaults = all.map(({ id, name }) => ({ id, title: name }));
    const found = named(vaults, name, "vaults");
    if (!found) throw new Fault(notFound(name, "the vaults that the Connect token may see"));
    return found.id;
  };
  const list = async (vault: string, get = once): Promise<ConnectItem[]> =>
    get(itemsPath(await vaultId(vault)), vault, Array.isArray);
  const whole = (listed: ConnectItem, get = once): Promise<ConnectItem> =>
    get<ConnectItem>(pathOf(listed), listed.title, ({ id }) => id === listed.id);

  const lookUp = async (key: string, get = once): Promise<ConnectItem | undefined> => {
    // ESO looks for an id in the first vault alone.
    for (const vault of isId(key) ? order.slice(0, 1) : order) {
      const listed = named(await list(vault, get), key, "items");
      if (listed) return whole(listed, get);
    }
    return undefined;
  };

  const toItem = (item: ConnectItem): Item => ({
    title: item.title,
    isDocument: item.category === "DOCUMENT",
    fields: (item.fields ?? []).map(({ label = "", value = "" }) => ({ label, value })),
    files: (item.files ?? []).map(({ id, name }) => {
      const path = `${pathOf(item)}/files/${segment(id)}/content`;
      const download = async (): Promise<Bytes> =>
        fromBuffer((await api.send({ path, headers: { accept: "*/*" } }).catch(deniedToken(item.title, FIX))).body);
      return { name, read: () => context.once(path, download) };
    }),
  });
  const itemAt = async (key: string): Promise<Item> =>
    toItem((await lookUp(key)) ?? absent(key, `the vaults ${listOf(order.map(quote))}`));

  /** As in ESO, tags are looked for in the first vault alone and override `path`, and the first of a name counts. */
  const find = async (query: Find): Promise<Map<Bytes, Bytes>> => {
    const listed = (await Promise.all((query.tags ? order.slice(0, 1) : order).map((vault) => list(vault)))).flat();
    const chosen = listed.filter((one) =>
      query.tags ? hasTagsOf(query, one) : (query.path ?? one.title) === one.title,
    );
    const parts = await Promise.all(
      chosen.map(async (one) => [...toItem(one).files, ...fieldsAsFiles(toItem(await whole(one)))]),
    );
    const first = new Map(
      parts
        .flat()
        .reverse()
        .map(({ name, read }) => [name, read]),
    );
    return readAll([...first.keys()].filter(nameTest(query)), async (name) => first.get(name)?.());
  };

  const open = async (key: string, { tags, vault = order[0] as string }: PushMetadata): Promise<RemoteKey> => {
    if (!order.includes(vault))
      throw invalid(`${quote(vault)} is not among the store's vaults`, "Add it there", "metadata.vault");
    const item = await lookUp(key, afresh);
    const change = (call: RestRequest): Promise<unknown> => api.send(call).catch(deniedToken(key, FIX, "writing"));
    const save = async (edits: Edits): Promise<void> => {
      const fields = edited(
        item?.fields ?? [],
        edits,
        ({ label = "" }) => label,
        (label) => ({ id: randomUUID(), label, type: "CONCEALED" }),
      );
      if (item) await change({ method: "PUT", path: pathOf(item), json: { ...item, fields, tags: tags ?? item.tags } });
      else {
        const id = await vaultId(vault);
        const json = { title: key, category: "SERVER", vault: { id }, fields, tags };
        await change({ path: itemsPath(id), json, maxRetries: 0 }).catch(async (error: unknown) => {
          // A create whose answer was lost may show later, and a second would make a twin.
          if (error instanceof Transient) await untilShown(key, () => shows(edits)).catch(() => undefined);
          lookAgain(key)(error);
        });
      }
      // A write shows only once Connect has synced it with 1Password.
      await untilShown(key, () => shows(edits));
    };
    const shows = async (edits: Edits): Promise<boolean> => {
      const now = await lookUp(key, afresh);
      const at = (label: string): string => now?.fields?.find((field) => field.label === label)?.value ?? "";
      return (
        Boolean(now) && !lacksTags(now?.tags, tags) && [...edits].every(([label, value = ""]) => at(label) === value)
      );
    };
    return remoteKeyOf({
      item: item && toItem(item),
      lacksTags: lacksTags(item?.tags, tags),
      save,
      remove: async () => void (item && (await change({ method: "DELETE", path: pathOf(item) }))),
    });
  };

  return {
    read: async (ref) => readItem(await itemAt(ref.key), ref),
    extract: async (ref) => extractItem(await itemAt(ref.key), ref),
    find,
    open: (key, { metadata = {} }) => open(key, metadata as PushMetadata),
    verify: async () => void (await Promise.all(order.map(vaultId))),
  };
}
