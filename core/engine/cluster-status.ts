// Every Secret that either engine keeps, from the cluster's own records. No Secret's data is read.

import type { KubeApi } from "../kube/api.js";
import { dataKeysIn, entriesOf, FIELD_MANAGER } from "../kube/managed-fields.js";
import { type Collection, idOf, type KubeObject } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import { storeNamesOf } from "../schema/external-secret.js";
import { type Claim, nameOfClaim, readClaims } from "../sync/claims.js";
import { driftOf } from "../sync/inspect.js";
import { EventLog } from "../sync/operator/events.js";
import { type ExternalSecretObject, listIfServed, readiness } from "../sync/operator/objects.js";
import { controllerOf } from "../sync/ownership.js";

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

function troubleOf(secret: KubeObject, claim: Claim): string | undefined {
  // The API server's record of who wrote each key stands in for the data.
  const data = Object.fromEntries(
    entriesOf(secret)
      .flatMap(dataKeysIn)
      .map((key) => [key, ""]),
  );
  const lapsed = claim.made?.entries?.find(({ expires = Infinity }) => expires < Date.now())?.expires;
  if (lapsed) return `its token lapsed at ${new Date(lapsed).toISOString()}`;
  return claim.restart ? "its workloads have not been restarted" : driftOf({ ...secret, data }, claim.id);
}

function rowsOfSecret(secret: KubeObject): Row[] {
  const { name, namespace } = secret.metadata;
  const lastSync = entriesOf(secret).find(({ manager }) => manager === FIELD_MANAGER)?.time;
  return readClaims(secret)
    .claims.filter(({ externalSecret }) => !externalSecret)
    .map((claim) => {
      const reason = troubleOf(secret, claim);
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

async function rowOfExternalSecret(
  api: KubeApi,
  object: ExternalSecretObject,
  secrets: Map<string, KubeObject>,
): Promise<Row> {
  const { namespace, name: own } = object.metadata;
  const name = object.spec.target?.name || own;
  const onSecret = readClaims(secrets.get(idOf({ namespace, name }))).claims.find((one) => one.externalSecret === own);
  const claim = readClaims(object).claims[0] ?? onSecret;
  const isSynced = readiness(object)?.status === "True";
  const event = isSynced ? undefined : await new EventLog(api, namespace).latest(object);
  return {
    namespace,
    name,
    engine: "operator",
    owner: claim && nameOfClaim(claim),
    store: storeNamesOf(object),
    lastSync: object.status?.refreshTime ?? undefined,
    isSynced,
    reason: isSynced
      ? undefined
      : (event?.isWarning && event.message) || readiness(object)?.message || "ESO has not looked at it",
  };
}

export async function statusOfCluster(
  api: KubeApi,
  namespace: string | undefined,
  warn: (text: string) => void,
): Promise<Row[]> {
  const secrets = await api.listMetadata({ kind: "Secret", namespace });
  const objects = await listIfServed<ExternalSecretObject>(api, { kind: "ExternalSecret", namespace }).catch(
    (error: unknown) => {
      if (asFault(error).kind !== "denied") throw error;
      warn(`the operator's Secrets are left out, as ${asFault(error).details.cause}`);
      return [];
    },
  );
  const byId = new Map(secrets.map((secret) => [idOf(secret.metadata), secret]));
  const rows = secrets.flatMap(rowsOfSecret);
  await forEachAtOnce(
    objects,
    BATCH_WIDTH,
    async (object) => void rows.push(await rowOfExternalSecret(api, object, byId)),
  );
  rows.sort((a, b) => `${idOf(a)} ${a.owner}`.localeCompare(`${idOf(b)} ${b.owner}`));
  return rows;
}

/** ESO's objects of one kind that nobody has claimed, and that ESO has not made itself. */
export async function unclaimedObjects(api: KubeApi, of: Collection): Promise<KubeObject[]> {
  return (await listIfServed(api, of)).filter(
    (object) => readClaims(object).claims.length === 0 && !controllerOf(object),
  );
}
