// How state remembers the way to a cluster, so that `destroy` finds a credential that works on the day it runs.
import { KubeApi } from "../backends/kubernetes/api.js";
import {
  ambientAccessTo,
  type ClusterAccess,
  type ClusterSource,
  loadAccess,
} from "../backends/kubernetes/kubeconfig.js";
import type { ObjectRef } from "../backends/kubernetes/objects.js";
import { NotServed } from "../backends/kubernetes/refusals.js";
import { asFault, Fault } from "../spec/errors.js";
import { cached } from "../spec/lazy.js";
import { readLedger } from "../sync/ledger.js";
import { currentConfig } from "./stack-config.js";

/** A part of a kubeconfig that came out of the stack's config is marked with its key. */
type Part = string | { stack: string; config: string; was: string };

interface StoredCluster {
  kubeconfig?: Part[];
  context?: string;
}

/** Shorter values may stand in a kubeconfig by chance. */
const SHORTEST_CREDENTIAL = 8;
const MOST_PROBES = 20;

export function storeCluster(
  { kubeconfig, context }: ClusterSource,
  stack: string,
  config: Record<string, string>,
): string {
  let parts: Part[] | undefined = kubeconfig === undefined ? undefined : [kubeconfig];
  const longestFirst = Object.entries(config).sort(([, a], [, b]) => b.length - a.length);
  for (const [key, was] of longestFirst.filter(([, value]) => value.length >= SHORTEST_CREDENTIAL)) {
    const mark = (text: string): Part[] =>
      text.split(was).flatMap((piece, index) => (index ? [{ stack, config: key, was }, piece] : [piece]));
    parts = parts?.flatMap((part) => (typeof part === "string" ? mark(part) : [part]));
  }
  return JSON.stringify({ kubeconfig: parts, context } satisfies StoredCluster);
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
  const today = async (part: Part): Promise<string> =>
    typeof part === "string" ? part : ((await currentConfig(part.stack, part.config)) ?? part.was);
  const texts = [
    kubeconfig && (await Promise.all(kubeconfig.map(today))),
    kubeconfig?.map((part) => (typeof part === "string" ? part : part.was)),
  ];
  const declared = [...new Set(texts.map((parts) => parts?.join("")))].flatMap((text) => {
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
      for (const ref of probes.slice(0, isSameServer ? 1 : MOST_PROBES)) {
        const live = await api
          .get(ref)
          .catch((error: unknown) => (error instanceof NotServed ? undefined : Promise.reject(error)));
        if (readLedger(live).claims.some(({ id }) => id === claimId)) return api;
      }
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
