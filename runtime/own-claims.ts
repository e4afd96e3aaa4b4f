// A claim names its stack, and `pulumi stack rename` changes that name. The stack's state still knows its own claims.

import type { Claim } from "../core/sync/claims.js";
import { currentRun } from "./run/run.js";
import { earlierStates } from "./state/synced-before.js";

/** Whether a resource in this stack's state made the claim on the object with this "namespace/name". */
export type IsOwnClaim = (claim: Claim, objectId: string) => boolean;

/** `ownName` is that of the sync resource which asks. */
export async function ownClaimsTest(ownName: string, server: string): Promise<IsOwnClaim> {
  const earlier = await earlierStates();
  const ids = new Set(earlier.flatMap(({ claimId, formerIds = [] }) => [claimId, ...formerIds]));
  // The engine leaves out of its answer a resource that is being replaced.
  const { claimIds } = currentRun();
  // State of the first release has no `claimId`, so the component's name and the object must tell.
  const older = earlier.filter((one) => !one.claimId && one.server === server && one.name !== ownName);
  return ({ id, resource }, objectId) =>
    ids.has(id) ||
    claimIds.has(id) ||
    older.some(
      ({ name, objects }) =>
        resource.includes(` "${name.replace(/-(external-secrets|secrets|store)$/, "")}"`) &&
        Object.keys(objects).some((one) => withoutMergeSuffix(one) === withoutMergeSuffix(objectId)),
    );
}

/** An ExternalSecret that merges is named after its Secret and a digest of its resource. */
const withoutMergeSuffix = (id: string): string => id.replace(/-[0-9a-f]{8}$/, "");
