import { type Bytes, fromText, toText } from "../../content/go/bytes.js";
import { deniedToken, missingOn } from "../../net/sdk.js";
import { Fault, quote } from "../../schema/errors.js";
import type { Reader, StoreContext } from "../backend.js";
import { absent, onlyOne, readAll } from "../values.js";
import { lookAgain } from "../writes.js";
import { connectApi, type Secret } from "./api.js";
import { fieldsOf } from "./fields.js";
import type { BitwardenConfig } from "./schema.js";

const UUID = /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const FIX = "Give the machine account that right on the project";

export async function bitwardenReader(config: BitwardenConfig, context: StoreContext): Promise<Reader> {
  const api = await connectApi(config, context);
  const afresh: StoreContext["once"] = (_, read) => read();
  const list = async (through = context.once): Promise<Pick<Secret, "id" | "key">[]> =>
    (await through("list", () => api.list().catch(deniedToken(config.organizationID, FIX)))).data ?? [];
  const get = async (id: string, through = context.once): Promise<Secret | undefined> => {
    const found = await through(id, () => api.get(id).catch(missingOn("NotFound")).catch(deniedToken(id, FIX)));
    // The SDK gives a proxy's 404 as it gives Bitwarden's own.
    if (found || !(await list(through)).some((one) => one.id === id)) return found;
    const cause = `Bitwarden lists the secret ${quote(id)}, and answers 404 for it`;
    throw new Fault({ kind: "unavailable", cause, fix: "Check its address and any proxy, and run again" });
  };

  const lookUp = async (key: string, through = context.once): Promise<Secret | undefined> => {
    if (UUID.test(key)) return get(key, through);
    const named = await Promise.all(
      (await list(through)).filter((one) => one.key === key).map(({ id }) => get(id, through)),
    );
    const inProject = named.filter((secret) => secret?.projectId === config.projectID);
    return onlyOne(inProject, `secrets named ${quote(key)} in the project`, "Rename all but one, or name it by its id");
  };
  const read = async (key: string): Promise<Bytes> =>
    fromText(((await lookUp(key)) ?? absent(key, "what the machine account may read of the project")).value);

  return {
    read: ({ key }) => read(key),
    extract: async ({ key }) => fieldsOf(await read(key), key),
    async find({ name, path, tags }, warn) {
      if (name?.regexp?.replace(/^\.[*+]?$/, "") || path || tags)
        warn("as in ESO, every secret is given, by its id, whatever the filters say");
      return readAll(
        (await list()).map(({ id }) => id),
        read,
      );
    },
    async open(key, { metadata }) {
      const secret = await lookUp(key, afresh);
      const note = (metadata as { note?: string } | undefined)?.note ?? secret?.note ?? "";
      const denied = deniedToken(key, FIX, "writing");
      const write = async (value: string): Promise<void> => {
        const projects = secret?.projectId ? [secret.projectId] : [];
        if (secret) await api.update(secret.id, { key: secret.key, value, note }, projects).catch(denied);
        else if (UUID.test(key)) absent(key, "the organisation");
        else await api.create({ key, value, note }).catch(lookAgain(key)).catch(denied);
      };
      return {
        value: secret && fromText(secret.value),
        lacksMetadata: secret && secret.note !== note,
        mark: () => write(secret?.value ?? ""),
        write: (value) => write(toText(value as Bytes)),
        async remove() {
          const answer = secret && (await api.remove(secret.id).catch(denied));
          if (answer?.data.some(({ error }) => error))
            throw new Fault({ kind: "denied", cause: `Bitwarden did not delete ${quote(key)}`, fix: FIX });
        },
      };
    },
    verify: async () => void (await list()),
  };
}
