// The steps that run without the program: `destroy` and `refresh` have only state to go by.

import {
  type Access,
  type Evidence,
  type Identity,
  isInCluster,
  migrate,
  Proof,
  refresh,
  release,
  type State,
} from "../../core/engine/seam.js";
import { describe, type ObjectRef, refOf } from "../../core/kube/objects.js";
import { asFault, type Fault, summarize } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import { notices } from "../notices.js";
import { reconnect } from "../state/cluster.js";
import { plainError, type SyncState } from "../state/format.js";
import { restoreStores } from "../state/stores.js";

/** The switch that @pulumi/kubernetes has for a cluster that is gone. */
const passesOver = (fault: Fault | undefined): boolean =>
  fault?.kind === "unavailable" && process.env.PULUMI_K8S_DELETE_UNREACHABLE === "true";

/** Runs `step` with the way to the cluster and the stores that state names, and throws its faults. */
async function withAccess(stored: SyncState, state: State, step: (access: Access) => Promise<Fault[]>): Promise<void> {
  const refs = Object.keys(state.objects)
    .map((id) => refOf(state.kind, id))
    .filter(isInCluster);
  const api = lazy(() => reconnect(stored, refs, state.claimId));
  const unreachable = refs[0] && (await api().then(() => undefined, asFault));
  if (passesOver(unreachable)) return;
  const { stores } = stored;
  const faults = unreachable
    ? [unreachable.at({ resource: describe(refs[0] as ObjectRef) })]
    : await step({ api, stores: stores ? () => restoreStores(stores) : undefined });
  if (faults.length > 0) throw plainError(summarize(faults));
}

export function releaseAll(id: string, stored: SyncState, evidence: Evidence, onlyRemoved = false): Promise<void> {
  const state = migrate(stored, id);
  return withAccess(stored, state, (access) => release(state, evidence, access, { onlyRemoved, report: notices.show }));
}

export async function refreshAll(id: string, stored: SyncState): Promise<State["objects"]> {
  let state = migrate(stored, id);
  await withAccess(stored, state, async (access) => {
    const found = await refresh(state, access);
    state = found.state;
    for (const notice of found.notices) await notices.show(notice);
    return found.faults;
  });
  return state.objects;
}

/** Throws where there is a doubt. Otherwise says whether the object may be deleted. */
export function mayGo(identity: Identity, what: string, evidence: Evidence): boolean {
  const proof = new Proof(evidence, identity.server);
  proof.require(identity, what);
  return !proof.declares(identity);
}
