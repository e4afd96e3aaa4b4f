// Takes pushed values out of a manager, for deletionPolicy "Delete".

import type { RemoteValue } from "../../backends/backend.js";
import { hasTags } from "../../backends/marks.js";
import { type KubeApi, retryRaces } from "../../kube/api.js";
import { describe, type ObjectRef } from "../../kube/objects.js";
import { asFault, Fault, within } from "../../schema/errors.js";
import type { PushedPlace } from "../../schema/push-secret.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Proof } from "../claims/proof.js";
import { unmark } from "../generated/push-marks.js";
import { namesKeptIn } from "../generated/remote.js";
import type { Access } from "../run/context.js";
import type { PushedEntry, Recorded } from "../run/reconciler.js";
import { viewOf } from "../sources/cluster.js";
import { Logins } from "../sources/logins.js";
import { openKey } from "./open.js";
import { isPusher, pushersOf, withoutPushers } from "./owners.js";
import { groupOf, identityOfPlace, rulesOf } from "./rules.js";
import { partOf, withoutPiece } from "./values.js";

/** A key that has lost its mark is someone else's now, and is left. */
export async function releasePushed(
  logins: Logins,
  store: DeclaredStore,
  namespace: string,
  { pushed = [], pushedAs }: Recorded,
  proof: Proof,
): Promise<void> {
  for (const key of new Set(pushed.map((entry) => entry.key))) {
    const entries = pushed.filter((entry) => entry.key === key);
    // Only the manager's own id can tell two managers apart that have a key in the same place.
    if (!rulesOf(store)?.hasIds && entries.every((entry) => proof.declares(identityOfPlace(entry, store)))) continue;
    proof.require(identityOfPlace({ key }, store));
    const takeOut = async (): Promise<void> => {
      const remote = await openKey(logins, store, namespace, key);
      if (remote.isMarked === false) return;
      const isStillPushed = (place: PushedPlace): boolean => proof.declares(identityOfPlace(place, store, remote.id));
      // With no value to go by, a key of ours goes once nothing of the program is pushed to it.
      if (remote.value === undefined) return remote.exists && !isStillPushed({ key }) ? remote.remove() : undefined;
      const own = entries.filter(
        (entry) => !isStillPushed(entry) && partOf(remote.value, entry.property) !== undefined,
      );
      const isShared = ({ property }: PushedEntry): boolean =>
        namesKeptIn(remote.value).some((name) => !property || name === property) ||
        (pushedAs !== undefined && pushersOf(remote.ownerTags, property).some((one) => !isPusher(one, pushedAs)));
      const tags = own
        .filter(isShared)
        .reduce(
          (all, { property }) => withoutPushers(all, property, (one) => isPusher(one, pushedAs)),
          remote.ownerTags ?? {},
        );
      // What another owner has too stays, and goes with the last of them.
      if (!hasTags(remote.ownerTags, tags)) return remote.mark?.(tags).then(takeOut);
      const present = own.filter((entry) => !isShared(entry));
      if (present.length === 0) return;
      const rest = present.reduce<RemoteValue | undefined>(
        (value, { property }) => withoutPiece(value, property),
        remote.value,
      );
      await (rest === undefined ? remote.remove() : remote.write(rest));
    };
    await logins.writing(groupOf(store, key), () => retryRaces(takeOut));
  }
}

/** Only a push with marks, or a store whose credential is in the cluster, needs the cluster. */
export async function releaseRemoteKeys(
  access: Access,
  ref: ObjectRef,
  recorded: Recorded,
  claimId: string,
  proof: Proof,
): Promise<void> {
  const candidates = (await access.stores?.()) ?? [];
  if (candidates.length === 0 && !recorded.marked) return;
  const reached = await access.api().catch(asFault);
  const api = (): KubeApi => {
    if (reached instanceof Fault) throw reached;
    return reached;
  };
  // A cluster that is gone has no marks left.
  if (!(reached instanceof Fault)) await unmark(reached, recorded, claimId);
  let first: Fault | undefined;
  for (const stores of candidates) {
    const logins = access.logins ?? new Logins(viewOf(api));
    try {
      for (const store of stores) {
        const own = { ...recorded, pushed: recorded.pushed?.filter((entry) => entry.store === describe(store)) };
        await within({ resource: store.resource }, () => releasePushed(logins, store, ref.namespace ?? "", own, proof));
      }
      return;
    } catch (error) {
      first ??= asFault(error);
      if (asFault(error).kind !== "denied") break;
    } finally {
      if (!access.logins) await logins.close();
    }
  }
  if (first) throw first;
}
