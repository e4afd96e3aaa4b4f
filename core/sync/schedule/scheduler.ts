// What the declarations of one run share of their schedule.

import type { KubeApi } from "../../kube/api.js";
import { type DataObject, describe, refTo } from "../../kube/objects.js";
import { gathering, inOrder } from "../../net/pool.js";
import { digestOf } from "../../schema/digest.js";
import { cached, lazy } from "../../schema/lazy.js";
import type { Schedule, StoredSchedule } from "../../schema/schedule.js";
import { durationMs } from "../../schema/shapes.js";
import { generatorOf } from "../sources/generators.js";
import { Input, inTurn, isAsWanted, listParts, put } from "./inputs.js";
import { type Item, isPush, overlaps } from "./items.js";
import { INPUT, objectsOfSchedule, podSettingsOf } from "./objects.js";
import { unpacked } from "./packing.js";
import { runJob } from "./start.js";

/** Declarations that come at about the same time share a job. */
const GATHER_MS = 300;

/** Each way in which the job logs in for these items. A credential does not show in JSON. */
function loginsOf(items: Item[]): string[] {
  const ofGenerators = items.flatMap(({ declared }) =>
    isPush(declared) ? [] : (declared.generators ?? []).flatMap((one) => (generatorOf(one).isLocal ? [] : [one.spec])),
  );
  const all = [...new Set(items.flatMap(({ stores }) => stores))].map(({ provider, namespace }) => [
    provider,
    namespace,
  ]);
  // Even a declaration without a login shows that the pod runs.
  return [...new Set(["", ...[...all, ...ofGenerators].map((one) => digestOf(one))])].sort();
}

export class Scheduler {
  private readonly proven = new Set<string>();

  constructor(
    readonly schedule: Schedule,
    private readonly api: () => KubeApi,
    private readonly signal?: AbortSignal,
  ) {}

  get stored(): StoredSchedule {
    const { name, namespace, every } = this.schedule;
    return { name, namespace, settings: digestOf([every, podSettingsOf(this.schedule)], 10) };
  }

  /** The parts of each input, as they were when the run first looked. */
  readonly inputs = lazy(async (): Promise<Map<string, DataObject[]>> => {
    const all = new Map<string, DataObject[]>();
    for (const part of await listParts(this.api(), this.schedule))
      cached(all, part.metadata.labels?.[INPUT] ?? "", () => []).push(part);
    return all;
  });

  private readonly itemsById = lazy(async (): Promise<Map<string, [input: string, Item][]>> => {
    const all = new Map<string, [string, Item][]>();
    for (const [input, parts] of await this.inputs())
      for (const item of parts.flatMap(({ data }) => unpacked(data).items(() => "")))
        cached(all, item.id, () => []).push([input, item]);
    return all;
  });

  /** The first of the CronJob and its companions that is not as declared. */
  readonly stale = lazy(async (): Promise<string | undefined> => {
    const all = objectsOfSchedule(this.schedule).toReversed();
    const lives = await inOrder(all.map((one) => this.api().get(refTo(one))));
    const first = all.find((one, index) => !isAsWanted(lives[index], one));
    return first && describe(refTo(first));
  });

  private hasWritten = false;

  /** A delete of this run may have taken the CronJob away with what was then its last input. */
  write(): Promise<void> {
    const { name, namespace } = this.schedule;
    return inTurn(name, async () => {
      if (this.hasWritten && (await this.api().get({ kind: "CronJob", name, namespace }))) return;
      for (const one of objectsOfSchedule(this.schedule)) await put(this.api(), one);
      this.hasWritten = true;
    });
  }

  /** Takes these items out of every other input: a rename, or a state that was lost, has left them there. */
  async takeOver(own: string, items: Item[]): Promise<void> {
    const [others, taken] = [await this.itemsById(), new Map<string, Item[]>()];
    for (const item of items)
      for (const [input, other] of others.get(item.id) ?? [])
        if (input !== own && overlaps(item, other)) cached(taken, input, () => []).push(item);
    for (const [input, by] of taken)
      await new Input(this.api(), this.schedule, input).evict((other) => by.some((item) => overlaps(item, other)));
  }

  /** Changes whenever a job must show anew that it works for these items. */
  proofOf(items: Item[]): string {
    return digestOf([podSettingsOf(this.schedule), loginsOf(items)], 12);
  }

  private readonly trial = gathering<{ input: string; logins: string[] }>(async (all) => {
    if (all.every(({ logins }) => logins.every((login) => this.proven.has(login)))) return;
    const options = { timeoutMs: durationMs(this.schedule.timeout ?? "5m") ?? 0, signal: this.signal };
    await runJob(
      this.api(),
      this.schedule,
      all.map(({ input }) => input),
      options,
    );
    for (const login of all.flatMap(({ logins }) => logins)) this.proven.add(login);
  });

  /** Ends when a job has succeeded with each of these logins. Throws its reason. */
  async prove(input: string, items: Item[]): Promise<void> {
    const logins = loginsOf(items);
    if (!logins.every((login) => this.proven.has(login))) await this.trial({ input, logins }, GATHER_MS);
  }
}
