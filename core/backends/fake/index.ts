import type { Backend } from "../backend.js";
import { type FakeConfig, schema } from "./schema.js";

export const fake = {
  schema,
  connect: async (config) => (await import("./reader.js")).fakeReader(config),
} satisfies Backend<FakeConfig>;
