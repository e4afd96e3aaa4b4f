// The steps that run without the program: `destroy` and `refresh` have only state to go by.

import type { KubeApi } from "../../core/kube/api.js";
import { describe, type ObjectRef, refOf } from "../../core/kube/objects.js";
import { forEachAtOnce } from "../../core/net/pool.js";
import { asFault, type Fault } from "../../core/schema/errors.js";
import { BATCH_WIDTH, summarize } from "../../core/sync/batch.js";
import { refresh } from "../../core/sync/inspect.js";
import { releaseNamespace } from "../../core/sync/namespace.js";
import { releaseExternalSecret, releaseStore } from "../../core/sync/operator/release.js";
import { releaseFanOut } from "../../core/sync/operator/release-fan-out.js";
import { releasePush } from "../../core/sync/operator/release-push.js";
import type { Proof } from "../../core/sync/proof.js";
import { releaseSecret, type Selects } from "../../core/sync/release.js";
import { keyOf } from "../deletes/run-record.js";
import type { Verdict } from "../deletes/verdict.js";
import { notices } from "../notices.js";
import { reconnect } from "../state/cluster.js";
import { type Inputs, type ObjectKind, plainError, type SyncState } from "../state/format.js";

export interface Stored {
  state: Inputs & { server: string };
  id: string;
}

async function forEachObject(
  { state, id }: Stored,
  ids: string[],
  step: (api: KubeApi, ref: ObjectRef, id: string) => Promise<void>,
): Promise<Fault[]> {
  if (ids.length === 0) return [];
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
    if (asFault(error).kind === "unavailable" && process.env.PULUMI_K8S_DELETE_UNREACHABLE === "true") return [];
    faults.push(asFault(error).at({ resource: describe(refOf(state.kind, ids[0] ?? "")) }));
  }
  return faults;
}

const RELEASES: Record<ObjectKind, (api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof) => Promise<void>> = {
  Secret: releaseSecret,
  ExternalSecret: releaseExternalSecret,
  SecretStore: releaseStore,
  ClusterSecretStore: releaseStore,
  ClusterExternalSecret: releaseFanOut,
  PushSecret: releasePush,
  ClusterPushSecret: releasePush,
  Namespace: releaseNamespace,
};

export const proofOf = (server: string, verdict: Verdict): Proof => ({
  require: (ref) => verdict.require(keyOf(server, ref), "it"),
  declares: (ref) => verdict.declares(keyOf(server, ref)) || verdict.declares(keyOf(undefined, ref)),
});

export async function releaseAll(stored: Stored, ids: string[], selects: Selects, verdict: Verdict): Promise<void> {
  const [release, proof] = [RELEASES[stored.state.kind as ObjectKind], proofOf(stored.state.server, verdict)];
  const faults = await forEachObject(stored, ids, (api, ref) => release(api, ref, selects, proof));
  if (faults.length > 0) throw plainError(summarize(faults));
}

export async function refreshAll(stored: Stored, recorded: SyncState["objects"]): Promise<SyncState["objects"]> {
  const objects = { ...recorded };
  const faults = await forEachObject(stored, Object.keys(recorded), async (api, ref, id) => {
    const before = recorded[id] ?? { revision: 0 };
    const now = await refresh(api, ref, stored.id, before);
    objects[id] = now;
    if (now.drift && now.drift !== before.drift) await notices.show(`${describe(ref)} has drifted: ${now.drift}.`);
  });
  if (faults.length > 0) throw plainError(summarize(faults));
  return objects;
}
