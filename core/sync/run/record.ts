// What the last runs did in a namespace, for `eso-sync status`. It holds names and the texts of faults, and no value.

import * as z from "zod";
import { type Objects, retryRaces } from "../../kube/api.js";
import { type DataObject, idOf, type ObjectRef } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import { gathering } from "../../net/pool.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, type Fault } from "../../schema/errors.js";
import { cached } from "../../schema/lazy.js";
import type { SchedulePlace } from "../../schema/schedule.js";

export const RECORD_NAME = "eso-sync-runs";
export const RECORD_LABEL = "pulumi-external-secrets/record";
/** The key of a schedule's record, in its own ConfigMap. */
export const LAST_RUN = "last-run";
const [MOST_FAILURES, MOST_CHARACTERS] = [50, 500];

const failure = z.object({
  resource: z.string().optional(),
  /** The "namespace/name" of the Secret that it is about. */
  secret: z.string().optional(),
  cause: z.string(),
});

/** The last run of one declaration, of one input of `eso-sync`, or of a schedule. */
const lastRun = z.object({
  stack: z.string(),
  ended: z.string(),
  /** The names of the Secrets that should be there. */
  secrets: z.array(z.string()).default([]),
  /** Set where it does not have those Secrets to itself. */
  merges: z.boolean().optional(),
  /** The "namespace/name" of the CronJob that keeps them fresh. */
  schedule: z.string().optional(),
  failures: z.array(failure).default([]),
});

export type Failure = z.output<typeof failure>;
export type LastRun = z.output<typeof lastRun>;
/** By `keyOfRun`. */
export type Runs = Map<string, LastRun>;

export const keyOfRun = (id: string): string => digestOf(id, 12);
export const recordIn = (namespace: string | undefined): ObjectRef => ({
  kind: "ConfigMap",
  namespace,
  name: RECORD_NAME,
});

export const failureOf = ({ details: { resource, field, cause } }: Fault, secret?: string): Failure => ({
  resource,
  secret,
  cause: `${field ? `${field}: ` : ""}${cause}`.slice(0, MOST_CHARACTERS),
});

export const textOfRun = ({ failures, ...run }: LastRun): string => {
  const more = failures.length > MOST_FAILURES ? [{ cause: `${failures.length - MOST_FAILURES} more failures` }] : [];
  return JSON.stringify(lastRun.parse({ ...run, failures: [...failures.slice(0, MOST_FAILURES), ...more] }));
};

export const runsIn = (record: DataObject | undefined): Runs =>
  new Map(
    Object.entries(record?.data ?? {}).flatMap(([key, text]) => {
      const { data } = lastRun.safeParse(jsonOf(text));
      return data ? [[key, data]] : [];
    }),
  );

/** For a schedule that no deployment records: it tells `status` in this namespace where the schedule is. */
export const pointerTo = (schedule: SchedulePlace, stack: string, namespace: string): DataObject => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: `${schedule.name}-runs`, namespace, labels: { [RECORD_LABEL]: "true" } },
  data: { [LAST_RUN]: textOfRun({ stack, ended: "", secrets: [], failures: [], schedule: idOf(schedule) }) },
});

/** Undefined takes the run out. `isActive` says that it wrote something, so that its time is worth a write too. */
export interface Noted {
  key: string;
  run?: Omit<LastRun, "ended">;
  isActive?: boolean;
}

function changesFor(live: DataObject | undefined, notes: Noted[]): Record<string, string | null> {
  const [changes, before] = [new Map<string, string | null>(), live?.data ?? {}];
  const whole = new Set(notes.flatMap(({ run }) => (run && !run.merges ? run.secrets : [])));
  // A rename, another owner or a lost state has taken these over.
  for (const [key, { secrets, merges }] of whole.size > 0 ? runsIn(live) : [])
    if (!merges && secrets.length > 0 && secrets.every((name) => whole.has(name))) changes.set(key, null);
  for (const { key, run, isActive } of notes) {
    const endedAt = (ended = ""): string | null => (run ? textOfRun({ ...run, ended }) : null);
    const isSame = !isActive && endedAt(jsonOf<LastRun>(before[key] ?? "")?.ended) === before[key];
    changes.set(key, isSame ? (before[key] ?? null) : endedAt(new Date().toISOString()));
  }
  return Object.fromEntries([...changes].filter(([key, text]) => text !== (before[key] ?? null)));
}

async function write(api: Objects, ref: ObjectRef, notes: Noted[]): Promise<void> {
  const live = await api.get<DataObject>(ref);
  const changes = changesFor(live, notes);
  if (Object.keys(changes).length === 0) return;
  const data = Object.fromEntries(Object.entries({ ...live?.data, ...changes }).filter(([, text]) => text !== null));
  const metadata = live?.metadata ?? { name: ref.name, namespace: ref.namespace, labels: { [RECORD_LABEL]: "true" } };
  const next = { apiVersion: "v1", kind: "ConfigMap", metadata, data };
  if (!live) await api.create(ref, next);
  else await (Object.keys(data).length > 0 ? api.replace(ref, next) : api.remove(ref, live));
}

const writers = new WeakMap<Objects, Map<string, (note: Noted, waitMs: number) => Promise<void>>>();

/** Never fails, as a run works without its record. False where another run might succeed in writing it. */
export function noteRun(api: Objects, namespace: string, note: Noted): Promise<boolean> {
  const writer = cached(
    cached(writers, api, () => new Map()),
    namespace,
    () => gathering<Noted>((notes) => retryRaces(() => write(api, recordIn(namespace), notes))),
  );
  return writer(note, 0).then(
    () => true,
    (error: unknown) => asFault(error).kind !== "unavailable",
  );
}
