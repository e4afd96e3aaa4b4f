// The refresh of a resource. It compares the last declaration with the cluster and the manager, and works without the manager.

import {
  claimOn,
  cut,
  type Identity,
  isInCluster,
  narrowed,
  refresh,
  type Step,
  type Sync,
} from "../../../core/engine/seam.js";
import { type Declaration, secretsIn } from "../../../core/forms/declaration.js";
import { idOf, refOf } from "../../../core/kube/objects.js";
import { listOf } from "../../../core/schema/errors.js";
import { formatFields } from "../../../core/schema/formats.js";
import { declare } from "../declaring.js";
import type { Attributes } from "../protocol/values.js";
import { RESOURCES } from "../schema/blocks.js";
import { plain } from "../schema/dynamic.js";
import { snakeCase } from "../schema/shape.js";
import type { Call, Entered, Result, Walk } from "./call.js";
import { claimedOf, ownerOf, takenWith } from "./enter.js";
import { refreshedOutputs } from "./outputs.js";
import type { Claimed, Found, PrivateState } from "./private.js";
import { accessTo, passesOver, usersOfOldNames } from "./releases.js";

const SOURCES = ["data", "data_from", "generate", "ibm", ...Object.keys(formatFields).map(snakeCase)];

/** The declaration that state has, read apart from the run, in which the same block may now declare something else. */
async function readPrior({ type, prior = {}, stored }: Call, { run, stores }: Walk, now: number): Promise<Entered> {
  // State never has write-only values, and any will do to find the objects.
  const own = plain(RESOURCES[type].shape, prior);
  const sources =
    type === "externalsecrets_secret"
      ? Object.keys(own).filter((name) => SOURCES.includes(name))
      : [own.secret ?? own.selector].filter(Boolean);
  const needsValues = "values" in RESOURCES[type].shape.attributes && (sources.length === 0 || own.write_once);
  const values = needsValues && Object.fromEntries(Object.keys(own.data ?? { value: "" }).map((key) => [key, ""]));
  const declaring = await declare(type, { ...prior, ...(stored.isLost && values ? { values } : {}) }, run, stores);
  const { value, isKnown } = declaring;
  return { ...declaring, sync: value && isKnown ? await run.newEngine().declare(value, { now }) : undefined };
}

async function recovered(call: Call, walk: Walk): Promise<PrivateState> {
  const entered = await readPrior(call, walk, Date.now());
  const state = await entered.sync?.recover(walk.run.stack);
  return { key: call.stored.key, current: state && claimedOf(state, entered), hasWriteOnly: true };
}

/** Without the namespaces that a fan-out no longer chooses, and whose Secret a removed tenant has taken away. */
async function withoutGone(current: Claimed, sync: Sync, { run }: Walk): Promise<Claimed> {
  const [declared, gone] = [new Set(sync.ids), new Set<string>()];
  for (const id of Object.keys(current.objects).filter((one) => sync.settings.selection && !declared.has(one)))
    if (!(await claimOn(run.api(), refOf(current.kind, id), current.claimId))) gone.add(id);
  const isLeft = ({ name = "", namespace }: Identity): boolean => !gone.has(idOf({ name, namespace }));
  return { ...current, ...narrowed(current, (id) => !gone.has(id)), identities: current.identities.filter(isLeft) };
}

interface Compared {
  current: Claimed;
  found?: Found;
  outputs?: Attributes;
  changes?: string[];
}

async function compare(call: Call, refreshed: Claimed, walk: Walk): Promise<Compared> {
  const now = Date.now();
  const entered = await readPrior(call, walk, now);
  const { sync, value } = entered;
  if (!value || !sync || sync.settings.kind !== refreshed.kind) return { current: refreshed };
  const current = await withoutGone(refreshed, sync, walk);
  const owner = ownerOf(entered, current.claimId, call.stored, walk.run);
  const plan = (await sync.prepare({ owner, state: current, previous: call.stored.removed })).plan();
  const isDue = ({ status, change }: Step): boolean =>
    !status || (current.kind === "ClusterExternalSecret" && change !== undefined);
  const due = Object.fromEntries(plan.steps.filter(isDue).map(({ id, keys }) => [id, { keys }]));
  return {
    current: plan.changes ? current : { ...current, identities: takenWith(entered) },
    found: { at: rotatesByAge(value) ? now : undefined, due },
    outputs: refreshedOutputs(call, entered, plan),
    changes: plan.steps.flatMap(({ change }) => (change ? `will ${change}` : [])),
  };
}

export const rotatesByAge = (declaration: Declaration): boolean =>
  secretsIn(declaration).some(({ secret }) => secret.generated?.rotateAfter);

/** What has gone stays in state, so that a lost generated value is not taken for a new one. */
export async function refreshResource(given: Call, walk: Walk): Promise<Result> {
  const { run } = walk;
  const { type, prior, diagnostics } = given;
  if (!run.settings || !run.readsValues) return { state: prior, stored: { ...given.stored, found: undefined } };
  run.rememberReads();
  const stored = given.stored.isLost ? await recovered(given, walk) : given.stored;
  if (!stored.current || run.command().isDestroy) return { state: prior, stored };
  const { state, faults } = await refresh(stored.current, accessTo(stored.current, walk));
  if (await passesOver(faults, stored.current, walk, diagnostics))
    return { state: prior, stored: { ...stored, found: undefined } };
  // A manager that is down is for the plan to report.
  diagnostics.failAll(isInCluster(state) ? faults : []);
  const refreshed = { ...stored.current, ...state };
  const blind: Compared = { current: refreshed };
  const {
    current,
    found,
    outputs,
    changes = [],
  } = stored.hasWriteOnly || faults.length > 0
    ? blind
    : await compare({ ...given, stored }, refreshed, walk).catch(() => blind);
  const isInUse = (await usersOfOldNames(type, stored, walk)) !== undefined || undefined;
  const lines = [
    ...Object.entries(current.objects).flatMap(([id, { drift }]) => (drift ? `${id}: ${drift}` : [])),
    ...changes,
    ...(isInUse ? [] : (stored.removed ?? [])).flatMap(({ objects }) => `will delete ${listOf(Object.keys(objects))}`),
  ];
  const drift =
    "drift" in RESOURCES[type].shape.attributes
      ? cut(lines, 20, "and").join("\n").replaceAll('"', "'") || undefined
      : undefined;
  return { state: { ...prior, ...outputs, drift }, stored: { ...stored, current, found, isInUse } };
}
