// OpenBao has Vault's API, but ESO's provider for it reads by simpler rules.
import { type Bytes, fromText } from "../../content/go/bytes.js";
import { toJson, toSecretValue } from "../../content/go/json.js";
import type { Dict } from "../../content/go/values.js";
import { invalid, quote } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { Reader, StoreContext } from "../backend.js";
import { absent, dictIn, fieldsDecoded, nameTest, noProperty, readAll } from "../values.js";
import { VaultClient } from "../vault/client.js";
import { keysIn } from "../vault/reader.js";
import type { OpenBaoConfig } from "./schema.js";

export async function openBaoReader(config: OpenBaoConfig, context: StoreContext): Promise<Reader> {
  const { path: mount = "kv", version = "v2" } = config;
  const { appRole, userPass } = config.auth ?? {};
  const auth = config.auth && {
    ...config.auth,
    appRole: appRole && { ...appRole, path: appRole.path ?? "approle" },
    userPass: userPass && { ...userPass, path: userPass.path ?? "userpass" },
  };
  const client = await VaultClient.connect({ ...config, path: mount, version, auth }, context, "OpenBao");
  const isVersioned = version === "v2";

  const fetch = (part: "data" | "metadata", key: string, query: string): Promise<Dict | undefined> => {
    const path = isVersioned ? `${mount}/${part}/${key}` : `${mount}/${key}`;
    return context.once(path + query, async () => {
      const outer = await client.dataAt(path, query);
      if (!outer || !isVersioned || part !== "data") return outer;
      const data = dictIn(outer, "data");
      if (!data) throw client.refusal(path, 200);
      return data;
    });
  };

  const read = async (ref: RemoteRef): Promise<Bytes> => {
    if (ref.version && !(isVersioned && /^\d+$/.test(ref.version)))
      throw invalid(`${quote(ref.version)} is not a version of this engine`, "Give a number, on KV version 2");
    const data =
      (await fetch("data", ref.key, ref.version ? `?version=${ref.version}` : "")) ??
      absent(ref.key, `the mount ${quote(mount)}`);
    if (!ref.property) return toJson(data);
    const field = data.get(fromText(ref.property));
    return field === undefined ? noProperty(ref) : toSecretValue(field);
  };

  return {
    read,
    extract: async (ref) => fieldsDecoded(await read(ref), ref),
    async find(query) {
      if (query.tags || !query.name)
        throw invalid("OpenBao's secrets are found by name alone", "Set name.regexp, and no tags");
      const names = keysIn(await fetch("metadata", query.path ?? "", "?list=true"), query.path ?? "") ?? [];
      // ESO lists `path`, and then reads each name from the top of the mount.
      return readAll(names.filter(nameTest(query)), (key) => read({ key }));
    },
    verify: () => context.once("verify", () => client.verify()),
    close: () => client.close(),
  };
}
