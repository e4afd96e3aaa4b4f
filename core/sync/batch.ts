import { DEFAULT_PACE } from "../net/gate.js";
import { forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault } from "../schema/errors.js";
import type { Owner } from "./claims.js";
import { ClaimedElsewhere } from "./ownership.js";
import type { Planned, Reconciler, Recorded, Status } from "./reconciler.js";

/** Wider than any gate, so that the gates set the pace, and narrow enough to bound memory. */
export const BATCH_WIDTH = 256;

export type Progress = (done: number, total: number) => void;
export type Records = Readonly<Record<string, Recorded | undefined>>;

export interface Result<T> {
  reconciler: Reconciler;
  value?: T;
  fault?: Fault;
  isClaimedElsewhere?: boolean;
}

async function runAll(
  reconcilers: readonly Reconciler[],
  width: number,
  task: (reconciler: Reconciler) => Promise<unknown>,
  progress?: Progress,
): Promise<void> {
  let done = 0;
  await forEachAtOnce(reconcilers, width, async (reconciler) => {
    await task(reconciler);
    progress?.(++done, reconcilers.length);
  });
}

const failed = (reconciler: Reconciler, error: unknown): Result<never> => ({
  reconciler,
  fault: asFault(error).at({ resource: reconciler.resource }),
  isClaimedElsewhere: error instanceof ClaimedElsewhere,
});

export const readAll = (reconcilers: readonly Reconciler[], progress?: Progress): Promise<void> =>
  runAll(reconcilers, BATCH_WIDTH, (reconciler) => reconciler.read(), progress);

export function planOf(reconciler: Reconciler, owner: Owner, recorded?: Recorded): Result<Planned> {
  try {
    return { reconciler, value: reconciler.plan(owner, recorded) };
  } catch (error) {
    return failed(reconciler, error);
  }
}

export function applyOne(reconciler: Reconciler, owner: Owner, recorded?: Recorded): Promise<Result<Status>> {
  return reconciler.apply(owner, recorded).then(
    (value) => ({ reconciler, value }),
    (error: unknown) => failed(reconciler, error),
  );
}

/** One failure does not stop the others. The results are in the reconcilers' order. */
export async function applyAll(
  reconcilers: readonly Reconciler[],
  owner: Owner | ((reconciler: Reconciler) => Owner),
  records: Records,
  progress?: Progress,
): Promise<Result<Status>[]> {
  const results = new Map<Reconciler, Result<Status>>();
  // A write that only queues at the cluster's gate gains no time, and holds memory meanwhile.
  const width = reconcilers.some((reconciler) => reconciler.waitsForController)
    ? BATCH_WIDTH
    : DEFAULT_PACE.concurrency;
  await runAll(
    reconcilers,
    width,
    async (reconciler) =>
      results.set(
        reconciler,
        await applyOne(reconciler, typeof owner === "function" ? owner(reconciler) : owner, records[reconciler.id]),
      ),
    progress,
  );
  return reconcilers.flatMap((reconciler) => results.get(reconciler) ?? []);
}

const MOST_SHOWN = 20;

/** Faults with one cause, such as a store that is down, are told once. */
export function summarize(faults: readonly Fault[]): string {
  const byCause = new Map<string, Fault[]>();
  for (const fault of faults) {
    const alike = byCause.get(fault.details.cause) ?? [];
    byCause.set(fault.details.cause, alike);
    alike.push(fault);
  }
  const lines = [...byCause.values()].map(
    ([first, ...rest]) => `${first?.message}${rest.length > 0 ? ` The same holds for ${rest.length} more.` : ""}`,
  );
  return [
    ...lines.slice(0, MOST_SHOWN),
    ...(lines.length > MOST_SHOWN ? [`And ${lines.length - MOST_SHOWN} more failures.`] : []),
  ].join("\n");
}
