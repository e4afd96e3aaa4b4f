// Takes pushed values out of a manager, for deletionPolicy "Delete".

import type { RemoteValue } from "../../backends/backend.js";
import { hasTags } from "../../backends/marks.js";
import { retryRaces } from "../../kube/api.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Logins } from "../direct/logins.js";
import { namesKeptIn } from "../generated/remote.js";
import type { Proof } from "../proof.js";
import type { PushedEntry, Recorded } from "../reconciler.js";
import { openKey } from "./open.js";
import { isPusher, pushersOf, withoutPushers } from "./owners.js";
import { groupOf, isStillPushed, requireProof } from "./rules.js";
import { partOf, withoutPiece } from "./values.js";

/** A key that has lost its mark is someone else's now, and is left. */
export async function releasePushed(
  logins: Logins,
  store: DeclaredStore,
  namespace: string,
  { pushed = [], pushedAs }: Recorded,
  proof: Proof,
): Promise<void> {
  const going = pushed.filter((entry) => !isStillPushed(proof, entry));
  for (const key of new Set(going.map((entry) => entry.key))) {
    requireProof(proof, { key });
    const takeOut = async (): Promise<void> => {
      const remote = await openKey(logins, store, namespace, key);
      if (remote.isMarked === false) return;
      // With no value to go by, a key of ours goes once nothing of the program is pushed to it.
      if (remote.value === undefined)
        return remote.exists && !isStillPushed(proof, { key }) ? remote.remove() : undefined;
      const own = going.filter((entry) => entry.key === key && partOf(remote.value, entry.property) !== undefined);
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
