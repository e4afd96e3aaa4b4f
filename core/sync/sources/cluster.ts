import type { KubeApi } from "../../kube/api.js";
import type { ClusterAddress } from "../../kube/kubeconfig.js";
import { type DataObject, describe, type ObjectRef } from "../../kube/objects.js";
import { Fault } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { Selection } from "../../schema/namespaces.js";
import { chosenNamespaces } from "./selection.js";

/** What stores and templates read from a cluster. The command line answers from its input files first. */
export interface ClusterView {
  lookUp(ref: ObjectRef): Promise<DataObject | undefined>;
  requestToken(account: ObjectRef, audiences: string[], seconds: number): Promise<string>;
  address(): ClusterAddress;
  chosenNamespaces(selection: Selection): Promise<string[]>;
}

export function viewOf(api: () => KubeApi): ClusterView {
  const seen = new Map<string, Promise<DataObject | undefined>>();
  return {
    async lookUp(ref) {
      const key = describe(ref);
      // Only reads that overlap are shared: later in the run, the object may have been created or changed.
      return cached(seen, key, () =>
        api()
          .get<DataObject>(ref)
          .finally(() => seen.delete(key)),
      );
    },
    chosenNamespaces: (selection) => chosenNamespaces(api(), selection),
    requestToken: async (...request) => api().requestToken(...request),
    address() {
      const {
        server,
        proxyUrl,
        tls: { ca, servername, rejectUnauthorized },
      } = api().access;
      return { server, proxyUrl, tls: { ca, servername, rejectUnauthorized } };
    },
  };
}

export async function mustFind(cluster: ClusterView, ref: ObjectRef): Promise<DataObject> {
  const object = await cluster.lookUp(ref);
  if (object) return object;
  throw new Fault({
    kind: "missing",
    cause: `${describe(ref)} does not exist`,
    fix: "Create it first, or correct its name",
  });
}

/** One key of a Secret or a ConfigMap. */
export async function readKey(cluster: ClusterView, ref: ObjectRef, key: string): Promise<Buffer> {
  const value = new Map(Object.entries((await mustFind(cluster, ref)).data ?? {})).get(key);
  if (value !== undefined) return Buffer.from(value, ref.kind === "Secret" ? "base64" : "utf8");
  throw new Fault({
    kind: "missing",
    cause: `${describe(ref)} has no key "${key}"`,
    fix: "Add it, or correct the reference",
  });
}
