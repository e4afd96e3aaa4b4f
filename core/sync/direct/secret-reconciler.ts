// One Secret on the direct engine.

import { type Objects, retryRaces } from "../../kube/api.js";
import { type DataObject, describe, type ObjectRef, refOf, targetOf } from "../../kube/objects.js";
import { Raced } from "../../kube/refusals.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, Fault, invalid, listOf } from "../../schema/errors.js";
import { type DeclaredSecret, generatorUses, merges } from "../../schema/external-secret.js";
import { cached } from "../../schema/lazy.js";
import { defined } from "../../schema/shapes.js";
import type { Sourced } from "../admission.js";
import { type Claim, isOurs, isUnlisted, type Owner, publicKeysOf, readClaims } from "../claims.js";
import type { ClusterView } from "../cluster.js";
import { type Declarations, type DeclaredPart, partOfSecret } from "../declarations.js";
import { expectedKeys } from "../generators.js";
import { driftOf } from "../inspect.js";
import { detach, findWriter, removeStopped, type Writer } from "../operator/hand-over.js";
import { claimsFor, owningExternalSecret, type Request, UNLISTED_KEYS } from "../ownership.js";
import { planWrite, type Wanted, type WritePlan, wantedAsClaimed } from "../plan.js";
import { ObjectReconciler, type Planned, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { absentWorkloads, namesOfWorkloads, payRestart } from "../restart.js";
import { applyPlan } from "../write.js";
import { FirstReads } from "./first-reads.js";
import { lostValue, versionOf } from "./generation.js";
import type { Logins } from "./logins.js";
import { Sources } from "./sources.js";

export interface DirectContext {
  api: Objects;
  cluster: ClusterView;
  logins: Logins;
  declarations: Declarations;
  /** Set where what is "written" is thrown away, so that no read may have an effect. */
  isRehearsal?: boolean;
  /** A manager that is down leaves what has not changed as it is. */
  keepsLastSynced?: boolean;
  /** What any resource of the stack recorded before this run, by reconciler id. It outlasts a rename. */
  earlier?: ReadonlyMap<string, Recorded>;
}

const firstReads = new WeakMap<DirectContext, FirstReads>();

export class SecretReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: ObjectRef[];
  readonly hasMadeValues: boolean;
  hasWritten = false;

  private readonly secret: DeclaredSecret;
  private readonly sources: Sources;
  private readonly declaration: DeclaredPart;
  private readonly readFirst?: () => Promise<DataObject | undefined>;
  private live?: DataObject;
  private writer?: Writer;
  /** Undefined after a `read` without a fault means that it waits for the write: a value must be minted or made. */
  private wanted?: Wanted;
  /** A fault that `keepsLastSynced` may pass over. */
  private outage?: Fault;
  private isKept = false;
  /** The Secret that this declaration had under another name. */
  private former?: { live?: DataObject; made: string };
  private absent: string[] = [];

  constructor(
    sourced: Sourced,
    private readonly around: DirectContext,
  ) {
    const { secret } = sourced;
    const entry = partOfSecret(secret);
    super(targetOf(secret), secret, around, { entry });
    [this.secret, this.declaration] = [secret, entry];
    this.declares = [this.ref];
    this.hasMadeValues = generatorUses(secret.spec).length > 0;
    this.sources = new Sources(sourced, around.logins, around.cluster);
    // The Secret that a merge goes into may be written earlier in the same run.
    if (!merges(secret)) this.readFirst = cached(firstReads, around, () => new FirstReads(around.api)).add(this.ref);
  }

  private async readLive(read = () => this.around.api.get<DataObject>(this.ref)): Promise<DataObject | undefined> {
    this.live = await read();
    this.writer = await findWriter(this.around.api, this.live);
    return this.live;
  }

  private makeContent(): void {
    if (this.outage) return;
    this.wanted = this.sources.wanted(this.live ?? this.former?.live);
    if (!this.wanted || !this.declaration.keys) return;
    const { data, hiddenKeys = [] } = this.wanted.content;
    const claim = { keys: [...data.keys()], hidden: [...hiddenKeys] };
    this.declaration.keys = [...publicKeysOf(claim), ...(isUnlisted(claim) ? [UNLISTED_KEYS] : [])];
  }

  private readonly noteOutage = (error: unknown): void => {
    if (!this.around.keepsLastSynced || asFault(error).kind !== "unavailable") throw error;
    this.outage = asFault(error);
  };

  protected async readObjects(): Promise<void> {
    const live = this.readLive(this.readFirst);
    for (const result of await Promise.allSettled([live, this.sources.read(live).catch(this.noteOutage)])) {
      if (result.status === "rejected") throw result.reason;
    }
    for (const secret of new Set(this.sources.effects.map((effect) => effect.secret)))
      this.checks.push(
        this.around.declarations.add("", `${secret}, which each read voids,`, { resource: this.resource }),
      );
    this.makeContent();
    if (this.secret.restart && !this.around.isRehearsal)
      this.absent = await absentWorkloads(this.around.api, this.secret);
  }

  async succeed(formerId: string, { made }: Recorded): Promise<void> {
    if (made === undefined || this.live || this.former || this.fault || !this.sources.generation) return;
    try {
      this.former = { made, live: await this.around.api.get(refOf("Secret", formerId)) };
      this.makeContent();
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  get warnings(): string[] {
    const made = this.wanted?.made ?? readClaims(this.live).claims.find(({ made }) => made)?.made;
    const lapses = Math.min(...(made?.entries ?? []).map(({ expires = Infinity }) => expires));
    return [
      this.isKept && `it is kept as it was last synced, as ${this.outage?.details.cause}`,
      lapses < Infinity && `its token lapses at ${new Date(lapses).toISOString()}, unless a run renews it before then`,
      this.sources.isFrozen &&
        'its keys do not follow the manager, as a made value is only inside a template. Set mergePolicy "Merge" with the next version',
      ...this.absent,
    ].flatMap((warning) => warning || []);
  }

  private request(owner: Owner, recorded?: Recorded): Omit<Request, "keys"> {
    const { secret, live } = this;
    if (owner.takesAll) {
      const id = readClaims(live).claims.find(({ resource }) => resource === this.resource)?.id ?? owner.id;
      return {
        secret: merges(secret) ? secret : { ...secret, onExisting: "adopt" },
        live,
        owner: { ...owner, id, inherits: () => true },
        ownExternalSecret: owningExternalSecret(live),
      };
    }
    const isKnown = this.live !== undefined && recorded?.uid === this.live.metadata.uid;
    const ownExternalSecret = this.writer && isOurs(owner, this.writer.claim) ? this.writer.name : undefined;
    return { secret, live, owner, isKnown, ownExternalSecret };
  }

  private digest(): string {
    const { spec, forceSync, version } = this.secret;
    return digestOf([spec, forceSync, version], 10);
  }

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
    const made = recorded?.made ?? this.around.earlier?.get(this.id)?.made ?? this.former?.made;
    if (this.sources.generation?.isFirst && made === versionOf(this.secret))
      throw lostValue(this.live ? `a key of ${describe(this.ref)}` : describe(this.ref));
    if (wanted) return planWrite(request, wanted, recorded?.revision);
    claimsFor({ ...request, keys: expectedKeys(this.secret) });
    return undefined;
  }

  private status({ revision, keys }: WritePlan): Status {
    return defined({
      revision,
      keys,
      // A merge does not record the UID, so that it never comes to count the whole Secret as its own.
      uid: merges(this.secret) ? undefined : this.live?.metadata.uid,
      digest: this.digest(),
      made: this.sources.generation?.hasKeptValues ? versionOf(this.secret) : undefined,
    });
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const plan = this.planWrite(owner, recorded);
    const what = describe(this.ref);
    const restart = this.secret.restart?.length ? namesOfWorkloads(this.secret) : undefined;
    if (!plan) {
      const { pending } = this.sources;
      const change = `${what} with ${pending}${restart && this.live ? `, and restart ${restart}` : ""}`;
      return { ...willDo("write", change), differences: [`it would get ${pending}`] };
    }
    const status = plan.contentChanges ? undefined : this.status(plan);
    const warning =
      plan.next || this.secret.spec.target?.creationPolicy === "None"
        ? undefined
        : `no value was found, so there is no ${what}`;
    const isUnrecorded = this.around.keepsLastSynced && status?.digest !== recorded?.digest;
    if (plan.action === "none")
      return { status, warning, isUnrecorded, ...(plan.restarts && willDo("restart", restart ?? "")) };
    const changes = `${listOf(plan.changes, 40) || "metadata only"}${plan.restarts ? `, and restart ${restart}` : ""}`;
    const differences = [...plan.changes, ...(plan.otherChanges ?? [])];
    if (!this.live && differences.length === 0) differences.push("it does not exist");
    return { ...willDo(plan.action, `${what}: ${changes}`), differences, status, warning };
  }

  get hiddenKeys(): Iterable<string> {
    return this.wanted?.content.hiddenKeys ?? [];
  }

  private async stopController(owner: Owner): Promise<void> {
    const { writer } = this;
    if (writer && isOurs(owner, writer.claim)) await detach(this.around.api, writer.ref, writer.claim);
  }

  private write(owner: Owner, decide: () => WritePlan | undefined): Promise<WritePlan | undefined> {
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
    await this.write(owner, () => {
      const { claims } = readClaims(this.live);
      const isForerunner = (claim: Claim): boolean =>
        isOurs(owner, claim) &&
        (!claim.merge || (this.declaration.keys ?? []).some((key) => claim.keys?.includes(key)));
      const claim = claims.find(({ id }) => id === owner.id) ?? claims.find(isForerunner);
      if (!this.live || !claim || (claim.id === owner.id && !claim.retired)) return undefined;
      return planWrite(this.request(owner, recorded), wantedAsClaimed(this.live, claim), recorded?.revision);
    });
  }

  private async obtainValues(owner: Owner, recorded?: Recorded): Promise<void> {
    // Throws what would stop the write, before a read that has an effect.
    if (this.planWrite(owner, recorded)) return;
    if (this.around.isRehearsal && this.sources.isRemote)
      throw invalid("reading it would mint a new key, which may void the last", "Only `apply` reads such a secret");
    await this.stopController(owner);
    await this.sources.act(this.live ?? this.former?.live).catch(this.noteOutage);
    this.makeContent();
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { api } = this.around;
    const { writer } = this;
    try {
      if (!this.wanted) await this.obtainValues(owner, recorded);
      const plan = await this.write(owner, () => this.planWrite(owner, recorded));
      if (!plan) throw new Raced(describe(this.ref));
      if (plan.restarts) this.live = await payRestart(api, this.secret, this.live, { ownerId: owner.id });
      // No delete will come for an ExternalSecret of this very resource.
      if (writer?.claim.id === owner.id) await removeStopped(api, writer);
      return this.status(plan);
    } catch (error) {
      await this.rescueClaim(owner, recorded).catch(() => undefined);
      throw error;
    }
  }
}
