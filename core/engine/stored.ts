// The steps that have only state to go by. They need neither the declaration nor, but for a push, a manager.

import type { KubeApi } from "../kube/api.js";
import { describe, idOf, type ObjectRef, refOf } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault, type Fault, within } from "../schema/errors.js";
import type { DeclaredStore } from "../schema/store.js";
import { type Claim, readClaims } from "../sync/claims.js";
import { viewOf } from "../sync/cluster.js";
import { Logins } from "../sync/direct/logins.js";
import type { Synced } from "../sync/earlier.js";
import { unmark } from "../sync/generated/push-marks.js";
import { describeValuesAfter } from "../sync/generated/release.js";
import { refreshed } from "../sync/inspect.js";
import { describeOffboarding, releaseNamespace } from "../sync/offboarding.js";
import { getIfServed } from "../sync/operator/objects.js";
import { releaseExternalSecret, releaseStore } from "../sync/operator/release.js";
import { releaseFanOut } from "../sync/operator/release-fan-out.js";
import { releasePush } from "../sync/operator/release-push.js";
import type { Proof } from "../sync/proof.js";
import { releasePushed } from "../sync/push/release.js";
import type { Recorded } from "../sync/reconciler.js";
import { releaseSecret, type Selects } from "../sync/release.js";
import { removeObjects } from "../sync/written-namespace.js";
import type { SyncKind } from "./declaration.js";

export { claimedSecret } from "../sync/inspect.js";
export { wasCreatedByOthers } from "../sync/namespace.js";
export { claimedIn } from "../sync/offboarding.js";
export { refsTakenWith } from "../sync/push/rules.js";
export { chosenAmong } from "../sync/selection.js";

/** The objects of one declaration, as state has them. */
export interface StoredObjects {
  kind: SyncKind;
  /** The id of its claims. */
  claimId: string;
  objects: Synced["objects"];
  /** All that it declared, each as "Kind namespace/name". Needed for a namespace whose objects the engine wrote. */
  refs?: string[];
}

async function forEachObject(
  { kind, objects }: StoredObjects,
  step: (ref: ObjectRef, recorded: Recorded) => Promise<void>,
): Promise<Fault[]> {
  const faults: Fault[] = [];
  await forEachAtOnce(Object.entries(objects), BATCH_WIDTH, async ([id, recorded]) => {
    const ref = refOf(kind, id);
    await step(ref, recorded).catch((error: unknown) => faults.push(asFault(error).at({ resource: describe(ref) })));
  });
  return faults;
}

const RELEASES: Partial<
  Record<SyncKind, (api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof, recorded: Recorded) => Promise<void>>
> = {
  Secret: releaseSecret,
  ExternalSecret: releaseExternalSecret,
  SecretStore: releaseStore,
  ClusterSecretStore: releaseStore,
  ClusterExternalSecret: releaseFanOut,
  PushSecret: releasePush,
  ClusterPushSecret: releasePush,
  Namespace: releaseNamespace,
};

/** Removes what the claims hold, as far as `proof` allows. `onlyLeavers` takes those that an `apply` has marked. */
export function release(api: KubeApi, stored: StoredObjects, proof: Proof, onlyLeavers = false): Promise<Fault[]> {
  const selects: Selects = ({ id, retired }) => (onlyLeavers ? retired === true : id === stored.claimId);
  return forEachObject(stored, async (ref, recorded) => {
    await RELEASES[stored.kind]?.(api, ref, selects, proof, recorded);
    await unmark(api, recorded, stored.claimId);
    if (stored.kind === "Namespace") await removeObjects(api, stored.refs ?? [], selects);
  });
}

/** What `release` would do to a tenant's namespace, which no list of resources shows. */
export async function previewOffboarding(
  api: KubeApi,
  stored: StoredObjects,
  proof: Pick<Proof, "declares">,
): Promise<string[]> {
  const lines: string[] = [];
  await forEachObject(stored, async (ref, recorded) => {
    const line = await describeOffboarding(api, ref, ({ id }) => id === stored.claimId, proof, recorded);
    if (line) lines.push(line);
  });
  return lines;
}

/** What `release` would do to the generated values of these Secrets. */
export async function previewValues(api: KubeApi, { kind, objects, claimId }: StoredObjects): Promise<string[]> {
  const ids = Object.keys(objects).filter((id) => objects[id]?.made !== undefined && kind !== "RemoteKey");
  const lines = await Promise.all(ids.map((id) => describeValuesAfter(api, refOf("Secret", id), [claimId])));
  return lines.flatMap((line) => line ?? []);
}

/** Takes the pushed values out of these stores. Only a store whose credential is in the cluster calls `api`. */
export async function releasePushes(
  api: () => KubeApi,
  { objects, claimId }: Pick<StoredObjects, "objects" | "claimId">,
  stores: readonly DeclaredStore[],
  proof: Proof,
): Promise<void> {
  const logins = new Logins(viewOf(api));
  try {
    for (const [id, recorded] of Object.entries(objects)) {
      if (recorded.marked) await unmark(api(), recorded, claimId);
      for (const store of stores) {
        const own = { ...recorded, pushed: recorded.pushed?.filter((entry) => entry.store === describe(store)) };
        await within({ resource: store.resource }, () =>
          releasePushed(logins, store, refOf("RemoteKey", id).namespace ?? "", own, proof),
        );
      }
    }
  } finally {
    await logins.close();
  }
}

/** The records as the cluster shows them now, and a notice for each object that has newly drifted. */
export async function refresh(
  api: KubeApi,
  stored: StoredObjects,
): Promise<{ objects: Synced["objects"]; notices: string[]; faults: Fault[] }> {
  const [objects, notices] = [{ ...stored.objects }, [] as string[]];
  const faults = await forEachObject(stored, async (ref, before) => {
    const now = await refreshed(api, ref, stored.claimId, before);
    objects[idOf(ref)] = now;
    if (now.drift && now.drift !== before.drift) notices.push(`${describe(ref)} has drifted: ${now.drift}.`);
  });
  return { objects, notices, faults };
}

/** The object's claim of this id, or with none any claim. It also shows a cluster at another address to be the one that was written to. */
export const claimOn = async (api: KubeApi, ref: ObjectRef, claimId?: string): Promise<Claim | undefined> =>
  readClaims(await getIfServed(api, ref)).claims.find(({ id }) => id === (claimId ?? id));

/** Undefined also where the cluster has no ESO. */
export { getIfServed };
