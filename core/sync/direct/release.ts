import type { ObjectRef } from "../../kube/objects.js";
import type { Claim } from "../claims/claims.js";
import type { Proof } from "../claims/proof.js";
import type { Access } from "../run/context.js";
import { viewOf } from "../sources/cluster.js";
import { Logins } from "../sources/logins.js";
import { Lessors, leasesIn } from "./leases.js";

/** Ends the leases of claims whose keys were deleted. Short of a destroy, workloads may still be moving to a new name. */
export async function releaseLeases(ref: ObjectRef, deleted: Claim[], access: Access, proof: Proof): Promise<void> {
  const leases = leasesIn(deleted);
  if (leases.length === 0) return;
  const [api, stores = []] = await Promise.all([access.api(), access.stores?.()]);
  const logins = access.logins ?? new Logins(viewOf(() => api));
  const lessors = new Lessors(stores.flat(), logins, ref.namespace ?? "");
  for (const warning of await lessors.end(leases, proof.isDestroy || access.isLast ? "now" : "after a rollout"))
    await proof.report(warning);
  if (!access.logins) await logins.close();
}
