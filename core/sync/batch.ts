import { DEFAULT_PACE } from "../net/gate.js";
import { forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault } from "../schema/errors.js";
import type { Owner } from "./claims.js";
import type { Job, Outlook, Recorded, Status } from "./reconciler.js";

/** Wider than any gate, so that the gates set the pace, and narrow enough to bound memory. */
export const BATCH_WIDTH = 256;

export type Progress = (done: number, total: number) => void;
export type Records = Readonly<Record<string, Recorded | undefined>>;

export interface Result<T> {
  job: Job;
  value?: T;
  fault?: Fault;
}

async function runAll(
  jobs: readonly Job[],
  width: number,
  task: (job: Job) => Promise<unknown>,
  progress?: Progress,
): Promise<void> {
  let done = 0;
  await forEachAtOnce(jobs, width, async (job) => {
    await task(job);
    progress?.(++done, jobs.length);
  });
}

const failed = (job: Job, error: unknown): Result<never> => ({
  job,
  fault: asFault(error).at({ resource: job.resource }),
});

export const lookAll = (jobs: readonly Job[], progress?: Progress): Promise<void> =>
  runAll(jobs, BATCH_WIDTH, (job) => job.look(), progress);

export function outlookOf(job: Job, owner: Owner, recorded?: Recorded): Result<Outlook> {
  try {
    return { job, value: job.outlook(owner, recorded) };
  } catch (error) {
    return failed(job, error);
  }
}

export function applyOne(job: Job, owner: Owner, recorded?: Recorded): Promise<Result<Status>> {
  return job.apply(owner, recorded).then(
    (value) => ({ job, value }),
    (error: unknown) => failed(job, error),
  );
}

/** One failure does not stop the others. The results are in the jobs' order. */
export async function applyAll(
  jobs: readonly Job[],
  owner: Owner,
  records: Records,
  progress?: Progress,
): Promise<Result<Status>[]> {
  const results = new Map<Job, Result<Status>>();
  // A write that only queues at the cluster's gate gains no time, and holds memory meanwhile.
  const width = jobs.some((job) => job.waitsForController) ? BATCH_WIDTH : DEFAULT_PACE.concurrency;
  await runAll(jobs, width, async (job) => results.set(job, await applyOne(job, owner, records[job.id])), progress);
  return jobs.flatMap((job) => results.get(job) ?? []);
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
