import * as z from "zod";
import { text } from "../../schema/shapes.js";

export const schema = z.strictObject({
  /** The store's whole content. The operator engine writes it into the cluster, so use it for tests only. */
  data: z.array(z.strictObject({ key: text, value: z.string(), version: z.string().optional() })),
});

export type FakeConfig = z.output<typeof schema>;
