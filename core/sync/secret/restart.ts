// A change of content leaves a debt in the Secret's claim, in the same write. It is cleared once every workload has
// been restarted, so a run that is killed in between leaves it to the next. Paying it twice restarts nothing twice.
import { type Objects, retryRaces } from "../../kube/api.js";
import { entriesOf } from "../../kube/managed-fields.js";
import { type DataObject, describe, type ObjectRef } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { unlessDenied, within } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { type Claim, readClaims, withClaims } from "../claims/claims.js";

export const workloadsOf = ({ restart = [], metadata: { namespace } }: DeclaredSecret): ObjectRef[] =>
  restart.map((workload) => ({ ...workload, namespace }));

export const namesOfWorkloads = (secret: DeclaredSecret): string => workloadsOf(secret).map(describe).join(", ");

/** `revision` is set where the content changes now. A first write changes nothing that a workload has read. */
export const restartOwed = (secret: DeclaredSecret, previous: Claim[], revision?: number): string | undefined =>
  secret.restart?.length ? (revision?.toString() ?? previous.find(({ restart }) => restart)?.restart) : undefined;

export const absentWarning = (ref: ObjectRef): string => `${describe(ref)} is to be restarted, and does not exist yet`;

/** A slip in a name would otherwise show only as a restart that never comes. */
export async function absentWorkloads(api: Objects, secret: DeclaredSecret): Promise<string[]> {
  const absent = await Promise.all(
    workloadsOf(secret).map((ref) => api.get(ref).then((live) => (live ? undefined : ref), unlessDenied)),
  );
  return absent.flatMap((ref) => (ref ? absentWarning(ref) : []));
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
  // A field that only we manage is no difference to Pulumi or Flux.
  const annotations = { [`pulumi-external-secrets/restarted-for-${digestOf(name, 10)}`]: `${name} ${owed} ${uid}` };
  for (const workload of workloadsOf(secret)) {
    if (writtenAt !== undefined && (await wasReloaded(api, workload, writtenAt))) continue;
    await within({ field: "restart" }, () =>
      api.patch(workload, { spec: { template: { metadata: { annotations } } } }),
    );
  }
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
