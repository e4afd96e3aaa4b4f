// One Secret on the direct engine.
import type { Effect } from "../../backends/backend.js";
import type { Fetched } from "../../content/content.js";
import { type Objects, retryRaces } from "../../kube/api.js";
import { FIELD_MANAGER, injectedKeys, keysWrittenBy } from "../../kube/managed-fields.js";
import { type DataObject, dataOf, describe, idOf, type ObjectRef } from "../../kube/objects.js";
import { asFault, Fault, invalid, listOf, translating } from "../../schema/errors.js";
import { type DeclaredSecret, declaredKeys, merges, syncsOnce, targetName } from "../../schema/external-secret.js";
import type { Sourced } from "../admission.js";
import { type Claim, digestOf, isOurs, isUnlisted, type Owner, publicKeysOf, readClaims } from "../claims.js";
import type { ClusterView } from "../cluster.js";
import type { Declaration, Declarations } from "../declarations.js";
import { detach, findWriter, type Writer } from "../operator/hand-over.js";
import { claimsFor, type Request, UNLISTED_KEYS } from "../ownership.js";
import { differences, type Plan, planWrite, type Wanted, wantedAsClaimed } from "../plan.js";
import { type Planned, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { applyPlan } from "../write.js";
import { Fetcher } from "./fetch.js";
import type { Logins } from "./logins.js";
import { makeStableContent } from "./replay.js";

export interface DirectContext {
  api: Objects;
  cluster: ClusterView;
  logins: Logins;
  declarations: Declarations;
  /** Set where what is "written" is thrown away, so that no read may have an effect. */
  isRehearsal?: boolean;
}

/** Found without a hash: the API server records who last wrote each key. */
function isIntact(live: DataObject, { keys = [], merge }: Claim): boolean {
  const edited = keysWrittenBy(live, (manager) => manager !== FIELD_MANAGER);
  const data = new Set(Object.keys(live.data ?? {}));
  const hasOthers = data.size > new Set([...keys, ...injectedKeys(live)]).size;
  return keys.every((key) => data.has(key) && !edited.has(key)) && (merge || !hasOthers);
}

export class SecretReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly declares: ObjectRef[];
  hasWritten = false;

  private readonly secret: DeclaredSecret;
  private readonly ref: ObjectRef;
  private readonly fetcher: Fetcher;
  private readonly declaration: Declaration;
  private readonly checks: (() => void)[];
  private live?: DataObject;
  private writer?: Writer;
  private effects: Effect[] = [];
  private fetched?: Fetched;
  /** Undefined after a `read` without a fault means that the read waits for the write, since it has an effect. */
  private wanted?: Wanted;
  private fault?: Fault;

  constructor(
    sourced: Sourced,
    private readonly around: DirectContext,
  ) {
    const { secret } = sourced;
    this.secret = secret;
    this.resource = secret.resource;
    this.ref = { kind: "Secret", namespace: secret.metadata.namespace, name: targetName(secret) };
    this.id = idOf(this.ref);
    this.declares = [this.ref];
    this.fetcher = new Fetcher(sourced, around.logins, around.cluster);
    this.declaration = { resource: secret.resource, keys: merges(secret) ? declaredKeys(secret.spec).keys : undefined };
    this.checks = [around.declarations.add(around.api.access.server, describe(this.ref), this.declaration)];
  }

  /** Set where the Secret does not follow the manager, and is read again only when this changes. */
  private digest(): string | undefined {
    const { spec, forceSync } = this.secret;
    const isOnce = syncsOnce(spec);
    if (!isOnce && spec.refreshPolicy !== "OnChange" && this.effects.length === 0) return undefined;
    const basis = [isOnce ? "once" : spec, forceSync, this.effects.map(({ marker }) => marker)];
    return digestOf(basis);
  }

  private async readLive(): Promise<void> {
    this.live = await this.around.api.get<DataObject>(this.ref);
    this.writer = await findWriter(this.around.api, this.live);
  }

  private makeContent(): void {
    if (!this.fetched) return;
    const { fetched, secret, live } = this;
    // What fails for want of a remote key may be cured by whatever creates that key.
    const isIncomplete = [...fetched.data, ...fetched.dataFrom].includes(undefined);
    const made = translating(
      () => makeStableContent(secret, fetched, dataOf(live), readClaims(live).claims),
      (fault) => (isIncomplete ? new Fault({ ...fault.details, kind: "missing" }) : fault),
    );
    this.wanted = { ...made, declaration: this.digest() };
    const claim = { keys: [...made.content.data.keys()], hidden: [...(made.content.hiddenKeys ?? [])] };
    this.declaration.keys &&= [...publicKeysOf(claim), ...(isUnlisted(claim) ? [UNLISTED_KEYS] : [])];
  }

  private async readSources(live: Promise<void>): Promise<void> {
    await this.fetcher.admit();
    await this.fetcher.logIn();
    this.effects = await this.fetcher.effects();
    for (const secret of new Set(this.effects.map((effect) => effect.secret))) {
      this.checks.push(
        this.around.declarations.add("", `${secret}, which each read voids,`, { resource: this.resource }),
      );
    }
    const digest = this.digest();
    if (digest !== undefined) {
      await live;
      const held = readClaims(this.live).claims.find((claim) => claim.declaration === digest);
      if (this.live && held && isIntact(this.live, held)) this.wanted = wantedAsClaimed(this.live, held);
      if (this.wanted || this.effects.length > 0) return;
    }
    this.fetched = await this.fetcher.fetch();
  }

  async read(): Promise<void> {
    const live = this.readLive();
    try {
      for (const result of await Promise.allSettled([live, this.readSources(live)])) {
        if (result.status === "rejected") throw result.reason;
      }
      this.makeContent();
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private request(owner: Owner, recorded?: Recorded): Omit<Request, "keys"> {
    const isKnown = this.live !== undefined && recorded?.uid === this.live.metadata.uid;
    const ownExternalSecret = this.writer && isOurs(owner, this.writer.claim) ? this.writer.name : undefined;
    return { secret: this.secret, live: this.live, owner, isKnown, ownExternalSecret };
  }

  private throwIfFaulty(): void {
    for (const check of this.checks) check();
    if (this.fault) throw this.fault;
  }

  private planWrite(owner: Owner, recorded?: Recorded): Plan | undefined {
    this.throwIfFaulty();
    const request = this.request(owner, recorded);
    if (this.wanted) return planWrite(request, this.wanted, recorded?.revision);
    claimsFor({ ...request, keys: declaredKeys(this.secret.spec).keys });
    return undefined;
  }

  private status({ revision, keys }: Plan): Status {
    // A merge does not record the UID, so that it never comes to count the whole Secret as its own.
    return { revision, keys, uid: merges(this.secret) ? undefined : this.live?.metadata.uid };
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const plan = this.planWrite(owner, recorded);
    const what = describe(this.ref);
    if (!plan) return willDo("write", `${what} with a newly minted credential`);
    const status = plan.contentChanges ? undefined : this.status(plan);
    const warning =
      plan.next || this.secret.spec.target?.creationPolicy === "None"
        ? undefined
        : `no value was found, so there is no ${what}`;
    if (plan.action === "none") return { status, warning };
    return { ...willDo(plan.action, `${what}: ${listOf(plan.changes, 40) || "metadata only"}`), status, warning };
  }

  /** The keys that a template made from a value. */
  get hiddenKeys(): Iterable<string> {
    return this.wanted?.content.hiddenKeys ?? [];
  }

  /** How the live Secret differs from what is wanted, whoever owns it. Undefined where only a write could tell. */
  differences(): string[] | undefined {
    this.throwIfFaulty();
    return this.wanted && differences(this.secret, this.wanted.content, this.live);
  }

  private async stopController(owner: Owner): Promise<void> {
    const name = this.request(owner).ownExternalSecret;
    if (name !== undefined) await detach(this.around.api, { ...this.ref, kind: "ExternalSecret", name });
  }

  private async write(
    owner: Owner,
    _recorded: Recorded | undefined,
    decide: () => Plan | undefined,
  ): Promise<Plan | undefined> {
    const { api } = this.around;
    return retryRaces(async (isRetry) => {
      if (isRetry) {
        await this.readLive();
        this.makeContent();
      }
      const plan = decide();
      if (!plan || plan.action === "none") return plan;
      await this.stopController(owner);
      const hadWritten = this.hasWritten;
      this.hasWritten = true;
      this.live = await applyPlan(api, this.ref, this.live, plan).catch((error: unknown) => {
        // Only a write that got no answer may have taken effect.
        this.hasWritten = hadWritten || asFault(error).kind === "unavailable";
        throw error;
      });
      return plan;
    });
  }

  /** A failed rename must still move the claim, or the old declaration's delete could take the Secret with it. */
  private async rescueClaim(owner: Owner, recorded?: Recorded): Promise<void> {
    for (const check of this.checks) check();
    await this.write(owner, recorded, () => {
      const { claims } = readClaims(this.live);
      const isForerunner = (claim: Claim): boolean =>
        isOurs(owner, claim) &&
        (!claim.merge || (this.declaration.keys ?? []).some((key) => claim.keys?.includes(key)));
      const claim = claims.find(({ id }) => id === owner.id) ?? claims.find(isForerunner);
      if (!this.live || !claim || (claim.id === owner.id && !claim.retired)) return undefined;
      return planWrite(this.request(owner, recorded), wantedAsClaimed(this.live, claim), recorded?.revision);
    });
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    try {
      if (!this.wanted) {
        // Throws what would stop the write, before a read that has an effect.
        this.planWrite(owner, recorded);
        if (this.around.isRehearsal)
          throw invalid("reading it would mint a new key and void the last", "Only `apply` reads such a secret");
        await this.stopController(owner);
        this.fetched = await this.fetcher.fetch();
        this.effects = await this.fetcher.effects();
        this.makeContent();
      }
      return this.status((await this.write(owner, recorded, () => this.planWrite(owner, recorded))) as Plan);
    } catch (error) {
      await this.rescueClaim(owner, recorded).catch(() => undefined);
      throw error;
    }
  }
}
