// Takes pushed values out of a manager, for deletionPolicy "Delete".

import type { RemoteValue } from "../../backends/backend.js";
import { retryRaces } from "../../kube/api.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Logins } from "../direct/logins.js";
import type { Proof } from "../proof.js";
import type { PushedEntry } from "../reconciler.js";
import { groupOf, isStillPushed, requireProof } from "./rules.js";
import { openKey } from "./target.js";
import { partOf, withoutPiece } from "./values.js";

/** A key that has lost its mark is someone else's now, and is left. */
export async function releasePushed(
  logins: Logins,
  store: DeclaredStore,
  namespace: string,
  pushed: PushedEntry[],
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
      const present = going.filter((entry) => entry.key === key && partOf(remote.value, entry.property) !== undefined);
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
