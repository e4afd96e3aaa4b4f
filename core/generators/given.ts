// The values that a declaration gives itself. They reach its Secret as a generator's do, and no manifest can hold them.

import * as z from "zod";
import { type Fault, invalid } from "../schema/errors.js";
import type { DeclaredGenerator, GeneratorKind } from "../schema/generator.js";
import { InlineCredential } from "../schema/references.js";
import type { Generator } from "./generator.js";
import { valuesOfText } from "./generator.js";

const schema = z.record(z.string(), z.instanceof(InlineCredential));

const given = {
  field: "values",
  schema,
  lifetime: "fixed",
  isLocal: true,
  areKeysApart: true,
  keysOf: (spec) => Object.keys(spec),
  generate: async (spec) => ({
    values: valuesOfText(Object.fromEntries(Object.entries(spec).map(([key, one]) => [key, one.reveal()]))),
  }),
} satisfies Generator<z.output<typeof schema>>;

/** Those that are written once are kept like a password. */
export const GIVEN: Record<string, Generator<z.output<typeof schema>>> = {
  Values: given,
  Value: { ...given, lifetime: "kept" },
};

export const isGiven = ({ kind }: Pick<DeclaredGenerator, "kind">): boolean => Object.hasOwn(GIVEN, kind);

export function declareGiven(values: Record<string, string>, isOnce: boolean, namespace: string): DeclaredGenerator {
  const kind = (isOnce ? "Value" : "Values") as GeneratorKind;
  const spec = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, new InlineCredential(value)]));
  return { ref: { kind, name: "values", namespace }, kind, spec, isInline: true };
}

export const notForEso = (): Fault =>
  invalid(
    "ESO cannot be given these without storing them in one of its objects",
    'Use the direct engine, or declare them apart from the other keys, with one `name` and onExisting "merge"',
    "values",
  );
