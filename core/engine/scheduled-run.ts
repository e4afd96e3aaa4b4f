// One run of a schedule's job. It syncs what the last deployments declared, and neither deletes nor generates a kept value.

import { Interrupted } from "../content/go/budget.js";
import type { Declaration } from "../forms/declaration.js";
import type { KubeApi } from "../kube/api.js";
import { type DataObject, describe, idOf, targetOf } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce, inOrder } from "../net/pool.js";
import { asFault, Fault } from "../schema/errors.js";
import type { SchedulePlace } from "../schema/schedule.js";
import type { DeclaredStore } from "../schema/store.js";
import { conflict } from "../sync/claims/ownership.js";
import { Graph } from "../sync/run/graph.js";
import { failureOf, LAST_RUN, textOfRun } from "../sync/run/record.js";
import type { State } from "../sync/run/state.js";
import { Hold } from "../sync/schedule/hold.js";
import { annotationOf, itemsOfPart, listParts, partRef } from "../sync/schedule/inputs.js";
import { type Item, isPush } from "../sync/schedule/items.js";
import { INPUT, PAUSED } from "../sync/schedule/objects.js";
import { unpacked } from "../sync/schedule/packing.js";
import { secretsReadBy } from "../sync/schedule/rights.js";
import { chosenAmong } from "../sync/sources/selection.js";
import { Engine } from "./engine.js";
import type { Step } from "./prepared.js";
import { clearAmong, type Sync } from "./sync.js";

/** An input that has been paused for longer was left so by a deployment that was killed. */
const LONGEST_PAUSE_MS = 900_000;
const MOST_ATTEMPTS = 3;

export interface JobOutcome {
  /** Only those that did something, or failed. */
  steps: Step[];
  unchanged: number;
  warnings: string[];
}

interface Task {
  item: Item;
  hold: Hold;
  sync: Sync;
}

export const declarationOfItem = ({ declared, stores }: Pick<Item, "declared" | "stores">): Declaration =>
  isPush(declared)
    ? { kind: "PushSecret", value: { push: declared, stores } }
    : { kind: "ExternalSecret", value: [{ secret: declared, stores }] };

function failed({ id, declared }: Item, error: unknown): Step {
  const { resource } = declared;
  return {
    id,
    resource,
    fault: asFault(error).at({ resource }),
    secret: isPush(declared) ? undefined : { name: targetOf(declared).name, namespace: declared.metadata.namespace },
  };
}

const lostText = (): never => {
  throw new Fault({
    kind: "missing",
    cause: "a credential is not in the Secret of the same name",
    fix: "Deploy again",
  });
};

/** Each part that counts, with its items. `kubectl apply` leaves the last parts behind when an input shrinks. */
export async function readInputs(
  api: KubeApi,
  place: SchedulePlace,
  only?: string[],
): Promise<{ part: DataObject; input: string; items: Item[]; fault?: Fault }[]> {
  const [known, lengths] = [new Map<string, DeclaredStore>(), new Map<string, number>()];
  const parts = (await listParts(api, place)).flatMap((part) => {
    const input = part.metadata.labels?.[INPUT] ?? "";
    return only && !only.includes(input) ? [] : { part, input };
  });
  const read = await inOrder(
    parts.map(async ({ part, input }) => {
      const about = { part: { metadata: part.metadata }, input };
      try {
        const opened = unpacked(part.data);
        if (opened.part === 0) lengths.set(input, opened.of);
        return { ...about, index: opened.part, items: await itemsOfPart(api, part, lostText, { known, opened }) };
      } catch (error) {
        return { ...about, index: 0, items: [], fault: asFault(error).at({ resource: describe(partRef(part)) }) };
      }
    }),
  );
  return read.filter(({ input, index }) => index < (lengths.get(input) ?? Infinity));
}

/** A template, a login or `Parameters` may read another Secret of the job, which a deployment orders by its own dependencies. */
function nextRound(waiting: Task[], graph: Graph): Task[] {
  const unwritten = new Set(waiting.flatMap(({ item }) => (isPush(item.declared) ? [] : item.id)));
  const clear = clearAmong(waiting, graph);
  const first = clear.filter(({ item }) => !secretsReadBy(item).some((id) => id !== item.id && unwritten.has(id)));
  // Secrets that read each other have no order.
  return first.length > 0 ? first : clear;
}

class Attempt implements JobOutcome {
  readonly steps: Step[] = [];
  readonly warnings: string[] = [];
  unchanged = 0;
  /** A deployment has changed an input since it was read. */
  isOutdated = false;
  private readonly engine: Engine;
  private readonly holds: Hold[] = [];

  constructor(
    private readonly api: KubeApi,
    private readonly signal?: AbortSignal,
  ) {
    this.engine = new Engine({ api: () => api, isBetweenRuns: true }, { graph: new Graph(), signal });
  }

  private async declare(place: SchedulePlace, only?: string[]): Promise<Task[]> {
    const tasks: Task[] = [];
    for (const { part, items, fault } of await readInputs(this.api, place, only)) {
      const [paused, resource] = [annotationOf(part, PAUSED), describe(partRef(part))];
      if (paused) {
        const left = conflict(`a deployment that began at ${paused} has not finished`, "Run it again");
        if (only || Date.now() - Date.parse(paused) > LONGEST_PAUSE_MS)
          this.steps.push(...items.map((item) => failed(item, left)));
        continue;
      }
      if (fault) this.steps.push({ id: idOf(part.metadata), resource, fault });
      const hold = new Hold(this.api, part, items);
      this.holds.push(hold);
      for (const item of items)
        await this.engine.declare(declarationOfItem(item)).then(
          (sync) => tasks.push({ item, hold, sync }),
          (error: unknown) => this.steps.push(failed(item, error)),
        );
    }
    return tasks;
  }

  /** A namespace that was deleted, or has lost its label, is the next deployment's to deal with. */
  private async isStillChosen({ selection, declared }: Item): Promise<boolean> {
    const live = selection && (await this.api.get({ kind: "Namespace", name: declared.metadata.namespace }));
    return !selection || chosenAmong(live ? [live] : [], selection).length > 0;
  }

  private async sync({ item, hold, sync }: Task): Promise<Step | undefined> {
    const { id, owner, recorded, declared } = item;
    const state: State = {
      kind: sync.settings.kind,
      claimId: owner.id,
      server: sync.server,
      objects: recorded ? { [id]: recorded } : {},
    };
    const prepared = await sync.prepare({
      owner: isPush(declared) ? owner : { ...owner, inherits: () => false },
      state,
    });
    const [planned] = prepared.plan().steps as [Step];
    if ((!planned.change && !planned.fault) || !(await this.isStillChosen(item))) return undefined;
    // A failure may come from a deployment too, which has moved the claim or taken a right away.
    if (!(await hold.take())) this.isOutdated = true;
    if (this.isOutdated) return undefined;
    if (planned.fault) throw planned.fault;
    const needs = planned.generates
      ? "a newly generated value"
      : /^(delete|recreate)$/.test(planned.verb ?? "") && "a delete";
    if (needs) throw conflict(`it needs ${needs}, which a schedule leaves to a deployment`, "Run one");
    const [step] = (await prepared.apply()).steps as [Step];
    item.recorded = step.status ?? recorded;
    this.warnings.push(...sync.warnings);
    return step.change || step.fault ? step : undefined;
  }

  async run(place: SchedulePlace, only?: string[]): Promise<void> {
    try {
      const waiting = new Set(await this.declare(place, only));
      while (waiting.size > 0 && !this.isOutdated) {
        const round = nextRound([...waiting], this.engine.host.graph);
        // Pushes are all read first, as their clashes show only in their values.
        await forEachAtOnce(
          round.filter(({ item }) => isPush(item.declared)),
          BATCH_WIDTH,
          ({ sync }) => sync.read(),
        );
        await forEachAtOnce(
          round.splice(0).map((task) => [task]),
          BATCH_WIDTH,
          async (slot) => {
            // Each is freed as soon as it is done, to bound memory.
            const task = slot.pop() as Task;
            waiting.delete(task);
            if (this.isOutdated || this.signal?.aborted) return;
            const step = await this.sync(task).catch((error: unknown) => failed(task.item, error));
            if (step) this.steps.push(step);
            else this.unchanged++;
          },
        );
        if (this.signal?.aborted) throw new Interrupted();
      }
    } finally {
      await Promise.allSettled(this.holds.map((hold) => hold.release()));
      this.warnings.push(...(await this.engine.close()));
    }
  }
}

/** With `only`, it runs just those inputs, and leaves the schedule's record alone. */
export async function runSchedule(
  api: KubeApi,
  place: SchedulePlace,
  { only, signal }: { only?: string[]; signal?: AbortSignal } = {},
): Promise<JobOutcome> {
  const done: Step[] = [];
  for (let count = 1; ; count++) {
    const attempt = new Attempt(api, signal);
    const fail = (error: unknown): unknown =>
      attempt.steps.push({ id: idOf(place), resource: "", fault: asFault(error) });
    await attempt.run(place, only).catch(fail);
    if (attempt.isOutdated && count < MOST_ATTEMPTS) {
      done.push(...attempt.steps.filter(({ fault }) => !fault));
      continue;
    }
    if (attempt.isOutdated) fail(conflict("deployments keep changing the schedule's input", "Wait for its next run"));
    const failures = attempt.steps.flatMap(({ fault, secret }) =>
      fault ? failureOf(fault, secret && idOf(secret)) : [],
    );
    const text = textOfRun({ stack: place.name, ended: new Date().toISOString(), secrets: [], failures });
    if (!only) await api.patch({ kind: "ConfigMap", ...place }, { data: { [LAST_RUN]: text } }).catch(fail);
    return { ...attempt, steps: [...done, ...attempt.steps] };
  }
}
