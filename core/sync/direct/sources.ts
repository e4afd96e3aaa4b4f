// What one Secret should hold, from its stores and generators, and from what it holds already.

import type { Effect } from "../../backends/backend.js";
import type { Fetched } from "../../content/content.js";
import { FIELD_MANAGER, injectedKeys, keysWrittenBy } from "../../kube/managed-fields.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { Fault, translating } from "../../schema/errors.js";
import { type DeclaredSecret, storeRefsOf, syncsOnce } from "../../schema/external-secret.js";
import { type Claim, readClaims } from "../claims/claims.js";
import type { DirectContext } from "../run/context.js";
import { type Wanted, wantedAsClaimed } from "../secret/plan.js";
import type { Sourced } from "../sources/admission.js";
import { Fetcher } from "./fetch.js";
import { Generation, openDataOf } from "./generation.js";
import { Lessors } from "./leases.js";
import { readsOf } from "./reads.js";
import { makeStableContent } from "./replay.js";

/** Found without a hash: the API server records who last wrote each key. */
function isIntact(live: DataObject, { keys = [], merge }: Claim): boolean {
  const edited = keysWrittenBy(live, (manager) => manager !== FIELD_MANAGER);
  const data = new Set(Object.keys(live.data ?? {}));
  const hasOthers = data.size > new Set([...keys, ...injectedKeys(live)]).size;
  return keys.every((key) => data.has(key) && !edited.has(key)) && (merge || !hasOthers);
}

export class Sources {
  effects: Effect[] = [];
  generation?: Generation;
  /** Set where keys that come from a store cannot follow it. */
  private isFrozen = false;
  private readonly secret: DeclaredSecret;
  private readonly fetcher: Fetcher;
  private fetched?: Fetched;
  private unchanged?: Wanted;

  constructor(
    private readonly sourced: Sourced,
    private readonly context: DirectContext,
    /** Whether another declaration of the run takes this key of the Secret over. */
    private readonly isTakenOver: (key: string) => boolean,
  ) {
    this.secret = sourced.secret;
    this.fetcher = new Fetcher(sourced, context.logins, context.cluster);
  }

  /** Set where the Secret does not follow the manager, and is read again only when this changes. */
  private digest(): string | undefined {
    const { spec, forceSync, version, generated } = this.secret;
    const isOnce = syncsOnce(spec);
    if (!isOnce && spec.refreshPolicy !== "OnChange" && this.effects.length === 0) return undefined;
    // With no store to spare, the generators decide: they keep their values, and let the labels follow.
    if (this.generation && storeRefsOf(spec).length === 0) return undefined;
    const basis = [isOnce ? "once" : spec, forceSync, this.effects.map(({ marker }) => marker)];
    const { keepPrevious, rotateAfter } = generated ?? {};
    const ofRotation = keepPrevious || rotateAfter ? [keepPrevious, rotateAfter] : [];
    return digestOf([...basis, ...(version === undefined ? [] : [version]), ...ofRotation]);
  }

  /** Has no effect, and makes no value. */
  async read(readLive: Promise<DataObject | undefined>): Promise<void> {
    await this.fetcher.admit();
    this.generation = await Generation.of(this.sourced, this.context, this.isTakenOver);
    const values = this.generation?.values;
    await this.generation?.read(readLive);
    await this.fetcher.logIn();
    this.effects = await this.fetcher.effects();
    const digest = this.digest();
    if (digest !== undefined) {
      const live = await readLive;
      const asClaimed = readClaims(live).claims.find((claim) => claim.declaration === digest);
      // A value that is new to the Secret brings the manager's current keys along.
      const isBehind = values?.decisions.some(
        ({ due, value }) => due || (value?.since ?? 0) > (asClaimed?.made?.since ?? Infinity),
      );
      if (live && asClaimed && !isBehind && isIntact(live, asClaimed))
        this.unchanged = wantedAsClaimed(live, asClaimed);
      if (this.unchanged || this.effects.length > 0) return;
    }
    this.fetched = await this.fetcher.fetch();
  }

  async fetchAgain(): Promise<void> {
    if (this.fetched && this.effects.length === 0) this.fetched = await this.fetcher.fetch();
  }

  get warnings(): string[] {
    const frozen =
      "its keys do not follow the manager, as an older release left a generated value only inside a template. Raise generate.version";
    return [...(this.isFrozen ? [frozen] : []), ...(this.generation?.warnings ?? []), ...this.fetcher.warnings];
  }

  /** The logins that may end a lease: those of its generators, and then of its stores. */
  get lessors(): Lessors {
    const stores = [...(this.generation?.lessors ?? []), ...this.sourced.stores];
    return new Lessors(stores, this.context.logins, this.secret.metadata.namespace);
  }

  /** What `act` would give, for a message. */
  get pending(): string {
    return (this.fetched && this.generation?.pending) || "a newly minted credential";
  }

  /** Whether `act` would change anything outside this process. */
  get isRemote(): boolean {
    return !this.fetched || this.generation?.isRemote === true;
  }

  /** Does the reads that have an effect, and asks for the tokens that are due. */
  async act(live: DataObject | undefined): Promise<void> {
    if (!this.fetched) {
      this.fetched = await this.fetcher.fetch();
      this.effects = await this.fetcher.effects();
    }
    this.generation?.fill(live, this.fetched);
    await this.generation?.askForTokens(live);
  }

  /** Undefined until `act` has run, where that is needed. */
  wanted(live: DataObject | undefined): Wanted | undefined {
    const values = this.generation?.values;
    values?.see(live);
    if (!this.fetched) return this.unchanged && this.withRecord(this.unchanged);
    const filled = this.generation?.fill(live, this.fetched);
    if (this.generation && !filled) return undefined;
    const {
      sources: { secret, fetched } = { secret: this.secret, fetched: this.fetched },
      asClaimed,
      recordOf,
    } = filled ?? {};
    this.isFrozen = asClaimed !== undefined && storeRefsOf(this.secret.spec).length > 0;
    // What fails for want of a remote key may be cured by whatever creates that key.
    const isIncomplete = [...fetched.data, ...fetched.dataFrom].includes(undefined);
    const stable = asClaimed
      ? { content: asClaimed }
      : translating(
          () => makeStableContent(secret, fetched, dataOf(live), readClaims(live).claims, this.context.now),
          (fault) => (isIncomplete ? new Fault({ ...fault.details, kind: "missing" }) : fault),
        );
    return { ...stable, declaration: this.digest(), reads: readsOf(this.sourced), made: recordOf?.(stable.content) };
  }

  /** The data stays, and its claim says where the generated values are stored now. */
  private withRecord(wanted: Wanted): Wanted {
    const values = this.generation?.values;
    if (!values || values.decisions.some(({ value }) => !value)) return wanted;
    const kept = values.recordIn(openDataOf(wanted.content));
    const tokens = wanted.made?.entries?.filter(({ spec }) => spec) ?? [];
    return { ...wanted, made: { ...wanted.made, ...kept, entries: [...(kept.entries ?? []), ...tokens] } };
  }
}
