// One Secret on the operator engine: its ExternalSecret is applied, and waited for.

import { describe, idOf, type ObjectRef } from "../../kube/objects.js";
import { asFault, type Fault, listOf } from "../../schema/errors.js";
import { type DeclaredSecret, declaredKeys, merges, syncsOnce } from "../../schema/external-secret.js";
import type { Sourced } from "../admission.js";
import type { Owner } from "../claims.js";
import { sameMetadata } from "../plan.js";
import { type Planned, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { Applied, type OperatorContext } from "./applied.js";
import { externalSecretManifest, FORCE_SYNC } from "./manifests.js";
import { type ExternalSecretObject, isSynced, readiness } from "./objects.js";
import { TargetSecret } from "./target-secret.js";

export class ExternalSecretReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly declares: ObjectRef[];
  readonly waitsForController = true;
  private readonly object: Applied<ExternalSecretObject>;
  private readonly target: TargetSecret;
  private readonly secret: DeclaredSecret;
  private readonly stores: Sourced["stores"];
  private readonly checkUnique: () => void;
  private fault?: Fault;

  constructor(
    { secret, stores }: Sourced,
    private readonly around: OperatorContext,
  ) {
    [this.secret, this.stores] = [secret, stores];
    const manifest = externalSecretManifest(secret);
    // We create the Secret ourselves, so this works on releases of ESO that lack the policy.
    if (manifest.spec.target?.creationPolicy === "CreateOrMerge") manifest.spec.target.creationPolicy = "Merge";
    this.object = new Applied(manifest, around);
    this.target = new TargetSecret(secret, this.object, around.api);
    this.id = idOf(this.object.ref);
    this.resource = secret.resource;
    this.declares = [this.object.ref, this.target.ref];
    this.checkUnique = around.declarations.add(around.api.access.server, describe(this.target.ref), {
      resource: secret.resource,
      keys: merges(secret) ? declaredKeys(secret.spec).keys : undefined,
    });
  }

  get hasWritten(): boolean {
    return this.object.hasWritten || this.target.hasWritten;
  }

  async read(): Promise<void> {
    try {
      await Promise.all([this.object.read(), this.target.read()]);
      await this.target.findWriter();
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private throwIfFaulty(owner: Owner): void {
    this.checkUnique();
    if (this.fault) throw this.fault;
    this.object.checkOwner(owner, this.secret.onExisting === "adopt");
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
    this.throwIfFaulty(owner);
    const claimed = target.claimed(owner, recorded);
    const what = describe(object.ref);
    if (object.next(target.claimOf(owner))) {
      const keys = listOf(target.keyChanges(), 40);
      const note = "(ESO reads the values, so a preview cannot compare them)";
      return willDo(object.live ? "update" : "create", `${what}${keys && `: ${keys}`} ${note}`);
    }
    if (!this.isSynced(object.live) || this.lacksSecret(recorded))
      return willDo("wait for", `${what}, which is not synced`);
    if (target.mayNeedRepair())
      return willDo("update", `${describe(target.ref)}, which has changed since the last run`);
    if (target.live && target.wasRewritten())
      return willDo("count a new revision of", `${describe(target.ref)}, which ESO has rewritten`);
    const isClaimed = !target.live || !claimed || sameMetadata(target.live.metadata, claimed.metadata);
    return { status: target.status(recorded), ...(!isClaimed && willDo("claim", describe(target.ref))) };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { object, target, secret } = this;
    this.throwIfFaulty(owner);
    const [was, countRevision] = [object.live, target.startCounting()];
    await target.prepare(owner, recorded);

    const isStuck = was !== undefined && (!this.isSynced(was) || this.lacksSecret(recorded) || target.mayNeedRepair());
    const wrote = await object.write(() => {
      object.checkOwner(owner, secret.onExisting === "adopt");
      return object.next(target.claimOf(owner), isStuck);
    });
    const isOnce = syncsOnce(secret.spec);
    if (was && isOnce && was.metadata.annotations?.[FORCE_SYNC] !== secret.forceSync) {
      await this.around.api.patchStatus(object.ref, { syncedResourceVersion: null, conditions: null });
      // From ESO 2.3 on, a change of the status alone wakes nothing.
      await object.wake();
    }
    const stale = wrote && !isOnce ? was?.status?.syncedResourceVersion : undefined;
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
    return target.status(recorded);
  }
}
