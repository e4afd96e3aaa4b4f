// What is wrong with ESO's objects, by their own status.

import type { KubeApi } from "../kube/api.js";
import type { ExternalSecretSpec } from "../schema/external-secret.js";
import { durationMs } from "../schema/shapes.js";
import { EventLog, withoutValues } from "../sync/operator/events.js";
import { type EsoObject, readiness } from "../sync/operator/objects.js";
import { SLACK_MS } from "./runs.js";

function isOverdue({ spec, status }: EsoObject): boolean {
  if (!status?.refreshTime) return false;
  const { refreshInterval = "1h", refreshPolicy = "Periodic", syncWindows, target } = spec as ExternalSecretSpec;
  const intervalMs = refreshPolicy === "Periodic" && !syncWindows && !target?.immutable && durationMs(refreshInterval);
  return Boolean(intervalMs && Date.now() - Date.parse(status.refreshTime) > 2 * intervalMs + SLACK_MS);
}

/** Ready stays true for ever once the controller has stopped. */
export async function troubleOf(
  api: KubeApi,
  object: EsoObject,
): Promise<{ reason: string; isReported: boolean } | undefined> {
  const ready = readiness(object);
  if (ready?.status === "True")
    return isOverdue(object)
      ? { reason: `its refresh is overdue: the last was at ${object.status?.refreshTime}`, isReported: false }
      : undefined;
  const event = await new EventLog(api, object.metadata.namespace).latest(object);
  const reported = (event?.isWarning && event.message) || (ready?.message && withoutValues(ready.message));
  return { reason: reported || "ESO has not looked at it", isReported: Boolean(reported) };
}
