// How state remembers the way to a cluster, so that `destroy` finds a credential that works on the day it runs.

import { claimOn } from "../../core/engine/seam.js";
import { KubeApi } from "../../core/kube/api.js";
import { ambientAccessTo, type ClusterAccess, type ClusterSource, loadAccess } from "../../core/kube/kubeconfig.js";
import type { ObjectRef } from "../../core/kube/objects.js";
import { asFault, Fault } from "../../core/schema/errors.js";
import { cached } from "../../core/schema/lazy.js";
import { markConfig, type Part, toMaskableJson, versionsOf } from "./stack-config.js";

interface StoredCluster {
  kubeconfig?: Part[];
  context?: string;
}

const MOST_PROBES = 20;

export function storeCluster(
  { kubeconfig, context }: ClusterSource,
  stack: string,
  config: Record<string, string>,
): string {
  const parts = kubeconfig === undefined ? undefined : markConfig(kubeconfig, stack, config);
  return toMaskableJson({ kubeconfig: parts, context } satisfies StoredCluster);
}

const apis = new Map<string, KubeApi>();

/** Resources of one engine share a connection, so an exec plugin runs once. */
const apiOf = (access: ClusterAccess): KubeApi => cached(apis, JSON.stringify(access), () => new KubeApi(access));

const ambient = new Map<string, ClusterAccess[]>();

/**
 * Tries the declared kubeconfig with today's config, then as it was, then the ambient contexts for the same server.
 * Another server is taken only if our claim shows it to be the same cluster.
 */
export async function reconnect(
  state: { cluster: string; server: string },
  probes: ObjectRef[],
  claimId: string,
): Promise<KubeApi> {
  const { kubeconfig, context } = JSON.parse(state.cluster) as StoredCluster;
  const faults: Fault[] = [];
  const declared = (kubeconfig ? await versionsOf(kubeconfig) : [undefined]).flatMap((text) => {
    try {
      return [loadAccess({ kubeconfig: text, context })];
    } catch (error) {
      faults.push(asFault(error));
      return [];
    }
  });
  const isAt = ({ server }: ClusterAccess): boolean => server === state.server;
  const candidates = new Set(
    [...declared.filter(isAt), ...cached(ambient, state.server, () => ambientAccessTo(state.server)), ...declared].map(
      apiOf,
    ),
  );

  for (const api of candidates) {
    const isSameServer = isAt(api.access);
    try {
      for (const ref of probes.slice(0, isSameServer ? 1 : MOST_PROBES))
        if (await claimOn(api, ref, claimId)) return api;
      if (isSameServer) return api;
      const cause = `the kubeconfig leads to ${api.access.server}, but these objects were written to ${state.server}`;
      faults.push(
        new Fault({
          kind: "conflict",
          cause,
          fix: "Point it at that cluster, or drop the resource with `pulumi state delete`",
        }),
      );
    } catch (error) {
      faults.push(asFault(error));
    }
  }
  throw faults[0];
}
