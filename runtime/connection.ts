import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { connectTo, type KubeApi } from "../core/kube/api.js";
import { type ClusterSource, isKubeconfigText, loadAccess } from "../core/kube/kubeconfig.js";
import type { DataObject, ObjectRef } from "../core/kube/objects.js";
import { cached, lazy } from "../core/schema/lazy.js";
import { UNKNOWN } from "../core/schema/parse.js";
import { Declarations } from "../core/sync/declarations.js";
import { storeCluster } from "../providers/stored-cluster.js";
import type { clusterFields, Driver } from "./engine.js";
import type { Parsed } from "./inputs.js";

export type ClusterArgs = z.output<z.ZodObject<typeof clusterFields>>;

export interface Connection {
  /** Reads the kubeconfig on first use: another resource of the run may be the one to write it. */
  api(): KubeApi;
  /** For state. */
  stored: pulumi.Input<string>;
}

export const stackName = (): string =>
  isMocked() ? "mocked" : `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;

/** Like @pulumi/kubernetes, this falls back on the stack's `kubernetes:kubeconfig` and `kubernetes:context`. */
export function sourceOf({ kubeconfig, context }: ClusterSource): ClusterSource {
  const config = pulumi.runtime.allConfig();
  if (kubeconfig !== undefined) return { kubeconfig, context };
  return { kubeconfig: config["kubernetes:kubeconfig"], context: context ?? config["kubernetes:context"] };
}

export function connect({ requestTimeout, ...given }: ClusterArgs): Connection {
  const source = sourceOf(given);
  const stored = storeCluster(source, stackName(), pulumi.runtime.allConfig());
  return {
    api: lazy(() => connectTo(loadAccess(source), requestTimeout)),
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

export async function readConfigMap(
  connection: Promise<Parsed<Connection>>,
  ref: ObjectRef,
): ReturnType<Driver["readConfigMap"]> {
  const { value, isKnown } = await connection;
  return value && isKnown && !isMocked() ? value.api().get<DataObject>(ref) : UNKNOWN;
}
