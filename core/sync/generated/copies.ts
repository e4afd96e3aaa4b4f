// What a Secret shows of generated values. It is the source where a Secret is adopted, was edited by hand, or has
// values that are not stored anywhere else yet. Pure.

import type { Values } from "../../content/keys.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { declaredKeys, merges } from "../../schema/external-secret.js";
import { type Claim, type GeneratedEntry, type Generations, keptEntriesOf } from "../claims/claims.js";
import { keyOfInput, passesInputsOn, previousOf, type Slot, wholeOrNothing } from "./slot.js";
import type { Copy, StoredValue } from "./value.js";

export interface Shown {
  /** Undefined where the value is only inside what a template made. */
  fields?: Values;
  previous?: Values;
  /** What the Secret's claim says of the value's version and age. */
  made?: Generations;
}

export const copyOf = (secret: DataObject, claim: Claim | undefined): Copy => ({
  claim,
  data: new Map([...dataOf(secret)].filter(([key]) => claim?.keys?.includes(key) ?? true)),
});

/** The claim that a declaration with these keys continues. `previousKeys` are those that it had before. */
export function claimAmong(
  claims: Claim[],
  isMerge: boolean,
  keys: string[],
  previousKeys: string[] = [],
): Claim | undefined {
  const withAny = (some: string[]): Claim | undefined =>
    claims.find((claim) => claim.keys?.some((key) => some.includes(key)));
  return (
    withAny(keys) ?? withAny(previousKeys) ?? (isMerge ? undefined : (claims.find(({ made }) => made) ?? claims[0]))
  );
}

/** The claim's entry for the slot. One from before values were stored is known by its generator. */
function entryOf({ use, name }: Slot, claim: Claim | undefined, stored?: StoredValue): GeneratedEntry | undefined {
  const entries = keptEntriesOf(claim ?? {});
  return (
    entries.find(({ id }) => id === stored?.id) ??
    entries.find((one) => one.name === name) ??
    entries.find(({ id }) => id === use.id) ??
    entries.find(({ id, partial }) => id.startsWith(`${use.declared.kind} `) && (partial || !use.generator.keysOf))
  );
}

/** The key that holds each field as it stands. Undefined where one of them has no such key. */
function placesOf(
  slot: Slot,
  entry: GeneratedEntry | undefined,
  { claim, data }: Copy,
): [string, string][] | undefined {
  const { secret, use, fields } = slot;
  if (!fields) {
    if (entry) return entry.partial ? undefined : Object.entries(entry.at);
    const templated = Object.keys(secret.spec.target?.template?.data ?? {});
    const keys = [...data.keys()].filter((key) => !templated.includes(key));
    const isAlone = (secret.spec.data ?? []).length + (secret.spec.dataFrom ?? []).length === 1;
    const isPlain = isAlone && passesInputsOn(secret.spec) && !secret.spec.dataFrom?.[use.index]?.rewrite;
    return isPlain && (claim || !merges(secret)) ? keys.map((key) => [key, key]) : undefined;
  }
  const places = [...fields].flatMap(([field, { key, input }]): [string, string][] => {
    const recorded = entry?.at[entry.name ? field : key];
    const place = recorded ?? (entry?.partial ? undefined : keyOfInput(secret.spec, input));
    return place === undefined ? [] : [[field, place]];
  });
  return places.length === fields.size ? places : undefined;
}

/** Undefined where the copy has nothing of the value. */
export function shownIn(copy: Copy, slot: Slot, stored?: StoredValue): Shown | undefined {
  const { claim, data } = copy;
  const entry = entryOf(slot, claim, stored);
  const places = placesOf(slot, entry, copy);
  const made = entry || !claim?.made?.entries ? claim?.made : undefined;
  // Without an entry, only an adopted Secret or one that ESO filled can hold an answer, or a value inside a text.
  const isAdopted = !entry && (!claim || claim.externalSecret !== undefined);
  if (!places) {
    const keys = entry ? (claim?.keys ?? []) : declaredKeys(slot.secret.spec).keys;
    const isWhole = keys.every((key) => data.has(key)) && (keys.length > 0 || (!merges(slot.secret) && data.size > 0));
    return (entry || isAdopted) && isWhole ? { made } : undefined;
  }
  if (!slot.fields && !entry && !isAdopted) return undefined;
  const fieldsAt = (keyOf: (key: string) => string) =>
    places.map(([field, key]) => [field, data.get(keyOf(key))] as const);
  const found = fieldsAt(String);
  // A key that was deleted by hand is put back from where the value is stored.
  if (stored && found.some(([, value]) => value === undefined)) return undefined;
  const fields = wholeOrNothing(slot, found, "the Secret");
  const previous = fieldsAt(previousOf);
  const hasPrevious = previous.every(([, value]) => value !== undefined);
  return fields && { fields, made, previous: hasPrevious ? wholeOrNothing(slot, previous, "the Secret") : undefined };
}

/** The stored value that a slot stands for. `claim` is the one that its declaration continues. */
export function storedFor(
  slot: Slot,
  slots: Slot[],
  values: StoredValue[],
  claim: Claim | undefined,
  isTakenOver: (key: string) => boolean,
): StoredValue | undefined {
  const fits = ({ fields }: StoredValue): boolean =>
    [...(slot.fields?.keys() ?? [])].every((field) => fields.has(field));
  const named = values.filter((one) => one.name === slot.name && fits(one));
  const wasOurs = ({ id, keys = [] }: StoredValue): boolean =>
    keptEntriesOf(claim ?? {}).some((entry) => entry.id === id) && !keys.some(isTakenOver);
  const isRenamed = (one: StoredValue): boolean =>
    wasOurs(one) && one.source === slot.source && !slots.some(({ name }) => name === one.name);
  const newcomer = slots.find(({ name, source }) => source === slot.source && !values.some((one) => one.name === name));
  return (
    named.find(({ keys }) => keys?.some((key) => slot.keys.includes(key)) ?? true) ??
    named.find(wasOurs) ??
    (merges(slot.secret) && slot.secret.sharedAs === undefined ? undefined : named[0]) ??
    (newcomer === slot ? values.find(isRenamed) : undefined)
  );
}
