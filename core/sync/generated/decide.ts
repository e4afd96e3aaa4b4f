// What each generated value of a declaration is to be, given every place that may hold it. Pure.

import { isDeepStrictEqual } from "node:util";
import { describe, targetOf } from "../../kube/objects.js";
import { type Fault, quote } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { Claim, Generations } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { type Shown, shownIn, storedFor } from "./copies.js";
import type { Slot } from "./slot.js";
import {
  type Copy,
  type Home,
  hasHad,
  isRaised,
  RAISE,
  rotatesAt,
  type StoredValue,
  type Versioned,
  versionOf,
  withFields,
  withPrevious,
} from "./value.js";

export interface Places {
  slots: Slot[];
  home: Home;
  /** The homes that the declaration had before, under another name or another `keepIn`. */
  previousHomes: { home: Home; hasHeir?: boolean }[];
  /** What the declaration's claim covers of the live Secret. */
  live?: Copy;
  /** Saved copies, and the Secrets that the declaration had under other names. */
  otherCopies: Copy[];
  /** The claim that says which stored values were this declaration's. */
  claim?: Claim;
  /** Whether another declaration of the run takes this key of the Secret over. */
  isTakenOver(key: string): boolean;
  /** One time for all steps of a run, and one id for each value that is found unstored. */
  now: number;
  newId(slot: Slot): string;
  /** The time by which ages are judged. */
  agedBy: number;
  /** The ids of the values that this declaration has stored in this run, after it had compared them with all else. */
  written: ReadonlySet<string>;
}

export interface Decision {
  slot: Slot;
  /** As its home has it. */
  stored?: StoredValue;
  /** What it is now, wherever that was found. Undefined where it must be generated, or is frozen. */
  value?: StoredValue;
  /** Set where the value exists only inside a longer text of this copy, which must then stay as it is. */
  frozen?: Copy & { made?: Generations };
  /** Why it must be generated. */
  due?: "absent" | "version" | "age";
  /** The Secret has a hand edit that will not stay. */
  losesEdit?: boolean;
}

function fromShown(slot: Slot, { fields = new Map(), previous, made }: Shown, places: Places): StoredValue {
  const { secret, name } = slot;
  const version = renderedVersionOf(secret, places.claim) ?? made?.version ?? versionOf(secret);
  const since = made?.since ?? places.now;
  return { id: places.newId(slot), name, version, past: made?.past, since, turn: 0, fields, previous, earlier: [] };
}

/** A rendered ExternalSecret has its version in its name, so a claim under that very name is of that version. */
const renderedVersionOf = (
  { resource, version, metadata }: DeclaredSecret,
  claim: Claim | undefined,
): string | undefined => (claim?.resource === resource && metadata.name.endsWith(`-v${version}`) ? version : undefined);

function twoValues({ secret, name }: Slot, home: Home, other: string): Fault {
  const cause = `${home.name} holds another ${quote(name)} than ${other}`;
  return secret.generated?.keepIn
    ? conflict(
        cause,
        "Choose another key, put this value there, or delete the Secret and its backing Secret to take that one",
        "generate.keepIn",
      )
    : conflict(
        cause,
        `Choose another name, delete the one whose value is not needed together with its Secret, or ${RAISE}`,
        "name",
      );
}

/** The newer of one value in two homes. Two different values are not ours to choose between. */
function carried(slot: Slot, stored: StoredValue | undefined, places: Places): StoredValue | undefined {
  const { slots, home, claim, isTakenOver } = places;
  let value = stored;
  for (const { home: previous, hasHeir } of places.previousHomes) {
    const other = storedFor(slot, slots, previous.valuesFor(slots), claim, isTakenOver);
    if (!other) continue;
    if (!value || (other.id === value.id && other.since > value.since)) value = other;
    // Two declarations that swap their Secrets leave each value where it is.
    else if (
      other.id === value.id ||
      hasHeir ||
      places.written.has(value.id) ||
      isDeepStrictEqual(other.fields, value.fields)
    )
      continue;
    else if (slot.secret.generated?.keepIn || !(isRaised(slot.secret, other) && isRaised(slot.secret, value)))
      throw twoValues(slot, home, previous.name);
  }
  return value;
}

/** The value after a look at the live Secret, which may be behind it, ahead of it, or edited by hand. */
function beside(slot: Slot, value: StoredValue, places: Places): Pick<Decision, "value" | "losesEdit"> {
  const { live, home } = places;
  const { sharedAs, generated: { keepIn } = {} } = slot.secret;
  const shown = live && shownIn(live, slot, value);
  if (!shown?.fields || isDeepStrictEqual(shown.fields, value.fields)) return { value };
  const { fields, made } = shown;
  if (keepIn || sharedAs) {
    // Others share the value, so no one Secret may change it.
    const wasHere =
      places.written.has(value.id) ||
      made?.entries?.some(({ id }) => id === value.id) ||
      (made?.keptIn ?? made?.backing) !== undefined;
    if (wasHere) return { value, losesEdit: made?.since === value.since };
    if (made || (!live?.claim && !sharedAs)) throw twoValues(slot, home, describe(targetOf(slot.secret)));
    return { value };
  }
  const [since, { version, past } = value] = [made ? (made.since ?? 0) : value.since, made];
  if (since > value.since) return { value: { ...withFields(value, fields), version, past, since } };
  if (since === value.since) return { value: withFields(value, fields) };
  return hasHad(value, fields) ? { value } : { value: withPrevious(value, fields), losesEdit: true };
}

function dueOf(secret: DeclaredSecret, last: Versioned & { since?: number }, now: number): Decision["due"] {
  return isRaised(secret, last) ? "version" : rotatesAt(secret, last) <= now ? "age" : undefined;
}

export function decide(slot: Slot, places: Places): Decision {
  const { secret } = slot;
  const { slots, home, claim, isTakenOver, agedBy: now } = places;
  const stored = storedFor(slot, slots, home.valuesFor(slots), claim, isTakenOver);
  const found = carried(slot, stored, places);
  if (found) {
    const { value = found, losesEdit } = beside(slot, found, places);
    return { slot, stored, value, losesEdit, due: dueOf(secret, value, now) };
  }
  for (const copy of [...(places.live ? [places.live] : []), ...places.otherCopies]) {
    const shown = shownIn(copy, slot);
    // Whoever may edit one namespace's Secret must not choose the value of all.
    if (secret.sharedAs && shown?.made && !isRaised(secret, shown.made)) throw sharedButAbsent(slot, home);
    if (!shown || secret.sharedAs) continue;
    const value = fromShown(slot, shown, places);
    const due = dueOf(secret, value, now);
    return shown.fields ? { slot, value, due } : { slot, due, frozen: due ? undefined : { ...copy, made: shown.made } };
  }
  return { slot, due: "absent" };
}

const sharedButAbsent = ({ secret, name }: Slot, home: Home): Fault =>
  conflict(
    `${describe(targetOf(secret))} has a generated ${quote(name)}, and ${home.name}, from which all namespaces take theirs, has none`,
    `Restore that, or ${RAISE}`,
    "generate",
  );
