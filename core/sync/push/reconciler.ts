// One push on the direct engine. It compares the live Secret with the manager on every run, and keeps no note of a
// value, so whatever a killed run left is put right by the next.

import { isDeepStrictEqual } from "node:util";
import { describe, idOf, type KubeObject } from "../../kube/objects.js";
import { inOrder } from "../../net/pool.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, type Fault } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import { type DeclaredPush, remotesOf } from "../../schema/push-secret.js";
import { defined } from "../../schema/shapes.js";
import type { Owner } from "../claims/claims.js";
import { conflict } from "../claims/ownership.js";
import { isUnmarked, markedSecret, markOf, markPushed } from "../generated/push-marks.js";
import type { DirectContext } from "../run/context.js";
import type { Graph, WriteNode } from "../run/graph.js";
import type { Identity } from "../run/identity.js";
import {
  type Planned,
  type PushedEntry,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { checkConditions, type Pushing } from "../sources/admission.js";
import { checkLoop } from "./loops.js";
import { pushedBy } from "./previous.js";
import { checkPush, checkServed, identitiesOfPush, storesOf } from "./rules.js";
import { isSourcePending, readSource, sourceRefOf, waitForSource } from "./source.js";
import { PushTarget } from "./target.js";
import { writeTarget } from "./writes.js";

/** The targets of one run, by what may be one remote key. */
const rivalsOfRun = new WeakMap<Graph, Map<string, { target: PushTarget; resource: string }[]>>();

export class PushReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;

  readonly hasWritten = false;
  readonly chosen?: string;
  readonly adoptFrom?: string;
  /** Undefined while the run has yet to write it. */
  private source?: KubeObject;
  private readonly push: DeclaredPush;
  private targets: PushTarget[] = [];
  private fault?: Fault;
  private outage?: string;
  readonly write: WriteNode;

  constructor(
    private readonly pushing: Pushing,
    private readonly context: DirectContext,
    /** It only looks at the manager, for a push that ESO runs. */
    private readonly isGuard = false,
  ) {
    this.push = pushing.push;
    this.id = idOf(this.push.metadata);
    this.resource = this.push.resource;
    this.chosen = this.push.chosen;
    this.adoptFrom = this.push.adoptFrom;

    this.write = { ...pushing, server: context.api.access.server };
    if (!isGuard) context.graph.addWrite(this.write);
  }

  get declares(): Identity[] {
    return this.targets.length > 0
      ? this.targets.flatMap(({ identities }) => identities)
      : identitiesOfPush(this.pushing);
  }

  /** Values of the program's own do not change between runs. */
  get subject(): Pushing | undefined {
    return this.push.values ? undefined : this.pushing;
  }

  get parts(): string[] {
    return remotesOf(this.push.spec).map(markOf);
  }

  get warnings(): string[] {
    const ofTargets = this.targets.map(({ warning }) => warning);
    return [this.outage, ...ofTargets].flatMap((one) => one ?? []);
  }

  get isOvertaken(): boolean {
    return !this.targets.some(({ hasWritten }) => hasWritten);
  }

  private async take(isPending = false): Promise<void> {
    const source = isPending ? undefined : await readSource(this.push, this.context);
    this.source = source?.secret;
    for (const target of this.targets) target.take(source);
  }

  async read(): Promise<void> {
    const { push, context } = this;
    try {
      checkPush(this.pushing, "direct");
      checkServed(this.pushing);
      const keys = [...new Set(push.spec.data?.map(({ match }) => match.remoteRef.remoteKey))];
      const entriesOf = (key: string) => push.spec.data?.filter(({ match }) => match.remoteRef.remoteKey === key) ?? [];
      const stores = storesOf(this.pushing);
      for (const store of stores) await checkConditions(store, push.metadata.namespace, context.cluster);
      this.targets = stores.flatMap((store) =>
        keys.map((key) => new PushTarget(push, store, key, entriesOf(key), context.logins)),
      );
      await this.take((await isSourcePending(push, context)) || push.isSourcePending);
      for (const target of this.targets) this.rivalsOf(target).push({ target, resource: this.resource });
      await Promise.all(this.targets.map((target) => target.open()));
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private rivalsOf(target: PushTarget): { target: PushTarget; resource: string }[] {
    const all = cached(rivalsOfRun, this.context.graph, () => new Map());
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

  private status(pushed: PushedEntry[], owner: Owner): Status {
    const marked = markedSecret(this.source, owner);
    return defined({
      revision: 1,
      keys: [],
      pushed,
      digest: digestOf(this.push.spec, 10),
      pushedAs: owner.stack,
      marked,
    });
  }

  /** What state has, where the manager is down and the declaration has not changed. */
  private lastSynced(owner: Owner, recorded: Recorded | undefined): Status | undefined {
    const { fault } = this;
    if (!fault) return undefined;
    const kept = { ...recorded, ...this.status(recorded?.pushed ?? [], owner), pushedAs: recorded?.pushedAs };
    if (!this.context.keepsLastSynced || fault.kind !== "unavailable" || kept.digest !== recorded?.digest) throw fault;
    this.outage = `nothing was pushed, so the manager may be behind until the next run, as ${fault.details.cause}`;
    return kept;
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const kept = this.lastSynced(owner, recorded);
    if (kept) return { status: kept };
    const before = pushedBy(owner, this.push, recorded, this.context);
    checkLoop(this.context.graph, this.write);
    for (const target of this.targets) this.checkRivals(target);
    const changes = this.targets.flatMap((target) => target.describeChanges(before) ?? []);
    if (this.targets.some(({ changesValue }) => changesValue)) this.write.stage ??= "pending";
    if (!this.isGuard) this.context.graph.checkOrder(this.write);
    const status = this.status(
      this.targets.flatMap((target) => target.pushed(before)),
      owner,
    );
    const lacksMarks = !this.isGuard && isUnmarked(this.source, status.pushed ?? [], owner);
    const isRemoved = (previous: PushedEntry): boolean =>
      !status.pushed?.some((one) => isDeepStrictEqual(one, previous));
    return {
      ...(lacksMarks && willDo("write", `to ${describe(sourceRefOf(this.push))} that it has been pushed`)),
      ...(changes.length > 0 && willDo("push to", changes.join("; "))),
      status,
      isUnrecorded:
        status.digest !== recorded?.digest ||
        !isDeepStrictEqual(status.pushed, recorded?.pushed) ||
        status.pushedAs !== (recorded?.pushedAs ?? status.pushedAs) ||
        status.marked !== recorded?.marked,
      drops: this.push.spec.deletionPolicy === "Delete" && recorded?.pushed?.some(isRemoved),
    };
  }

  /** `onlyMark` leaves the values for the controller to write. */
  async apply(owner: Owner, recorded?: Recorded, onlyMark = false): Promise<Status> {
    const { change, status } = this.plan(owner, recorded);
    const mark = async (done: Status): Promise<Status> => {
      if (!this.isGuard && !this.outage) await markPushed(this.context.api, this.source, owner, done, recorded);
      return done;
    };
    if (change === undefined) return mark(status as Status);
    await waitForSource(this.push, this.context);
    await this.take();
    const before = pushedBy(owner, this.push, recorded, this.context);
    const writes = this.targets.map((target) => {
      const hasRivals = this.rivalsOf(target).some(({ target: other }) => other !== target && other.goesWith(target));
      return writeTarget({
        target,
        pushed: before,
        onlyMark,
        hasRivals,
        checkRivals: () => this.checkRivalsAfresh(target),
      });
    });
    const pushed = (await inOrder(writes)).flat();
    this.write.stage = this.isOvertaken || !this.write.stage ? undefined : "written";
    const done = await mark(this.status(pushed, owner));
    if (!this.isGuard) this.context.graph.checkOrder(this.write);
    return done;
  }
}
