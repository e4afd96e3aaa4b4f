// The steps that run without the program: `destroy` and `refresh` have only state to go by.

import { refresh, release, releasePushes, type StoredObjects } from "../../core/engine/stored.js";
import type { KubeApi } from "../../core/kube/api.js";
import { describe, refOf } from "../../core/kube/objects.js";
import { asFault, Fault, summarize } from "../../core/schema/errors.js";
import type { Synced } from "../../core/sync/earlier.js";
import type { Proof } from "../../core/sync/proof.js";
import { keyOf } from "../deletes/run-record.js";
import type { Verdict } from "../deletes/verdict.js";
import { notices } from "../notices.js";
import { reconnect } from "../state/cluster.js";
import { type Inputs, plainError } from "../state/format.js";
import { restoreStores } from "../state/stores.js";

type Stored = Inputs & Synced;

/** Runs `step` on the cluster that state names, and throws its faults. */
async function onCluster(
  claimId: string,
  state: Stored,
  step: (api: KubeApi, stored: StoredObjects) => Promise<Fault[]>,
): Promise<void> {
  const refs = Object.keys(state.objects).map((id) => refOf(state.kind, id));
  if (!refs[0]) return;
  const resource = describe(refs[0]);
  const faults = await reconnect(state, refs, claimId).then(
    (api) => step(api, { ...state, claimId }),
    // The switch that @pulumi/kubernetes has for a cluster that is gone.
    (error: unknown) =>
      asFault(error).kind === "unavailable" && process.env.PULUMI_K8S_DELETE_UNREACHABLE === "true"
        ? []
        : [asFault(error).at({ resource })],
  );
  if (faults.length > 0) throw plainError(summarize(faults));
}

const proofOf = (server: string, verdict: Verdict): Proof => ({
  require: (ref) => verdict.require(keyOf(server, ref), "it"),
  declares: (ref) => verdict.declares(keyOf(server, ref)) || verdict.declares(keyOf(undefined, ref)),
  fanOuts: verdict.fanOuts?.filter((one) => one.server === server),
  report: (text) => notices.show(text),
});

/** Tries the stores with today's credentials, then with those that state recorded. */
async function destroyPushes(claimId: string, state: Stored, proof: Proof): Promise<void> {
  if (!state.stores && !Object.values(state.objects).some(({ marked }) => marked)) return;
  // Only a store whose credential is in the cluster needs it, so a cluster that is gone stops no other.
  const reached = await reconnect(state, [], "").catch(asFault);
  const api = (): KubeApi => {
    if (reached instanceof Fault) throw reached;
    return reached;
  };
  // A cluster that is gone has no marks of the push left.
  const objects =
    reached instanceof Fault
      ? Object.fromEntries(Object.entries(state.objects).map(([id, one]) => [id, { ...one, marked: undefined }]))
      : state.objects;
  let first: Fault | undefined;
  for (const stores of await restoreStores(state.stores ?? "[]")) {
    const fault = await releasePushes(api, { objects, claimId }, stores, proof).catch(asFault);
    if (!fault) return;
    first ??= fault;
    if (fault.kind !== "denied") break;
  }
  throw first;
}

export function releaseAll(id: string, state: Stored, verdict: Verdict, onlyLeavers = false): Promise<void> {
  const proof = proofOf(state.server, verdict);
  return state.kind === "RemoteKey"
    ? destroyPushes(id, state, proof)
    : onCluster(id, state, (api, stored) => release(api, stored, proof, onlyLeavers));
}

export async function refreshAll(id: string, state: Stored): Promise<Synced["objects"]> {
  let { objects } = state;
  await onCluster(id, state, async (api, stored) => {
    const found = await refresh(api, stored);
    objects = found.objects;
    for (const notice of found.notices) await notices.show(notice);
    return found.faults;
  });
  return objects;
}
