// Deletes what a resource no longer declares.

import {
  type Access,
  claimedIn,
  claimOn,
  type Identity,
  isInCluster,
  previewRelease,
  release,
} from "../../../core/engine/seam.js";
import { usersOf } from "../../../core/inspect/users.js";
import type { KubeApi } from "../../../core/kube/api.js";
import { describe, refOf } from "../../../core/kube/objects.js";
import { asFault, Fault, listOf, quote } from "../../../core/schema/errors.js";
import type { Diagnostics } from "../diagnostics.js";
import type { ResourceType } from "../schema/blocks.js";
import type { Walk } from "./call.js";
import type { Claimed, PrivateState } from "./private.js";

const UNLESS = "It stays if this workspace still has a Secret, a store or a push of its own in it by then.";
const IF_GONE = "If the cluster is gone for good, set deleteUnreachable = true in the provider's block.";

/** Throws if the provider now leads to another cluster than the one that holds the objects. */
async function sameCluster(api: KubeApi, { server, kind, objects, claimId }: Claimed): Promise<KubeApi> {
  const [id] = Object.keys(objects);
  if (api.access.server === server || !id || !isInCluster({ kind }) || (await claimOn(api, refOf(kind, id), claimId)))
    return api;
  const cause = `the provider leads to ${api.access.server}, but these objects were written to ${server}`;
  throw new Fault({ kind: "conflict", cause, fix: "Point it at that cluster, or drop the resource with `state rm`" });
}

export function accessTo(claimed: Claimed, { run, stores }: Walk, isLast = false): Access {
  const { stores: refs, credential } = claimed;
  return {
    api: async () => (isLast ? sameCluster(run.api(), claimed) : run.api()),
    stores:
      refs &&
      (async () => [(await Promise.all(refs.map((ref) => stores.find(ref)))).flatMap(({ value }) => value ?? [])]),
    credentials: async () => (credential === undefined ? [] : [String(run.credential(credential))]),
    logins: run.engine.logins,
    isLast,
  };
}

/** Whether the faults come from a cluster that does not answer, and the provider is to pass over such a one. */
export async function passesOver(
  faults: Fault[],
  { kind }: Claimed,
  { run }: Walk,
  diagnostics: Diagnostics,
): Promise<boolean> {
  if (faults.length === 0 || !isInCluster({ kind }) || (await run.isReachable())) return false;
  if (!run.settings?.deleteUnreachable) diagnostics.advice = IF_GONE;
  return run.settings?.deleteUnreachable === true;
}

/** Says what becomes of a namespace and of generated values, which the plan's list of resources does not show. */
export async function warnOfRelease(claimed: Claimed, walk: Walk, diagnostics: Diagnostics): Promise<void> {
  for (const line of walk.run.readsValues
    ? await previewRelease(claimed, walk.removals.evidence, accessTo(claimed, walk))
    : []) {
    if (claimed.kind !== "Namespace") diagnostics.warn([line]);
    else diagnostics.warn([`This ${line}.`], line.startsWith("will delete") ? UNLESS : undefined);
  }
}

/** Who still uses a Secret that has a new name, in words. A workload is updated after the Secret that it refers to. */
export async function usersOfOldNames(
  type: ResourceType,
  { removed = [], current }: PrivateState,
  { run }: Walk,
): Promise<string | undefined> {
  const secretsOf = (claimed?: Claimed): Identity[] =>
    claimed?.identities.filter(({ kind }) => kind === "Secret") ?? [];
  const names = new Set(secretsOf(current).map(({ name }) => name));
  const old =
    type === "externalsecrets_secret_set" ? [] : removed.flatMap(secretsOf).filter(({ name }) => !names.has(name));
  const lines = await Promise.all(
    old.map(async ({ name = "", namespace }) =>
      (await usersOf(run.api(), { name, namespace })).map(
        ({ kind, metadata }) => `${describe({ kind, ...metadata })} uses Secret ${quote(name)}`,
      ),
    ),
  );
  return listOf(lines.flat(), 3) || undefined;
}

async function releaseOne(claimed: Claimed, walk: Walk, diagnostics: Diagnostics, isLast: boolean): Promise<Fault[]> {
  const [access, { evidence }] = [accessTo(claimed, walk, isLast), walk.removals];
  if (claimed.kind !== "Namespace")
    return release(claimed, evidence, access, { report: claimed.stores && ((text) => diagnostics.warn([text])) });
  // An apply does not call the resources that have no change, so their claims stand for them.
  const { isInUse, fanOuts } = await claimedIn(
    await access.api(),
    Object.keys(claimed.objects)[0] ?? "",
    walk.run.stack,
  );
  const has = (one: Identity): boolean => evidence.declared.has(one) || (one.kind === "Namespace" && isInUse);
  return release(claimed, { ...evidence, declared: { has }, fanOuts }, access, {
    report: (text) => diagnostics.warn([`This ${text}`]),
  });
}

/** `isLast` says that the whole resource is deleted. Gives what could not be released. */
export async function releaseAll(
  all: Claimed[],
  walk: Walk,
  diagnostics: Diagnostics,
  isLast: boolean,
): Promise<{ left: Claimed[]; faults: Fault[] }> {
  const [left, faults] = [[] as Claimed[], [] as Fault[]];
  for (const claimed of all) {
    const own = await releaseOne(claimed, walk, diagnostics, isLast).catch((error: unknown) => [asFault(error)]);
    if (own.length === 0 || (await passesOver(own, claimed, walk, diagnostics))) continue;
    left.push(claimed);
    faults.push(...own);
  }
  return { left, faults };
}
