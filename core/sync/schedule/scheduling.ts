// Keeps the input of one declaration in step with what its deployment writes.

import type { KubeApi } from "../../kube/api.js";
import { type DataObject, describe, idOf, refTo } from "../../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce, inOrder } from "../../net/pool.js";
import type { Selection } from "../../schema/namespaces.js";
import type { SchedulePlace, StoredSchedule } from "../../schema/schedule.js";
import type { Owner } from "../claims/claims.js";
import { type Planned, type Reconciler, type Recorded, willDo } from "../run/reconciler.js";
import type { ClusterView } from "../sources/cluster.js";
import { annotationOf, Input, isAsWanted, removeIfIdle } from "./inputs.js";
import { declaredForJob, type Item } from "./items.js";
import { inputOf, objectsOfInput, PAUSED, PROVEN } from "./objects.js";
import type { Scheduler } from "./scheduler.js";

export interface SchedulingContext {
  api(): KubeApi;
  cluster: ClusterView;
  selection?: Selection;
  /** Undefined where the engine has no schedule. */
  scheduler?: Scheduler;
}

const nameOf = (place: SchedulePlace): string => describe({ kind: "CronJob", ...place });

/** The items that a job would have for these reconcilers. */
export async function itemsOf(
  reconcilers: Reconciler[],
  owner: Owner,
  { cluster, selection }: Pick<SchedulingContext, "cluster" | "selection">,
): Promise<Map<Reconciler, Item>> {
  const entries = reconcilers.map(async (one): Promise<[Reconciler, Item][]> => {
    if (!one.subject) return [];
    return [[one, { id: one.id, owner, selection, parts: one.parts, ...(await declaredForJob(one.subject, cluster)) }]];
  });
  return new Map((await inOrder(entries)).flat());
}

/** Keeps the job away while `work` runs, and then takes out the items that it says are gone. */
export async function withdrawing(
  api: KubeApi,
  place: SchedulePlace,
  claimId: string,
  work: () => Promise<(id: string) => boolean>,
): Promise<void> {
  const input = new Input(api, place, inputOf(place, claimId));
  await input.pause();
  const isGone = await work();
  if (!(await input.resume((items) => items.filter(({ id }) => !isGone(id))))) await removeIfIdle(api, place);
}

export class Scheduling {
  /** The schedule that has its input, for state. */
  place?: StoredSchedule;
  planned?: Planned;
  private items = new Map<Reconciler, Item>();
  private isProven = false;
  private isPaused = false;

  /** `place` is the one that state has. */
  constructor(
    private readonly owner: Owner,
    place: StoredSchedule | undefined,
    private readonly context: SchedulingContext,
  ) {
    this.place = place;
  }

  /** Undefined where a job has nothing to do for it. */
  private get scheduler(): Scheduler | undefined {
    return this.items.size > 0 ? this.context.scheduler : undefined;
  }

  get isScheduled(): boolean {
    return this.scheduler !== undefined;
  }

  private get leaves(): SchedulePlace | undefined {
    const { place, scheduler } = this;
    return place && (!scheduler || idOf(scheduler.schedule) !== idOf(place)) ? place : undefined;
  }

  private input({ schedule }: Scheduler): Input {
    return new Input(this.context.api(), schedule, inputOf(schedule, this.owner.id));
  }

  private async isCurrent(scheduler: Scheduler): Promise<boolean> {
    const [{ name }, items] = [this.input(scheduler), [...this.items.values()]];
    const [parts = [], wanted] = [
      (await scheduler.inputs()).get(name),
      objectsOfInput(scheduler.schedule, name, items),
    ];
    const proof = scheduler.proofOf(items);
    this.isProven = parts.length > 0 && parts.every((part) => annotationOf(part, PROVEN) === proof);
    let isCurrent =
      this.isProven &&
      !parts.some((part) => annotationOf(part, PAUSED)) &&
      parts.length === wanted.filter(({ kind }) => kind === "ConfigMap").length;
    await forEachAtOnce(isCurrent ? wanted : [], BATCH_WIDTH, async (one) => {
      const listed = one.kind === "ConfigMap" && parts.find(({ metadata }) => metadata.name === one.metadata.name);
      if (!isAsWanted(listed || (await this.context.api().get<DataObject>(refTo(one))), one)) isCurrent = false;
    });
    return isCurrent;
  }

  /** Has no effect. Throws if the job could not run the declaration. */
  async read(reconcilers: Reconciler[]): Promise<void> {
    if (this.context.scheduler) this.items = await itemsOf(reconcilers, this.owner, this.context);
    const { scheduler, leaves, place } = this;
    const [isCurrent, stale] = scheduler ? await Promise.all([this.isCurrent(scheduler), scheduler.stale()]) : [];
    if (scheduler && (!isCurrent || place?.settings !== scheduler.stored.settings))
      this.planned = willDo("update", `what ${nameOf(scheduler.schedule)} keeps fresh`);
    else if (leaves) this.planned = willDo("update", `${nameOf(leaves)}, which then no longer keeps it fresh`);
    else if (stale) this.planned = willDo("update", stale);
  }

  /** Afterwards no job writes what the declaration has. Says whether one may have done so since the read. */
  async pause(): Promise<boolean> {
    const { scheduler, leaves, owner, context } = this;
    if (leaves) await withdrawing(context.api(), leaves, owner.id, async () => () => true);
    if (leaves) this.place = undefined;
    if (!scheduler) return leaves !== undefined;
    const input = this.input(scheduler);
    this.isPaused = await input.pause();
    await scheduler.takeOver(input.name, [...this.items.values()]);
    return this.isPaused || leaves !== undefined || (await scheduler.inputs()).size > 0;
  }

  /** `done` has the record of each object that is now as declared. For any other, the job keeps what it had. */
  async resume(done: Map<Reconciler, Recorded>): Promise<void> {
    const { scheduler, items } = this;
    if (!scheduler || (!this.isPaused && done.size === 0)) return;
    const input = this.input(scheduler);
    this.place = scheduler.stored;
    const hasItems = await input.resume((before) => {
      const had = new Map(before.map((item) => [item.id, item]));
      return [...items].flatMap(([one, item]) =>
        done.has(one) ? { ...item, recorded: done.get(one), parts: one.parts } : (had.get(item.id) ?? []),
      );
    });
    await (hasItems ? scheduler.write() : removeIfIdle(this.context.api(), this.place));
  }

  /** Ends when a job has succeeded with the declaration's logins. */
  async prove(): Promise<void> {
    const [{ scheduler }, items] = [this, [...this.items.values()]];
    if (!scheduler) return;
    const input = this.input(scheduler);
    if (!this.isProven) await scheduler.prove(input.name, items);
    await input.markProven(scheduler.proofOf(items));
  }
}
