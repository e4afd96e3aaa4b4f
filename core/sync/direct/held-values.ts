// Finds each generator's values in the live Secret. A made value belongs to the key that holds it, whichever generator
// or declaration names that key now. Pure.

import type { Content } from "../../content/content.js";
import type { Values } from "../../content/keys.js";
import type { Generator } from "../../generators/generator.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { type Fault, listOf } from "../../schema/errors.js";
import { type DeclaredSecret, type ExternalSecretSpec, isPeriodic, merges } from "../../schema/external-secret.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { durationMs } from "../../schema/shapes.js";
import { type Claim, type MadeEntry, readClaims } from "../claims.js";
import { TOKEN_REFRESH } from "../generators.js";
import { isRaised, keptEntriesOf, lostValue, type Made, madeKeysOf, RAISE } from "../made.js";
import { conflict, ESO_LABEL } from "../ownership.js";

/** One entry of `dataFrom` that names a generator. */
export interface Use {
  index: number;
  field: string;
  /** Tells two entries apart when their order changes. */
  id: string;
  declared: DeclaredGenerator;
  generator: Generator<unknown>;
}

/** What the live Secret gives of one generator's values. */
export interface Found {
  use: Use;
  /** Undefined where they are only inside what a template made, so that the data must stay as it is. */
  values?: Values;
  /** The generator must run, for all of its values or for those that `values` lacks. */
  isDue?: boolean;
  entry?: MadeEntry;
}

/** What the declaration would give, as stand-ins for the made values show. */
export interface Probe {
  keys: string[];
  /** The key that would hold the value as it stands. */
  keyOf(use: Use, name: string): string | undefined;
}

export interface Search {
  secret: DeclaredSecret;
  live: DataObject | undefined;
  probe: Probe;
  /** A digest of the templates. */
  layout: string;
  /** A digest of a token's spec. */
  specOf(use: Use): string;
  /** Whether another declaration of the run takes this key over. */
  isTakenOver(key: string): boolean;
}

export const namesOf = ({ generator, declared }: Use): string[] | undefined => generator.keysOf?.(declared.spec);

const anew = (use: Use): Found => ({ use, values: new Map(), isDue: true });

/** When a token is asked for again. One that an earlier release recorded with no life and no age is due at once. */
function renewalOf({ renew, asked = renew ? Infinity : 0 }: MadeEntry, use: Use, spec: ExternalSecretSpec): number {
  const interval = spec.refreshInterval ?? (use.declared.isInline ? TOKEN_REFRESH : "1h");
  return Math.min(renew ?? Infinity, isPeriodic(spec) ? asked + (durationMs(interval) ?? 0) : Infinity);
}

export function cannotReshape({ field }: Use): Fault {
  const cause = "a made value is not a key of the Secret by itself, so it cannot be read back for a new template";
  return conflict(cause, `Undo the change, or ${RAISE}. mergePolicy "Merge" keeps that one within reach`, field);
}

/** A Secret that has the values already, from ESO or from whatever it was adopted from, keeps them. */
function adopted(use: Use, live: DataObject, probe: Probe): Found {
  const [data, names] = [dataOf(live), namesOf(use)];
  const places = (names ?? []).map((name) => [name, probe.keyOf(use, name)] as const);
  if (!names || places.some(([, key]) => key === undefined)) {
    const isThere = names ? probe.keys.length > 0 : live.metadata.labels?.[ESO_LABEL] !== undefined;
    return isThere && probe.keys.every((key) => data.has(key)) ? { use } : anew(use);
  }
  const values = new Map(places.flatMap(([name, key = ""]) => (data.has(key) ? [[name, data.get(key) ?? ""]] : [])));
  return checkedWhole({ use, values, isDue: values.size < names.length });
}

function checkedWhole(found: Found): Found {
  const { use, values, isDue } = found;
  if (!isDue || !values?.size || use.generator.areKeysApart) return found;
  const cause = `the Secret has only ${listOf([...values.keys()])} of ${listOf(namesOf(use) ?? [])}, which belong together`;
  throw conflict(cause, "Add the rest, or take that key out", use.field);
}

export class HeldValues {
  /** The claim that this declaration had. */
  readonly claim?: Claim;
  /** The record that its values come from, which after a move is that of another claim. */
  readonly made?: Made;
  readonly found: Found[];
  private readonly data: Values;
  private readonly entries: MadeEntry[];
  /** The keys that hold a made value of a version that still counts. */
  private readonly madeKeys: Set<string>;
  /** Those of them that this declaration reads back. */
  private readonly readBack = new Set<string>();

  constructor(
    uses: Use[],
    private readonly search: Search,
  ) {
    const { secret, live, probe } = search;
    const { claims } = readClaims(live);
    const holder = claims.find((claim) => madeKeysOf(claim).some((key) => probe.keys.includes(key)));
    const overlaps = ({ keys }: Claim): boolean => keys?.some((key) => probe.keys.includes(key)) === true;
    const named = claims.filter(({ resource }) => resource === secret.resource);
    this.claim = merges(secret)
      ? (named.find(overlaps) ?? named[0] ?? claims.find(overlaps))
      : (holder ?? claims.find(({ made }) => made) ?? claims[0]);
    this.made = (holder ?? this.claim)?.made;
    const counts = (claim: Claim | undefined): boolean => claim?.made !== undefined && !isRaised(secret, claim.made);
    this.data = dataOf(live);
    this.entries = counts(this.claim) ? (this.claim?.made?.entries ?? []) : [];
    const plainKeysOf = (claim: Claim): string[] =>
      keptEntriesOf(claim).flatMap(({ at }) => Object.values(at).filter((key) => claim.keys?.includes(key)));
    this.madeKeys = new Set(claims.filter(counts).flatMap(plainKeysOf));
    for (const use of uses.filter(({ generator }) => generator.lifetime === "kept"))
      for (const key of (namesOf(use) ?? []).map((name) => probe.keyOf(use, name)))
        if (key !== undefined && this.madeKeys.has(key)) this.readBack.add(key);

    const unmatched = this.entries.filter(({ id }) => !uses.some((use) => use.id === id));
    this.found = uses.map((use) => {
      const { lifetime } = use.generator;
      // What shows under no key of its own can be followed only by its kind.
      const isAlike = ({ id, partial }: MadeEntry): boolean =>
        id.startsWith(`${use.declared.kind} `) && (partial === true || lifetime === "token" || !namesOf(use));
      const moved = unmatched.findIndex(isAlike);
      const entry =
        this.entries.find(({ id }) => id === use.id) ?? (moved < 0 ? undefined : unmatched.splice(moved, 1)[0]);
      if (lifetime === "token" && entry) return this.token(use, entry);
      if (lifetime !== "kept" || !live) return anew(use);
      return this.made?.entries || (this.made && isRaised(secret, this.made))
        ? this.kept(use, entry)
        : adopted(use, live, probe);
    });
    this.checkNoneIsReplaced(unmatched);
  }

  private lacks(entry: MadeEntry): boolean {
    return (entry.partial ? (this.claim?.keys ?? []) : Object.values(entry.at)).some((key) => !this.data.has(key));
  }

  private isReshaped({ partial }: MadeEntry): boolean {
    return partial === true && this.claim?.made?.layout !== this.search.layout;
  }

  private token(use: Use, entry: MadeEntry): Found {
    const { spec, partial, at } = entry;
    const isDue = renewalOf(entry, use, this.search.secret.spec) <= Date.now();
    if (isDue || this.lacks(entry) || this.isReshaped(entry) || spec !== this.search.specOf(use)) return anew(use);
    const values = new Map(Object.entries(at).map(([name, key]) => [name, this.data.get(key) ?? ""]));
    return partial ? { use, entry } : { use, entry, values, isDue: values.size < (namesOf(use)?.length ?? 0) };
  }

  private kept(use: Use, entry: MadeEntry | undefined): Found {
    if (entry?.unused && this.isReshaped(entry)) return anew(use);
    if (entry?.partial) {
      if (this.lacks(entry)) throw lostValue("a key of the Secret");
      if (this.isReshaped(entry)) throw cannotReshape(use);
      for (const key of Object.values(entry.at)) this.readBack.add(key);
      return { use, entry };
    }
    const names = namesOf(use) ?? Object.keys(entry?.at ?? {});
    const values: Values = new Map();
    for (const name of names) {
      const [wanted = "", before = ""] = [this.search.probe.keyOf(use, name), entry?.at[name]];
      // Only a template moves a value to another key, and only from one that is given up.
      const isMoved = this.madeKeys.has(before) && !this.readBack.has(before) && !this.search.isTakenOver(before);
      const key = this.madeKeys.has(wanted) ? wanted : isMoved ? before : undefined;
      if (key === undefined) continue;
      if (!this.data.has(key)) throw lostValue("a key of the Secret");
      values.set(name, this.data.get(key) ?? "");
      this.readBack.add(key);
    }
    return checkedWhole({ use, entry, values, isDue: values.size < Math.max(names.length, 1) });
  }

  /** A value goes with its declaration. An edit that also asks for another may be a rename, so it must say which it is. */
  private checkNoneIsReplaced(unmatched: MadeEntry[]): void {
    const own = this.claim && this.entries.length > 0 ? madeKeysOf(this.claim) : [];
    const isDropped = (key: string): boolean =>
      !this.search.isTakenOver(key) &&
      (this.madeKeys.has(key)
        ? !this.readBack.has(key)
        : unmatched.some(({ partial, spec, unused }) => partial && !spec && !unused));
    const dropped = own.filter(isDropped);
    const isNew = ({ use, isDue }: Found): boolean => use.generator.lifetime === "kept" && isDue === true;
    const gains = this.found.some(isNew) || [...this.readBack].some((key) => !own.includes(key));
    if (dropped.length === 0 || !gains) return;
    const cause = `this edit drops the made value in ${listOf(dropped)}, and asks for another`;
    throw conflict(
      cause,
      `Keep the key; or add the new one in one run and remove the old in the next; or ${RAISE}`,
      "generate",
    );
  }

  /** Throws if the content would lose a value that is a key of its own today. */
  checkKeptIn(content: Content): void {
    const values = new Set(content.data.values());
    const lost = [...this.readBack].filter((key) => !values.has(this.data.get(key) ?? ""));
    if (lost.length === 0) return;
    const cause = `the made value in ${listOf(lost)} would no longer be a key of the Secret, and could never be read back`;
    throw conflict(cause, `Set mergePolicy "Merge", keep a key that is just that value, or ${RAISE}`, "template");
  }
}
