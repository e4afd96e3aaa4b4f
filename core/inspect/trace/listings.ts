// The objects of a cluster that a trace needs, in one listing for each kind.
import type { KubeApi } from "../../kube/api.js";
import { apiVersionOf, isEsoKind, isOfCluster, type Kind, type KubeObject, pluralOf } from "../../kube/objects.js";
import { Forbidden, NotServed } from "../../kube/refusals.js";
import { WORKLOADS } from "./pods.js";
import { RBAC_KINDS } from "./readers.js";

export const TRACED_KINDS = [
  "ExternalSecret",
  "PushSecret",
  "SecretStore",
  "ClusterSecretStore",
  "Secret",
  "Namespace",
  "ServiceAccount",
  "Ingress",
  ...Object.keys(WORKLOADS),
] as Kind[];

/** `unseen` has the kinds that we may not list. */
export async function listForTrace(
  api: KubeApi,
  namespace: string | undefined,
  withRbac = false,
): Promise<{ objects: KubeObject[]; unseen: string[] }> {
  const unseen: string[] = [];
  const list = async (kind: Kind): Promise<KubeObject[]> => {
    const of = { kind, namespace: isOfCluster(kind) ? undefined : namespace };
    try {
      const items = await (kind === "Secret" ? api.listMetadata(of) : api.list(of));
      return items.map((item) => Object.assign(item, { kind, apiVersion: apiVersionOf(kind) }));
    } catch (error) {
      if (!(error instanceof Forbidden || error instanceof NotServed)) throw error;
      if (error instanceof Forbidden && (!isEsoKind(kind) || (await api.serves(kind)))) unseen.push(pluralOf(kind));
      return [];
    }
  };
  const lists = await Promise.all([...TRACED_KINDS, ...(withRbac ? RBAC_KINDS : [])].map(list));
  return { objects: lists.flat(), unseen: unseen.sort() };
}
