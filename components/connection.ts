import * as pulumi from "@pulumi/pulumi";
import type { z } from "zod";
import { CLUSTER_PACE, KubeApi, nameOfCluster } from "../backends/kubernetes/api.js";
import { type ClusterSource, isKubeconfigText, loadAccess } from "../backends/kubernetes/kubeconfig.js";
import { Gate } from "../backends/net/gate.js";
import { storeCluster } from "../providers/stored-cluster.js";
import { cached, lazy } from "../spec/lazy.js";
import { durationMs } from "../spec/shapes.js";
import { Declarations } from "../sync/declarations.js";
import type { clusterFields } from "./engine.js";

export type ClusterArgs = z.output<z.ZodObject<typeof clusterFields>>;

export interface Connection {
  /** Reads the kubeconfig on first use: another resource of the run may be the one to write it. */
  api(): KubeApi;
  /** For state. */
  stored: pulumi.Input<string>;
}

export const stackName = (): string => `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;

/** Like @pulumi/kubernetes, this falls back on the stack's `kubernetes:kubeconfig` and `kubernetes:context`. */
export function sourceOf({ kubeconfig, context }: ClusterSource): ClusterSource {
  const config = pulumi.runtime.allConfig();
  if (kubeconfig !== undefined) return { kubeconfig, context };
  return { kubeconfig: config["kubernetes:kubeconfig"], context: context ?? config["kubernetes:context"] };
}

export function connect({ requestTimeout = "", ...given }: ClusterArgs): Connection {
  const source = sourceOf(given);
  const stored = storeCluster(source, stackName(), pulumi.runtime.allConfig());
  return {
    api: lazy(() => {
      const access = loadAccess(source);
      const timeoutMs = durationMs(requestTimeout) || CLUSTER_PACE.timeoutMs;
      return new KubeApi(access, new Gate(nameOfCluster(access.server), { ...CLUSTER_PACE, timeoutMs }));
    }),
    stored:
      isKubeconfigText(source.kubeconfig ?? "") || (source.kubeconfig?.length ?? 0) > 200
        ? pulumi.secret(stored)
        : stored,
  };
}

const runs = new WeakMap<object, Declarations>();

/** Shared by every engine of one run, and by no other: one process may run many inline programs. */
export function declarationsOfRun(fallback: object): Declarations {
  return cached(runs, pulumi.runtime.getStackResource() ?? fallback, () => new Declarations());
}

/** Under `pulumi.runtime.setMocks`, no cluster and no secret manager is touched. */
export const isMocked = (): boolean => pulumi.runtime.getMonitor()?.constructor.name === "MockMonitor";
