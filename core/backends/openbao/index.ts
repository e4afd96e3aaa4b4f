import type { Backend } from "../backend.js";
import { type OpenBaoConfig, schema } from "./schema.js";

export const openBao = {
  schema,
  isAmbient: ({ auth }) => !auth,
  connect: async (config, context) => (await import("./reader.js")).openBaoReader(config, context),
} satisfies Backend<OpenBaoConfig>;
