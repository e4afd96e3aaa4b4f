// Every Secret that either engine keeps, from the cluster's own records. No Secret's data is read.
import { connectTo, type KubeApi } from "../core/kube/api.js";
import { dataKeysIn, entriesOf, FIELD_MANAGER } from "../core/kube/managed-fields.js";
import { idOf, type KubeObject } from "../core/kube/objects.js";
import { forEachAtOnce } from "../core/net/pool.js";
import { asFault } from "../core/schema/errors.js";
import { storeNamesOf } from "../core/schema/external-secret.js";
import { BATCH_WIDTH } from "../core/sync/batch.js";
import { type Claim, nameOfClaim, readClaims } from "../core/sync/claims.js";
import { driftOf } from "../core/sync/inspect.js";
import { EventLog } from "../core/sync/operator/events.js";
import { type ExternalSecretObject, listIfServed, readiness } from "../core/sync/operator/objects.js";
import { DIFFERENT, FINE, print, printJson, type Run } from "./command.js";
import { accessOf, givenNamespace } from "./input.js";

interface Row {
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

function asTable(rows: Row[]): string[] {
  const cells = [
    ["NAMESPACE", "SECRET", "ENGINE", "OWNER", "STORE", "LAST SYNC", "STATUS"],
    ...rows.map(({ namespace, name, engine, owner, store, lastSync, reason }) =>
      [namespace, name, engine, owner, store, lastSync, reason ? `failing: ${reason}` : "synced"].map(
        (cell) => cell?.replace(/\p{C}/gu, " ") ?? "-",
      ),
    ),
  ];
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths?.[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export const status: Run = async (flags) => {
  const [api, namespace] = [
    connectTo(accessOf(flags), flags.requestTimeout),
    flags.allNamespaces ? undefined : givenNamespace(flags),
  ];
  const secrets = await api.listMetadata({ kind: "Secret", namespace });
  const objects = await listIfServed<ExternalSecretObject>(api, { kind: "ExternalSecret", namespace }).catch(
    (error: unknown) => {
      if (asFault(error).kind !== "denied") throw error;
      console.error(`warning: the operator's Secrets are left out, as ${asFault(error).details.cause}`);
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
  const failing = rows.filter(({ isSynced }) => !isSynced).length;
  if (flags.output) printJson({ summary: { synced: rows.length - failing, failing }, secrets: rows });
  else print(rows.length > 0 ? asTable(rows) : [`No engine keeps a Secret in ${namespace ?? "this cluster"}.`]);
  return failing > 0 ? DIFFERENT : FINE;
};
