import { randomUUID } from "node:crypto";
import * as z from "zod";
import { type Generator, valuesOfText } from "./generator.js";

const schema = z.strictObject({}).meta({ description: "A random UUID, under `uuid`." });

export const UUID = {
  field: "uuid",
  schema,
  lifetime: "kept",
  isLocal: true,
  keysOf: () => ["uuid"],
  generate: async () => ({ values: valuesOfText({ uuid: randomUUID() }) }),
} satisfies Generator<z.output<typeof schema>>;
