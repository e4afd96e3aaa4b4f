// A schedule's inputs in the cluster, as a deployment changes them.
//
// A deployment and a job never write for one input at the same time. The deployment pauses the input first, and waits
// while a job's mark is on it. A job sets that mark only on the very version that it has read: see hold.ts.

import { isDeepStrictEqual } from "node:util";
import { type KubeApi, retryRaces } from "../../kube/api.js";
import { type DataObject, describe, type KubeObject, type ObjectRef, refTo } from "../../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce, inOrder, Pool } from "../../net/pool.js";
import { cached } from "../../schema/lazy.js";
import { valueAt } from "../../schema/parse.js";
import type { SchedulePlace } from "../../schema/schedule.js";
import type { DeclaredStore } from "../../schema/store.js";
import { covers } from "../operator/applied.js";
import { poll } from "../operator/objects.js";
import { HOLD_MS } from "./hold.js";
import type { Item } from "./items.js";
import { INPUT, objectsOfInput, PAUSED, PROVEN, SCHEDULE, WRITING } from "./objects.js";
import { DECLARATIONS, unpacked } from "./packing.js";

/** By the name of an input or of a schedule. The steps of a run come side by side. */
const turns = new Map<string, Pool>();
export const inTurn = <T>(name: string, task: () => Promise<T>): Promise<T> =>
  cached(turns, name, () => new Pool(1)).run(task);

export const partRef = ({ metadata: { name, namespace } }: KubeObject): ObjectRef => ({
  kind: "ConfigMap",
  name,
  namespace,
});
export const annotationOf = (part: KubeObject | undefined, name: string): string | undefined =>
  part?.metadata.annotations?.[name];

/** The ConfigMaps of one input, or of all. */
export const listParts = (api: KubeApi, { name, namespace }: SchedulePlace, input?: string): Promise<DataObject[]> =>
  api.list(
    { kind: "ConfigMap", namespace },
    { labelSelector: `${SCHEDULE}=${name},${INPUT}${input ? `=${input}` : ""}` },
  );

/** The items of a part, with the credentials from its Secret. `ifLost` stands in for one that is not there. */
export async function itemsOfPart(
  api: KubeApi,
  part: DataObject,
  ifLost: () => string,
  {
    known,
    opened = unpacked(part.data),
  }: { known?: Map<string, DeclaredStore>; opened?: ReturnType<typeof unpacked> } = {},
): Promise<Item[]> {
  const { data = {} } = (opened.hasTexts && (await api.get<DataObject>({ ...partRef(part), kind: "Secret" }))) || {};
  return opened.items(
    (key) => (data[key] === undefined ? ifLost() : Buffer.from(data[key], "base64").toString()),
    known,
  );
}

/** The records of a part are the job's to change. */
export function isAsWanted(live: DataObject | undefined, wanted: DataObject): boolean {
  const { kind, data, metadata } = wanted;
  if (!live || !covers(live.metadata, metadata)) return false;
  if (kind === "ConfigMap") return live.data?.[DECLARATIONS] === data?.[DECLARATIONS];
  if (kind === "Secret") return isDeepStrictEqual(live.data, data);
  // The API server spells quantities in its own way.
  const resources = ["spec", "jobTemplate", "spec", "template", "spec", "containers", 0, "resources"];
  const compared = structuredClone(wanted);
  if (kind === "CronJob") Object.assign(valueAt(compared, resources.slice(0, -1)) as object, { resources: undefined });
  return covers(live, compared);
}

export function put(api: KubeApi, wanted: DataObject, isAlways = false): Promise<void> {
  const ref = refTo(wanted);
  return retryRaces(async () => {
    const live = await api.get<DataObject>(ref);
    if (!live) await api.create(ref, wanted);
    else if (isAlways || !isAsWanted(live, wanted)) {
      const { labels, annotations } = wanted.metadata;
      const metadata = {
        ...live.metadata,
        labels: { ...live.metadata.labels, ...labels },
        annotations: { ...live.metadata.annotations, ...annotations },
      };
      await api.replace(ref, { ...live, ...wanted, metadata });
    }
  });
}

export function remove(api: KubeApi, ref: ObjectRef): Promise<void> {
  return retryRaces(async () => {
    const live = await api.get(ref);
    if (live?.metadata.labels?.[SCHEDULE]) await api.remove(ref, live);
  });
}

/** The items of one claim. */
export class Input {
  constructor(
    private readonly api: KubeApi,
    private readonly place: SchedulePlace,
    readonly name: string,
  ) {}

  private parts(): Promise<DataObject[]> {
    return listParts(this.api, this.place, this.name);
  }

  private async annotate(parts: KubeObject[], annotations: Record<string, string | null>): Promise<void> {
    await inOrder(parts.map((part) => this.api.patch(partRef(part), { metadata: { annotations } })));
  }

  /** Gives the parts as they were before. */
  private async stopJobs(): Promise<DataObject[]> {
    const before = await this.parts();
    if (before.length === 0) return before;
    await this.annotate(before, { [PAUSED]: new Date().toISOString() });
    const isHeld = (part: KubeObject): boolean => Date.parse(annotationOf(part, WRITING) ?? "") + HOLD_MS > Date.now();
    await poll(HOLD_MS, async () => !(await this.parts()).some(isHeld));
    return before;
  }

  /** Afterwards no job writes for it. Says whether it exists. */
  pause(): Promise<boolean> {
    return inTurn(this.name, async () => (await this.stopJobs()).length > 0);
  }

  /** The ConfigMaps are written first and deleted last, as only they say where the rights are. */
  private async rewrite(edit: (items: Item[]) => Item[]): Promise<KubeObject[]> {
    const { api, place, name } = this;
    const [live, known] = [await this.parts(), new Map<string, DeclaredStore>()];
    const ordered = live.toSorted((a, b) => a.metadata.name.localeCompare(b.metadata.name, "en", { numeric: true }));
    const before = await inOrder(ordered.map((part) => itemsOfPart(api, part, () => "", { known })));
    const wanted = objectsOfInput(place, name, edit(before.flat()));
    // Each part was derived by itself.
    const had = ordered.flatMap((part, index) =>
      objectsOfInput(place, name, before[index] ?? []).map((one) => ({ ...refTo(one), name: part.metadata.name })),
    );
    const staying = new Set(wanted.map((one) => describe(refTo(one))));
    const isPart = ({ kind }: { kind?: string }): boolean => kind === "ConfigMap";
    const gone = had.filter((ref) => !staying.has(describe(ref)));
    for (const some of [gone.filter((one) => !isPart(one)), gone.filter(isPart)])
      await inOrder(some.map((ref) => remove(api, ref)));
    const annotations = { [PAUSED]: new Date().toISOString() };
    const parts = wanted.filter(isPart);
    await inOrder(parts.map((part) => put(api, { ...part, metadata: { ...part.metadata, annotations } }, true)));
    for (const isBinding of [false, true])
      await forEachAtOnce(
        wanted.filter((one) => !isPart(one) && one.kind?.endsWith("Binding") === isBinding),
        BATCH_WIDTH,
        (one) => put(api, one),
      );
    return parts;
  }

  /** Call it after `pause`. It lets the job go on, with the items that `edit` gives, and says whether there are any. */
  resume(edit: (items: Item[]) => Item[]): Promise<boolean> {
    return inTurn(this.name, async () => {
      const parts = await this.rewrite(edit);
      await this.annotate(parts, { [PAUSED]: null });
      return parts.length > 0;
    });
  }

  /** Takes out what another declaration has now. Its own deployment may have paused it meanwhile. */
  evict(isTaken: (item: Item) => boolean): Promise<void> {
    return inTurn(this.name, async () => {
      const wasPaused = (await this.stopJobs()).some((part) => annotationOf(part, PAUSED));
      const parts = await this.rewrite((items) => items.filter((item) => !isTaken(item)));
      if (!wasPaused) await this.annotate(parts, { [PAUSED]: null });
    });
  }

  async markProven(digest: string): Promise<void> {
    const unmarked = (await this.parts()).filter((part) => annotationOf(part, PROVEN) !== digest);
    await this.annotate(unmarked, { [PROVEN]: digest });
  }
}

/** The CronJob goes with the last of its inputs. */
export function removeIfIdle(api: KubeApi, place: SchedulePlace): Promise<void> {
  const { name, namespace } = place;
  return inTurn(name, async () => {
    if (await api.hasAny({ kind: "ConfigMap", namespace }, `${SCHEDULE}=${name},${INPUT}`)) return;
    for (const kind of ["CronJob", "RoleBinding", "Role", "ConfigMap", "ServiceAccount"] as const)
      await remove(api, { kind, name, namespace });
  });
}
