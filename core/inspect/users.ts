// Which workloads of a cluster use a Secret right now.

import type { KubeApi } from "../kube/api.js";
import type { Kind, KubeObject, ObjectRef } from "../kube/objects.js";
import { unlessDenied } from "../schema/errors.js";
import { valueAt } from "../schema/parse.js";
import { textAt, usesOfPod, WORKLOADS } from "./trace/pods.js";

/** A Job's or a ReplicaSet's template counts only through its pods, as both stay when their work is done. */
const KINDS = ["Deployment", "StatefulSet", "DaemonSet", "CronJob", "Pod"] as const;

export const hasEnded = (pod: KubeObject): boolean =>
  ["Succeeded", "Failed"].includes(textAt(pod, "status", "phase") ?? "");

/** A kind that the login may not list is passed over. */
export async function usersOf(
  api: KubeApi,
  { namespace, name }: Pick<ObjectRef, "name" | "namespace">,
): Promise<(KubeObject & { kind: Kind })[]> {
  const lists = KINDS.map(async (kind) => {
    const all = (await api.list({ kind, namespace }).catch(unlessDenied)) ?? [];
    const uses = (one: KubeObject): boolean =>
      usesOfPod(valueAt(one, WORKLOADS[kind]), undefined).some(([secret]) => secret === name);
    return all.filter((one) => uses(one) && !hasEnded(one)).map((one) => ({ ...one, kind }));
  });
  return (await Promise.all(lists)).flat();
}
