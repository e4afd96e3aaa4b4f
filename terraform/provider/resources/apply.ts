// The apply of a resource. Its new state is the planned one, with what was not known filled in.

import {
  faultsOf,
  Identities,
  linesOfDone,
  narrowed,
  type Prepared,
  type Step,
  type Sync,
  untilAborted,
  warningsOfSync,
} from "../../../core/engine/seam.js";
import { invalid } from "../../../core/schema/errors.js";
import { UNKNOWN } from "../../../core/schema/parse.js";
import { defined } from "../../../core/schema/shapes.js";
import { KINDS, writeOnlyIn } from "../declaring.js";
import type { Attributes } from "../protocol/values.js";
import { RESOURCES } from "../schema/blocks.js";
import type { Call, Entered, Result, Walk } from "./call.js";
import { claimedOf, enter, ownerOf, timeoutOf } from "./enter.js";
import { appliedOutputs, declaredOutputs, filledIn, isAhead } from "./outputs.js";
import { allClaimed, type Claimed, lasting, newId, type PrivateState } from "./private.js";
import { releaseAll, usersOfOldNames } from "./releases.js";
import { faultsOfTainted, withReplaced } from "./replacements.js";

/** On the operator engine the wait for ESO ends first, as it can say why ESO has not synced. */
const GRACE_MS = 2000;

async function withTimeout<T>(
  ms: number | undefined,
  { diagnostics }: Call,
  stop: () => void,
  work: () => Promise<T>,
): Promise<T> {
  const timer =
    ms &&
    setTimeout(() => {
      diagnostics.advice = "The time that `timeouts` gives it has run out.";
      stop();
    }, ms + GRACE_MS);
  return work().finally(() => clearTimeout(timer));
}

/** What the resource had, and no longer declares. */
function removedFrom(stored: PrivateState, current: Claimed): Claimed[] {
  const declared = Identities.of(current.identities);
  return allClaimed(stored).flatMap((one) => {
    const left = narrowed(one, (id) => one.claimId !== current.claimId || !(id in current.objects));
    // The claim's record now tells of what stays.
    const shared = one.claimId === current.claimId && { isRecorded: undefined };
    return Object.keys(left.objects).length > 0
      ? { ...one, ...left, ...shared, identities: one.identities.filter((had) => !declared.has(had)) }
      : [];
  });
}

/** Undefined after a failure that wrote nothing. */
async function write(
  call: Call,
  entered: Entered,
  sync: Sync,
  { run }: Walk,
): Promise<{ stored: PrivateState; steps: Step[] } | undefined> {
  const { type, prior, config = {}, stored, diagnostics } = call;
  const { current: before, removed: previous } = stored;
  const prepare = (id: string): Promise<Prepared> =>
    sync.prepare({ owner: ownerOf(entered, id, stored, run), state: before, previous });
  const same = prior && before?.kind === sync.settings.kind ? await prepare(before.claimId) : undefined;
  // What is removed is released by its claim's id, so what stays must then have another.
  const prepared =
    same && (sync.settings.isSet || !same.plan().steps.some(({ drops }) => drops)) ? same : await prepare(newId());
  const { state, steps, error, keepsLogins } = await prepared.apply();
  diagnostics.warn(warningsOfSync(sync));
  for (const line of linesOfDone(steps)) console.error(`[INFO] ${entered.resource} ${line}`);
  if (error)
    diagnostics.failAll(
      faultsOf(steps).length > 0 ? faultsOf(steps) : [invalid(error.replace(/\.$/, ""), "Apply again")],
    );
  if (!state) return undefined;
  const objects = Object.fromEntries(sync.ids.map((id) => [id, state.objects[id] ?? { revision: 0 }]));
  const logins = keepsLogins && defined({ stores: before?.stores, credential: before?.credential });
  const current = { ...claimedOf({ ...state, objects }, entered), ...logins };
  const hasWriteOnly = writeOnlyIn(type, config).length > 0 || undefined;
  return {
    steps,
    stored: {
      key: stored.key,
      current,
      removed: removedFrom(stored, current),
      imported: error ? stored.imported : undefined,
      hasWriteOnly,
    },
  };
}

async function releaseRemoved({ type, diagnostics }: Call, stored: PrivateState, walk: Walk): Promise<PrivateState> {
  const users = await usersOfOldNames(type, stored, walk);
  if (users) {
    diagnostics.warn(
      [`The Secret's old name stays for now, as ${users}.`],
      "The first apply after nothing uses it deletes it.",
    );
    return { ...stored, isInUse: true };
  }
  const { left, faults } = await releaseAll(stored.removed ?? [], walk, diagnostics, false);
  // ESO may hold a store for a push that changes engines later in this apply.
  if (KINDS[type].endsWith("SecretStore"))
    diagnostics.warn(
      faults.map(({ message }) => message),
      "The next apply tries again.",
    );
  else diagnostics.failAll(faults);
  return { ...stored, removed: left };
}

/** A replacement deletes nothing: its create takes the claims over. */
async function remove(call: Call, walk: Walk): Promise<Result> {
  const { prior, stored, diagnostics } = call;
  if (!stored.isDestroyed) {
    // After an error with no state, Terraform keeps the old state and its private state.
    diagnostics.failAll(faultsOfTainted(stored, prior));
    walk.replaced.push(stored);
    return {};
  }
  if (stored.isLost)
    throw invalid(
      "state has lost what this resource wrote, as the provider was killed",
      "Run it again with a refresh, which finds that out",
    );
  const stopper = new AbortController();
  const { faults } = await withTimeout(
    timeoutOf(prior, "delete"),
    call,
    () => stopper.abort(),
    () => untilAborted(releaseAll(allClaimed(stored), walk, diagnostics, true), stopper.signal),
  );
  diagnostics.failAll(faults);
  return faults.length > 0 ? { state: prior, stored: lasting(stored) } : {};
}

export async function applyResource(given: Call, walk: Walk): Promise<Result> {
  const { type, prior, planned, diagnostics } = given;
  if (!planned) return remove(given, walk);
  // This call's own configuration is evaluated anew: without ignore_changes, and with other results for uuid().
  const writeOnly = writeOnlyIn(type, given.config ?? {}).map((name) => [name, given.config?.[name]]);
  const isInput = ([name, value]: [string, unknown]): boolean =>
    RESOURCES[type].shape.attributes[name]?.isComputed !== true || (name === "namespace" && value !== UNKNOWN);
  const config = Object.fromEntries([...Object.entries(planned).filter(isInput), ...writeOnly]);
  const entered = await enter({ ...given, config }, walk);
  const call = { ...given, config, stored: withReplaced(given, entered, walk) };
  const { sync, stop = () => undefined } = entered;
  const written = sync
    ? await withTimeout(timeoutOf(config, prior ? "update" : "create"), call, stop, () =>
        write(call, entered, sync, walk),
      )
    : { steps: [], stored: { key: call.stored.key, removed: allClaimed(call.stored) } };
  if (!written && !prior && allClaimed(call.stored).length === 0) return {};
  const { steps = [], stored = call.stored } = written ?? {};
  const actual = { ...declaredOutputs(type, config, entered), ...appliedOutputs(call, entered, steps) };
  const state = filledIn(planned, actual) as Attributes;
  if (!diagnostics.hasErrors && isAhead(state, actual))
    diagnostics.warn(
      [`${entered.resource} has got newer content than its plan saw.`],
      "Apply again, so that what uses its revision follows.",
    );
  return { state, stored: diagnostics.hasErrors ? stored : await releaseRemoved(call, stored, walk) };
}
