// The steps that run without the program: `destroy` and `refresh` have only state to go by.
import type { KubeApi } from "../core/kube/api.js";
import { describe, type ObjectRef, refOf } from "../core/kube/objects.js";
import { forEachAtOnce } from "../core/net/pool.js";
import { asFault, type Fault } from "../core/schema/errors.js";
import { BATCH_WIDTH, summarize } from "../core/sync/batch.js";
import { readClaims } from "../core/sync/claims.js";
import { releaseExternalSecret, releaseStore } from "../core/sync/operator/release.js";
import { releaseSecret, type Selects } from "../core/sync/release.js";
import { type Inputs, plainError, type SyncState } from "./state.js";
import { reconnect } from "./stored-cluster.js";

export interface Stored {
  state: Inputs & { server: string };
  id: string;
}

async function forEachObject(
  { state, id }: Stored,
  ids: string[],
  step: (api: KubeApi, ref: ObjectRef, id: string) => Promise<void>,
): Promise<void> {
  if (ids.length === 0) return;
  const faults: Fault[] = [];
  try {
    const api = await reconnect(
      state,
      ids.map((one) => refOf(state.kind, one)),
      id,
    );
    await forEachAtOnce(ids, BATCH_WIDTH, async (one) => {
      const ref = refOf(state.kind, one);
      await step(api, ref, one).catch((error: unknown) => faults.push(asFault(error).at({ resource: describe(ref) })));
    });
  } catch (error) {
    // The switch that @pulumi/kubernetes has for a cluster that is gone.
    if (asFault(error).kind === "unavailable" && process.env.PULUMI_K8S_DELETE_UNREACHABLE === "true") return;
    faults.push(asFault(error).at({ resource: describe(refOf(state.kind, ids[0] ?? "")) }));
  }
  if (faults.length > 0) throw plainError(summarize(faults));
}

export function releaseAll(stored: Stored, ids: string[], selects: Selects): Promise<void> {
  const { kind } = stored.state;
  const release = kind === "Secret" ? releaseSecret : kind === "ExternalSecret" ? releaseExternalSecret : releaseStore;
  return forEachObject(stored, ids, (api, ref) => release(api, ref, selects));
}

/** An object that has gone keeps its place and its revision, so that the next `up` counts on from there. */
export async function refreshAll(stored: Stored, recorded: SyncState["objects"]): Promise<SyncState["objects"]> {
  const objects = { ...recorded };
  if (stored.state.kind !== "Secret") return objects;
  await forEachObject(stored, Object.keys(recorded), async (api, ref, id) => {
    const live = await api.get(ref);
    const { revision = 0, uid } = recorded[id] ?? {};
    objects[id] = {
      revision: Math.max(readClaims(live).revision ?? 0, revision),
      ...(uid && uid === live?.metadata.uid && { uid }),
    };
  });
  return objects;
}
