// The steps that have only state to go by. They need no declaration.

import type { KubeApi } from "../kube/api.js";
import { describe, idOf, type ObjectRef, refOf } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault } from "../schema/errors.js";
import { lazy } from "../schema/lazy.js";
import { type Claim, readClaims } from "../sync/claims/claims.js";
import { type Evidence, Proof } from "../sync/claims/proof.js";
import { describeValuesAfter } from "../sync/generated/release.js";
import { getIfServed } from "../sync/operator/objects.js";
import type { Access } from "../sync/run/context.js";
import { isInCluster } from "../sync/run/identity.js";
import type { State } from "../sync/run/state.js";
import { withdrawing } from "../sync/schedule/scheduling.js";
import type { Selects } from "../sync/secret/release.js";
import { describeOffboarding } from "../sync/tenant/offboarding.js";
import { OBJECT_KINDS, type StoredStep } from "./kinds.js";
import { namespacesOf, recordRun } from "./recording.js";

async function forEachObject(
  { kind, claimId, objects }: State,
  given: Access,
  take: (step: StoredStep) => Promise<void>,
): Promise<Fault[]> {
  const [faults, access] = [[] as Fault[], { ...given, api: lazy(given.api) }];
  await forEachAtOnce(Object.entries(objects), BATCH_WIDTH, async ([id, recorded]) => {
    const ref = refOf(kind, id);
    const resource = isInCluster(ref) ? describe(ref) : undefined;
    await take({ ref, recorded, claimId, access }).catch((error: unknown) =>
      faults.push(asFault(error).at({ resource })),
    );
  });
  return faults;
}

export interface ReleaseOptions {
  /** Takes the objects that an `apply` has marked as removed from their set, in place of those with the state's claim. */
  onlyRemoved?: boolean;
  /** Tells the user what was deleted, where no list of resources shows that. */
  report?(text: string): unknown;
}

/** Deletes what the claims cover, as far as the evidence allows. */
export async function release(
  state: State,
  evidence: Evidence,
  access: Access,
  { onlyRemoved, report }: ReleaseOptions = {},
): Promise<Fault[]> {
  const selects: Selects = ({ id, retired }) => (onlyRemoved ? retired === true : id === state.claimId);
  const proof = new Proof(evidence, state.server, report);
  const [faults, gone] = [[] as Fault[], new Set<string>()];
  const releaseAll = async (): Promise<(id: string) => boolean> => {
    const one = async (step: StoredStep): Promise<void> => {
      await OBJECT_KINDS[state.kind].release(step, selects, proof);
      gone.add(idOf(step.ref));
    };
    faults.push(...(await forEachObject(state, access, one)));
    return (id) => gone.has(id);
  };
  try {
    await (state.schedule ? withdrawing(await access.api(), state.schedule, state.claimId, releaseAll) : releaseAll());
  } catch (error) {
    faults.push(asFault(error).at({ field: "schedule" }));
  }
  // A push needs no cluster to be released, and its record is no reason to fail.
  const api = state.isRecorded && faults.length === 0 && (await access.api().catch(() => undefined));
  const before = namespacesOf(Object.keys(state.objects));
  if (api) await recordRun(api, { id: state.claimId, stack: "", steps: [], before });
  return faults;
}

/** What `release` would do to a tenant's namespace and to generated values, which no list of resources shows. `ofHost` has the UIDs of the objects that the host deletes before that. */
export async function previewRelease(
  state: State,
  evidence: Evidence,
  access: Access,
  ofHost?: string[],
): Promise<string[]> {
  const [lines, proof] = [[] as string[], new Proof(evidence, state.server)];
  await forEachObject(state, access, async ({ ref, recorded, claimId, access: { api } }) => {
    const secret: ObjectRef = { ...ref, kind: "Secret" };
    const hasValues = recorded.made !== undefined && isInCluster(ref) && !proof.declares(secret);
    const line =
      ref.kind === "Namespace"
        ? await describeOffboarding(await api(), ref, ({ id }) => id === claimId, proof, recorded, ofHost)
        : hasValues && (await describeValuesAfter(await api(), secret, [claimId]));
    if (line) lines.push(line);
  });
  return lines;
}

/** The state as things are now, and a notice for each object that has newly drifted. */
export async function refresh(
  state: State,
  access: Access,
): Promise<{ state: State; notices: string[]; faults: Fault[] }> {
  const [objects, notices] = [{ ...state.objects }, [] as string[]];
  const faults = await forEachObject(state, access, async (step) => {
    const now = (await OBJECT_KINDS[state.kind].refresh?.(step)) ?? step.recorded;
    objects[idOf(step.ref)] = now;
    if (now.drift && now.drift !== step.recorded.drift)
      notices.push(`${describe(step.ref)} has drifted: ${now.drift}.`);
  });
  return { state: { ...state, objects }, notices, faults };
}

/** The state with only those objects that `isWanted`. */
export const narrowed = (state: State, isWanted: (id: string) => boolean): State => ({
  ...state,
  objects: Object.fromEntries(Object.entries(state.objects).filter(([id]) => isWanted(id))),
});

/** The object's claim of this id, or with none any claim. It also shows a cluster at another address to be the one that was written to. */
export const claimOn = async (api: KubeApi, ref: ObjectRef, claimId?: string): Promise<Claim | undefined> =>
  readClaims(await getIfServed(api, ref)).claims.find(({ id }) => id === (claimId ?? id));
