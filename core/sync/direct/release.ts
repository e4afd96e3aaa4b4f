// What is left to do for tokens once their keys are deleted.

import { describe, type ObjectRef } from "../../kube/objects.js";
import { asFault } from "../../schema/errors.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import type { Claim } from "../claims/claims.js";
import type { Proof } from "../claims/proof.js";
import type { Access } from "../run/context.js";
import { type ClusterView, viewOf } from "../sources/cluster.js";
import { CLUSTER_GENERATOR, findGenerator, generatorOf } from "../sources/generators.js";
import { Logins } from "../sources/logins.js";
import { Lessors, leasesIn, lessorsOf } from "./leases.js";
import { storedTokenIds, storeTokens } from "./token-secret.js";

/** Whoever may write the namespace can write a claim and a generator, and must not be sent the run's own login. */
const isTrusted = (declared: DeclaredGenerator): boolean =>
  declared.ref.kind === CLUSTER_GENERATOR || !generatorOf(declared).isAmbient?.(declared.spec);

/** Those that the claims name, as far as the cluster still has them. */
async function generatorsOf(ref: ObjectRef, claims: Claim[], cluster: ClusterView): Promise<DeclaredGenerator[]> {
  const secret = { resource: describe(ref), metadata: { namespace: ref.namespace ?? "" } };
  const found = await Promise.all(
    claims
      .flatMap(({ made }) => made?.entries?.flatMap(({ lessor }) => lessor ?? []) ?? [])
      .map((named) => findGenerator(secret, named, cluster).catch((error: unknown) => void asFault(error))),
  );
  return found.flatMap((one) => (one && isTrusted(one) ? one : []));
}

/** Short of a destroy, workloads may still be moving to a new name, so a lease is only shortened. */
export async function releaseTokens(ref: ObjectRef, deleted: Claim[], access: Access, proof: Proof): Promise<void> {
  const [api, leases] = [await access.api(), leasesIn(deleted)];
  if (leases.length > 0) {
    const cluster = viewOf(() => api);
    const [stores = [], generators] = await Promise.all([access.stores?.(), generatorsOf(ref, deleted, cluster)]);
    const logins = access.logins ?? new Logins(cluster);
    const lessors = new Lessors([...lessorsOf(generators), ...stores.flat()], logins, ref.namespace ?? "");
    for (const warning of await lessors.end(leases, proof.isDestroy || access.isLast ? "now" : "after a rollout"))
      await proof.report(warning);
    if (!access.logins) await logins.close();
  }
  if (storedTokenIds(deleted).length > 0) await storeTokens(api, ref);
}
