// The settings of generated values. A program gives them in `generate`, and a manifest in annotations.

import * as z from "zod";
import { type Fault, invalid } from "./errors.js";
import { age, namespaceName, text } from "./shapes.js";

export const generatedSettings = z.strictObject({
  keepIn: text.optional().meta({
    description:
      "Keeps the values under this key of the store, where they outlive the cluster. They are generated if the key lacks them, and read if it has them.",
    default: "a backing Secret, named `NAME.generated`",
    example: '"apps/db"',
  }),
  rotateAfter: age.optional().meta({
    description: "Generates a value again in the first run after it has reached this age.",
    example: '"90d"',
  }),
  keepPrevious: z.boolean().optional().meta({
    description:
      "Gives each value as it was after the last finished rotation too, as `KEY_previous`. Until the first rotation the two are equal.",
    default: "false",
  }),
  onRemoval: z.enum(["keep", "delete"]).optional().meta({
    description: "What becomes of the values in the backing Secret when the declaration is removed or destroyed.",
    default: '"keep"',
  }),
  backingNamespace: namespaceName.optional().meta({
    description: "Where a ClusterExternalSecret has the backing Secret of the one value that its namespaces share.",
    default: '"kube-system"',
  }),
});

export type GeneratedSettings = z.output<typeof generatedSettings>;

/** Undefined where none is set. */
export function settingsAmong(given: GeneratedSettings): GeneratedSettings | undefined {
  const entries = Object.entries(given).filter(([field, value]) => value && field in generatedSettings.shape);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export const annotationOfSetting = (field: string): string =>
  `pulumi-external-secrets/${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const SETTING_ANNOTATIONS = Object.keys(generatedSettings.shape).map(annotationOfSetting);

/** For settings on a declaration that generates no value which is kept. */
export const needlessSettings = (settings: GeneratedSettings): Fault =>
  invalid("it is for a value that is kept, such as a password", "Remove it", `generate.${Object.keys(settings)[0]}`);
