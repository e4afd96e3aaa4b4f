// The plan of a resource. An apply runs it again, so it may know nothing the second time that it knew otherwise the first.

import { isDeepStrictEqual } from "node:util";
import { chosenAmong, Identities, narrowed, type Plan, previewOf, type Sync } from "../../../core/engine/seam.js";
import { asFault, type Fault, invalid, summarize, within } from "../../../core/schema/errors.js";
import { UNKNOWN } from "../../../core/schema/parse.js";
import { type Attributes, compact, isWhollyKnown } from "../protocol/values.js";
import { RESOURCES } from "../schema/blocks.js";
import { plain, plainPrior } from "../schema/dynamic.js";
import type { Call, Entered, Result, Walk } from "./call.js";
import { enter, ignoredIn, ownerOf } from "./enter.js";
import { declaredOutputs, plannedOutputs } from "./outputs.js";
import { allClaimed, lasting } from "./private.js";
import { warnOfRelease } from "./releases.js";
import { checkReplacement, namesIn, withReplaced } from "./replacements.js";
import { checkRestarts } from "./restarts.js";

const MAY_RESOLVE = "`apply` will fail here, unless the same apply creates what is missing.";

function tolerate(faults: Fault[], { diagnostics }: Call, { run }: Walk): void {
  // A set's member that fails must not keep the others from being synced, unless it collides with another block.
  const isFatal = ({ kind }: Fault): boolean => kind === "conflict" || run.settings?.planChecks === "fail";
  const doubtful = faults.filter((one) => !isFatal(one));
  diagnostics.warn(doubtful.length > 0 ? summarize(doubtful).split("\n") : [], MAY_RESOLVE);
  diagnostics.failAll(faults.filter(isFatal));
}

async function planRemovals({ stored, diagnostics }: Call, walk: Walk, staying?: Entered): Promise<void> {
  const [kept, ids] = [Identities.of(staying?.sync?.identities ?? []), new Set(staying?.sync?.ids)];
  for (const claimed of walk.run.settings ? allClaimed(stored) : []) {
    await walk.removals.remove(
      claimed.identities.filter((one) => !kept.has(one)),
      claimed,
    );
    await warnOfRelease({ ...claimed, ...narrowed(claimed, (id) => !ids.has(id)) }, walk, diagnostics);
  }
}

/** Reports what would go wrong. */
async function planSync(call: Call, entered: Entered, sync: Sync, walk: Walk): Promise<Plan> {
  const { prior, stored, diagnostics } = call;
  const { current, removed } = stored;
  // Under create_before_destroy the apply is not told the old claims, so no replacement's plan may count on them.
  const state = prior || !current ? current : { ...current, claimId: "", previousIds: [] };
  const owner = ownerOf(entered, state?.claimId ?? "", stored, walk.run);
  const plan = (await sync.prepare({ owner, state, previous: prior ? removed : [] })).plan();
  const { changes, warnings, tolerated, faults } = previewOf(sync, plan, entered.resource, current);
  for (const line of changes) console.error(`[INFO] ${entered.resource} ${line}`);
  diagnostics.warn(warnings);
  tolerate(tolerated, call, walk);
  diagnostics.failAll(faults);
  if (entered.value) await checkRestarts(entered.value, walk.run);
  return plan;
}

/** The inputs as a plan must give them back. Those that mean what they meant stay as state has them. */
function plannedInputs({ type, prior, config = {} }: Call): { inputs: Attributes; isEdited: boolean } {
  const { shape } = RESOURCES[type];
  const inputs = compact(shape, config, true) as Attributes;
  const [now, before] = [plain(shape, inputs), plainPrior(shape, prior)];
  let isEdited = false;
  for (const [name, { field, isComputed, isBlock }] of Object.entries(shape.attributes)) {
    if (!(field || isBlock) || (isComputed && now[name] === undefined)) continue;
    if (!isDeepStrictEqual(now[name], before[name])) isEdited = true;
    else if (now[name] !== undefined) inputs[name] = prior?.[name];
  }
  return { inputs, isEdited };
}

/** Without its values the block can be neither compared nor written. It is still declared. */
async function planIgnored(call: Call, walk: Walk, name: string): Promise<Result> {
  const { prior, stored } = call;
  const { inputs, isEdited } = plannedInputs(call);
  if (isEdited) {
    const fix =
      'Take it out of ignore_changes. To write values only once, give a Secret writeOnce, or a push updatePolicy "IfNotExists"';
    throw invalid("ignore_changes hides it, and the edit of this block cannot be applied without it", fix, name);
  }
  await walk.removals.declare(stored.current?.identities ?? [], allClaimed(stored));
  return { state: { ...prior, ...inputs }, stored };
}

export async function planResource(given: Call, walk: Walk): Promise<Result> {
  const { type, prior, config } = given;
  const { run } = walk;
  if (!config) {
    await planRemovals(given, walk);
    return { stored: { ...lasting(given.stored), isDestroyed: true } };
  }
  const { inputs, isEdited } = plannedInputs(given);
  // Terraform makes an ordinary plan before that of a destroy, which must need no manager.
  if (run.command().isDestroy && prior && !isEdited) return { state: { ...prior, ...inputs }, stored: given.stored };
  const ignored = ignoredIn(given, walk);
  if (ignored) return planIgnored(given, walk, ignored);
  const blank: Entered = { resource: type, refs: [], identities: [], isKnown: false };
  const entered = run.command().isDestroy
    ? blank
    : await enter(given, walk).catch((error: unknown) => {
        if (!asFault(error).mayResolveLater) throw error;
        tolerate([asFault(error)], given, walk);
        return blank;
      });
  const { sync, value, isKnown, resource } = entered;
  const stored = withReplaced(given, entered, walk);
  const call = { ...given, stored };
  if (isKnown) await planRemovals(call, walk, entered);
  const plan = sync && run.readsValues ? await planSync(call, entered, sync, walk) : undefined;
  if (!prior && run.settings) within({ resource }, () => checkReplacement(stored, entered, plan));
  if (plan?.changes && value?.kind === "Namespace") walk.namespaces.push({ metadata: value.value });

  const { selection, kind } = sync?.settings ?? {};
  const declared = { ...inputs, ...declaredOutputs(type, config, entered) };
  const outputs = plannedOutputs(call, entered, plan);
  const hasWork = [
    !prior || isEdited || !isKnown || !run.settings,
    plan ? plan.changes : sync?.followers.size || sync?.isRescheduled(stored.current),
    stored.current?.kind !== kind || (Boolean(stored.removed?.length) && !stored.isInUse),
    selection && chosenAmong(walk.namespaces, selection).length > 0,
    Object.entries(declaredOutputs(type, config, entered)).some(([name, one]) => one !== prior?.[name]),
    // The first plan has told these keys, so the second must too, even if another run has written them meanwhile.
    Object.values(stored.found?.due ?? {}).some(({ keys }) => keys) && kind === "Secret" && !selection,
  ];
  if (!hasWork.some(Boolean)) return { state: { ...prior, ...inputs }, stored };
  sync?.markAsChanging();
  const state = { ...declared, ...outputs, drift: prior?.drift === undefined ? undefined : UNKNOWN };
  // Terraform calls a resource only if some attribute changes.
  const isSeen = !prior || isEdited || !isWhollyKnown(state);
  return {
    state: isSeen
      ? state
      : { ...state, ...plannedOutputs({ ...call, stored: { ...stored, found: undefined } }, entered, plan) },
    stored: prior ? stored : { ...stored, names: namesIn(state) },
  };
}
