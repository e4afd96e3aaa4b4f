import type { Backend } from "../backend.js";
import { type GitlabConfig, schema } from "./schema.js";

export const gitlab = {
  schema,
  connect: async (config, context) => (await import("./reader.js")).gitlabReader(config, context),
} satisfies Backend<GitlabConfig>;
