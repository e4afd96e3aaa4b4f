// One push on the direct engine. It compares the live Secret with the manager on every run, and keeps no note of a
// value, so whatever a killed run left is put right by the next.
import { isDeepStrictEqual } from "node:util";
import { idOf, type ObjectRef } from "../../kube/objects.js";
import { inOrder } from "../../net/pool.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, type Fault } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { DeclaredPush } from "../../schema/push-secret.js";
import { checkConditions, type Pushing } from "../admission.js";
import type { Owner } from "../claims.js";
import type { Declarations, DeclaredWrite } from "../declarations.js";
import type { DirectContext } from "../direct/secret-reconciler.js";
import { conflict } from "../ownership.js";
import { type Planned, type PushedEntry, type Reconciler, type Recorded, type Status, willDo } from "../reconciler.js";
import { chainOf } from "./chain.js";
import { checkLoop } from "./loops.js";
import { checkPush, checkServed, remoteRefsOf, storesOf } from "./rules.js";
import { isSourcePending, readSource, waitForSource } from "./source.js";
import { PushTarget, type WasPushed } from "./target.js";
import { writeTarget } from "./writes.js";

/** The targets of one run, by what may be one remote key. */
const rivalsOfRun = new WeakMap<Declarations, Map<string, { target: PushTarget; resource: string }[]>>();

const isSameEntry = (a: PushedEntry, b: PushedEntry): boolean => a.key === b.key && a.property === b.property;

export class PushReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly declares: ObjectRef[];
  readonly hasWritten = false;
  readonly chosen?: string;
  private readonly push: DeclaredPush;
  private targets: PushTarget[] = [];
  private fault?: Fault;
  private outage?: string;
  readonly declaredWrite: DeclaredWrite;

  constructor(
    private readonly pushing: Pushing,
    private readonly around: DirectContext,
    /** It only looks at the manager, for a push that ESO runs. */
    isGuard = false,
  ) {
    this.push = pushing.push;
    this.id = idOf(this.push.metadata);
    this.resource = this.push.resource;
    this.chosen = this.push.chosen;
    this.declares = remoteRefsOf(this.push.spec);
    this.declaredWrite = { ...pushing, server: around.api.access.server };
    if (!isGuard) chainOf(around).add(this.declaredWrite);
  }

  get warnings(): string[] {
    const ofTargets = this.targets.map(({ warning }) => warning);
    return [this.outage, chainOf(this.around).warningAbout(this.declaredWrite), ...ofTargets].flatMap(
      (one) => one ?? [],
    );
  }

  get isOvertaken(): boolean {
    return !this.targets.some(({ hasWritten }) => hasWritten);
  }

  private async take(isPending = false): Promise<void> {
    const source = isPending ? undefined : await readSource(this.push, this.around);
    for (const target of this.targets) target.take(source);
  }

  async read(): Promise<void> {
    const { push, around } = this;
    try {
      checkPush(this.pushing, "direct");
      checkServed(this.pushing);
      const keys = [...new Set(push.spec.data?.map(({ match }) => match.remoteRef.remoteKey))];
      const entriesOf = (key: string) => push.spec.data?.filter(({ match }) => match.remoteRef.remoteKey === key) ?? [];
      const stores = storesOf(this.pushing);
      for (const store of stores) await checkConditions(store, push.metadata.namespace, around.cluster);
      this.targets = stores.flatMap((store) =>
        keys.map((key) => new PushTarget(push, store, key, entriesOf(key), around.logins)),
      );
      await this.take((await isSourcePending(push, around)) || push.isSourcePending);
      for (const target of this.targets) this.rivalsOf(target).push({ target, resource: this.resource });
      await Promise.all(this.targets.map((target) => target.open()));
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private rivalsOf(target: PushTarget): { target: PushTarget; resource: string }[] {
    const all = cached(rivalsOfRun, this.around.declarations, () => new Map());
    return cached(all, target.group, () => []);
  }

  /** Two pushes may meet in one place only with the same value, as those of a ClusterPushSecret do. */
  private checkRivals(target: PushTarget): void {
    for (const { target: other, resource } of this.rivalsOf(target)) {
      if (!target.isSameKeyAs(other) || !target.clashesWith(other)) continue;
      const through = other.name === target.name ? "" : `, as ${other.name}`;
      throw conflict(
        `${target.name} is declared twice: ${resource} pushes another value there${through}`,
        "Give each its own key or property",
      );
    }
  }

  /** A key that a rival has just made, at another address of the manager, shows only now to be the same. */
  private async checkRivalsAfresh(target: PushTarget): Promise<void> {
    for (const { target: other } of target.isThere ? this.rivalsOf(target) : [])
      if (other.hasWritten && !other.isThere && target.clashesWith(other)) await other.open();
    this.checkRivals(target);
  }

  private wasPushed(recorded: Recorded | undefined): WasPushed {
    const earlier = [...(recorded?.pushed ?? []), ...(this.around.earlier?.pushed ?? [])];
    return (entry) => earlier.some((one) => isSameEntry(one, entry));
  }

  private status(pushed: PushedEntry[]): Status {
    return { revision: 1, keys: [], pushed, digest: digestOf(this.push.spec, 10) };
  }

  /** What state has, where the manager is down and the declaration has not changed. */
  private lastSynced(recorded: Recorded | undefined): Status | undefined {
    const { fault } = this;
    if (!fault) return undefined;
    const kept = this.status(recorded?.pushed ?? []);
    if (!this.around.keepsLastSynced || fault.kind !== "unavailable" || kept.digest !== recorded?.digest) throw fault;
    this.outage = `nothing was pushed, so the manager may be behind until the next run, as ${fault.details.cause}`;
    return kept;
  }

  plan(_: Owner, recorded?: Recorded): Planned {
    const kept = this.lastSynced(recorded);
    if (kept) return { status: kept };
    const wasPushed = this.wasPushed(recorded);
    checkLoop(chainOf(this.around), this.declaredWrite);
    for (const target of this.targets) this.checkRivals(target);
    const changes = this.targets.flatMap((target) => target.describeChanges(wasPushed) ?? []);
    if (changes.length > 0) this.declaredWrite.progress ??= "pending";
    const status = this.status(this.targets.flatMap((target) => target.pushed(wasPushed)));
    const isDropped = (former: PushedEntry): boolean => !status.pushed?.some((one) => isDeepStrictEqual(one, former));
    return {
      ...(changes.length > 0 && willDo("push to", changes.join("; "))),
      status,
      isUnrecorded: status.digest !== recorded?.digest || !isDeepStrictEqual(status.pushed, recorded?.pushed),
      drops: this.push.spec.deletionPolicy === "Delete" && recorded?.pushed?.some(isDropped),
    };
  }

  /** `onlyMark` leaves the values for the controller to write. */
  async apply(owner: Owner, recorded?: Recorded, onlyMark = false): Promise<Status> {
    const { change, status } = this.plan(owner, recorded);
    if (change === undefined) return status as Status;
    await waitForSource(this.push, this.around);
    await this.take();
    const wasPushed = this.wasPushed(recorded);
    const writes = this.targets.map((target) => {
      const hasRivals = this.rivalsOf(target).some(({ target: other }) => other !== target && other.goesWith(target));
      return writeTarget({ target, wasPushed, onlyMark, hasRivals, checkRivals: () => this.checkRivalsAfresh(target) });
    });
    const pushed = (await inOrder(writes)).flat();
    this.declaredWrite.progress = this.isOvertaken ? undefined : "written";
    return this.status(pushed);
  }
}
