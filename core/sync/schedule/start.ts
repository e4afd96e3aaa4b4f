// Runs a schedule's job now, and waits for its end.

import { Interrupted } from "../../content/go/budget.js";
import type { KubeApi } from "../../kube/api.js";
import { describe, type KubeObject, type ObjectRef } from "../../kube/objects.js";
import { digestOf, randomId } from "../../schema/digest.js";
import { Fault, unlessDenied } from "../../schema/errors.js";
import { valueAt } from "../../schema/parse.js";
import type { SchedulePlace } from "../../schema/schedule.js";
import { poll } from "../operator/objects.js";

interface Condition {
  type: string;
  status: string;
  message?: string;
}

interface Pod extends KubeObject {
  status?: {
    conditions?: Condition[];
    containerStatuses?: {
      state?: Partial<Record<"waiting" | "terminated", { reason?: string; message?: string; exitCode?: number }>>;
    }[];
  };
}

interface JobSpec {
  template: { spec: { containers: { args: string[] }[] } };
}

const CANNOT_START = ["ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull", "CreateContainerConfigError"];
const KEPT_SECONDS = 600;

const stateOf = (pod: Pod | undefined) => pod?.status?.containerStatuses?.[0]?.state ?? {};
const holds = (job: KubeObject | undefined, type: string): boolean =>
  ((valueAt(job, ["status", "conditions"]) ?? []) as Condition[]).some(
    (one) => one.type === type && one.status === "True",
  );

/** The job prints only faults, and Kubernetes' own words about a pod hold no value. */
async function reasonOf(api: KubeApi, job: ObjectRef, pod: Pod | undefined): Promise<string> {
  const { waiting, terminated } = stateOf(pod);
  const errors = terminated?.message?.split("\n").flatMap((line) => line.match(/^error: (.*)/)?.[1] ?? []) ?? [];
  if (errors.length > 0) return errors.join(" ").replace(/\.$/, "");
  if (terminated)
    return `its pod ended with ${terminated.exitCode}${terminated.reason ? ` (${terminated.reason})` : ""}`;
  if (waiting) return `its pod cannot start (${waiting.reason})`;
  const unplaced = pod?.status?.conditions?.find(({ type, status }) => type === "PodScheduled" && status !== "True");
  if (pod) return unplaced ? `no node takes its pod: ${unplaced.message?.replace(/\.$/, "")}` : "its pod has not ended";
  const fieldSelector = `involvedObject.name=${job.name},reason=FailedCreate`;
  const [event] =
    (await api.list({ kind: "Event", namespace: job.namespace }, { fieldSelector }).catch(unlessDenied)) ?? [];
  return event ? `its pod was refused: ${valueAt(event, ["message"])}` : "we see no pod of it";
}

/** For these inputs alone. Throws the reason unless it succeeds. */
export async function runJob(
  api: KubeApi,
  { name, namespace }: SchedulePlace,
  inputs: string[],
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
): Promise<void> {
  const ofCronJob: ObjectRef = { kind: "CronJob", name, namespace };
  const cronJob = await api.get(ofCronJob);
  if (!cronJob)
    throw new Fault({ kind: "missing", cause: `${describe(ofCronJob)} does not exist`, fix: "Deploy again" });
  const spec = structuredClone(valueAt(cronJob, ["spec", "jobTemplate", "spec"])) as JobSpec;
  spec.template.spec.containers[0]?.args.push(...inputs.map((input) => `--only=${input}`));
  const ref: ObjectRef = { kind: "Job", namespace, name: `${name}-${digestOf(randomId(), 8)}` };
  const job = {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: { name: ref.name, namespace, labels: cronJob.metadata.labels },
    spec: { ...spec, activeDeadlineSeconds: Math.ceil(timeoutMs / 1000) + 60, ttlSecondsAfterFinished: KEPT_SECONDS },
  };
  const { uid } = (await api.create<KubeObject>(ref, job)).metadata;
  let pod: Pod | undefined;
  try {
    const outcome = await poll(timeoutMs, async () => {
      if (signal?.aborted) throw new Interrupted();
      const live = await api.get(ref);
      [pod] =
        (await api
          .list<Pod>({ kind: "Pod", namespace }, { labelSelector: `job-name=${ref.name}` })
          .catch(unlessDenied)) ?? [];
      const { waiting, terminated } = stateOf(pod);
      if (holds(live, "Complete") || terminated?.exitCode === 0) return "succeeded";
      return (
        (holds(live, "Failed") || terminated !== undefined || CANNOT_START.includes(waiting?.reason ?? "")) && "failed"
      );
    });
    if (outcome === "succeeded") return;
    throw new Fault({
      kind: "unavailable",
      field: "schedule",
      cause: `the job of ${describe(ofCronJob)} ${outcome ?? `did not succeed within ${timeoutMs / 1000} s`}: ${await reasonOf(api, ref, pod)}`,
      fix: "Mend that, and run again",
    });
  } finally {
    await api.remove(ref, { metadata: { name: ref.name, uid } }).catch(() => undefined);
  }
}
