// A PushSecret or a ClusterPushSecret on the operator engine: it is applied, and waited for.

import { isDeepStrictEqual } from "node:util";
import { describe, idOf, type KubeObject, refOf, refTo } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, Fault, listOf, quote } from "../../schema/errors.js";
import { inNamespace, type Selection } from "../../schema/namespaces.js";
import {
  type DeclaredPush,
  namedStores,
  type PushEntry,
  type PushSecretSpec,
  remotesOf,
} from "../../schema/push-secret.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, isOurs, type Owner, readClaims } from "../claims/claims.js";
import { isNewTo, isUnmarked, markedSecret, markPushed, storingClaims } from "../generated/push-marks.js";
import { checkLoop } from "../push/loops.js";
import { pushedBy } from "../push/previous.js";
import { PushReconciler } from "../push/reconciler.js";
import { identitiesOfPush, identityOfPlace, rulesOf } from "../push/rules.js";
import { isSourcePending, sourceRefOf, waitForSource } from "../push/source.js";
import type { WriteNode } from "../run/graph.js";
import type { Identity } from "../run/identity.js";
import {
  ObjectReconciler,
  PLAIN_STATUS,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { GivenSecret } from "../secret/given-secret.js";
import { releaseSecret } from "../secret/release.js";
import { findStore, type Pushing } from "../sources/admission.js";
import { isNamespaceGone } from "../sources/selection.js";
import { Applied, type OperatorContext } from "./applied.js";
import { pushManifest } from "./manifests.js";
import { type EsoObject, isSynced } from "./objects.js";

/** ESO does not watch what it pushes. It pushes at once when this annotation, which follows the Secret, changes. */
const SOURCE = "pulumi-external-secrets/source";

export type PushObject = EsoObject<PushSecretSpec | { pushSecretSpec: PushSecretSpec; pushSecretName?: string }>;

export const pushSpecOf = ({ spec }: PushObject): PushSecretSpec =>
  "pushSecretSpec" in spec ? spec.pushSecretSpec : spec;

export interface Spread {
  selection: Selection;
  namespaces: string[];
}

interface Guard {
  reconciler: PushReconciler;
  /** Whether ESO could replace a value unless the run has looked. */
  isNeeded: boolean;
}

export class PushObjectReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  private readonly push: DeclaredPush;
  private readonly object: Applied<PushObject>;
  /** The PushSecrets that do the work: the object itself, or one in each namespace. */
  private readonly workers: Applied<PushObject>[];
  private readonly givenSecret?: GivenSecret;
  private readonly writes: WriteNode[];
  private sources: (KubeObject | undefined)[] = [];
  private guards: Guard[] = [];
  private isPending = false;

  constructor(
    private readonly pushing: Pushing,
    private readonly context: OperatorContext,
    private readonly spread?: Spread,
  ) {
    const { push } = pushing;
    const own = pushManifest(push, spread?.selection);
    super(refTo(own), push, context);
    const applied = (manifest: EsoObject): Applied<PushObject> =>
      new Applied(manifest as PushObject, context, this.adoptFrom);
    this.push = push;
    this.object = applied(own);
    this.workers = spread?.namespaces.map((namespace) => applied(pushManifest(inNamespace(push, namespace)))) ?? [
      this.object,
    ];
    const values = new Map(Object.entries(push.values ?? {}).map(([key, value]) => [key, value.reveal()]));
    const given = { name: push.spec.selector.secret?.name ?? "", namespace: push.metadata.namespace, values };
    this.givenSecret = push.values && new GivenSecret(context.api, given, push);
    const placed = spread?.namespaces.map((namespace) => inNamespace(push, namespace)) ?? [push];
    this.writes = placed.map((one) => ({ ...pushing, push: one, server: context.api.access.server }));
    for (const write of this.writes) {
      context.graph.addWrite(write);
      this.checks.push(() => checkLoop(context.graph, write));
    }
    this.declares = [
      this.object.ref,
      ...(this.givenSecret ? [this.givenSecret.ref] : []),
      ...identitiesOfPush(pushing),
    ];
  }

  get hasWritten(): boolean {
    return this.object.hasWritten;
  }

  private async readSources(): Promise<void> {
    const name = this.push.spec.selector.secret?.name;
    const read = ({ ref }: Applied<PushObject>) =>
      name ? this.context.api.get({ kind: "Secret", namespace: ref.namespace, name }) : undefined;
    this.sources = await Promise.all(this.workers.map(read));
  }

  /**
   * ESO cannot take a value over, knows no owners, and on some managers writes over anyone's value. So the run looks at
   * the manager itself for each entry that ESO has yet to push. Where only another owner's tag could stand in the way,
   * a manager that is out of the run's reach is passed over.
   */
  private guardsOf({ ref, live }: Applied<PushObject>, source: KubeObject | undefined): Guard[] {
    const { push, stores } = this.pushing;
    const placed = { ...push, metadata: { ...push.metadata, namespace: ref.namespace ?? "" } };
    const synced = live && isSynced(live) ? (pushSpecOf(live).data ?? []) : [];
    const isNew = ({ match }: PushEntry): boolean =>
      !synced.some((one) => isDeepStrictEqual(one.match.remoteRef, match.remoteRef));
    const isFirstValue = ({ match: { secretKey, remoteRef } }: PushEntry): boolean =>
      isNewTo(source, secretKey, { key: remoteRef.remoteKey, property: remoteRef.property || undefined });
    return namedStores(push.spec).flatMap((store) => {
      const rules = rulesOf(findStore({ secret: placed, stores }, store));
      const data = (push.spec.data ?? []).filter(isNew).map((entry) => ({ ...entry, metadata: undefined }));
      const spec = { ...push.spec, secretStoreRefs: [store], data, dataTo: undefined };
      if (
        !rules ||
        data.length === 0 ||
        !spec.selector.secret?.name ||
        (push.onExisting === "adopt" && rules.keepsNoMark)
      )
        return [];
      const isNeeded = data.some(
        (entry) => rules.keepsNoMark || rules.isUnguarded?.(entry.match) || isFirstValue(entry),
      );
      return { isNeeded, reconciler: new PushReconciler({ push: { ...placed, spec }, stores }, this.context, true) };
    });
  }

  private async readGuards(): Promise<void> {
    this.guards = this.workers.flatMap((worker, index) => this.guardsOf(worker, this.sources[index]));
    await Promise.all(this.guards.map(({ reconciler }) => reconciler.read()));
  }

  /** The one Secret that a PushSecret pushes. Those of a ClusterPushSecret carry no marks. */
  private get source(): KubeObject | undefined {
    return this.spread ? undefined : this.sources[0];
  }

  protected async readObjects(): Promise<void> {
    await Promise.all([
      ...[...new Set([this.object, ...this.workers])].map((one) => one.read()),
      this.givenSecret?.read(),
      this.readSources(),
    ]);
    this.isPending = await isSourcePending(this.push, this.context);
    await this.readGuards();
  }

  private claimOf(owner: Owner, recorded?: Recorded): Claim {
    this.throwIfFaulty();
    this.object.checkOwner(owner, this.push.onExisting === "adopt");
    for (const { reconciler, isNeeded } of this.push.onExisting === "adopt" ? [] : this.guards) {
      try {
        reconciler.plan(owner, recorded);
      } catch (error) {
        const { details } = asFault(error);
        if (details.kind === "conflict") throw error;
        if (isNeeded)
          throw new Fault({
            ...details,
            fix: `${details.fix}, or set onExisting to "adopt" to push without looking first`,
          });
      }
    }
    return { ...owner, credentials: this.givenSecret && idOf(this.givenSecret.ref) };
  }

  /** Has the manifest follow the Secrets as they were last read. */
  private declare(spec = this.push.spec): string {
    // A push leaves a mark on a Secret with generated values, and must not take that for a change.
    const versionOf = (one: KubeObject | undefined): unknown => {
      const { revision, stamp } = readClaims(one);
      return storingClaims(one).length > 0 ? [revision, stamp] : one?.metadata.resourceVersion;
    };
    const versions = this.sources.map((one) => [one?.metadata.uid, versionOf(one)]);
    const stamp = digestOf([versions, spec], 12);
    Object.assign(
      this.object.manifest,
      pushManifest({ ...this.push, spec }, this.spread?.selection, { [SOURCE]: stamp }),
    );
    return stamp;
  }

  private status(owner: Owner, recorded: Recorded | undefined): Status {
    const [store, ...others] = this.pushing.stores;
    const pushed = remotesOf(this.push.spec).map((remote) =>
      defined({ store: "", ...remote, path: identityOfPlace(remote, others.length === 0 ? store : undefined).path }),
    );
    const previousNames = pushedBy(owner, this.push, recorded, this.context).names.filter(
      (name) => name !== owner.stack,
    );
    return defined({
      ...PLAIN_STATUS,
      pushed,
      pushedAs: owner.stack,
      previousNames: previousNames.length > 0 ? previousNames : undefined,
      marked: markedSecret(this.source, owner),
    });
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { object, push } = this;
    const claim = this.claimOf(owner, recorded);
    this.declare();
    const keys = listOf([...new Set(remotesOf(push.spec).map(({ key }) => quote(key)))]);
    const what = `${describe(object.ref)}${keys && `, which pushes to ${keys}`}`;
    if (push.isSourcePending || this.isPending || object.next(claim) || this.givenSecret?.isStale(owner)) {
      for (const write of this.writes) {
        write.stage ??= "pending";
        this.context.graph.checkOrder(write);
      }
      return willDo(object.live ? "update" : "create", what);
    }
    const waiting = this.workers.find(({ live }) => !isSynced(live));
    return {
      status: this.status(owner, recorded),
      ...(isUnmarked(this.source, remotesOf(push.spec), owner) &&
        willDo("write", `to ${describe(sourceRefOf(push))} that it has been pushed`)),
      ...(waiting && willDo("wait for", `${describe(waiting.ref)}, which is not synced`)),
    };
  }

  private async sync(claim: Claim, spec: PushSecretSpec): Promise<void> {
    const { object, workers } = this;
    const stamp = this.declare(spec);
    const before = workers.map(({ live }) => ({ live, isCurrent: live?.metadata.annotations?.[SOURCE] === stamp }));
    await object.write(() => object.next(claim));
    await Promise.all(
      workers.map(async (worker, index) => {
        const { live: was, isCurrent } = before[index] ?? {};
        await worker.waitUntilCreated(() => worker.live?.metadata.annotations?.[SOURCE] === stamp);
        if (isCurrent && !isSynced(was)) await worker.wake();
        const stale = isCurrent ? undefined : was?.status?.syncedResourceVersion;
        await worker
          .waitUntil((live) => isSynced(live) && live.status?.syncedResourceVersion !== stale)
          .catch(async (error: unknown) => {
            if (!(await isNamespaceGone(this.context.api, this.spread && worker.ref.namespace))) throw error;
          });
      }),
    );
  }

  private async settle(claim: Claim): Promise<void> {
    const { object, context } = this;
    const readers = this.writes.flatMap((write) => context.graph.readersOf(write));
    if (context.signal?.aborted || readers.some(({ stage }) => stage === "pending")) return;
    await object.read();
    await object.write(() => (object.claim?.id === claim.id ? object.next(claim) : undefined));
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { object, push, givenSecret } = this;
    const previous = object.claim?.credentials;
    this.plan(owner, recorded);
    await waitForSource(push, this.context);
    if (this.isPending || push.isSourcePending) {
      [this.isPending, push.isSourcePending] = [false, false];
      await this.readSources();
      await this.readGuards();
    }
    const settled = this.claimOf(owner, recorded);
    // Where the program cannot reach the manager, ESO says what it finds there.
    const mark = async (): Promise<void> => {
      for (const { reconciler } of this.guards)
        await reconciler
          .read()
          .then(() => reconciler.apply(owner, recorded, true))
          .catch(() => undefined);
    };
    if (push.onExisting === "adopt") await mark();
    await givenSecret?.apply(owner);
    await this.readSources();
    this.declare();
    // Nothing else would tell the run after a killed one that ESO has pushed, and that the readers are behind.
    const claim = { ...settled, owesReaders: object.next(settled) !== undefined };
    const was = object.live && pushSpecOf(object.live);
    const names = (spec: PushSecretSpec): string =>
      namedStores(spec)
        .map(({ kind = "SecretStore", name }) => kind + name)
        .join();
    // ESO would delete through the previous store what it has just pushed through the new one, which may be the same manager.
    if (was && push.spec.deletionPolicy === "Delete" && names(was) !== names(push.spec))
      await this.sync(claim, { ...push.spec, deletionPolicy: "None" });
    await this.sync(claim, push.spec);
    await mark();
    const status = this.status(owner, recorded);
    await markPushed(this.context.api, this.source, owner, status, recorded);
    for (const write of this.writes) write.stage = claim.owesReaders ? "written" : undefined;
    for (const write of this.writes) this.context.graph.checkOrder(write);
    if (claim.owesReaders) this.context.afterRun(() => this.settle(settled));
    if (previous && previous !== claim.credentials)
      await releaseSecret(this.context.api, refOf("Secret", previous), (one) => isOurs(owner, one));
    return status;
  }
}
