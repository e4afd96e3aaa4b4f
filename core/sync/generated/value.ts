// A generated value as it is stored, and the rules for when it is generated again. Pure.

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Values } from "../../content/keys.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { ageMs } from "../../schema/shapes.js";
import type { Claim } from "../claims/claims.js";
import type { Slot } from "./slot.js";

const MOST_PAST_VERSIONS = 8;
/** With the current one, a backing Secret has ten values. */
const MOST_EARLIER_VALUES = 9;

export const RAISE = "raise generate.version to generate a new one";

/** All that is stored beside a value. None of it is secret. */
export const storedFacts = z.object({
  /** Random. It outlasts rotations and new names. */
  id: z.string(),
  /** How templates name the value. */
  name: z.string(),
  version: z.string(),
  /** The versions before it, where they are not all numbers and so have no order. */
  past: z.array(z.string()).optional(),
  /** When it was generated. Each rotation raises this, also where a clock is behind. */
  since: z.number(),
  /** 0 or 1, and never the turn of the last finished rotation. */
  turn: z.number(),
  /** It was generated from nothing, and has not been rotated. */
  isFirst: z.boolean().optional(),
  /** The generator's kind and key, by which a value follows a change of `rewrite`. */
  source: z.string().optional(),
  /** The keys of the Secret that it goes into. They tell two merging declarations' values of one name apart. */
  keys: z.array(z.string()).optional(),
  /** The id of the claim whose release deletes it. */
  deletedWith: z.string().optional(),
  /** Of a fan-out's value, as two fan-outs of one name need not meet in any namespace. */
  owner: z.object({ id: z.string(), stack: z.string(), resource: z.string() }).optional(),
});

export type Versioned = Pick<z.output<typeof storedFacts>, "version" | "past">;

export interface StoredValue extends z.output<typeof storedFacts> {
  /** A password or a UUID has the one field "value". An SSH key and a webhook's answer have their own. */
  fields: Values;
  /** The fields after the last finished rotation, under `keepPrevious`. */
  previous?: Values;
  /** Newest first. */
  earlier: Values[];
}

export const versionOf = ({ version = "1" }: Pick<DeclaredSecret, "version">): string => version;

const isNumber = (version: string): boolean => /^-?\d+$/.test(version);

/** A number must be higher than the last, and a text must be new. So to undo a rotation in the program generates no third value. */
export function isRaised({ version }: Pick<DeclaredSecret, "version">, last: Versioned): boolean {
  if (version === undefined || version === last.version || last.past?.includes(version)) return false;
  return !isNumber(version) || !isNumber(last.version) || BigInt(version) > BigInt(last.version);
}

/** When `rotateAfter` has the value generated again. */
export const rotatesAt = ({ generated }: DeclaredSecret, { since = Infinity }: { since?: number }): number =>
  since + (ageMs(generated?.rotateAfter ?? "") ?? Infinity);

/** The version that a value will have, given the one that it had. */
export function nextVersion(secret: DeclaredSecret, last: Versioned | undefined): Versioned {
  if (last && !isRaised(secret, last)) return { version: last.version, past: last.past };
  const all = last ? [...(last.past ?? []), last.version] : [];
  const version = versionOf(secret);
  return { version, past: [version, ...all].every(isNumber) || !last ? undefined : all.slice(-MOST_PAST_VERSIONS) };
}

export const hasHad = ({ fields, earlier }: StoredValue, candidate: Values): boolean =>
  [fields, ...earlier].some((one) => isDeepStrictEqual(one, candidate));

export const withPrevious = (value: StoredValue, fields: Values): StoredValue => ({
  ...value,
  earlier: [fields, ...value.earlier].slice(0, MOST_EARLIER_VALUES),
});

/** The value with other fields. Those that it had are remembered. */
export const withFields = (value: StoredValue, fields: Values): StoredValue =>
  isDeepStrictEqual(value.fields, fields)
    ? value
    : { ...withPrevious(value, value.fields), fields, isFirst: undefined };

/** A value whose rotation was not finished is in use nowhere, so the next takes its turn and leaves `previous` alone. */
export function rotated(secret: DeclaredSecret, last: StoredValue, fields: Values, isFinished: boolean): StoredValue {
  const previous = isFinished ? last.fields : (last.previous ?? last.fields);
  return {
    ...withFields(last, fields),
    ...nextVersion(secret, last),
    since: Math.max(Date.now(), last.since + 1),
    turn: isFinished ? 1 - last.turn : last.turn,
    previous: secret.generated?.keepPrevious ? previous : undefined,
  };
}

/** Where values are stored: a backing Secret, or a key of a manager. */
export interface Home {
  /** How messages name it. */
  readonly name: string;
  /** Whether it holds no generated value at all. */
  readonly isEmpty: boolean;
  /** Reads it, unless this run has. */
  load(): Promise<void>;
  /** As they were last read or written. */
  valuesFor(slots: Slot[]): StoredValue[];
  /**
   * Stores what `decide` gives, unless that is nothing. The write has a precondition, and after a lost race `decide` is
   * asked again, with the winner's values at hand.
   */
  update(decide: () => Promise<Change | undefined>): Promise<void>;
}

export interface Change {
  /** They take the place of those with the same ids. */
  values?: { value: StoredValue; slot: Slot }[];
  /** The ids of those that have moved to a manager. */
  moved?: string[];
  copy?: Copy;
}

/** What one claim covers of a Secret: the live one, or one that a backing Secret has saved. */
export interface Copy {
  /** Undefined for a Secret that is being adopted. */
  claim?: Claim;
  data: Values;
  deletedWith?: string;
}
