// Every Secret that either engine keeps, from the cluster's own records. No Secret's data is read.

import type { KubeApi } from "../kube/api.js";
import { dataKeysIn, entriesOf, FIELD_MANAGER } from "../kube/managed-fields.js";
import {
  type Collection,
  describe,
  idOf,
  isEsoKind,
  type Kind,
  type KubeObject,
  type ObjectRef,
  pluralOf,
  refOf,
  storeObjectOf,
} from "../kube/objects.js";
import { Forbidden } from "../kube/refusals.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import { storeNamesOf, storeRefsOf, syncsOnce } from "../schema/external-secret.js";
import { cached } from "../schema/lazy.js";
import { type Claim, nameOfClaim, readClaims } from "../sync/claims/claims.js";
import { driftOf } from "../sync/claims/drift.js";
import { controllerOf } from "../sync/claims/ownership.js";
import { unusedBackings } from "../sync/generated/backing.js";
import {
  type EsoObject,
  type ExternalSecretObject,
  getIfServed,
  listIfServed,
  readiness,
} from "../sync/operator/objects.js";
import { troubleOf } from "./eso.js";
import { listRuns, type RecordedRun, type ScheduleStatus, SLACK_MS, schedulesOf, statusOfSchedule } from "./runs.js";

export interface Row {
  namespace?: string;
  name: string;
  engine?: "direct" | "operator";
  owner?: string;
  store?: string;
  lastSync?: string;
  isSynced: boolean;
  /** Why it is failing. */
  reason?: string;
  /** Why we cannot know whether it is. */
  unknown?: string;
}

/** A store, a push, a schedule or a run. */
export interface OtherRow {
  kind: string;
  namespace?: string;
  name: string;
  reason?: string;
}

export interface ClusterStatus {
  secrets: Row[];
  others: OtherRow[];
  /** The backing Secrets whose generated values no Secret has. */
  unused: { namespace?: string; name: string }[];
  /** The kinds that we may not read. */
  unseen: string[];
  /** How many Secrets a release wrote that recorded no run. */
  unrecorded: number;
}

const timeOf = (ms: number): string => new Date(ms).toISOString();

/** `slackMs` is how long a schedule may take to get to a token that is due. */
function troubleOfClaim(secret: KubeObject, claim: Claim, slackMs: number): string | undefined {
  // The API server's record of who wrote each key stands in for the data.
  const data = Object.fromEntries(
    entriesOf(secret)
      .flatMap(dataKeysIn)
      .map((key) => [key, ""]),
  );
  const [now, { entries = [], rotates = Infinity } = {}] = [Date.now(), claim.made];
  const due = entries.find(({ expires = Infinity, renew = expires }) => Math.min(renew + slackMs, expires) < now);
  if (due?.expires)
    return `its token ${due.expires < now ? "expired" : "is due to be renewed, and expires"} at ${timeOf(due.expires)}`;
  if (rotates < now) return `its rotation has been due since ${timeOf(rotates)}, and only a deployment makes it`;
  return claim.restart ? "its workloads have not been restarted" : driftOf({ ...secret, data }, claim.id);
}

class Survey {
  readonly unseen = new Set<string>();
  readonly others: OtherRow[] = [];
  unrecorded = 0;
  private runs: RecordedRun[] = [];
  /** By "namespace/name", of the schedule and of the Secret. */
  private readonly schedules = new Map<string, ScheduleStatus | undefined>();
  private readonly failures = new Map<string, string>();
  private readonly expected = new Map<string, RecordedRun>();
  private readonly stores = new Map<string, Promise<boolean>>();
  /** By namespace and stack. */
  private readonly latest = new Map<string, RecordedRun>();

  constructor(
    private readonly api: KubeApi,
    private readonly namespace: string | undefined,
  ) {}

  /** Undefined where we may not look. A cluster without ESO hides nothing by that. */
  private unlessUnseen<T>(kind: Kind, reading: Promise<T>): Promise<T | undefined> {
    return reading.catch(async (error: unknown) => {
      if (!(error instanceof Forbidden)) throw error;
      if (!isEsoKind(kind) || (await this.api.serves(kind))) this.unseen.add(pluralOf(kind));
      return undefined;
    });
  }

  async list<T extends EsoObject>(kind: Kind): Promise<T[]> {
    return (await this.unlessUnseen(kind, listIfServed<T>(this.api, { kind, namespace: this.namespace }))) ?? [];
  }

  /** Gives the failures that are about no Secret. */
  private noteFailures(
    { failures, ended }: Pick<ScheduleStatus, "failures" | "ended">,
    whose: string,
  ): string | undefined {
    const failed = `${whose} failed at ${ended}: `;
    for (const { secret, cause } of failures) if (secret) this.failures.set(secret, failed + cause);
    const rest = failures.flatMap(({ secret, resource, cause }) =>
      secret ? [] : [resource, cause].filter(Boolean).join(", "),
    );
    return rest.length > 0 ? failed + rest.join("; ") : undefined;
  }

  async readRuns(): Promise<void> {
    this.runs = (await this.unlessUnseen("ConfigMap", listRuns(this.api, this.namespace))) ?? [];
    for (const place of schedulesOf(this.runs)) {
      const found = await this.unlessUnseen("CronJob", statusOfSchedule(this.api, place));
      const failure = found && this.noteFailures(found, "its last run");
      this.schedules.set(idOf(place), found);
      if (found) this.others.push({ ...found.ref, reason: found.stopped ?? failure });
    }
    for (const run of this.runs.toSorted((a, b) => a.ended.localeCompare(b.ended))) {
      const { namespace, stack, secrets, schedule } = run;
      // A deployment may have mended what the job before it could not do.
      const isNewer = run.ended > (this.schedules.get(schedule ?? "")?.ended ?? run.ended);
      for (const name of isNewer ? secrets : []) this.failures.delete(idOf({ namespace, name }));
      const reason = this.noteFailures(run, `the last run of ${stack}`);
      if (reason) this.others.push({ kind: "Run", namespace, name: stack, reason });
      for (const name of secrets) this.expected.set(idOf({ namespace, name }), run);
      // Only a schedule's own pointer may know of it.
      const key = `${namespace} ${stack}`;
      this.latest.set(key, { ...run, schedule: schedule ?? this.latest.get(key)?.schedule });
    }
  }

  rowsOfSecret(secret: KubeObject): Row[] {
    const [{ name, namespace }, id] = [secret.metadata, idOf(secret.metadata)];
    const written = entriesOf(secret).find(({ manager }) => manager === FIELD_MANAGER)?.time;
    const own = readClaims(secret).claims.filter(({ externalSecret }) => !externalSecret);
    return own.map((claim) => {
      const run = this.latest.get(`${namespace} ${claim.stack}`);
      const schedule = this.schedules.get(run?.schedule ?? "");
      const slackMs = schedule ? 2 * schedule.everyMs + SLACK_MS : 0;
      const reason = this.failures.get(id) ?? troubleOfClaim(secret, claim, slackMs) ?? schedule?.stopped;
      if (!run && !claim.reads && claim.store) this.unrecorded++;
      const isUnrecorded = !run && claim.reads !== undefined;
      const unknown = isUnrecorded
        ? "we see no record of its last run"
        : run?.schedule && !schedule
          ? "we may not read its schedule"
          : undefined;
      return {
        ...{ namespace, name, engine: "direct", owner: nameOfClaim(claim), store: claim.store },
        lastSync: (!reason && schedule?.ended?.replace(/\.\d+/, "")) || written,
        isSynced: !reason && !unknown,
        reason,
        unknown: reason ? undefined : unknown,
      };
    });
  }

  /** ESO notices only at the Secret's next refresh. */
  private async goneStore({ spec, metadata: { namespace = "" } }: ExternalSecretObject): Promise<string | undefined> {
    const isGone = (ref: ObjectRef): Promise<boolean> =>
      cached(
        this.stores,
        describe(ref),
        async () =>
          (await this.unlessUnseen(
            ref.kind,
            getIfServed(this.api, ref).then((live) => !live),
          )) ?? false,
      );
    for (const { ref } of storeRefsOf(spec))
      if (await isGone(storeObjectOf(ref, namespace)))
        return `${describe(storeObjectOf(ref, namespace))} does not exist`;
    return undefined;
  }

  async rowOfExternalSecret(object: ExternalSecretObject, secrets: Map<string, KubeObject>): Promise<Row> {
    const { namespace, name: own } = object.metadata;
    const name = object.spec.target?.name || own;
    const [id, { creationPolicy, manifest } = {}] = [idOf({ namespace, name }), object.spec.target];
    const onSecret = readClaims(secrets.get(id)).claims.find((one) => one.externalSecret === own);
    const claim = readClaims(object).claims[0] ?? onSecret;
    const mustBeThere =
      readiness(object)?.reason === "SecretSynced" &&
      creationPolicy !== "None" &&
      !manifest &&
      (object.spec.data?.length || syncsOnce(object.spec));
    const reason =
      (await troubleOf(this.api, object))?.reason ??
      (await this.goneStore(object)) ??
      this.failures.get(id) ??
      (!secrets.has(id) && (mustBeThere || (this.expected.has(id) && readiness(object)?.reason !== "SecretDeleted"))
        ? "the Secret is gone"
        : undefined);
    return {
      ...{ namespace, name, engine: "operator", owner: claim && nameOfClaim(claim), store: storeNamesOf(object) },
      lastSync: object.status?.refreshTime ?? undefined,
      isSynced: !reason,
      reason,
    };
  }

  /** The Secrets that a run has told of, and that have no row yet. */
  rowsOfMissing(rows: Row[], secrets: Map<string, KubeObject>): Row[] {
    const shown = new Set(rows.map(idOf));
    return [...new Set([...this.expected.keys(), ...this.failures.keys()])].flatMap((id) => {
      const [{ namespace, name }, run] = [refOf("Secret", id), this.expected.get(id)];
      // Without the right to list ExternalSecrets, one of ESO's has no row either.
      const isUnseen = secrets.has(id) && this.unseen.has(pluralOf("ExternalSecret"));
      if (shown.has(id) || isUnseen || namespace !== (this.namespace ?? namespace)) return [];
      const lost = `${secrets.has(id) ? "nothing syncs it any more" : "it is gone"}. Run ${run?.stack} again, or if that no longer declares it: ${run?.toForget}`;
      return { namespace, name, owner: run?.stack, isSynced: false, reason: this.failures.get(id) ?? lost };
    });
  }
}

export async function statusOfCluster(api: KubeApi, namespace: string | undefined): Promise<ClusterStatus> {
  const survey = new Survey(api, namespace);
  const { others } = survey;
  await survey.readRuns();
  const all = await api.listMetadata({ kind: "Secret", namespace });
  const byId = new Map(all.map((secret) => [idOf(secret.metadata), secret]));
  const rows = all.flatMap((secret) => survey.rowsOfSecret(secret));
  await forEachAtOnce(
    await survey.list<ExternalSecretObject>("ExternalSecret"),
    BATCH_WIDTH,
    async (object) => void rows.push(await survey.rowOfExternalSecret(object, byId)),
  );
  const ofCluster: Kind[] = namespace ? [] : ["ClusterSecretStore", "ClusterExternalSecret", "ClusterPushSecret"];
  for (const kind of ["SecretStore", "PushSecret", ...ofCluster] as const) {
    await forEachAtOnce(await survey.list(kind), BATCH_WIDTH, async (object) => {
      // A store may be there only for the direct engine, and the controller then never looks at it.
      const trouble = kind === "PushSecret" || readiness(object) ? await troubleOf(api, object) : undefined;
      others.push({ kind, namespace: object.metadata.namespace, name: object.metadata.name, reason: trouble?.reason });
    });
  }
  // The Secrets that share a fan-out's value are in other namespaces.
  const unused = unusedBackings(all).flatMap(({ metadata: { namespace: at, name } }) =>
    namespace && name.endsWith("-shared") ? [] : { namespace: at, name },
  );
  const secrets = [...rows, ...survey.rowsOfMissing(rows, byId)];
  secrets.sort((a, b) => `${idOf(a)} ${a.owner}`.localeCompare(`${idOf(b)} ${b.owner}`));
  others.sort((a, b) => `${a.kind} ${idOf(a)}`.localeCompare(`${b.kind} ${idOf(b)}`));
  return { secrets, others, unused, unseen: [...survey.unseen], unrecorded: survey.unrecorded };
}

/** ESO's objects of one kind that nobody has claimed, and that ESO has not made itself. */
export async function unclaimedObjects(api: KubeApi, of: Collection): Promise<KubeObject[]> {
  return (await listIfServed(api, of)).filter(
    (object) => readClaims(object).claims.length === 0 && !controllerOf(object),
  );
}
