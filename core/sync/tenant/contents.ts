// What a tenant's namespace holds beyond what its owner, or Kubernetes itself, has put there.

import type { KubeApi } from "../../kube/api.js";
import type { Kind, KubeObject } from "../../kube/objects.js";
import { asFault, listOf } from "../../schema/errors.js";
import { readClaims } from "../claims/claims.js";
import { hasUnstored } from "../generated/release.js";
import { RECORD_LABEL } from "../run/record.js";
import { SCHEDULE } from "../schedule/objects.js";

const OF_KUBERNETES = /^(Event |ServiceAccount default$|ConfigMap (kube-root-ca|openshift-service-ca)\.crt$)/;

function isForeign(kind: string, object: KubeObject, stack: string): boolean {
  const { name, labels = {}, ownerReferences = [], deletionTimestamp } = object.metadata;
  // Whatever has an owner is counted with that, or comes from an object of the whole cluster.
  if (deletionTimestamp || ownerReferences.length > 0 || OF_KUBERNETES.test(`${kind} ${name}`)) return false;

  // These go with the Secrets that they are about.
  if (labels[RECORD_LABEL] || (labels[SCHEDULE] && kind.startsWith("Role"))) return false;
  const { claims } = readClaims(object);
  // A Secret whose values are generated leaves a backing Secret, and one that is kept or merged into stays itself.
  return (
    claims.length === 0 ||
    claims.some((claim) => claim.stack !== stack || claim.keep || claim.merge || hasUnstored(claim))
  );
}

/** In words, by kind. What we may not list counts as there. `ofHost` has the UIDs of the objects that the host wrote for the tenant. */
export async function foreignContentsOf(
  api: KubeApi,
  namespace: string,
  stack: string,
  ofHost: string[] = [],
): Promise<string[]> {
  const { collections, unseen } = await api.namespacedCollections();
  const found = await Promise.all(
    collections.map(async ({ kind, pathIn }) => {
      const all = await api
        .listMetadata({ kind: kind as Kind, namespace }, pathIn(namespace))
        .catch((error: unknown) => void asFault(error));
      if (!all) return `any ${kind} (we could not list them)`;
      const names = all
        .filter((object) => !ofHost.includes(object.metadata.uid ?? "") && isForeign(kind, object, stack))
        .map(({ metadata }) => metadata.name);
      return names.length > 0 ? `${kind} ${listOf(names)}` : [];
    }),
  );
  return [...new Set(found.flat().sort()), ...unseen.map((group) => `any object of ${group} (we could not list them)`)];
}
