import * as z from "zod";
import { stringMap, text } from "../schema/shapes.js";
import { type Generator, valuesOfText } from "./generator.js";

const schema = z
  .strictObject({
    data: stringMap.optional().meta({ description: "The keys and their values." }),
    controller: text.optional().meta({ description: "The class of the controller that serves it." }),
  })
  .meta({ title: "FakeGenerator", description: "Fixed values, for tests." });

export const Fake = {
  field: "fake",
  schema,
  lifetime: "fixed",
  isLocal: true,
  keysOf: ({ data = {} }) => Object.keys(data),
  generate: async ({ data = {} }) => ({ values: valuesOfText(data) }),
} satisfies Generator<z.output<typeof schema>>;
