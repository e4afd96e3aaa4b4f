// Syncs every reader of a key now, by whatever keeps it.

import { isDeepStrictEqual } from "node:util";
import { lineOfDone, runJob, type Sourced } from "../core/engine/seam.js";
import { type Reader, restartDeclared, wake } from "../core/inspect/incident.js";
import { type DataObject, describe, idOf, refOf, refTo, targetOf } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import { BATCH_WIDTH, forEachAtOnce } from "../core/net/pool.js";
import { asFault, Fault, invalid } from "../core/schema/errors.js";
import { cached } from "../core/schema/lazy.js";
import { parse } from "../core/schema/parse.js";
import { duration, durationMs } from "../core/schema/shapes.js";
import { type Flags, finish, print, printable, type Run } from "./command.js";
import { type Found, findIncident, notDeclaredHere } from "./incident.js";
import { newInventory } from "./input.js";
import { openWorkspace } from "./open.js";
import { stopSignal } from "./stopping.js";

class Refresh {
  readonly faults: Fault[];
  private readonly timeoutMs: number;

  constructor(
    private readonly found: Found,
    private readonly flags: Flags,
  ) {
    this.faults = found.gaps.map((cause) => new Fault({ kind: "denied", cause, fix: "Some readers may be left out" }));
    this.timeoutMs = durationMs(parse(duration, flags.timeout, ["timeout"])) ?? 0;
  }

  private readonly keep = (error: unknown): void => void this.faults.push(asFault(error));

  /** A Secret that no sync would mend is an error, as it keeps the old value. */
  private follows(sourced: Sourced, engine: "direct" | "operator"): boolean {
    const why = this.found.incident.whyFrozen(sourced, engine);
    if (why)
      this.keep(
        invalid(`it is not refreshed, as ${why}`, "Change its declaration").at({
          resource: describe(targetOf(sourced.secret)),
        }),
      );
    return why === undefined;
  }

  /** Gives the Secrets that the manifests declare. */
  private async fromFiles(): Promise<Set<string>> {
    const { files, incident } = this.found;
    const wanted = new Set(
      incident.readers.flatMap(({ id, externalSecrets }) => (externalSecrets.length > 0 ? [] : id)),
    );
    if (!files) return new Set();
    const workspace = openWorkspace(this.flags, files, undefined, wanted);
    const declared = (await workspace.input.secrets())
      .map(({ value }) => value)
      .filter((one) => wanted.has(idOf(targetOf(one))));
    for (const secret of declared)
      this.follows({ secret, stores: [...files.stores.values()].flatMap(({ value }) => value ?? []) }, "direct");
    const { secrets, pushes } = await workspace.apply();
    print([
      ...secrets.map((step) => lineOfDone(step) ?? `Secret "${step.id}" is current`),
      ...pushes.flatMap((step) => lineOfDone(step) ?? []),
    ]);
    this.faults.push(...files.faults);
    return new Set(declared.map((one) => idOf(targetOf(one))));
  }

  /** The whole job runs, so that the pushes of these Secrets and their readers follow. */
  private async bySchedules(readers: Reader[]): Promise<void> {
    const byPlace = new Map<string, string[]>();
    for (const reader of readers) {
      const all = this.found.scheduled.get(reader.id) ?? [];
      if (all.length === 0)
        this.keep(
          invalid(notDeclaredHere(reader), "Run that now, or pass its manifests with -f").at({
            resource: `Secret "${reader.id}"`,
          }),
        );
      for (const { sourced, place } of all)
        if (this.follows(sourced, "direct")) cached(byPlace, idOf(place), () => []).push(reader.id);
    }
    for (const [id, secrets] of byPlace) {
      const { name, namespace = "" } = refOf("CronJob", id);
      await runJob(this.found.api, { name, namespace }, [], { timeoutMs: this.timeoutMs, signal: stopSignal() }).then(
        () => print(secrets.map((one) => `Secret "${one}" is synced, by CronJob "${id}"`)),
        this.keep,
      );
    }
  }

  private async byEso({ id, externalSecrets }: Reader): Promise<void> {
    const [{ api, incident }, ref] = [this.found, refOf("Secret", id)];
    for (const object of externalSecrets) {
      const inventory = newInventory(this.flags);
      inventory.add(foundInCluster(object));
      if (!inventory.secrets.every(({ value }) => this.follows({ secret: value, stores: [] }, "operator"))) continue;
      const before = await api.get<DataObject>(ref);
      await wake(api, object, this.timeoutMs);
      const after = await api.get<DataObject>(ref);
      const hasChanged = !isDeepStrictEqual(before?.data, after?.data);
      const restarted =
        after && (hasChanged || incident.stalePodsOf(after).length > 0)
          ? await restartDeclared(api, object, after)
          : [];
      const restarts = restarted.length > 0 ? `, and restarted ${restarted.map(describe).join(", ")}` : "";
      print([printable(`${hasChanged ? "updated" : "checked"} ${describe(ref)} through ESO${restarts}`)]);
    }
  }

  async run(): Promise<void> {
    const { api, incident } = this.found;
    const done = await this.fromFiles();
    await this.bySchedules(incident.readers.filter(({ id, stacks }) => stacks.length > 0 && !done.has(id)));
    // Readers go side by side, and a push between them only when those before it are done.
    const waiting: Reader[] = [];
    const flush = (): Promise<void> =>
      forEachAtOnce(waiting.splice(0), BATCH_WIDTH, (one) => this.byEso(one).catch(this.keep));
    for (const one of incident.path) {
      if ("id" in one) waiting.push(one);
      else
        await flush()
          .then(() => wake(api, one, this.timeoutMs))
          .then(() => print([printable(`pushed through ${describe(refTo(one))}`)]), this.keep);
    }
    await flush();
  }
}

export const refresh: Run = async (flags) => {
  const work = new Refresh(await findIncident(flags), flags);
  await work.run();
  return finish(work.faults);
};
