// Every Secret that either engine keeps, from the cluster's own records. No Secret's data is read.

import type { KubeApi } from "../kube/api.js";
import { dataKeysIn, entriesOf, FIELD_MANAGER } from "../kube/managed-fields.js";
import { type Collection, describe, idOf, type Kind, type KubeObject, pluralOf } from "../kube/objects.js";
import { Forbidden } from "../kube/refusals.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { type ExternalSecretSpec, storeNamesOf } from "../schema/external-secret.js";
import { durationMs } from "../schema/shapes.js";
import { type Claim, nameOfClaim, readClaims } from "../sync/claims/claims.js";
import { driftOf } from "../sync/claims/drift.js";
import { controllerOf } from "../sync/claims/ownership.js";
import { unusedBackings } from "../sync/generated/backing.js";
import { EventLog, withoutValues } from "../sync/operator/events.js";
import { type EsoObject, type ExternalSecretObject, listIfServed, readiness } from "../sync/operator/objects.js";

export interface Row {
  namespace?: string;
  name: string;
  engine: "direct" | "operator";
  owner?: string;
  store?: string;
  lastSync?: string;
  isSynced: boolean;
  reason?: string;
}

function troubleOfClaim(secret: KubeObject, claim: Claim): string | undefined {
  // The API server's record of who wrote each key stands in for the data.
  const data = Object.fromEntries(
    entriesOf(secret)
      .flatMap(dataKeysIn)
      .map((key) => [key, ""]),
  );
  const due = claim.made?.entries?.find(({ expires = Infinity, renew = expires }) => renew < Date.now());
  if (due?.expires)
    return `its token ${due.expires < Date.now() ? "expired" : "is due to be renewed, and expires"} at ${new Date(due.expires).toISOString()}`;
  return claim.restart ? "its workloads have not been restarted" : driftOf({ ...secret, data }, claim.id);
}

function rowsOfSecret(secret: KubeObject): Row[] {
  const { name, namespace } = secret.metadata;
  const lastSync = entriesOf(secret).find(({ manager }) => manager === FIELD_MANAGER)?.time;
  return readClaims(secret)
    .claims.filter(({ externalSecret }) => !externalSecret)
    .map((claim) => {
      const reason = troubleOfClaim(secret, claim);
      return {
        namespace,
        name,
        engine: "direct",
        owner: nameOfClaim(claim),
        store: claim.store,
        lastSync,
        isSynced: !reason,
        reason,
      };
    });
}

/** A refresh is overdue after two intervals and this. */
const SLACK_MS = 60_000;

function isOverdue({ spec, status }: EsoObject): boolean {
  if (!status?.refreshTime) return false;
  const { refreshInterval = "1h", refreshPolicy = "Periodic", syncWindows, target } = spec as ExternalSecretSpec;
  const intervalMs = refreshPolicy === "Periodic" && !syncWindows && !target?.immutable && durationMs(refreshInterval);
  return Boolean(intervalMs && Date.now() - Date.parse(status.refreshTime) > 2 * intervalMs + SLACK_MS);
}

/** What is wrong with one of ESO's objects. Ready stays true for ever once the controller has stopped. */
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

async function rowOfExternalSecret(
  api: KubeApi,
  object: ExternalSecretObject,
  secrets: Map<string, KubeObject>,
): Promise<Row> {
  const { namespace, name: own } = object.metadata;
  const name = object.spec.target?.name || own;
  const onSecret = readClaims(secrets.get(idOf({ namespace, name }))).claims.find((one) => one.externalSecret === own);
  const claim = readClaims(object).claims[0] ?? onSecret;
  const trouble = await troubleOf(api, object);
  return {
    namespace,
    name,
    engine: "operator",
    owner: claim && nameOfClaim(claim),
    store: storeNamesOf(object),
    lastSync: object.status?.refreshTime ?? undefined,
    isSynced: !trouble,
    reason: trouble?.reason,
  };
}

/** One of ESO's objects that is no ExternalSecret. */
export interface OtherRow {
  kind: Kind;
  namespace?: string;
  name: string;
  reason?: string;
}

export interface ClusterStatus {
  secrets: Row[];
  others: OtherRow[];
  /** The backing Secrets whose generated values no Secret has. */
  unused: { namespace?: string; name: string }[];
  /** The kinds that we may not list. */
  unseen: string[];
}

export async function statusOfCluster(api: KubeApi, namespace: string | undefined): Promise<ClusterStatus> {
  const [unseen, others] = [[] as string[], [] as OtherRow[]];
  const list = <T extends EsoObject>(kind: Kind): Promise<T[]> =>
    listIfServed<T>(api, { kind, namespace }).catch((error: unknown) => {
      if (!(error instanceof Forbidden)) throw error;
      unseen.push(pluralOf(kind));
      return [];
    });
  const all = await api.listMetadata({ kind: "Secret", namespace });
  const [byId, secrets] = [new Map(all.map((secret) => [idOf(secret.metadata), secret])), all.flatMap(rowsOfSecret)];
  await forEachAtOnce(
    await list<ExternalSecretObject>("ExternalSecret"),
    BATCH_WIDTH,
    async (object) => void secrets.push(await rowOfExternalSecret(api, object, byId)),
  );
  const ofCluster: Kind[] = namespace ? [] : ["ClusterSecretStore", "ClusterExternalSecret", "ClusterPushSecret"];
  for (const kind of ["SecretStore", "PushSecret", ...ofCluster] as const) {
    await forEachAtOnce(await list(kind), BATCH_WIDTH, async (object) => {
      // A store may be there only for the direct engine, and the controller then never looks at it.
      const trouble = kind === "PushSecret" || readiness(object) ? await troubleOf(api, object) : undefined;
      others.push({ kind, namespace: object.metadata.namespace, name: object.metadata.name, reason: trouble?.reason });
    });
  }
  // The Secrets that share a fan-out's value are in other namespaces.
  const unused = unusedBackings(all).flatMap(({ metadata: { namespace: at, name } }) =>
    namespace && name.endsWith("-shared") ? [] : { namespace: at, name },
  );
  secrets.sort((a, b) => `${idOf(a)} ${a.owner}`.localeCompare(`${idOf(b)} ${b.owner}`));
  return { secrets, others: others.sort((a, b) => describe(a).localeCompare(describe(b))), unused, unseen };
}

/** ESO's objects of one kind that nobody has claimed, and that ESO has not made itself. */
export async function unclaimedObjects(api: KubeApi, of: Collection): Promise<KubeObject[]> {
  return (await listIfServed(api, of)).filter(
    (object) => readClaims(object).claims.length === 0 && !controllerOf(object),
  );
}
