// The pushes of a run that are ready for one remote key at the same time become one write of it.

import { isDeepStrictEqual } from "node:util";
import type { RemoteKey } from "../../backends/backend.js";
import { hasTags } from "../../backends/marks.js";
import { retryRaces } from "../../kube/api.js";
import { Raced } from "../../kube/refusals.js";
import { gathering } from "../../net/pool.js";
import { cached } from "../../schema/lazy.js";
import type { PushedEntry } from "../run/reconciler.js";
import type { Logins } from "../sources/logins.js";
import type { Pushed, PushTarget } from "./target.js";

/** How long a push waits for others, where the run has more than one for its key. */
const GATHER_MS = 250;
/** A manager may be slow to show the write that won a race. */
const RACE_PAUSE_MS = 250;

export interface Write {
  target: PushTarget;
  pushed: Pushed;
  /** Leaves the value for the controller to write. */
  onlyMark: boolean;
  hasRivals: boolean;
  checkRivals(): Promise<void>;
}

interface Queued extends Write {
  outcome?: { pushed: PushedEntry[] } | { error: unknown };
}

/** A push that is refused does not hold the others up. */
async function writeTogether(all: [Queued, ...Queued[]]): Promise<void> {
  const [{ target: first, onlyMark }] = all;
  const open = async (): Promise<RemoteKey> => {
    await first.open();
    for (const { target } of all) target.remote = first.remote;
    return first.remote as RemoteKey;
  };
  let remote = await open();
  const due: Queued[] = [];
  for (const one of all) {
    try {
      one.outcome = { pushed: one.target.pushed(one.pushed) };
      if (one.target.changes(one.pushed).length === 0) continue;
      await one.checkRivals();
      due.push(one);
    } catch (error) {
      one.outcome = { error };
    }
  }
  if (due.length === 0) return;
  for (const { target } of due) target.hasWritten = true;
  const tags = due.reduce((all, { target, pushed }) => target.ownerTags(pushed, all), remote.ownerTags);
  const lacksMarks = remote.isMarked === false || remote.lacksMetadata || !hasTags(remote.ownerTags, tags);
  if ((remote.exists ?? remote.value !== undefined) && lacksMarks) {
    const seen = remote.value;
    await remote.mark?.(tags);
    remote = await open();
    // What was written meanwhile has not been checked.
    if (seen !== undefined && !isDeepStrictEqual(seen, remote.value)) throw new Raced(first.name);
  }
  const next = due.reduce((value, { target }) => target.onto(value), remote.value);
  if (next !== undefined && (next !== remote.value || remote.isInOtherForm) && !onlyMark)
    await remote.write(next, tags);
}

async function flush(queued: Queued[]): Promise<void> {
  const batches: [Queued, ...Queued[]][] = [];
  for (const one of queued) {
    const batch = batches.find(([first]) => first.onlyMark === one.onlyMark && first.target.goesWith(one.target));
    if (batch) batch.push(one);
    else batches.push([one]);
  }
  for (const batch of batches) {
    const [{ target }] = batch;
    await target.logins
      .writing(target.group, () => retryRaces(() => writeTogether(batch), RACE_PAUSE_MS))
      .catch((error: unknown) => {
        for (const one of batch) one.outcome = { error };
      });
  }
}

const queues = new WeakMap<Logins, Map<string, ReturnType<typeof gathering<Queued>>>>();

/** Gives the entries that are now ours. */
export async function writeTarget(write: Write): Promise<PushedEntry[]> {
  const { logins, group } = write.target;
  const queued: Queued = { ...write };
  const enqueue = cached(
    cached(queues, logins, () => new Map()),
    group,
    () => gathering(flush),
  );
  await enqueue(queued, write.hasRivals ? GATHER_MS : 0);
  const outcome = queued.outcome as NonNullable<Queued["outcome"]>;
  if ("error" in outcome) throw outcome.error;
  return outcome.pushed;
}
