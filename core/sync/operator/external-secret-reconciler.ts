// One Secret on the operator engine: its ExternalSecret is applied, and waited for.

import { dataOf, describe, refOf, refTo, targetOf } from "../../kube/objects.js";
import { listOf } from "../../schema/errors.js";
import { type DeclaredSecret, merges, syncsOnce } from "../../schema/external-secret.js";
import type { Claim, Owner } from "../claims/claims.js";
import { readClaims } from "../claims/claims.js";
import { GeneratedValues } from "../generated/ensure.js";
import { identitiesKeptBy } from "../generated/inputs.js";
import { keepingNode, nodeOfSecret, type WriteNode } from "../run/graph.js";
import type { Identity } from "../run/identity.js";
import {
  memberOf,
  ObjectReconciler,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { sameMetadata } from "../secret/plan.js";
import { namesOfWorkloads } from "../secret/restart.js";
import type { Sourced } from "../sources/admission.js";
import { Applied, type OperatorContext } from "./applied.js";
import { asEsoRuns, checkKeptByEso, GeneratorObjects } from "./generators.js";
import type { ReadByEso } from "./kept-in.js";
import { externalSecretManifest, FORCE_SYNC } from "./manifests.js";
import { type ExternalSecretObject, isSynced, readiness } from "./objects.js";
import { Reloads } from "./reloader.js";
import { TargetSecret } from "./target-secret.js";

/** As it is applied to a cluster. We create a Secret to merge into ourselves, so this works on any release of ESO. */
export function asApplied(declared: DeclaredSecret): DeclaredSecret {
  const secret = asEsoRuns(declared);
  const { target } = secret.spec;
  return target?.creationPolicy === "CreateOrMerge"
    ? { ...secret, spec: { ...secret.spec, target: { ...target, creationPolicy: "Merge" } } }
    : secret;
}

export class ExternalSecretReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  readonly waitsForController = true;
  readonly object: Applied<ExternalSecretObject>;
  private readonly synced: TargetSecret;
  private readonly generators: GeneratorObjects;
  private readonly reloads: Reloads;
  private readonly secret: DeclaredSecret;
  private readonly stores: Sourced["stores"];
  /** Set under `keepIn`. */
  private readonly values?: GeneratedValues;
  readonly write?: WriteNode;

  constructor(
    { secret: declared, stores, keeping }: ReadByEso,
    private readonly context: OperatorContext,
  ) {
    const [secret, manifest] = [asEsoRuns(declared), externalSecretManifest(asApplied(declared))];
    super(refTo(manifest), secret, context, {
      of: targetOf(secret),
      entry: nodeOfSecret({ secret, stores, keepsValues: keeping !== undefined }),
    });
    [this.secret, this.stores] = [secret, stores];
    this.object = new Applied(manifest, context, secret.adoptFrom);
    this.values = keeping && new GeneratedValues({ secret: keeping.secret, stores }, keeping.uses, context);
    this.write = keeping && keepingNode({ secret: keeping.secret, stores }, context);
    this.synced = new TargetSecret(secret, this.object, context.api, keeping !== undefined);
    this.generators = new GeneratorObjects(secret, context);
    this.reloads = new Reloads(secret, context);
    this.declares = [
      this.object.ref,
      this.synced.ref,
      ...this.generators.refs,
      ...(keeping ? identitiesKeptBy(keeping.secret) : []),
    ];
  }

  get target(): Reconciler["target"] {
    return { ...this.synced.ref, merges: merges(this.secret) };
  }

  get hasWritten(): boolean {
    return this.object.hasWritten || this.synced.hasWritten;
  }

  get warnings(): string[] {
    return [...this.reloads.warnings, ...(this.fault ? [] : (this.values?.warnings ?? []))];
  }

  /** The pushes of this run that change what it reads. ESO would notice only at its next refresh. */
  private get awaited(): string | undefined {
    return this.context.graph.awaitedBy(this.entry, "pending", "written");
  }

  protected async readObjects(): Promise<void> {
    await Promise.all([this.object.read(), this.synced.read(), this.generators.read(), this.reloads.read()]);
    await Promise.all([this.object.findParent(), this.synced.findWriter()]);
    await this.values?.read(Promise.resolve(this.synced.live));
    if (this.values?.isAhead || !this.object.isAsDeclared || this.awaited) this.graph.advance(this.entry, "pending");
  }

  /** Throws if the ExternalSecret or its Secret is not this declaration's to write. */
  check(owner: Owner, recorded?: Recorded): void {
    this.throwIfFaulty();
    this.object.checkOwner(owner, this.secret.onExisting === "adopt");
    this.synced.claimed(owner, recorded);
    checkKeptByEso(this.secret, this.synced.live, this.object.live !== undefined && !this.object.isAsDeclared);
    this.values?.checkNotLost(recorded?.made);
  }

  get hasGeneratedValues(): boolean {
    return this.values !== undefined;
  }

  get member(): string {
    return memberOf(this.secret);
  }

  async takeOver(previousId: string, { made, keys }: Recorded): Promise<void> {
    if (made !== undefined && !this.fault)
      await this.values?.takeOver(refOf("Secret", previousId), keys, false).catch(this.keepFault);
  }

  /** That of its Secret, as last read. Undefined where there is none. */
  get revision(): number | undefined {
    return readClaims(this.synced.live).revision;
  }

  private status(recorded?: Recorded): Status {
    const made = this.values?.recordIn(new Map()).version;
    return { ...this.synced.status(recorded), ...(made && { made, member: this.member }) };
  }

  /** What is to be written to the manager, under `keepIn`. */
  planValues(owner: Owner): Planned | undefined {
    const { values } = this;
    if (this.write) this.graph.noteWrite(this.write, values?.pending !== undefined);
    const what =
      values?.pending ?? (values?.isUnstored(owner) ? `its generated values to ${values.home.name}` : undefined);
    return what === undefined
      ? undefined
      : {
          ...willDo("write", `${what}, and have ESO sync ${describe(this.synced.ref)}`),
          generates: values?.pending !== undefined,
        };
  }

  private claimOf(owner: Owner): Claim {
    return { ...this.synced.claimOf(owner), reloads: this.reloads.names, generators: this.generators.names };
  }

  private isSynced(object: ExternalSecretObject | undefined): boolean {
    return syncsOnce(this.secret.spec) ? readiness(object)?.status === "True" : isSynced(object);
  }

  /** Ready does not always mean that there is a Secret: `dataFrom` alone may find nothing, unless it did before. */
  private lacksSecret(recorded: Recorded | undefined): boolean {
    const isCertain = Boolean(this.secret.spec.data?.length) || recorded?.uid !== undefined;
    const { live, isWritten } = this.synced;
    return !live && isWritten && isCertain && readiness(this.object.live)?.reason !== "SecretDeleted";
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { object, synced: target } = this;
    this.check(owner, recorded);
    const ofValues = this.planValues(owner);
    if (ofValues) return ofValues;
    if (object.next(this.claimOf(owner))) {
      const keys = listOf(target.keyChanges(), 40);
      const note = "(ESO reads the values, so a preview cannot compare them)";
      return willDo(object.live ? "update" : "create", `${describe(object.ref)}${keys && `: ${keys}`} ${note}`);
    }
    const generator = this.generators.stale(owner);
    return generator ? willDo("update", generator) : this.planRest(owner, recorded);
  }

  /** What is left to do where the ExternalSecret is as declared. */
  planRest(owner: Owner, recorded?: Recorded): Planned {
    const { object, synced: target, reloads } = this;
    if (!this.isSynced(object.live) || this.lacksSecret(recorded))
      return willDo("wait for", `${describe(object.ref)}, which is not synced`);
    if (this.awaited) return willDo("update", `${describe(target.ref)} with what ${this.awaited} pushes`);
    if (this.values?.isAhead)
      return willDo("update", `${describe(target.ref)} with the value in ${this.values.home.name}`);
    if (target.mayNeedRepair())
      return willDo("update", `${describe(target.ref)}, which has changed since the last run`);
    if (target.live && target.wasRewritten())
      return willDo("count a new revision of", `${describe(target.ref)}, which ESO has rewritten`);
    const status = this.status(recorded);
    if (target.owesRestart()) return { status, ...willDo("restart", namesOfWorkloads(this.secret)) };
    if (reloads.stale) return { status, ...willDo("update", `${reloads.stale}: an annotation for Reloader`) };
    const claimed = target.claimed(owner, recorded);
    const isClaimed = !target.live || !claimed || sameMetadata(target.live.metadata, claimed.metadata);
    return { status, ...(!isClaimed && willDo("claim", describe(target.ref))) };
  }

  isStuck(recorded?: Recorded): boolean {
    const { live } = this.object;
    return (
      live !== undefined &&
      (!this.isSynced(live) ||
        this.lacksSecret(recorded) ||
        this.synced.mayNeedRepair() ||
        this.awaited !== undefined ||
        this.values?.isAhead === true)
    );
  }

  /** Clears the way for the controller. Call the result once the ExternalSecret is as declared: it waits for the Secret. */
  async begin(owner: Owner, recorded?: Recorded): Promise<(wasWritten: boolean) => Promise<Status>> {
    const { object, synced: target, secret } = this;
    const [was, reloaded, countRevision] = [object.live, object.claim?.reloads, target.startCounting()];
    const wasAhead =
      this.values?.isAhead && this.synced.live && readClaims(this.synced.live).claims.some(({ made }) => made?.keptIn);
    this.planValues(owner);
    await this.values?.ensure(owner);
    if (this.write?.stage) this.write.stage = "written";
    await target.prepare(owner, recorded);
    await this.reloads.apply(reloaded);
    return async (wasWritten) => {
      const isOnce = syncsOnce(secret.spec);
      if (was && isOnce && (wasAhead || was.metadata.annotations?.[FORCE_SYNC] !== secret.forceSync)) {
        await this.context.api.patchStatus(object.ref, { syncedResourceVersion: null, conditions: null });
        // From ESO 2.3 on, a change of the status alone wakes nothing.
        await object.wake();
      }
      const stale = wasWritten && !isOnce ? was?.status?.syncedResourceVersion : undefined;
      await object.waitUntil(
        async (live) => {
          if (!this.isSynced(live) || (stale !== undefined && live.status?.syncedResourceVersion === stale))
            return false;
          await target.read();
          // A fresh sync has had its say on whether there is still anything to find.
          return !this.lacksSecret(isOnce ? recorded : undefined);
        },
        this.stores.some((store) => this.context.newLogins.has(store)),
      );
      await countRevision(owner, recorded, this.values?.recordIn(dataOf(target.live)));
      this.values?.see(target.live);
      return this.status(recorded);
    };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { object, generators } = this;
    this.check(owner, recorded);
    const previous = object.claim;
    const finish = await this.begin(owner, recorded);
    const isStuck = this.isStuck(recorded) || (object.live !== undefined && generators.stale(owner) !== undefined);
    await generators.apply(owner);
    const wasWritten = await object.write(() => {
      object.checkOwner(owner, this.secret.onExisting === "adopt");
      return object.next(this.claimOf(owner), isStuck);
    });
    await generators.prune(previous);
    return finish(wasWritten);
  }
}
