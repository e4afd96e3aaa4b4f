// 1Password's own SDK, which a service account needs for its cryptography.
import type * as Sdk from "@1password/sdk";
import { type Bytes, fromBuffer, fromText } from "../../content/go/bytes.js";
import { QuotaSpent } from "../../net/gate.js";
import { callSdk, deniedToken, type Failure, Login, loadPeer, missingOn, refusedLogin } from "../../net/sdk.js";
import { Fault, quote } from "../../schema/errors.js";
import type { Reader, RemoteKey, StoreContext } from "../backend.js";
import { absent, nameTest, notFound, onlyOne, readAll, valuesOfText } from "../values.js";
import { lookAgain } from "../writes.js";
import {
  type Edits,
  edited,
  extractItem,
  fieldsAsFiles,
  hasTagsOf,
  type Item,
  lacksTags,
  named,
  remoteKeyOf,
} from "./items.js";
import type { PushMetadata, SdkConfig } from "./schema.js";

type Ask = <T>(what: string, call: (client: Sdk.Client) => Promise<T>, maxRetries?: number) => Promise<T>;

const FIELD_TYPES = new Map(
  Object.entries({
    text: "Text",
    string: "Text",
    email: "Email",
    url: "Url",
    phone: "Phone",
    date: "Date",
    monthyear: "MonthYear",
  }),
);

/** The SDK's errors are text. It is matched here, and never passed on. */
function failureOf(sdk: typeof Sdk, error: unknown): Failure {
  if (error instanceof sdk.RateLimitExceededError) throw new QuotaSpent("1Password");
  if (error instanceof sdk.AuthExpiredError) return { status: 401 };
  const text = String((error as Error | undefined)?.message ?? error);
  if (/sending request|fetch failed|timed? ?out|connect/i.test(text)) return {};
  if (/be found|not found|no \w+ matched/i.test(text)) return { status: 404, code: "NotFound" };
  if (/permission|forbidden/i.test(text)) return { status: 403 };
  return { status: Number(/http status: (\d{3})/.exec(text)?.[1] ?? 400) };
}

async function logIn({ auth, integrationInfo }: SdkConfig, context: StoreContext): Promise<Ask> {
  const sdk = await loadPeer("@1password/sdk", () => import("@1password/sdk"));
  const run = <T>(call: () => Promise<T>, maxRetries?: number): Promise<T> =>
    callSdk(context.gate("1Password"), (error) => failureOf(sdk, error), call, maxRetries);
  const settings = {
    auth: (await context.credential(auth.serviceAccountSecretRef)).trim(),
    integrationName: integrationInfo?.name || "pulumi-external-secrets",
    integrationVersion: integrationInfo?.version || "v1",
  };
  const login = new Login(() =>
    run(() => sdk.createClient(settings)).catch(refusedLogin("token", "Give the token of a service account")),
  );
  await login.current();
  return (what, call, maxRetries) =>
    login
      .use((client) => run(() => call(client), maxRetries))
      .catch(deniedToken(what, "Give the service account that right on the vault", "using"));
}

function environmentReader(id: string, ask: Ask, context: StoreContext): Reader {
  const all = (): Promise<Map<Bytes, Bytes>> =>
    context.once("variables", async () => {
      const { variables } = await ask(id, (client) => client.environments.getVariables(id));
      return valuesOfText(variables.map(({ name, value }) => [name, value]));
    });
  const one = async (name: string): Promise<Bytes> =>
    (await all()).get(fromText(name)) ?? absent(name, `the environment ${quote(id)}`);
  return {
    read: ({ key }) => one(key),
    extract: async ({ property }) => new Map(property ? [[fromText(property), await one(property)]] : await all()),
    find: async () => new Map(await all()),
  };
}

/** The field that a reference names beyond doubt. An SSH key or a one-time password is the SDK's to work out. */
function plainField({ fields, sections }: Sdk.Item, path: string[]): Sdk.ItemField | undefined {
  const [label, section] = path.toReversed();
  const found = fields.filter(
    ({ title, sectionId }) =>
      title === label && (!section || sections.some(({ id, title }) => id === sectionId && title === section)),
  );
  return path.length <= 2 && found.length === 1 && /^(Text|Concealed|Url|Email)$/.test(found[0]?.fieldType ?? "")
    ? found[0]
    : undefined;
}

async function vaultReader(name: string, ask: Ask, context: StoreContext): Promise<Reader> {
  const vaults = await ask(name, (client) => client.vaults.list());
  const vault = named(vaults, name, "vaults")?.id;
  if (vault === undefined) throw new Fault(notFound(name, "the vaults that the service account may see"));
  const place = `the vault ${quote(name)}`;
  const listAfresh = (): Promise<Sdk.ItemOverview[]> => ask(name, (client) => client.items.list(vault));
  const getAfresh = ({ id, title }: Sdk.ItemOverview): Promise<Sdk.Item> =>
    ask(title, (client) => client.items.get(vault, id));
  const list = (): Promise<Sdk.ItemOverview[]> => context.once("items", listAfresh);
  const get = (listed: Sdk.ItemOverview): Promise<Sdk.Item> =>
    context.once(`item ${listed.id}`, () => getAfresh(listed));

  const toItem = ({ id, title, category, fields, files, document }: Sdk.Item): Item => ({
    title,
    isDocument: category === "Document",
    fields: fields.map(({ title, value }) => ({ label: title, value })),
    files: [...files.map(({ attributes }) => attributes), ...(document ? [document] : [])].map((file) => {
      const download = async (): Promise<Bytes> =>
        fromBuffer(Buffer.from(await ask(title, (client) => client.items.files.read(vault, id, file))));
      return { name: file.name, read: () => context.once(`file ${id} ${file.id}`, download) };
    }),
  });

  const read = async (key: string): Promise<Bytes> => {
    const reference = key.replace(/^\//, "");
    const [title = "", ...path] = reference.split("/");
    const listed = named(await list(), title, "items");
    const field = listed && plainField(await get(listed), path);
    if (field) return fromText(field.value);
    const resolve = (client: Sdk.Client): Promise<string> => client.secrets.resolve(`op://${vault}/${reference}`);
    return fromText(
      (await context.once(`key ${key}`, () => ask(key, resolve).catch(missingOn("NotFound")))) ?? absent(key, place),
    );
  };

  const open = async (key: string, { tags, fieldType = "" }: PushMetadata): Promise<RemoteKey> => {
    const listed = named(await listAfresh(), key, "items");
    const item = listed && (await getAfresh(listed));
    const type = (FIELD_TYPES.get(fieldType.toLowerCase()) ?? "Concealed") as Sdk.ItemFieldType;
    const save = async (edits: Edits): Promise<void> => {
      const create = (title: string): Sdk.ItemField => ({ id: title, title, fieldType: type, value: "" });
      const fields = edited(item?.fields ?? [], edits, ({ title }) => title, create).map((field) => ({
        ...field,
        fieldType: edits.has(field.title) ? type : field.fieldType,
        sectionId: field.sectionId || undefined,
      }));
      if (item)
        return void (await ask(key, (client) => client.items.put({ ...item, fields, tags: tags ?? item.tags })));
      const made = { category: "Server" as Sdk.ItemCategory, vaultId: vault, title: key, fields, tags };
      await ask(key, (client) => client.items.create(made), 0).catch(lookAgain(key));
    };
    return remoteKeyOf({
      item: item && toItem(item),
      hasNotes: Boolean(item?.notes),
      lacksTags: lacksTags(item?.tags, tags),
      save,
      remove: async () => item && ask(key, (client) => client.items.delete(vault, item.id)),
    });
  };

  return {
    read: ({ key }) => read(key),
    extract: async (ref) =>
      extractItem(toItem(await get(named(await list(), ref.key, "items") ?? absent(ref.key, place))), ref),
    async find(query) {
      const chosen = (await list()).filter((one) => hasTagsOf(query, one) && (query.path ?? one.title) === one.title);
      const parts = (await Promise.all(chosen.map(get)))
        .map(toItem)
        .flatMap((item) => [...fieldsAsFiles(item), ...item.files]);
      const partNamed = (name: string): Item["files"][number] | undefined =>
        onlyOne(
          parts.filter((part) => part.name === name),
          `fields or files named ${quote(name)}`,
          "Narrow the search with path or tags",
        );
      return readAll(parts.map(({ name }) => name).filter(nameTest(query)), async (name) => partNamed(name)?.read());
    },
    open: (key, { metadata = {} }) => open(key, metadata as PushMetadata),
  };
}

export async function sdkReader(config: SdkConfig, context: StoreContext): Promise<Reader> {
  const ask = await logIn(config, context);
  return config.vault
    ? vaultReader(config.vault, ask, context)
    : environmentReader(config.environment ?? "", ask, context);
}
