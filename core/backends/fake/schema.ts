import * as z from "zod";
import { onFirstUse, text } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      data: z
        .array(
          z.strictObject({
            key: text.meta({ description: "The remote key." }),
            value: z.string().meta({ description: "Its value." }),
            version: z.string().optional().meta({ description: "The version under which it is found." }),
          }),
        )
        .meta({
          description:
            "The store's whole content. The operator engine writes it into the cluster, so use it for tests only.",
        }),
    })
    .meta({ title: "FakeProvider", description: "Fixed values, for tests." }),
);

export type FakeConfig = z.output<typeof schema>;
