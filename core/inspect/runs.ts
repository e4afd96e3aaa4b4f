// What the cluster's records say of the last runs, and of the schedules.

import type { KubeApi } from "../kube/api.js";
import { type DataObject, type KubeObject, type ObjectRef, refOf } from "../kube/objects.js";
import { valueAt } from "../schema/parse.js";
import type { SchedulePlace } from "../schema/schedule.js";
import { durationMs } from "../schema/shapes.js";
import { type Failure, LAST_RUN, type LastRun, RECORD_LABEL, runsIn } from "../sync/run/record.js";
import { EVERY } from "../sync/schedule/objects.js";

/** A run is overdue after two intervals and this. */
export const SLACK_MS = 60_000;

export interface RecordedRun extends LastRun {
  namespace?: string;
  /** A command that takes it out of its record. */
  toForget: string;
}

export async function listRuns(api: KubeApi, namespace: string | undefined): Promise<RecordedRun[]> {
  const records = await api.list<DataObject>({ kind: "ConfigMap", namespace }, { labelSelector: RECORD_LABEL });
  return records.flatMap((record) => {
    const { name, namespace } = record.metadata;
    return [...runsIn(record)].map(([key, run]) => ({
      ...run,
      namespace,
      toForget: `kubectl patch configmap ${name} -n ${namespace} -p '{"data":{"${key}":null}}'`,
    }));
  });
}

export const schedulesOf = (runs: LastRun[]): SchedulePlace[] =>
  [...new Set(runs.flatMap(({ schedule }) => schedule ?? []))].map((id) => {
    const { name, namespace = "" } = refOf("CronJob", id);
    return { name, namespace };
  });

export interface ScheduleStatus {
  ref: ObjectRef;
  everyMs: number;
  ended?: string;
  /** Why no job runs. */
  stopped?: string;
  failures: Failure[];
}

function whyStopped(cronJob: KubeObject, everyMs: number, ended: string | undefined): string | undefined {
  if (valueAt(cronJob, ["spec", "suspend"])) return "it is suspended";
  const { lastScheduleTime: started, active } = (valueAt(cronJob, ["status"]) ?? {}) as {
    lastScheduleTime?: string;
    active?: unknown[];
  };
  const last = Date.parse(ended ?? cronJob.metadata.creationTimestamp ?? "");
  if (started && !active?.length && Date.parse(started) > last)
    return `its job of ${started} has ended without a record`;
  if (Date.now() - last > 2 * everyMs + SLACK_MS) return ended ? `its last run ended at ${ended}` : "it has never run";
  return undefined;
}

export async function statusOfSchedule(api: KubeApi, place: SchedulePlace): Promise<ScheduleStatus> {
  const ref: ObjectRef = { kind: "CronJob", ...place };
  // In this order, a job that ends in between has left its record.
  const cronJob = await api.get(ref);
  const { ended, failures = [] } = runsIn(await api.get({ ...ref, kind: "ConfigMap" })).get(LAST_RUN) ?? {};
  const everyMs = durationMs(cronJob?.metadata.annotations?.[EVERY] ?? "") ?? 0;
  const why = cronJob ? whyStopped(cronJob, everyMs, ended) : "it does not exist";
  return { ref, everyMs, ended, failures, stopped: why && `the schedule has stopped, as ${why}` };
}
