// Takes pushed values out of a manager, for deletionPolicy "Delete".
import { retryRaces } from "../../kube/api.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Logins } from "../direct/logins.js";
import type { Proof } from "../proof.js";
import type { PushedEntry } from "../reconciler.js";
import { isStillPushed, requireProof } from "./rules.js";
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
    await retryRaces(async () => {
      const remote = await openKey(logins, store, namespace, key);
      const present = going.filter((entry) => entry.key === key && partOf(remote.value, entry.property) !== undefined);
      if (remote.isMarked === false || present.length === 0) return;
      const rest = present.reduce((value, { property }) => withoutPiece(value, property), remote.value);
      await (rest === undefined ? remote.remove() : remote.write(rest));
    });
  }
}
