// The place of each generated value in a declaration. Pure.

import { freshChances } from "../../content/chance.js";
import type { Bytes } from "../../content/go/bytes.js";
import { shapeEntry, type Values } from "../../content/keys.js";
import type { Generator } from "../../generators/generator.js";
import { isGiven } from "../../generators/given.js";
import { digestOf } from "../../schema/digest.js";
import { listOf } from "../../schema/errors.js";
import {
  type DeclaredSecret,
  declaredKeys,
  type ExternalSecretSpec,
  generatorUses,
} from "../../schema/external-secret.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { conflict } from "../claims/ownership.js";
import { generatorOf, lifetimeIn } from "../sources/generators.js";

/** One entry of `dataFrom` that names a generator. */
export interface Use {
  index: number;
  field: string;
  /** Tells two entries apart when their order changes. */
  id: string;
  declared: DeclaredGenerator;
  generator: Generator<unknown>;
}

/** The place of one value in a declaration. */
export interface Slot {
  secret: DeclaredSecret;
  use: Use;
  name: string;
  source: string;
  /** By the stored field: the generator's key, and the name that templates see. Undefined where only its answer tells. */
  fields?: Map<string, { key: string; input: string }>;
  /** The keys of the Secret that it goes into. */
  keys: string[];
}

export const previousOf = (name: string): string => `${name}_previous`;

export const turnOf = (name: string): string => `${name}_turn`;

export function useOf(secret: DeclaredSecret, index: number, declared: DeclaredGenerator): Use {
  const id = `${declared.kind} ${digestOf([declared.isInline || declared.ref.name, secret.spec.dataFrom?.[index]?.rewrite], 6)}`;
  const generator = { ...generatorOf(declared), lifetime: lifetimeIn(secret, declared) };
  return {
    index,
    field: isGiven(declared) ? "values" : declared.isInline ? "generate" : `dataFrom[${index}]`,
    id,
    declared,
    generator,
  };
}

/** Those whose generators are declared with the Secret, and so need no cluster to be found. */
export const declaredUses = (secret: DeclaredSecret): Use[] =>
  generatorUses(secret.spec).flatMap(({ index, ref }) => {
    const declared = secret.generators?.find((one) => one.ref.kind === ref.kind && one.ref.name === ref.name);
    return declared ? useOf(secret, index, declared) : [];
  });

/** Whether `generate` gives a value that only a new version generates again. */
export const generatesKeptValue = (secret: DeclaredSecret): boolean =>
  declaredUses(secret).some(({ declared, generator }) => declared.isInline && generator.lifetime === "kept");

/** The values under the names that the entry's `rewrite` gives them. */
export const rewritten = ({ spec }: DeclaredSecret, { index }: Use, values: Values): Values =>
  shapeEntry(values, spec.dataFrom?.[index] ?? {}, `dataFrom[${index}]`, freshChances().visible);

export function passesInputsOn({ target }: ExternalSecretSpec): boolean {
  const { data = {}, templateFrom = [], mergePolicy } = target?.template ?? {};
  return mergePolicy === "Merge" || Object.keys(data).length + templateFrom.length === 0;
}

const JUST_AN_INPUT = /^\{\{-?\s*(?:\.(\w+)|index\s+\.\s+["`]([^"`]+)["`])(?:\s*\|\s*(?:toString|trim))*\s*-?\}\}$/;

/** The key of the Secret that is this input and nothing else. */
export function keyOfInput(spec: ExternalSecretSpec, input: string): string | undefined {
  const templates = spec.target?.template?.data ?? {};
  if (passesInputsOn(spec) && !Object.hasOwn(templates, input)) return input;
  const isInput = (key: string): boolean =>
    JUST_AN_INPUT.exec(templates[key] ?? "")
      ?.slice(1)
      .includes(input) === true;
  return Object.keys(templates).sort().find(isInput);
}

/** Passwords of one generator come and go one by one. The parts of an SSH key or of an answer belong together. */
export function slotsOf(secret: DeclaredSecret, uses: Use[]): Slot[] {
  const { spec, resource } = secret;
  const templated = declaredKeys(spec).keys;
  const keysOf = (name: string): string[] =>
    passesInputsOn(spec) ? [name] : templated.length > 0 ? templated : [resource];
  const slots = uses.flatMap((use): Slot[] => {
    const { generator, declared, index } = use;
    const keys = generator.keysOf?.(declared.spec);
    if (generator.lifetime !== "kept") return [];
    if (!keys) {
      const rewrite = spec.dataFrom?.[index]?.rewrite;
      const isOnly = uses.filter((one) => one.declared.kind === declared.kind).length === 1;
      const name = isOnly ? generator.field : `${generator.field}-${digestOf([declared.ref.name, rewrite], 6)}`;
      return [
        {
          secret,
          use,
          name,
          source: `${declared.kind} ${declared.ref.name}`,
          keys: passesInputsOn(spec) ? [resource] : keysOf(name),
        },
      ];
    }
    const fields = [...rewritten(secret, use, new Map(keys.map((key) => [key, key])))].map(([input, key]) => ({
      key,
      input,
    }));
    return (generator.areKeysApart ? fields.map((one) => [one]) : [fields]).flatMap((group) =>
      group.slice(0, 1).map(({ key, input }) => ({
        secret,
        use,
        name: input,
        source: `${declared.kind} ${key}`,
        fields: new Map(group.map((one) => [keys.length === 1 || generator.areKeysApart ? "value" : one.key, one])),
        keys: keysOf(input),
      })),
    );
  });
  // Of two with one name, the later is the one that templates see.
  return [...new Map(slots.map((slot) => [slot.name, slot])).values()];
}

/** Undefined where none of the fields was found. Throws where only some were, as they belong together. */
export function wholeOrNothing(
  slot: Slot,
  found: (readonly [string, Bytes | undefined])[],
  place: string,
): Values | undefined {
  const present = new Map(found.flatMap(([field, value]) => (value === undefined ? [] : [[field, value] as const])));
  if (present.size === 0 || present.size === found.length) return present.size > 0 ? present : undefined;
  const cause = `${place} has only ${listOf([...present.keys()])} of ${listOf(found.map(([field]) => field))}, which belong together`;
  throw conflict(cause, "Add the rest, or take that key out", slot.use.field);
}
