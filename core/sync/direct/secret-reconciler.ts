// One Secret on the direct engine.

import { retryRaces } from "../../kube/api.js";
import { type DataObject, describe, refOf, targetOf } from "../../kube/objects.js";
import { Raced } from "../../kube/refusals.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, Fault, invalid } from "../../schema/errors.js";
import { type DeclaredSecret, generatorUses, merges } from "../../schema/external-secret.js";
import { cached, lazy } from "../../schema/lazy.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, isOurs, isUnlisted, type Owner, publicKeysOf, readClaims } from "../claims/claims.js";
import { driftOf, lastEditOfGenerated } from "../claims/drift.js";
import { claimsFor, type Request, UNLISTED_KEYS } from "../claims/ownership.js";
import type { GeneratedValues } from "../generated/ensure.js";
import { expectedKeys, identitiesKeptBy } from "../generated/inputs.js";
import { versionOf } from "../generated/value.js";
import { removeStopped } from "../operator/hand-over.js";
import type { DirectContext } from "../run/context.js";
import { keepingNode, nodeOfSecret, type SecretNode, type WriteNode } from "../run/graph.js";
import type { Identity } from "../run/identity.js";
import {
  memberOf,
  ObjectReconciler,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
} from "../run/reconciler.js";
import { planWrite, type Wanted, type WritePlan, wantedAsClaimed } from "../secret/plan.js";
import { payRestart, warningsOfWorkloads } from "../secret/restart.js";
import type { Sourced } from "../sources/admission.js";
import { FirstReads } from "./first-reads.js";
import { type Leased, leasesIn } from "./leases.js";
import { LiveSecret } from "./live-secret.js";
import { Sources } from "./sources.js";
import { storedTokenIds, storeTokens } from "./token-secret.js";
import { warningsOfGenerated } from "./warnings.js";
import { describePending, describeWrite } from "./words.js";

const firstReads = new WeakMap<DirectContext, FirstReads>();

export class SecretReconciler extends ObjectReconciler implements Reconciler {
  readonly hasGeneratedValues: boolean;
  readonly write?: WriteNode;
  isOvertaken = false;

  private readonly secret: DeclaredSecret;
  private readonly sources: Sources;
  private readonly readFirst?: () => Promise<DataObject | undefined>;
  private readonly inCluster: LiveSecret;
  /** Undefined after a `read` without a fault means that it waits for the write: a value must be minted or made. */
  private wanted?: Wanted;
  /** A fault that `keepsLastSynced` may pass over. */
  private outage?: Fault;
  private isKept = false;
  /** The version of the generated values that state records for the declaration, under any name. */
  private previousVersion?: string;
  /** The Secret was not there, and its generated values were. */
  private isRestored = false;
  /** Warnings about workloads and leases. */
  private readonly notices: string[] = [];
  private readonly began = Date.now();

  constructor(
    readonly subject: Sourced,
    private readonly context: DirectContext,
  ) {
    const sourced = subject;
    const { secret } = sourced;
    const entry = nodeOfSecret(sourced);
    super(targetOf(secret), secret, context, { entry });
    [this.secret, this.inCluster] = [secret, new LiveSecret(secret, context)];
    [entry.read, entry.readKeys] = [this.read, this.readOwn];
    if (secret.generated?.keepIn) this.write = keepingNode(sourced, context);
    this.hasGeneratedValues = generatorUses(secret.spec).length > 0;
    this.sources = new Sources(sourced, context, (key) => this.takenOver().has(key));
    // The Secret that a merge goes into may be written earlier in the same run.
    if (!merges(secret)) this.readFirst = cached(firstReads, context, () => new FirstReads(context.api)).add(this.ref);
  }

  private get live(): DataObject | undefined {
    return this.inCluster.object;
  }

  get hasWritten(): boolean {
    return this.inCluster.hasWritten;
  }

  get declares(): Identity[] {
    return [defined({ ...this.ref, parts: this.entry.keys }), ...identitiesKeptBy(this.secret)];
  }

  get target(): Reconciler["target"] {
    return { ...this.ref, merges: merges(this.secret) };
  }

  get parts(): readonly string[] | undefined {
    return this.entry.keys;
  }

  get member(): string {
    return memberOf(this.secret);
  }

  private rivals(ref = this.ref): SecretNode[] {
    return this.context.graph.nodesOf(this.context.api.access.server, ref).filter((one) => one !== this.entry);
  }

  /** The keys that the run's other merges into this Secret declare. */
  private takenOver(): Set<string> {
    return new Set(this.rivals().flatMap(({ keys = [] }) => keys));
  }

  private get values(): GeneratedValues | undefined {
    return this.sources.generation?.values;
  }

  private makeContent(): void {
    const { entry, secret, live } = this;
    this.graph.advance(entry, this.outage ? "kept" : "pending");
    if (this.outage) return;
    this.wanted = this.sources.wanted(live);
    if (!this.wanted) return;
    this.isRestored ||=
      !live &&
      !this.hasWritten &&
      this.values?.decisions.some(({ stored }) => stored && stored.since < this.began) === true;
    const {
      made,
      content: { data, hiddenKeys = [], sourceless },
    } = this.wanted;
    if (made && secret.onExisting === "adopt") made.accepted = lastEditOfGenerated(live, made) ?? made.accepted;
    const isSame = live && [...data].every(([key, value]) => live.data?.[key] === btoa(value));
    const losesKeys = readClaims(live).claims.some(
      ({ merge, keys = [] }) => !merge && !entry.keys && keys.length > data.size,
    );
    if ((isSame && !losesKeys) || sourceless || secret.spec.target?.creationPolicy === "None")
      this.graph.advance(entry, "synced");
    if (!entry.keys) return;
    const claim = { keys: [...data.keys()], hidden: [...hiddenKeys] };
    entry.keys = [...publicKeysOf(claim), ...(isUnlisted(claim) ? [UNLISTED_KEYS] : [])];
  }

  private readonly noteOutage = (error: unknown): void => {
    if (!this.context.keepsLastSynced || asFault(error).kind !== "unavailable") throw error;
    this.outage = asFault(error);
  };

  /** Enough for another declaration to know which keys this one gives. */
  private readonly readOwn = lazy(async (): Promise<void> => {
    this.graph.advance(this.entry, "reading");
    const live = this.inCluster.read(this.readFirst);
    const results = await Promise.allSettled([live, this.sources.read(live).catch(this.noteOutage)]);
    try {
      for (const result of results) if (result.status === "rejected") throw result.reason;
      for (const secret of new Set(this.sources.effects.map((effect) => effect.secret)))
        this.checks.push(this.context.graph.add("", `${secret}, which each read voids,`, { resource: this.resource }));
      const { generation } = this.sources;
      if (!generation) this.makeContent();
      else if (this.entry.keys) this.entry.keys = [...new Set([...this.entry.keys, ...generation.keys])];
    } catch (error) {
      this.keepFault(error);
    }
  });

  protected async readObjects(): Promise<void> {
    await Promise.all([
      this.readOwn(),
      ...(merges(this.secret) ? this.rivals().map(({ readKeys }) => readKeys?.()) : []),
    ]);
    // The run keeps the entry, and must not keep the values with it.
    [this.entry.read, this.entry.readKeys] = [undefined, undefined];
    if (this.fault) throw this.fault;
    if (this.sources.generation) this.makeContent();
    if (this.secret.restart && !this.context.isRehearsal)
      this.notices.push(...(await warningsOfWorkloads(this.context.api, this.secret)));
  }

  async readAgain(): Promise<void> {
    if (this.fault || this.outage) return;
    try {
      if (await this.inCluster.read()) await this.sources.fetchAgain().catch(this.noteOutage);
      this.makeContent();
    } catch (error) {
      this.keepFault(error);
    }
  }

  async takeOver(previousId: string, { made, keys }: Recorded): Promise<void> {
    const { values } = this;
    if (made === undefined || this.fault || this.outage || !values) return;
    const ref = refOf("Secret", previousId);
    try {
      await Promise.all(this.rivals(ref).map(({ readKeys }) => readKeys?.()));
      const isHeir = (rival: SecretNode): boolean => rival.keys?.some((key) => keys?.includes(key) ?? true) ?? true;
      await values.takeOver(ref, keys, this.rivals(ref).some(isHeir));
      this.previousVersion = made;
      this.makeContent();
    } catch (error) {
      this.keepFault(error);
    }
  }

  get warnings(): string[] {
    const { secret, live, values, sources } = this;
    const made = this.wanted?.made ?? readClaims(live).claims.find(({ made }) => made)?.made;
    return [
      ...(this.fault || this.outage ? [] : (values?.warnings ?? [])),
      ...warningsOfGenerated({
        secret,
        live,
        made,
        restoredFrom: this.isRestored ? values?.home.name : undefined,
        readExpires: sources.generation?.readExpires,
      }),
      ...(this.isKept ? [`it is kept as it was last synced, as ${this.outage?.details.cause}`] : []),
      ...sources.warnings,
      ...this.notices,
    ];
  }

  private request(owner: Owner, recorded?: Recorded): Omit<Request, "keys"> {
    return this.inCluster.request(owner, recorded, this.takenOver());
  }

  private readonly digest = lazy((): string => {
    const { spec, forceSync, version } = this.secret;
    return digestOf([spec, forceSync, version], 10);
  });

  private lastSynced(outage: Fault, owner: Owner, recorded?: Recorded): Wanted {
    const { live } = this;
    const claim = readClaims(live).claims.find(({ id }) => id === owner.id);
    this.isKept =
      live !== undefined && claim !== undefined && !driftOf(live, owner.id) && recorded?.digest === this.digest();
    if (live && claim && this.isKept) return wantedAsClaimed(live, claim);
    const cause = `${outage.details.cause}, and the Secret cannot be kept, as it was not last synced with this declaration`;
    throw new Fault({ ...outage.details, cause });
  }

  private planWrite(owner: Owner, recorded?: Recorded): WritePlan | undefined {
    this.throwIfFaulty();
    const request = this.request(owner, recorded);
    const wanted = this.outage ? this.lastSynced(this.outage, owner, recorded) : this.wanted;
    if (!this.outage) this.values?.checkNotLost(recorded?.made ?? this.previousVersion);
    if (wanted) return planWrite(request, wanted, recorded?.revision);
    claimsFor({ ...request, keys: expectedKeys(this.secret) });
    return undefined;
  }

  private status({ revision, keys }: WritePlan): Status {
    const made = this.values ? (this.wanted?.made?.version ?? versionOf(this.secret)) : undefined;
    return defined({
      revision,
      keys,
      // A merge does not record the UID, so that it never comes to count the whole Secret as its own.
      uid: merges(this.secret) ? undefined : this.live?.metadata.uid,
      digest: this.digest(),
      made,
      member: made && this.member,
    });
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const awaited = this.context.graph.awaitedBy(this.entry, "pending");
    // The key that it reads may be one that the push has yet to create.
    if (this.write && !this.fault && !this.outage) this.graph.noteWrite(this.write, this.values?.pending !== undefined);
    const plan = awaited && this.fault?.kind === "missing" ? undefined : this.planWrite(owner, recorded);
    const exists = this.live !== undefined;
    if (!plan || (awaited && !plan.contentChanges)) {
      const pending = awaited ? `what ${awaited} pushes` : this.sources.pending;
      return {
        ...describePending(this.secret, exists, pending),
        generates: !this.fault && this.values?.pending !== undefined,
      };
    }
    const status = plan.contentChanges ? undefined : this.status(plan);
    const home = !this.outage && this.values?.isUnstored(owner) ? this.values.home.name : undefined;
    const isUnrecorded = this.context.keepsLastSynced && status?.digest !== recorded?.digest;
    return { ...describeWrite(this.secret, exists, plan, home), status, isUnrecorded };
  }

  get hiddenKeys(): Iterable<string> {
    return this.wanted?.content.hiddenKeys ?? [];
  }

  private writeSecret(owner: Owner, decide: () => WritePlan | undefined): Promise<WritePlan | undefined> {
    const deciding = (isRetry: boolean): WritePlan | undefined => {
      if (isRetry) this.makeContent();
      return decide();
    };
    return this.inCluster.write(owner, deciding, this.values?.backing);
  }

  /** A failed rename must still move the claim, or the old declaration's delete could take the Secret with it. */
  private async rescueClaim(owner: Owner, recorded?: Recorded): Promise<void> {
    for (const check of this.checks) check();
    await this.writeSecret(owner, () => {
      const { claims } = readClaims(this.live);
      const isPreviousClaim = (claim: Claim): boolean =>
        isOurs(owner, claim) && (!claim.merge || (this.entry.keys ?? []).some((key) => claim.keys?.includes(key)));
      const claim = claims.find(({ id }) => id === owner.id) ?? claims.find(isPreviousClaim);
      if (!this.live || !claim || (claim.id === owner.id && !claim.retired)) return undefined;
      return planWrite(this.request(owner, recorded), wantedAsClaimed(this.live, claim), recorded?.revision);
    });
  }

  private async obtainValues(owner: Owner, recorded?: Recorded): Promise<void> {
    if (this.wanted && !this.values) return;
    // Throws what would stop the write, before a read that has an effect.
    const isKnown = this.planWrite(owner, recorded) !== undefined;
    if (this.outage || (isKnown && !this.values?.isUnstored(owner))) return;
    if (this.context.isRehearsal && !isKnown && this.sources.isRemote)
      throw invalid("reading it would mint a new key, which may void the last", "Only `apply` reads such a secret");
    await this.inCluster.stopController(owner);
    if (this.write) this.graph.noteWrite(this.write, this.values?.pending !== undefined);
    await this.values?.ensure(owner);
    if (this.write?.stage) this.write.stage = "written";

    if (!isKnown) await this.sources.act(this.live).catch(this.noteOutage);
    this.makeContent();
  }

  private async storeTokens(before: Claim[]): Promise<void> {
    const { api, isRehearsal } = this.context;
    const { generation } = this.sources;
    // Only a generator adds a token.
    const claims = generation ? [...before, ...readClaims(this.live).claims] : before;
    if (this.hasWritten && !isRehearsal && storedTokenIds(claims).length > 0)
      await storeTokens(api, this.ref, generation?.tokensToStore);
  }

  /** Ends those of `leases` that the Secret does not hold. */
  private async endLeases(leases: Leased[] | undefined, when: "now" | "after a rollout"): Promise<void> {
    if (!leases?.length || this.context.isRehearsal) return;
    const inUse = new Set(leasesIn(readClaims(this.live).claims).map(({ id }) => id));
    const unused = leases.filter(({ id }) => !inUse.has(id));
    this.notices.push(...(await this.sources.lessors.end(unused, when)));
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { api } = this.context;
    const { writer } = this.inCluster;
    const before = readClaims(this.live).claims;
    try {
      const wasDue = !this.fault && !this.outage && this.values?.pending !== undefined;
      const plan = await retryRaces(async () => {
        await this.obtainValues(owner, recorded);
        // A Secret that was read again after a race may hold a value that must be stored first.
        const written = await this.writeSecret(owner, () =>
          !this.outage && this.values?.isUnstored(owner) ? undefined : this.planWrite(owner, recorded),
        );
        if (!written) throw new Raced(describe(this.ref));
        return written;
      });
      this.isOvertaken = (plan.action === "none" || wasDue) && !plan.restarts && !this.values?.hasWritten;
      if (plan.restarts) this.inCluster.object = await payRestart(api, this.secret, this.live, { ownerId: owner.id });
      await this.storeTokens(before);
      // No delete will come for an ExternalSecret of this very resource.
      if (writer && (writer.isAdopted || writer.claim.id === owner.id)) await removeStopped(api, writer);
      await this.endLeases(leasesIn(before), "after a rollout");
      await this.endLeases(this.sources.generation?.newLeases, "now");
      return this.status(plan);
    } catch (error) {
      // A write that got no answer may yet take effect.
      if (!this.hasWritten) await this.endLeases(this.sources.generation?.newLeases, "now");
      await this.rescueClaim(owner, recorded).catch(() => undefined);
      throw error;
    }
  }
}
