// What one Secret should hold, from its stores and generators, and from what it holds already.
import type { Effect } from "../../backends/backend.js";
import type { Fetched } from "../../content/content.js";
import { FIELD_MANAGER, injectedKeys, keysWrittenBy } from "../../kube/managed-fields.js";
import { type DataObject, dataOf } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { Fault, listOf, translating } from "../../schema/errors.js";
import { type DeclaredSecret, storeRefsOf, syncsOnce } from "../../schema/external-secret.js";
import type { Sourced } from "../admission.js";
import { type Claim, readClaims } from "../claims.js";
import type { ClusterView } from "../cluster.js";
import { isRaised } from "../made.js";
import { type Wanted, wantedAsClaimed } from "../plan.js";
import { Fetcher } from "./fetch.js";
import { Generation } from "./generation.js";
import type { Logins } from "./logins.js";
import { withoutPrevious, withPrevious } from "./previous.js";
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
    sourced: Sourced,
    private readonly logins: Logins,
    private readonly cluster: ClusterView,
    /** Whether another declaration of the run takes this key of the Secret over. */
    private readonly isTakenOver: (key: string) => boolean,
  ) {
    this.secret = sourced.secret;
    this.fetcher = new Fetcher(sourced, logins, cluster);
  }

  /** Set where the Secret does not follow the manager, and is read again only when this changes. */
  private digest(): string | undefined {
    const { spec, forceSync, version, rotation } = this.secret;
    const isOnce = syncsOnce(spec);
    if (!isOnce && spec.refreshPolicy !== "OnChange" && this.effects.length === 0) return undefined;
    // With no store to spare, the generators decide: they keep their values, and let the labels follow.
    if (this.generation && storeRefsOf(spec).length === 0) return undefined;
    const basis = [isOnce ? "once" : spec, forceSync, this.effects.map(({ marker }) => marker)];
    const ofRotation = rotation ? [rotation.keepPrevious, rotation.rotateAfter] : [];
    return digestOf([...basis, ...(version === undefined ? [] : [version]), ...ofRotation]);
  }

  /** Has no effect, and makes no value. */
  async read(readLive: Promise<DataObject | undefined>): Promise<void> {
    await this.fetcher.admit();
    this.generation = await Generation.of(this.secret, this.cluster, this.logins);
    await this.fetcher.logIn();
    this.effects = await this.fetcher.effects();
    const digest = this.digest();
    if (digest !== undefined) {
      const live = await readLive;
      const held = readClaims(live).claims.find((claim) => claim.declaration === digest);
      const isAged = held?.made && isRaised({ rotation: this.secret.rotation }, held.made);
      if (live && held && !isAged && isIntact(live, held)) this.unchanged = wantedAsClaimed(live, held);
      if (this.unchanged || this.effects.length > 0) return;
    }
    this.fetched = await this.fetcher.fetch();
    this.generation?.probe(this.fetched);
  }

  get warnings(): string[] {
    const frozen =
      'its keys do not follow the manager, as a made value is only inside a template. Set mergePolicy "Merge" with the next version';
    return [...(this.isFrozen ? [frozen] : []), ...(this.generation?.warnings ?? []), ...this.fetcher.warnings];
  }

  /** What `act` would give, for a message. */
  get pending(): string {
    const due = this.generation?.due.map(({ declared }) => declared.kind) ?? [];
    const why = this.generation?.isAged ? ", as the last is older than rotateAfter" : "";
    return this.fetched && due.length > 0 ? `a new ${listOf([...new Set(due)])}${why}` : "a newly minted credential";
  }

  /** Whether `act` would change anything outside this process. */
  get isRemote(): boolean {
    return !this.fetched || this.generation?.due.some(({ generator }) => !generator.isLocal) === true;
  }

  /** Does the reads that have an effect, and runs the generators that are due. */
  async act(live: DataObject | undefined): Promise<void> {
    if (!this.fetched) {
      this.fetched = await this.fetcher.fetch();
      this.effects = await this.fetcher.effects();
      this.generation?.fill(live, this.fetched, this.isTakenOver);
    }
    await this.generation?.make();
  }

  /** Undefined until `act` has run, where that is needed. */
  wanted(live: DataObject | undefined): Wanted | undefined {
    if (!this.fetched) return this.unchanged;
    const filled = this.generation?.fill(live, this.fetched, this.isTakenOver);
    if (this.generation && !filled) return undefined;
    const { fetched = this.fetched, held, recordOf } = filled ?? {};
    this.isFrozen = held !== undefined && storeRefsOf(this.secret.spec).length > 0;
    // What fails for want of a remote key may be cured by whatever creates that key.
    const isIncomplete = [...fetched.data, ...fetched.dataFrom].includes(undefined);
    const { claims } = readClaims(live);
    const keepsPrevious = this.secret.rotation?.keepPrevious;
    const stable = held
      ? { content: held }
      : translating(
          () =>
            makeStableContent(
              this.secret,
              fetched,
              dataOf(live),
              this.generation ? [...claims, ...claims.map(withoutPrevious)] : claims,
            ),
          (fault) => (isIncomplete ? new Fault({ ...fault.details, kind: "missing" }) : fault),
        );
    const made = recordOf?.(stable.content);
    const content = keepsPrevious ? withPrevious(stable.content, made, dataOf(live), Boolean(held)) : stable.content;
    return { ...stable, content, declaration: this.digest(), made };
  }
}
