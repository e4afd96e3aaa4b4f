// Letting go of a ClusterExternalSecret. Its ExternalSecrets are taken from it first, and then go as our own do.
import { type KubeApi, retryRaces } from "../../kube/api.js";
import type { ObjectRef } from "../../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../../net/pool.js";
import { readClaims } from "../claims/claims.js";
import type { Proof } from "../claims/proof.js";
import type { Selects } from "../secret/release.js";
import { childrenOf, type FanOutObject, orphanAll } from "./fan-out-reconciler.js";
import { getIfServed, listIfServed } from "./objects.js";
import { releaseExternalSecret, removeAndWait } from "./release.js";
import { releaseGenerators } from "./release-generators.js";

/** ESO takes its finalizer off only those namespaces in which it still has an ExternalSecret. */
async function freeNamespaces(api: KubeApi, name: string): Promise<void> {
  const finalizer = `externalsecrets.external-secrets.io/ces-${name}`;
  const finalized = (await api.listMetadata({ kind: "Namespace" })).filter(({ metadata }) =>
    metadata.finalizers?.includes(finalizer),
  );
  await forEachAtOnce(finalized, BATCH_WIDTH, ({ metadata }) =>
    retryRaces(async () => {
      const ref: ObjectRef = { kind: "Namespace", name: metadata.name };
      const { finalizers = [], resourceVersion } = (await api.get(ref))?.metadata ?? {};
      if (finalizers.includes(finalizer))
        await api.patch(ref, {
          metadata: { resourceVersion, finalizers: finalizers.filter((one) => one !== finalizer) },
        });
    }),
  );
}

export async function releaseFanOut(api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof): Promise<void> {
  const object = await getIfServed<FanOutObject>(api, ref);
  const claim = readClaims(object).claims.find(selects);
  if (object && claim) {
    proof.require(ref);
    await orphanAll(api, object, await childrenOf(api, object), claim);
    await releaseGenerators(api, claim, undefined, proof);
    await removeAndWait(api, ref, selects);
  }
  const all = await listIfServed(api, { kind: "ExternalSecret" });
  const ours = all.filter((one) => readClaims(one).claims.some(selects));
  await forEachAtOnce(ours, BATCH_WIDTH, ({ metadata: { name, namespace } }) =>
    releaseExternalSecret(api, { kind: "ExternalSecret", name, namespace }, selects, proof),
  );
  if (!object || claim) await freeNamespaces(api, ref.name);
}
