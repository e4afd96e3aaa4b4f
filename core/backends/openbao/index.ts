import type { Backend } from "../backend.js";
import { spellingsOf } from "../vault/paths.js";
import { type OpenBaoConfig, schema } from "./schema.js";

export const openBao = {
  schema,
  isAmbient: ({ auth }) => !auth,
  spellingsOf: (config, key) => spellingsOf({ ...config, version: config.version ?? "v2" }, key),
  connect: async (config, context) => (await import("./reader.js")).openBaoReader(config, context),
} satisfies Backend<OpenBaoConfig>;
