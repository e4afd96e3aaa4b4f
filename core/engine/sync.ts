// One declaration on its way into the cluster: it is read, then planned or applied.

import { Interrupted } from "../content/go/budget.js";
import type { Objects } from "../kube/api.js";
import { type ObjectRef, refOf } from "../kube/objects.js";
import { DEFAULT_PACE } from "../net/gate.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault, summarize } from "../schema/errors.js";
import { cached } from "../schema/lazy.js";
import type { Selection } from "../schema/namespaces.js";
import { type Claim, isAdopted, isOurs, type Owner } from "../sync/claims.js";
import type { DeclaredPart, DeclaredWrite } from "../sync/declarations.js";
import type { Synced } from "../sync/earlier.js";
import { ClaimedElsewhere, conflict } from "../sync/ownership.js";
import type { Chain } from "../sync/push/chain.js";
import type { Planned, Reconciler, Recorded, Status } from "../sync/reconciler.js";
import { retire } from "../sync/release.js";
import { isNamespaceGone } from "../sync/selection.js";
import type { SyncLayout } from "./declaration.js";

/** Whether the claim on the object with this "namespace/name" is the owner's own, under a name that the owner had before. */
export type IsOwnClaim = (claim: Claim, objectId: string) => boolean;

export interface SyncOptions {
  /** How long to wait for ESO, where that is longer than the engine's setting. */
  timeoutMs?: number;
  progress?(verb: "read" | "applied", done: number, total: number): void;
  /** Called only once a claim stands in the way. */
  recallClaims?(): Promise<IsOwnClaim>;
}

/** What is planned for one object, or was done to it. */
export interface Step extends Planned {
  id: string;
  resource: string;
  fault?: Fault;
}

export interface Plan {
  steps: Step[];
  /** The objects in state that are no longer declared. Only a release removes them. */
  leavers: string[];
  /** Whether `apply` has anything to do, in the cluster or in state. */
  changes: boolean;
}

export interface Outcome {
  /** Undefined after a failure that left nothing to remember. */
  state?: Synced;
  steps: Step[];
  /** All the faults in one text. */
  error?: string;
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

export class Sync {
  readonly ids: string[];
  /** Every object that it asks for, and the namespaces that they are in. None of them may be deleted in this run. */
  readonly declares: ObjectRef[];
  /** By id. Filled once it is known what each object is, or will still be. */
  readonly statuses = new Map<string, Status>();
  private readonly twice: Set<string>;
  private isOwnClaim?: IsOwnClaim;
  /** The reconcilers that another's claim has stopped. */
  private readonly refused = new Set<Reconciler>();

  constructor(
    private readonly reconcilers: Reconciler[],
    readonly settings: SyncOptions & SyncLayout & { api: Objects; signal?: AbortSignal; selection?: Selection },
  ) {
    this.ids = reconcilers.map(({ id }) => id);
    this.twice = new Set(this.ids.toSorted().filter((id, index, all) => id === all[index + 1]));
    const objects = reconcilers.flatMap(({ declares }) => declares);
    // A namespace that a fan-out only finds by its labels is not one that it needs.
    const isNeeded = (namespace: string): boolean => settings.selection?.namespaces.includes(namespace) ?? true;
    const namespaces = new Set(objects.flatMap(({ namespace }) => (namespace && isNeeded(namespace) ? namespace : [])));
    this.declares = [...objects, ...[...namespaces].map((name): ObjectRef => ({ kind: "Namespace", name }))];
  }

  get server(): string {
    return this.settings.api.access.server;
  }

  /** Whether it waits for none of these: a Secret waits for the pushes that feed it, and a push for its Secret. */
  isClearOf(waiting: ReadonlySet<DeclaredPart | DeclaredWrite>, chain: Chain): boolean {
    return this.reconcilers.every(({ entry, declaredWrite: write }) =>
      (write ? chain.sourcesOf(write) : entry ? chain.feedersOf(entry) : []).every((one) => !waiting.has(one)),
    );
  }

  get links(): (DeclaredPart | DeclaredWrite)[] {
    return this.reconcilers.flatMap(({ entry, declaredWrite: write }) => write ?? entry ?? []);
  }

  get hasMadeValues(): boolean {
    return this.reconcilers.some(({ hasMadeValues }) => hasMadeValues);
  }

  get hiddenKeys(): string[] {
    return this.reconcilers.flatMap(({ hiddenKeys = [] }) => [...hiddenKeys]);
  }

  /** What the user should hear after a run of any kind. */
  get warnings(): string[] {
    return this.reconcilers.flatMap(({ resource, warnings = [] }) =>
      warnings.map((warning) => `${resource}: ${warning}`),
    );
  }

  private async forEach(
    verb: "read" | "applied",
    some: Reconciler[],
    width: number,
    task: (one: Reconciler) => Promise<unknown>,
  ): Promise<void> {
    let done = 0;
    await forEachAtOnce(some, width, async (one) => {
      await task(one);
      this.settings.progress?.(verb, ++done, some.length);
    });
  }

  /** Has no effect, and throws only when the run is stopped: a plan and an outcome hold what went wrong. */
  read(): Promise<void> {
    const { signal } = this.settings;
    return untilAborted(
      this.forEach("read", this.reconcilers, BATCH_WIDTH, async (one) => signal?.aborted || one.read()),
      signal,
    );
  }

  /** Call it after `read` with the objects that the declaration had before, so that a Secret with a new name takes its made values along. */
  async succeed(objects: Synced["objects"] = {}): Promise<void> {
    const formers = Object.entries(objects).filter(([, { made }]) => made !== undefined);
    const byMember = new Map<string | undefined, typeof formers>();
    for (const former of formers) cached(byMember, former[1].member, () => []).push(former);
    await forEachAtOnce(formers.length > 0 ? this.reconcilers : [], BATCH_WIDTH, async (one) => {
      const own = this.settings.isSet ? (byMember.get(one.member) ?? []) : formers;
      for (const [id, recorded] of own) await one.succeed?.(id, recorded);
    });
  }

  private ownerFor({ id, adoptFrom }: Reconciler, owner: Owner): Owner {
    const inherits = (claim: Claim): boolean =>
      isOurs(owner, claim) || isAdopted(claim, adoptFrom, owner) || this.isOwnClaim?.(claim, id) === true;
    return { ...owner, inherits };
  }

  private failed(reconciler: Reconciler, error: unknown): Step {
    const { id, resource } = reconciler;
    if (error instanceof ClaimedElsewhere) this.refused.add(reconciler);
    this.statuses.delete(id);
    return { id, resource, fault: asFault(error).at({ resource }) };
  }

  private planOne(reconciler: Reconciler, owner: Owner, prior: Synced | undefined): Step {
    const { id, resource } = reconciler;
    try {
      const planned = reconciler.plan(this.ownerFor(reconciler, owner), prior?.objects[id]);
      if (!this.twice.has(id)) return { id, resource, ...planned };
      const cause = `another member merges into Secret "${id}" too, and a set has one claim for both`;
      throw conflict(cause, "Join the two, or declare one of them outside the set", "name");
    } catch (error) {
      return this.failed(reconciler, error);
    }
  }

  private leaversOf(prior: Synced | undefined): string[] {
    const declared = new Set(this.ids);
    return Object.keys(prior?.objects ?? {}).filter((id) => !declared.has(id));
  }

  /** Asks nothing of the cluster or of the host. */
  plan(owner: Owner, prior?: Synced): Plan {
    const [steps, leavers] = [this.reconcilers.map((one) => this.planOne(one, owner, prior)), this.leaversOf(prior)];
    for (const [index, { id, status, fault }] of steps.entries()) {
      const { entry } = this.reconcilers[index] as Reconciler;
      if (status) this.statuses.set(id, status);
      if (entry && !fault && entry.progress !== "kept") entry.progress = status ? "synced" : "pending";
    }
    const differs = ({ id, status, change, isUnrecorded }: Step): boolean => {
      const recorded = prior?.objects[id];
      return (
        !status ||
        change !== undefined ||
        isUnrecorded ||
        status.revision !== recorded?.revision ||
        status.uid !== recorded.uid ||
        // A member's new name writes nothing, but `succeed` finds its made value by it.
        (this.settings.isSet && recorded.member !== undefined && status.member !== recorded.member)
      );
    };
    return { steps, leavers, changes: steps.some(differs) || leavers.length > 0 || prior?.server !== this.server };
  }

  /** Whether it is worth trying again, now that the host has said which claims it made under an earlier name. */
  async recallClaims(): Promise<boolean> {
    if (this.isOwnClaim || this.refused.size === 0) return false;
    this.isOwnClaim = await this.settings.recallClaims?.();
    return this.isOwnClaim !== undefined;
  }

  private async applyOne(reconciler: Reconciler, owner: Owner, prior: Synced | undefined): Promise<Step> {
    const { id, resource } = reconciler;
    // A plan that fails is no reason not to apply: the reconciler may have a claim to save.
    const { fault, ...planned } = this.planOne(reconciler, owner, prior);
    if (this.twice.has(id)) return { ...planned, fault };
    try {
      if (this.settings.signal?.aborted) throw new Interrupted();
      const status = await reconciler.apply(this.ownerFor(reconciler, owner), prior?.objects[id]);
      this.statuses.set(id, status);
      return reconciler.isOvertaken ? { id, resource, status, warning: planned.warning } : { ...planned, status };
    } catch (error) {
      if (await isNamespaceGone(this.settings.api, reconciler.chosen))
        return { id, resource, status: { revision: 0, keys: [] } };
      return this.failed(reconciler, error);
    }
  }

  /** One failure does not stop the other objects. A leaver is marked, and not removed. */
  async apply(owner: Owner, prior?: Synced): Promise<Outcome> {
    const { reconcilers, settings } = this;
    const done = new Map<Reconciler, Step>();
    // A write that only queues at the cluster's gate gains no time, and holds memory meanwhile.
    const width = reconcilers.some(({ waitsForController }) => waitsForController)
      ? BATCH_WIDTH
      : DEFAULT_PACE.concurrency;
    const applyAll = (some: Reconciler[]): Promise<void> =>
      this.forEach("applied", some, width, async (one) => done.set(one, await this.applyOne(one, owner, prior)));
    await applyAll(reconcilers);
    if (await this.recallClaims()) await applyAll([...this.refused].filter((one) => done.get(one)?.fault));
    const steps = reconcilers.flatMap((one) => done.get(one) ?? []);
    for (const [{ entry }, { fault }] of done)
      if (entry && entry.progress !== "kept") entry.progress = fault ? "failed" : "synced";
    const faults = faultsOf(steps);
    const count =
      steps.length > 1 ? `${faults.length} of ${steps.length} Secrets failed; the others are synced.\n` : "";
    await forEachAtOnce(this.leaversOf(prior), BATCH_WIDTH, (id) =>
      retire(settings.api, refOf(settings.kind, id), owner.id).catch(
        (error: unknown) => void faults.push(asFault(error).at({ resource: owner.resource })),
      ),
    );

    // A set's state stays small without the keys, which each Secret's claim has too.
    const recordOf = ({ id, status }: Step): Recorded =>
      (settings.isSet && status?.uid ? { ...status, keys: undefined } : status) ??
      prior?.objects[id] ?? { revision: 0 };
    const objects = Object.fromEntries(steps.map((step) => [step.id, recordOf(step)]));
    if (faults.length === 0) return { steps, state: { server: this.server, objects } };
    const partial = { server: prior?.server ?? this.server, objects: { ...prior?.objects, ...objects } };
    const hasLeftTraces = prior || reconcilers.some(({ hasWritten }) => hasWritten);
    return { steps, error: count + summarize(faults), state: hasLeftTraces ? partial : undefined };
  }
}
