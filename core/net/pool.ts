import { setTimeout as sleep } from "node:timers/promises";

/** Wider than any gate, so that the gates set the pace, and narrow enough to bound memory. */
export const BATCH_WIDTH = 256;

/** Lets a bounded number of tasks run at once, first come first served. */
export class Pool {
  private readonly waiting: (() => void)[] = [];

  constructor(private free: number) {}

  async run<T>(task: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resume) => this.waiting.push(resume));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.free++;
    }
  }
}

/** Runs `task` over the items, with at most `width` under way. */
export async function forEachAtOnce<T>(
  items: Iterable<T>,
  width: number,
  task: (item: T) => Promise<void>,
): Promise<void> {
  const queue = [...items];
  const shared = queue.values();
  const worker = async (): Promise<void> => {
    for (const item of shared) await task(item);
  };
  await Promise.all(Array.from({ length: Math.min(width, queue.length) }, worker));
}

/**
 * Gives a function that queues an item, and ends when `flush` has taken it. One flush runs at a time, with all the
 * items that came while it waited for its turn, and for `waitMs` more.
 */
export function gathering<T>(flush: (items: T[]) => Promise<void>): (item: T, waitMs: number) => Promise<void> {
  const turn = new Pool(1);
  let open: { items: T[]; done: Promise<void> } | undefined;
  return (item, waitMs) => {
    if (!open) {
      const items: T[] = [];
      const done = turn.run(async () => {
        await sleep(waitMs);
        open = undefined;
        await flush(items);
      });
      open = { items, done };
    }
    open.items.push(item);
    return open.done;
  };
}

/** Waits for all, and reports the first failure in the order declared, whichever came back first. */
export async function inOrder<T>(pending: Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(pending)).map((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value;
  });
}
