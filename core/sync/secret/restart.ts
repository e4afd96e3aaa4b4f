// A change of content leaves a debt in the Secret's claim, in the same write. It is cleared once every workload has
// been restarted, so a run that is killed in between leaves it to the next. Paying it twice restarts nothing twice.
import { type Objects, retryRaces } from "../../kube/api.js";
import { entriesOf } from "../../kube/managed-fields.js";
import { type DataObject, describe, type KubeObject, type ObjectRef } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { Fault, listOf, unlessDenied, within } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { type Claim, readClaims, withClaims } from "../claims/claims.js";

export const workloadsOf = ({ restart = [], metadata: { namespace } }: DeclaredSecret): ObjectRef[] =>
  restart.map((workload) => ({ ...workload, namespace }));

export const namesOfWorkloads = (secret: DeclaredSecret): string => workloadsOf(secret).map(describe).join(", ");

/** `revision` is set where the content changes now. A first write changes nothing that a workload has read. */
export const restartOwed = (secret: DeclaredSecret, previous: Claim[], revision?: number): string | undefined =>
  secret.restart?.length ? (revision?.toString() ?? previous.find(({ restart }) => restart)?.restart) : undefined;

export const absentWarning = (ref: ObjectRef): string => `${describe(ref)} is to be restarted, and does not exist yet`;

interface Workload extends KubeObject {
  spec?: { paused?: boolean; updateStrategy?: { type?: string; rollingUpdate?: { partition?: number } } };
  status?: Partial<
    Record<
      "observedGeneration" | "replicas" | "updatedReplicas" | "currentNumberScheduled" | "updatedNumberScheduled",
      number
    >
  >;
}

/** Why a change of its pod template does not replace its pods. */
function obstacleIn({ spec: { paused, updateStrategy } = {} }: Workload): string | undefined {
  if (paused) return "it is paused";
  if (updateStrategy?.type === "OnDelete") return 'its update strategy is "OnDelete"';
  return updateStrategy?.rollingUpdate?.partition ? "its update strategy has a partition" : undefined;
}

/** Whether someone has replaced its pods since its template was changed. */
const hasRolled = ({ metadata, status = {} }: Workload): boolean =>
  status.observedGeneration === metadata.generation &&
  (status.updatedReplicas ?? status.updatedNumberScheduled ?? 0) ===
    (status.replicas ?? status.currentNumberScheduled ?? 0);

/** A slip in a name would otherwise show only as a restart that never comes. */
export async function warningsOfWorkloads(api: Objects, secret: DeclaredSecret): Promise<string[]> {
  const warningOf = (ref: ObjectRef, live: Workload | undefined): string | undefined => {
    if (!live) return absentWarning(ref);
    return obstacleIn(live) && `a restart of ${describe(ref)} will not replace its pods, as ${obstacleIn(live)}`;
  };
  const all = workloadsOf(secret).map((ref) =>
    api.get<Workload>(ref).then((live) => warningOf(ref, live), unlessDenied),
  );
  return (await Promise.all(all)).flatMap((warning) => warning ?? []);
}

/** Changes the pod template of each, once for each `reason`. Throws if that leaves the old pods of one running. */
export async function restartAll(
  api: Objects,
  workloads: ObjectRef[],
  secretName: string,
  reason: string,
): Promise<void> {
  // A field that only we manage is no difference to Pulumi or Flux.
  const annotations = {
    [`pulumi-external-secrets/restarted-for-${digestOf(secretName, 10)}`]: `${secretName} ${reason}`,
  };
  const stuck: string[] = [];
  for (const ref of workloads) {
    const live = await within({ field: "restart" }, () =>
      api.patch<Workload>(ref, { spec: { template: { metadata: { annotations } } } }),
    );
    if (live && obstacleIn(live) && !hasRolled(live))
      stuck.push(`${describe(ref)} keeps its old pods, as ${obstacleIn(live)}`);
  }
  if (stuck.length > 0)
    throw new Fault({
      kind: "unavailable",
      field: "restart",
      cause: `the Secret is written, and ${listOf(stuck)}`,
      fix: "Resume it or delete its pods, and run again. Or take it out of restart",
    });
}

async function wasReloaded(api: Objects, workload: ObjectRef, since: string): Promise<boolean> {
  return entriesOf(await api.get(workload)).some(
    ({ manager, time = "" }) => /reloader/i.test(manager) && time >= since,
  );
}

/** With `writtenAt`, a workload that Reloader has restarted since then is passed over. Gives the Secret as it is afterwards. */
export async function payRestart(
  api: Objects,
  secret: DeclaredSecret,
  live: DataObject | undefined,
  { ownerId, writtenAt }: { ownerId: string; writtenAt?: string },
): Promise<DataObject | undefined> {
  const owed = readClaims(live).claims.find(({ id }) => id === ownerId)?.restart;
  if (!live || owed === undefined) return live;
  const { name, namespace, uid } = live.metadata;
  const due: ObjectRef[] = [];
  for (const workload of workloadsOf(secret))
    if (writtenAt === undefined || !(await wasReloaded(api, workload, writtenAt))) due.push(workload);
  await restartAll(api, due, name, `${owed} ${uid}`);
  const ref: ObjectRef = { kind: "Secret", name, namespace };
  return retryRaces(async (isRetry) => {
    const current = isRetry ? await api.get<DataObject>(ref) : live;
    const record = readClaims(current);
    const paid = record.claims.find(({ id, restart }) => id === ownerId && restart === owed);
    if (!current || !paid) return current;
    paid.restart = undefined;
    return api.replace(ref, { ...current, metadata: withClaims(current.metadata, record, current.data) });
  });
}
