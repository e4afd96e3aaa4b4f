// A declaration that has been read, and knows its owner and what it had before.

import { isDeepStrictEqual } from "node:util";
import { Interrupted } from "../content/go/budget.js";
import type { Objects } from "../kube/api.js";
import { idOf, refOf } from "../kube/objects.js";
import { DEFAULT_PACE } from "../net/gate.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault, summarize } from "../schema/errors.js";
import type { Selection } from "../schema/namespaces.js";
import { defined } from "../schema/shapes.js";
import { isAdopted, isOurs, type Owner } from "../sync/claims/claims.js";
import { ClaimedElsewhere, conflict } from "../sync/claims/ownership.js";
import type { Graph, SecretStage } from "../sync/run/graph.js";
import { isInCluster } from "../sync/run/identity.js";
import { PLAIN_STATUS, type Reconciler, type Recorded, type Status } from "../sync/run/reconciler.js";
import type { State } from "../sync/run/state.js";
import type { Scheduling, SchedulingContext } from "../sync/schedule/scheduling.js";
import { markRemoved } from "../sync/secret/release.js";
import { isNamespaceGone } from "../sync/sources/selection.js";
import type { SyncLayout } from "./kinds.js";
import { namespacesOf, recordRun } from "./recording.js";
import type { Step } from "./step.js";

const MOST_PREVIOUS_IDS = 5;

export interface SyncSettings extends SyncLayout {
  progress?(verb: "read" | "applied", done: number, total: number): void;
  api(): Objects;
  graph: Graph;
  signal?: AbortSignal;
  selection?: Selection;
  /** The owner's states, of which a rename may have left claims under another name of the owner. */
  recorded?(): Promise<readonly State[]>;
  scheduling: SchedulingContext;
  /** Whether an apply notes its outcome in the cluster. */
  records?: boolean;
  /** Has the next read of each remote key ask its manager. */
  forgetReads(): void;
}

export type { Step };

/** The id of the step for what a schedule has of the declaration. */
const SCHEDULE = "schedule";

export interface Plan {
  steps: Step[];
  /** The objects in state that are no longer declared. Only a release deletes them. */
  removed: string[];
  /** Whether `apply` has anything to do, in the cluster or in state. */
  changes: boolean;
}

export interface Outcome {
  /** Undefined after a failure that left nothing to remember. */
  state?: State;
  steps: Step[];
  /** All the faults in one text. */
  error?: string;
  /**
   * It failed, and state has the objects as before. So the host keeps the logins that it stored for their delete, as
   * the new ones may be what is wrong.
   */
  keepsLogins?: boolean;
}

export const faultsOf = (steps: Step[]): Fault[] => steps.flatMap(({ fault }) => fault ?? []);

/** For work that only reads, which a signal need not wait for. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Interrupted());
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

export async function withProgress(
  { progress }: SyncSettings,
  verb: "read" | "applied",
  some: Reconciler[],
  width: number,
  task: (one: Reconciler) => Promise<unknown>,
): Promise<void> {
  let done = 0;
  await forEachAtOnce(some, width, async (one) => {
    await task(one);
    progress?.(verb, ++done, some.length);
  });
}

export class Prepared {
  private readonly twice: Set<string>;
  /** The ids of claims that are the owner's, whatever name they give it. */
  private readonly ownIds: Set<string>;
  /** The reconcilers that another's claim has stopped. */
  private readonly refused = new Set<Reconciler>();
  private hasAskedHost = false;
  private readonly owner: Owner;
  private readonly state?: State;
  private readonly previousIds: string[];

  constructor(
    private readonly reconcilers: Reconciler[],
    private readonly sync: { ids: string[]; server: string; statuses: Map<string, Status>; settings: SyncSettings },
    {
      owner,
      state,
      previous = [],
    }: { owner: Owner; state?: State; previous?: readonly Pick<State, "claimId" | "previousIds">[] },
    private readonly scheduled?: { scheduling: Scheduling; fault?: Fault },
  ) {
    this.twice = new Set(sync.ids.toSorted().filter((id, index, all) => id === all[index + 1]));
    const ids = [...previous, ...(state ? [state] : [])].flatMap(({ claimId, previousIds = [] }) => [
      claimId,
      ...previousIds,
    ]);
    [this.owner, this.state, this.ownIds] = [owner, state, new Set(ids)];
    this.previousIds = [...this.ownIds].filter((id) => id && id !== owner.id).slice(0, MOST_PREVIOUS_IDS);
  }

  private ownerFor({ adoptFrom }: Reconciler): Owner {
    const { owner } = this;
    return {
      ...owner,
      inherits: (claim) => isOurs(owner, claim) || this.ownIds.has(claim.id) || isAdopted(claim, adoptFrom, owner),
    };
  }

  private failed(reconciler: Reconciler, error: unknown): Step {
    const { id, resource } = reconciler;
    if (error instanceof ClaimedElsewhere) this.refused.add(reconciler);
    this.sync.statuses.delete(id);
    return { id, resource, secret: reconciler.target, fault: asFault(error).at({ resource }) };
  }

  private planOne(reconciler: Reconciler): Step {
    const { id, resource } = reconciler;
    try {
      const planned = reconciler.plan(this.ownerFor(reconciler), this.state?.objects[id]);
      if (!this.twice.has(id)) return { id, resource, ...planned };
      const cause = `another member merges into Secret "${id}" too, and a set has one claim for both`;
      throw conflict(cause, "Join the two, or declare one of them outside the set", "name");
    } catch (error) {
      return this.failed(reconciler, error);
    }
  }

  private get removed(): string[] {
    const declared = new Set(this.sync.ids);
    return Object.keys(this.state?.objects ?? {}).filter((id) => !declared.has(id));
  }

  private advance({ entry }: Reconciler, stage: SecretStage): void {
    if (entry && entry.stage !== "kept") this.sync.settings.graph.advance(entry, stage);
  }

  /** Asks nothing of the cluster or of the host. */
  plan(): Plan {
    const { state, removed, sync } = this;
    const steps = this.reconcilers.map((reconciler) => {
      const step = this.planOne(reconciler);
      if (step.status) sync.statuses.set(step.id, step.status);
      if (!step.fault) this.advance(reconciler, step.status ? "synced" : "pending");
      return step;
    });
    const differs = ({ id, status, change, isUnrecorded }: Step): boolean => {
      const recorded = state?.objects[id];
      return (
        !status ||
        change !== undefined ||
        isUnrecorded ||
        !recorded ||
        // A schedule's job moves these on between runs.
        (!this.scheduled?.scheduling.isScheduled &&
          (status.revision !== recorded.revision || status.uid !== recorded.uid)) ||
        // A member's new name writes nothing, but its generated value is found by it.
        (sync.settings.isSet && status.member !== recorded.member)
      );
    };
    const ofSchedule = this.stepsOfSchedule(this.scheduled?.fault);
    const changes =
      steps.some(differs) ||
      removed.length + ofSchedule.length > 0 ||
      state?.server !== sync.server ||
      state.hasFailed === true;
    return { steps: [...steps, ...ofSchedule], removed, changes };
  }

  private stepsOfSchedule(fault: Fault | undefined): Step[] {
    const [{ resource }, planned] = [this.owner, this.scheduled?.scheduling.planned];
    if (fault)
      return [{ id: SCHEDULE, resource, status: PLAIN_STATUS, fault: fault.at({ resource, field: SCHEDULE }) }];
    return planned ? [{ id: SCHEDULE, resource, status: PLAIN_STATUS, ...planned }] : [];
  }

  /** Where a claim stands in the way, asks the host for its other states. Says whether that is worth another try. */
  private async findOwnClaims(): Promise<boolean> {
    const { recorded, graph } = this.sync.settings;
    if (this.hasAskedHost || this.refused.size === 0 || !recorded) return false;
    this.hasAskedHost = true;
    const ids = (await recorded()).flatMap(({ claimId, previousIds = [] }) => [claimId, ...previousIds]);
    // A host may leave out of its answer a resource that it is replacing.
    for (const id of [...ids, ...graph.claimIds]) if (id) this.ownIds.add(id);
    return true;
  }

  /** The plan to show. Unlike `plan`, it may ask the host. */
  async review(first = this.plan()): Promise<Plan> {
    return (await this.findOwnClaims()) ? this.plan() : first;
  }

  private async applyOne(reconciler: Reconciler): Promise<Step> {
    const { id, resource } = reconciler;
    const { signal, api } = this.sync.settings;
    // A plan that fails is no reason not to apply: the reconciler may have a claim to save.
    const { fault, ...planned } = this.planOne(reconciler);
    if (this.twice.has(id)) return { ...planned, fault };
    try {
      if (signal?.aborted) throw new Interrupted();
      const status = await reconciler.apply(this.ownerFor(reconciler), this.state?.objects[id]);
      this.sync.statuses.set(id, status);
      return reconciler.isOvertaken ? { id, resource, status, warning: planned.warning } : { ...planned, status };
    } catch (error) {
      if (reconciler.chosen && (await isNamespaceGone(api(), reconciler.chosen)))
        return { id, resource, status: { revision: 0, keys: [] } };
      return this.failed(reconciler, error);
    }
  }

  /** A job may have written newer values than this run has read, and they must not be undone. */
  private async pauseSchedule(): Promise<void> {
    const { scheduling, fault } = this.scheduled ?? {};
    if (fault) throw fault;
    if (!(await scheduling?.pause())) return;
    const due = this.reconcilers.filter((one) => this.planOne(one).change);
    if (due.length > 0) this.sync.settings.forgetReads();
    await forEachAtOnce(due, BATCH_WIDTH, async (one) => one.readAgain?.());
  }

  private async resumeSchedule({ steps, state, error }: Outcome): Promise<void> {
    const done = this.reconcilers.flatMap((one, index): [Reconciler, Recorded][] => {
      const recorded = (!steps[index]?.fault || one.hasWritten) && state?.objects[one.id];
      return recorded ? [[one, recorded]] : [];
    });
    await this.scheduled?.scheduling.resume(new Map(done));
    if (!error) await this.scheduled?.scheduling.prove();
  }

  /** Gives what state must know of the record. */
  private async record({ steps, state, error }: Outcome): Promise<Pick<State, "isRecorded" | "hasFailed">> {
    const { owner, reconcilers, state: before } = this;
    const synced = new Set(steps.flatMap(({ id, status }) => (status ? id : [])));
    const { records, api, signal } = this.sync.settings;
    // Without state, no later step would take the record away.
    if (!records || !state) return {};
    if (signal?.aborted) return { isRecorded: before?.isRecorded, hasFailed: before?.hasFailed };
    const hadSecret = ({ id, target }: Reconciler): boolean =>
      !synced.has(id) && Boolean(target && before?.objects[id]?.uid);
    const place = this.scheduled?.scheduling.place;
    const isWritten = await recordRun(api(), {
      id: owner.id,
      stack: owner.stack,
      schedule: place && idOf(place),
      steps: steps.filter(({ id }) => id !== SCHEDULE),
      faults: faultsOf(steps.filter(({ id }) => id === SCHEDULE)),
      expected: reconcilers.filter(hadSecret).flatMap(({ target }) => (target ? idOf(target) : [])),
      before: before?.isRecorded ? namespacesOf(Object.keys(before.objects)) : [],
    });
    return { isRecorded: true, hasFailed: error !== undefined || !isWritten || undefined };
  }

  /** One failure does not stop the other objects. An object that is no longer declared is marked, and not deleted. */
  async apply(): Promise<Outcome> {
    let outcome: Outcome = { steps: [], state: this.state };
    let fault: Fault | undefined;
    try {
      await this.pauseSchedule();
      outcome = await this.applyAll();
      await this.resumeSchedule(outcome);
    } catch (error) {
      if (!this.scheduled) throw error;
      fault = asFault(error);
    }
    const ofSchedule = this.stepsOfSchedule(fault);
    const errors = [outcome.error ?? [], faultsOf(ofSchedule).map(({ message }) => message)].flat();
    outcome = { ...outcome, steps: [...outcome.steps, ...ofSchedule], error: errors.join("\n") || undefined };
    const more = { schedule: this.scheduled?.scheduling.place, ...(await this.record(outcome)) };
    return { ...outcome, state: outcome.state && defined({ ...outcome.state, ...more }) };
  }

  private async applyAll(): Promise<Outcome> {
    const { reconcilers, owner, state: before, sync } = this;
    const { kind, isSet, api } = sync.settings;
    const done = new Map<Reconciler, Step>();
    // A write that only queues at the cluster's gate gains no time, and holds memory meanwhile.
    const width = reconcilers.some(({ waitsForController }) => waitsForController)
      ? BATCH_WIDTH
      : DEFAULT_PACE.concurrency;
    const applySome = (some: Reconciler[]): Promise<void> =>
      withProgress(sync.settings, "applied", some, width, async (one) => done.set(one, await this.applyOne(one)));
    await applySome(reconcilers);
    if (await this.findOwnClaims()) await applySome([...this.refused].filter((one) => done.get(one)?.fault));
    const steps = reconcilers.map((one): Step => ({ ...(done.get(one) as Step), secret: one.target }));
    for (const [reconciler, { fault }] of done) this.advance(reconciler, fault ? "failed" : "synced");
    const faults = faultsOf(steps);
    const count =
      steps.length > 1 ? `${faults.length} of ${steps.length} Secrets failed; the others are synced.\n` : "";
    // After a change of engine the state's objects are of another kind, and the host releases them all.
    await forEachAtOnce(isInCluster({ kind }) && before?.kind === kind ? this.removed : [], BATCH_WIDTH, (id) =>
      markRemoved(api(), refOf(kind, id), owner.id).catch(
        (error: unknown) => void faults.push(asFault(error).at({ resource: owner.resource })),
      ),
    );

    // A set's state stays small without the keys, which each Secret's claim has too.
    const recordOf = ({ id, status }: Step): Recorded =>
      (isSet && status?.uid ? { ...status, keys: undefined } : status) ??
      reconcilers.find((one) => one.partial && one.id === id)?.partial ??
      before?.objects[id] ?? { revision: 0 };
    const objects = Object.fromEntries(steps.map((step) => [step.id, recordOf(step)]));
    const previousIds = this.previousIds.length > 0 ? this.previousIds : undefined;
    const state: State = defined({ kind, claimId: owner.id, server: sync.server, objects, previousIds });
    if (faults.length === 0) return { steps, state };
    const partial = { ...state, server: before?.server ?? sync.server, objects: { ...before?.objects, ...objects } };
    const hasLeftTraces = before || reconcilers.some(({ hasWritten }) => hasWritten);
    const keepsLogins = before?.kind === kind && isDeepStrictEqual(partial.objects, before.objects);
    return { steps, error: count + summarize(faults), state: hasLeftTraces ? partial : undefined, keepsLogins };
  }
}
