// One Secret on the operator engine: its ExternalSecret is applied, and waited for.

import { describe, type ObjectRef, refTo, targetOf } from "../../kube/objects.js";
import { listOf } from "../../schema/errors.js";
import { type DeclaredSecret, generatorUses, syncsOnce } from "../../schema/external-secret.js";
import type { Sourced } from "../admission.js";
import type { Claim, Owner } from "../claims.js";
import { partOfSecret } from "../declarations.js";
import { checkKeptByEso, isRaised, memberOf, RAISE, versionOf } from "../made.js";
import { conflict } from "../ownership.js";
import { sameMetadata } from "../plan.js";
import { chainOf } from "../push/chain.js";
import { ObjectReconciler, type Planned, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { namesOfWorkloads } from "../restart.js";
import { Applied, type OperatorContext } from "./applied.js";
import { asEsoRuns, GeneratorObjects, makesKeptValue } from "./generators.js";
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
  readonly declares: ObjectRef[];
  readonly waitsForController = true;
  readonly object: Applied<ExternalSecretObject>;
  private readonly target: TargetSecret;
  private readonly generators: GeneratorObjects;
  private readonly reloads: Reloads;
  private readonly secret: DeclaredSecret;
  private readonly stores: Sourced["stores"];

  constructor(
    { secret: declared, stores }: Sourced,
    private readonly around: OperatorContext,
  ) {
    const [secret, manifest] = [asEsoRuns(declared), externalSecretManifest(asApplied(declared))];
    super(refTo(manifest), secret, around, { of: targetOf(secret), entry: partOfSecret({ secret, stores }) });
    [this.secret, this.stores] = [secret, stores];
    this.object = new Applied(manifest, around, secret.adoptFrom);
    this.target = new TargetSecret(secret, this.object, around.api);
    this.generators = new GeneratorObjects(secret, around);
    this.reloads = new Reloads(secret, around);
    this.declares = [this.object.ref, this.target.ref, ...this.generators.refs];
  }

  get hasWritten(): boolean {
    return this.object.hasWritten || this.target.hasWritten;
  }

  get warnings(): string[] {
    return this.reloads.warnings;
  }

  /** The pushes of this run that change what it reads. ESO would notice only at its next refresh. */
  private get awaited(): string | undefined {
    return chainOf(this.around).awaitedBy(this.entry, "pending", "written");
  }

  protected async readObjects(): Promise<void> {
    await Promise.all([this.object.read(), this.target.read(), this.generators.read(), this.reloads.read()]);
    await Promise.all([this.object.findParent(), this.target.findWriter()]);
    if (!this.object.isAsDeclared || this.awaited) this.entry.progress = "pending";
  }

  /** Throws if the ExternalSecret or its Secret is not this declaration's to write. */
  check(owner: Owner, recorded?: Recorded): void {
    this.throwIfFaulty();
    this.object.checkOwner(owner, this.secret.onExisting === "adopt");
    this.target.claimed(owner, recorded);
    checkKeptByEso(
      this.secret,
      this.target.live,
      this.hasMadeValues || this.secret.generators?.some(({ isInline }) => isInline) !== true,
    );
  }

  get hasMadeValues(): boolean {
    return makesKeptValue(this.secret);
  }

  get member(): string {
    return memberOf(this.secret);
  }

  async succeed(formerId: string, { made }: Recorded, isCertain: boolean): Promise<void> {
    const { secret, target } = this;
    if (
      !isCertain ||
      made === undefined ||
      target.live ||
      generatorUses(secret.spec).length === 0 ||
      isRaised(secret, { version: made })
    )
      return;
    const cause = `ESO would make a new value for the new name, and the one in "${formerId}" would go`;
    this.keepFault(
      conflict(cause, `Keep the name, copy the Secret and adopt it on the direct engine, or ${RAISE}`, "name"),
    );
  }

  private status(recorded?: Recorded): Status {
    return {
      ...this.target.status(recorded),
      ...(this.hasMadeValues && { made: versionOf(this.secret), member: this.member }),
    };
  }

  private claimOf(owner: Owner): Claim {
    return { ...this.target.claimOf(owner), reloads: this.reloads.names, generators: this.generators.names };
  }

  private isSynced(object: ExternalSecretObject | undefined): boolean {
    return syncsOnce(this.secret.spec) ? readiness(object)?.status === "True" : isSynced(object);
  }

  /** Ready does not always mean that there is a Secret: `dataFrom` alone may find nothing, unless it did before. */
  private lacksSecret(recorded: Recorded | undefined): boolean {
    const isCertain = Boolean(this.secret.spec.data?.length) || recorded?.uid !== undefined;
    const { live, isWritten } = this.target;
    return !live && isWritten && isCertain && readiness(this.object.live)?.reason !== "SecretDeleted";
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { object, target } = this;
    this.check(owner, recorded);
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
    const { object, target, reloads } = this;
    if (!this.isSynced(object.live) || this.lacksSecret(recorded))
      return willDo("wait for", `${describe(object.ref)}, which is not synced`);
    if (this.awaited) return willDo("update", `${describe(target.ref)} with what ${this.awaited} pushes`);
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
      (!this.isSynced(live) || this.lacksSecret(recorded) || this.target.mayNeedRepair() || this.awaited !== undefined)
    );
  }

  /** Clears the way for the controller. Call the result once the ExternalSecret is as declared: it waits for the Secret. */
  async begin(owner: Owner, recorded?: Recorded): Promise<(wasWritten: boolean) => Promise<Status>> {
    const { object, target, secret } = this;
    const [was, reloaded, countRevision] = [object.live, object.claim?.reloads, target.startCounting()];
    await target.prepare(owner, recorded);
    await this.reloads.apply(reloaded);
    return async (wasWritten) => {
      const isOnce = syncsOnce(secret.spec);
      if (was && isOnce && was.metadata.annotations?.[FORCE_SYNC] !== secret.forceSync) {
        await this.around.api.patchStatus(object.ref, { syncedResourceVersion: null, conditions: null });
        // From ESO 2.3 on, a change of the status alone wakes nothing.
        await object.wake();
      }
      const stale = wasWritten && !isOnce ? was?.status?.syncedResourceVersion : undefined;
      await object.waitUntil(
        async (live) => {
          if (!this.isSynced(live) || live.status?.syncedResourceVersion === stale) return false;
          await target.read();
          // A fresh sync has had its say on whether there is still anything to find.
          return !this.lacksSecret(isOnce ? recorded : undefined);
        },
        this.stores.some((store) => this.around.newLogins.has(store)),
      );
      await countRevision(owner, recorded);
      return this.status(recorded);
    };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { object, generators } = this;
    this.check(owner, recorded);
    const former = object.claim;
    const finish = await this.begin(owner, recorded);
    const isStuck = this.isStuck(recorded) || (object.live !== undefined && generators.stale(owner) !== undefined);
    await generators.apply(owner);
    const wasWritten = await object.write(() => {
      object.checkOwner(owner, this.secret.onExisting === "adopt");
      return object.next(this.claimOf(owner), isStuck);
    });
    await generators.prune(former);
    return finish(wasWritten);
  }
}
