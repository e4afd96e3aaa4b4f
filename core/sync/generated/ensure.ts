// The first step of a sync: a declaration's generated values are found or generated, and stored before any Secret has them.

import { isDeepStrictEqual } from "node:util";
import type { Values } from "../../content/keys.js";
import type { Generated } from "../../generators/generator.js";
import { type DataObject, dataOf, describe, idOf, type ObjectRef, refOf, targetOf } from "../../kube/objects.js";
import { randomId } from "../../schema/digest.js";
import { type Fault, listOf, quote, within } from "../../schema/errors.js";
import { type DeclaredSecret, merges } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, type Generations, isOurs, nameOfClaim, type Owner, readClaims } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { placeOf } from "../push/rules.js";
import type { DirectContext } from "../run/context.js";
import { checkConditions, findStore, type Sourced, storeNamed } from "../sources/admission.js";
import type { Logins } from "../sources/logins.js";
import { Backing, backingOf, backingOfSecret } from "./backing.js";
import { checkKeeping } from "./checks.js";
import { claimAmong, copyOf, storedFor } from "./copies.js";
import { type Decision, decide, type Places } from "./decide.js";
import { generationsIn } from "./generations.js";
import { expectedKeys, inputsOf, layoutOfTemplates } from "./inputs.js";
import { noticesOf } from "./notices.js";
import { pushMarksOf } from "./push-marks.js";
import { savedCopy } from "./release.js";
import { RemoteHome } from "./remote.js";
import { previousOf, type Slot, slotsOf, type Use } from "./slot.js";
import {
  type Change,
  type Copy,
  type Home,
  isRaised,
  nextVersion,
  RAISE,
  rotated,
  type StoredValue,
  versionOf,
} from "./value.js";

/** One for each place in a run, so that merges and a fan-out's namespaces see each other's writes. */
const homes = new WeakMap<Logins, Map<string, Home>>();

export class GeneratedValues {
  readonly slots: Slot[];
  readonly home: Home;
  /** Whether `ensure` has stored something, and has not merely found another run's values. */
  hasWritten = false;
  private readonly secret: DeclaredSecret;
  private readonly previousHomes: Places["previousHomes"] = [];
  private readonly previousSecrets: DataObject[] = [];
  private previousKeys?: string[];
  private live?: DataObject;
  private readonly now: number;
  private readonly ids = new Map<Slot, string>();
  private readonly written = new Set<string>();
  private readonly fresh = new Map<Use, Values>();
  /** What `ensure` has found. It no longer shows once the Secret is written. */
  private readonly told = new Set<string>();
  private readonly lostEdits = new Set<string>();

  constructor(
    private readonly sourced: Sourced,
    private readonly uses: Use[],
    private readonly context: DirectContext,
    private readonly isTakenOver: (key: string) => boolean = () => false,
  ) {
    const { secret } = sourced;
    [this.secret, this.slots] = [secret, slotsOf(secret, uses)];
    this.now = context.now ?? Date.now();
    checkKeeping(sourced, this.slots);
    this.home = secret.generated?.keepIn ? this.remote(secret.generated.keepIn) : this.backingAt(backingOf(secret));
  }

  private shared<T extends Home>(place: string, make: () => T): T {
    return cached(
      cached(homes, this.context.logins, () => new Map()),
      place,
      make,
    ) as T;
  }

  /** Undefined where the values are kept elsewhere than beside the Secret. */
  get backing(): Backing | undefined {
    return this.home instanceof Backing && !this.secret.sharedAs ? this.home : undefined;
  }

  private backingAt(ref: ObjectRef): Backing {
    return this.shared(describe(ref), () => new Backing(this.context.api, ref));
  }

  private remote(key: string): RemoteHome {
    const { spec, metadata } = this.secret;
    const store = storeNamed(this.sourced, spec.secretStoreRef);
    const make = (): RemoteHome => new RemoteHome(store, metadata.namespace, key, this.context);
    return this.shared(placeOf(store, key, metadata.namespace), make);
  }

  private claimOn(secret: DataObject | undefined, keys = expectedKeys(this.secret, this.uses)): Claim | undefined {
    const { claims } = readClaims(secret);
    const named = keys.length === 0 ? claims.find(({ resource }) => resource === this.secret.resource) : undefined;
    const own = claims.filter((claim) => !claim.merge || claim.keys?.some((key) => !this.isTakenOver(key)));
    return named ?? claimAmong(claims, true, keys) ?? claimAmong(own, merges(this.secret), [], this.previousKeys);
  }

  private async addPreviousHomes(ref: ObjectRef, made: Generations | undefined, hasHeir?: boolean): Promise<void> {
    const canRead = made?.keptIn && findStore(this.sourced, this.secret.spec.secretStoreRef);
    const backing = made?.backing ? refOf("Secret", made.backing) : backingOfSecret(ref);
    // A value that a manager keeps has left its backing Secret. One that a fan-out shares never takes a namespace's own.
    const isNeedless = made?.keptIn
      ? this.home === (canRead && this.remote(made.keptIn))
      : this.secret.sharedAs && !made?.backing;
    if (isNeedless) return;
    const home = canRead ? this.remote(made.keptIn as string) : this.backingAt(backing);
    if (home === this.home || this.previousHomes.some((one) => one.home === home)) return;
    await home.load();
    this.previousHomes.push({ home, hasHeir });
  }

  /** Has no effect. */
  async read(readLive: Promise<DataObject | undefined>): Promise<void> {
    const { secret, sourced, context } = this;
    if (this.home instanceof RemoteHome)
      await checkConditions(
        storeNamed(sourced, secret.spec.secretStoreRef),
        secret.metadata.namespace,
        context.cluster,
      );
    const [, live] = await Promise.all([this.home.load(), readLive]);
    this.live = live;
    await this.addPreviousHomes(targetOf(this.secret), this.claimOn(live)?.made);
  }

  /** Call it with the Secret whenever that has been read again. */
  see(live: DataObject | undefined): void {
    this.live = live;
  }

  /** Tells of a Secret that the declaration had before, under this name or another. */
  async takeOver(ref: ObjectRef, keys: string[] | undefined, hasHeir: boolean): Promise<void> {
    this.previousKeys = keys ?? this.previousKeys;
    if (idOf(ref) === idOf(targetOf(this.secret))) return;
    const previous = await this.context.api.get<DataObject>(ref);
    if (previous) this.previousSecrets.push(previous);
    await this.addPreviousHomes(ref, this.claimOn(previous, keys ?? [])?.made, hasHeir);
  }

  private get places(): Places {
    const { live, home, previousHomes, slots, isTakenOver, now } = this;
    const keys = [...expectedKeys(this.secret, this.uses), ...(this.previousKeys ?? [])];
    const saved = [home, ...previousHomes.map((one) => one.home)]
      .flatMap((one) => (one instanceof Backing ? one.copies : []))
      .filter(({ data }) => !merges(this.secret) || keys.some((key) => data.has(key)));
    const before = this.previousSecrets.flatMap((one) => {
      const claim = this.claimOn(one, this.previousKeys ?? []);
      return claim ? copyOf(one, claim) : [];
    });
    const claim = this.claimOn(live);
    // Keys move between merging declarations, so all of the Secret is looked at.
    const own = live && { claim, data: dataOf(live) };
    const newId = (slot: Slot): string => cached(this.ids, slot, randomId);
    const continued = claim?.made ? claim : (before[0]?.claim ?? claim);
    return {
      slots,
      home,
      previousHomes,
      live: own,
      otherCopies: [...before, ...saved],
      claim: continued,
      isTakenOver,
      now,
      agedBy: this.context.isBetweenRuns ? -Infinity : now,
      newId,
      written: this.written,
    };
  }

  /** Throws where a value would be lost or is in doubt. */
  get decisions(): Decision[] {
    const { places, home, secret } = this;
    const all = this.slots.map((slot) => decide(slot, places));
    const frozen = all.find((one) => one.frozen);
    const isReshaped = (frozen?.frozen?.made?.layout ?? layoutOfTemplates(secret)) !== layoutOfTemplates(secret);
    if (frozen && (isReshaped || all.some(({ due }) => due) || home instanceof RemoteHome))
      throw cannotReshape(frozen.slot.use);
    if (home instanceof RemoteHome && home.isWithheld && all.some(({ value }) => !value))
      throw conflict(
        `${home.name} is deleted or disabled, and may still hold the value`,
        "Recover it, or remove it for good",
        "generate.keepIn",
      );
    return all;
  }

  /** Throws if state says that values of this version were generated, and no place has a trace of them. */
  checkNotLost(version: string | undefined): void {
    const { home, secret } = this;
    const isBare = home.isEmpty && this.previousHomes.every((one) => one.home.isEmpty);
    if (
      version === undefined ||
      !isBare ||
      this.decisions.some(({ due }) => due !== "absent") ||
      isRaised(secret, { version })
    )
      return;
    const cause = `its generated value is in neither ${describe(targetOf(secret))} nor ${home.name}, and something may still depend on it`;
    throw conflict(cause, `Restore one of the two, or ${RAISE}`, "generate");
  }

  /** The value with what its home records of this declaration. */
  private forHome(value: StoredValue, { name, source, keys }: Slot, owner: Owner): StoredValue {
    const { sharedAs, generated: { keepPrevious, onRemoval } = {} } = this.secret;
    if (this.home instanceof RemoteHome) return { ...value, name };
    if (value.owner && !isOurs(owner, value.owner) && this.secret.onExisting !== "adopt")
      throw conflict(
        `${this.home.name} holds the value of ${nameOfClaim(value.owner)}`,
        "Set another clusterExternalSecretName or backingNamespace, or set adoptFrom",
        "generate",
      );
    return {
      ...value,
      name,
      source,
      keys: sharedAs ? undefined : keys,
      previous: keepPrevious ? value.previous : undefined,
      deletedWith: onRemoval === "delete" ? owner.id : undefined,
      owner: sharedAs
        ? { id: owner.id, stack: owner.stack, resource: `ClusterExternalSecret "${sharedAs}"` }
        : undefined,
    };
  }

  /** What must be stored although nothing is generated. */
  private unstored(owner: Owner, decisions = this.decisions): Change | undefined {
    const { home } = this;
    const values = decisions.flatMap(({ slot, stored, value: found, due }) => {
      const value = found && this.forHome(found, slot, owner);
      if (!value || due) return [];
      const isStored =
        home instanceof RemoteHome
          ? home.holds(slot, value)
          : stored && isDeepStrictEqual(defined(stored), defined(value));
      return isStored ? [] : { slot, value };
    });
    const frozen = decisions.find((one) => one.frozen)?.frozen;
    const deletedWith = this.secret.generated?.onRemoval === "delete" ? owner.id : undefined;
    const copy = frozen && { ...savedCopy(this.frozenClaim(frozen), frozen.data), deletedWith };
    const isSaved = (one: Copy): boolean => isDeepStrictEqual(one.data, copy?.data) && one.deletedWith === deletedWith;
    const isUnsaved = copy && !(home as Backing).copies.some(isSaved);
    return values.length > 0 || isUnsaved ? { values, copy: isUnsaved ? copy : undefined } : undefined;
  }

  /** The claim for data that must stay as it is. */
  frozenClaim({ claim, data, made }: NonNullable<Decision["frozen"]>): Claim {
    const { secret, slots } = this;
    const declared = expectedKeys(secret, this.uses);
    const keys = claim?.keys ?? (merges(secret) ? declared : [...data.keys()]);
    const entries =
      made?.entries ?? [...new Set(slots.map(({ use }) => use.id))].map((id) => ({ id, at: {}, partial: true }));
    const since = made?.since ?? (secret.generated?.rotateAfter ? this.now : undefined);
    const whole = { version: versionOf(secret), ...made, since, layout: layoutOfTemplates(secret), entries };
    return { id: "", stack: "", resource: secret.resource, ...claim, keys, made: defined(whole) };
  }

  /** Whether `ensure` would write although it generates nothing. */
  isUnstored(owner: Owner): boolean {
    return this.unstored(owner) !== undefined || this.leaving().length > 0;
  }

  /** Undefined where nothing is to be generated. */
  get pending(): string | undefined {
    const due = this.decisions.filter((one) => one.due);
    if (due.length === 0) return undefined;
    const kinds = listOf([...new Set(due.map(({ slot }) => slot.use.declared.kind))]);
    const why = due.some((one) => one.due === "age") ? ", as the last is older than rotateAfter" : "";
    const stays = this.secret.generated?.onRemoval === "delete" ? "is deleted with" : "outlives";
    return `a new ${kinds}${why} (kept in ${this.home.name}, which ${stays} the declaration)`;
  }

  /** What has yet to get the value. Its rotation is finished once that is nothing. */
  private behind({ since }: StoredValue): string[] {
    const { made, restart } = this.claimOn(this.live) ?? {};
    const pushes = Object.entries(pushMarksOf(this.live)).filter(([, pushed]) => pushed.since < since);
    return [
      ...((made?.since ?? since) < since ? ["the Secret"] : restart ? ["its workloads"] : []),
      ...pushes.map(([place]) => `the push to ${quote(place)}`),
    ];
  }

  private get unfinished(): string[] {
    return this.decisions.flatMap(({ slot, value, due }) => {
      const behind = due && value?.previous ? this.behind(value) : [];
      return behind.length > 0
        ? `${previousOf(slot.name)} stays as it is, as the last rotation has not reached ${listOf(behind)}`
        : [];
    });
  }

  private async generated({ slot, value, due }: Decision): Promise<StoredValue> {
    const { secret, use, name, fields: names } = slot;
    const { logins, askController } = this.context;
    const generate = (): Promise<Generated> =>
      askController && !use.generator.isLocal
        ? askController(use.declared, secret.metadata.namespace)
        : logins.generate(use.declared, secret.metadata.namespace);
    const all = this.fresh.get(use) ?? (await within({ field: use.field }, generate)).values;
    this.fresh.set(use, all);
    const fields = names ? new Map([...names].map(([field, { key }]) => [field, all.get(key) ?? ""])) : all;
    if (value) return rotated(secret, value, fields, this.behind(value).length === 0);
    const { made } = this.places.claim ?? {};
    const since = Math.max(Date.now(), (made?.since ?? 0) + 1);
    const isFirst = due === "absent" || undefined;
    return {
      id: this.places.newId(slot),
      name,
      ...nextVersion(secret, isFirst ? undefined : made),
      since,
      turn: 0,
      isFirst,
      fields,
      earlier: [],
    };
  }

  /** Afterwards every value is stored. Whoever loses a race for the home takes the winner's values. */
  async ensure(owner: Owner): Promise<void> {
    const before = this.decisions.map(({ stored }) => stored);
    const { home } = this;
    for (const { slot, losesEdit } of this.decisions) if (losesEdit) this.lostEdits.add(slot.name);
    const leaving = this.leaving();
    let [attempted, hasSaved] = [[] as Values[], false];
    for (const warning of this.unfinished) this.told.add(warning);
    await home.update(async () => {
      const { decisions } = this;
      const change = this.unstored(owner, decisions) ?? {};
      const values = [...(change.values ?? [])];
      for (const one of decisions.filter(({ due }) => due))
        values.push({ slot: one.slot, value: this.forHome(await this.generated(one), one.slot, owner) });
      for (const { value } of values) this.written.add(value.id);
      if (values.length > 0 || change.copy)
        [attempted, hasSaved] = [values.map(({ value }) => value.fields), change.copy !== undefined];
      return values.length > 0 || change.copy ? { ...change, values } : undefined;
    });
    const isOwn = ({ stored }: Decision, index: number): boolean =>
      !isDeepStrictEqual(stored, before[index]) &&
      attempted.some((fields) => isDeepStrictEqual(fields, stored?.fields));
    this.hasWritten ||= leaving.length > 0 || hasSaved || this.decisions.some(isOwn);
    for (const { backing, moved } of leaving)
      await backing.update(async () => (backing.values.some(({ id }) => moved.includes(id)) ? { moved } : undefined));
  }

  /** The values that move from a backing Secret to a manager. Left in both, the first would go stale. */
  private leaving(): { backing: Backing; moved: string[] }[] {
    const { slots, isTakenOver } = this;
    return (this.home instanceof RemoteHome ? this.previousHomes : []).flatMap(({ home: backing, hasHeir }) => {
      if (!(backing instanceof Backing) || hasHeir) return [];
      const moved = slots.flatMap(
        (slot) => storedFor(slot, slots, backing.values, this.places.claim, isTakenOver)?.id ?? [],
      );
      return moved.length > 0 ? { backing, moved } : [];
    });
  }

  /** What templates see of each value. Call it only while nothing is pending or frozen. */
  get inputs(): { slot: Slot; inputs: Values }[] {
    return this.decisions.map(({ slot, value }) => ({ slot, inputs: inputsOf(slot, value as StoredValue) }));
  }

  /** What the claim says of the values, given the Secret's data. */
  recordIn(data: Values): Generations {
    return generationsIn(data, this.secret, this.home, this.decisions);
  }

  /** Whether the live Secret has yet to get a value that is stored. */
  get isAhead(): boolean {
    const since = this.claimOn(this.live)?.made?.since ?? 0;
    return this.decisions.some(({ value }) => !value || value.since > since);
  }

  get warnings(): string[] {
    const all = noticesOf(this.secret, this.home, this.decisions, this.lostEdits);
    return [...new Set([...this.told, ...this.unfinished, ...all])];
  }
}

export function cannotReshape({ field }: Use): Fault {
  const cause = "its generated value exists only inside a longer text of the Secret, so the Secret must stay as it is";
  return conflict(
    cause,
    `Undo the change, or ${RAISE}. That one is stored by itself, and leaves the template free`,
    field,
  );
}
