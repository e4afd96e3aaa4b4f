// What `trace --stale` and `refresh` both must find out: who reads a key, and where each of those is declared.

import { Engine, Graph, isPush, readInputs, type Sourced } from "../core/engine/seam.js";
import { Incident, type Reader } from "../core/inspect/incident.js";
import { listRuns, schedulesOf } from "../core/inspect/runs.js";
import { listForTrace } from "../core/inspect/trace/listings.js";
import type { KubeApi } from "../core/kube/api.js";
import { idOf, pluralOf, targetOf } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { asFault, invalid, listOf, unlessDenied } from "../core/schema/errors.js";
import { cached } from "../core/schema/lazy.js";
import type { SchedulePlace } from "../core/schema/schedule.js";
import { count, DIFFERENT, FINE, type Flags, finish, print, printable, printJson, type Run } from "./command.js";
import { filesOf, givenNamespace, hasFiles, newInventory, objectsIn, readInput } from "./input.js";
import { apiOf, openWorkspace } from "./open.js";

export interface Scheduled {
  sourced: Sourced;
  place: SchedulePlace;
  input: string;
}

export interface Found {
  api: KubeApi;
  incident: Incident;
  /** The manifests that were given. */
  files?: Inventory;
  /** By the Secret's "namespace/name". */
  scheduled: Map<string, Scheduled[]>;
  /** What keeps the answer from being whole. */
  gaps: string[];
}

async function scheduledIn(api: KubeApi, namespace: string | undefined): Promise<Found["scheduled"]> {
  const all = new Map<string, Scheduled[]>();
  for (const place of schedulesOf((await listRuns(api, namespace).catch(unlessDenied)) ?? []))
    for (const { input, items } of (await readInputs(api, place).catch(unlessDenied)) ?? [])
      for (const { id, declared, stores } of items)
        if (!isPush(declared)) cached(all, id, () => []).push({ sourced: { secret: declared, stores }, place, input });
  return all;
}

/** A leak knows no namespace, so without -n it looks in all. */
export async function findIncident(flags: Flags): Promise<Found> {
  const [[key], api] = [flags.subjects ?? [], apiOf(flags)];
  if (key === undefined) throw invalid("there is no key to look for", "Name the remote key");
  const namespace = flags.allNamespaces ? undefined : givenNamespace(flags);
  const { objects, unseen } = await listForTrace(api, namespace);
  const given = hasFiles(flags) ? await filesOf(flags) : undefined;
  const files = given && (await readInput(flags, { given }));
  const declared = objectsIn(given?.files ?? [], flags).filter(
    ({ kind }) => kind?.endsWith("ExternalSecret") || kind?.endsWith("SecretStore"),
  );
  const incident = new Incident(objects, key, declared);
  const needed = unseen.filter((plural) =>
    (["Secret", "ExternalSecret", "Pod"] as const).some((kind) => pluralOf(kind) === plural),
  );
  const gaps = [
    ...(needed.length > 0 ? [`we may not list ${listOf(needed)}`] : []),
    ...incident.keyless.map(
      (id) => `Secret "${id}" does not record its keys until a run changes it. Pass its manifest with -f`,
    ),
  ];
  return { api, incident, files, gaps, scheduled: await scheduledIn(api, namespace) };
}

export const notDeclaredHere = ({ stacks }: Reader): string =>
  `only ${listOf(stacks) || "its declaration"} knows how to read it, and that has no schedule`;

/** Gives the declarations of a Secret, from the manifests, from ESO's objects or from a schedule. */
async function declarationsIn(flags: Flags, { incident, files, scheduled }: Found) {
  const live = newInventory(flags);
  for (const object of incident.readers.flatMap(({ externalSecrets }) => externalSecrets))
    live.add(foundInCluster(object));
  const inputs = [files, live].flatMap((inventory) => (inventory ? openWorkspace(flags, inventory).input : []));
  const all = await Promise.all(inputs.map(async (input) => ({ input, secrets: await input.secrets() })));
  const sourcedOf = async ({ id }: Reader): Promise<{ sourced: Sourced; engine?: Engine }[]> => {
    for (const { input, secrets } of all) {
      const own = secrets.filter(({ value }) => idOf(targetOf(value)) === id);
      if (own.length > 0)
        return Promise.all(
          own.map(async ({ value }) => ({
            sourced: (await input.declarationOf(value)).value[0],
            engine: input.engine,
          })),
        );
    }
    return scheduled.get(id) ?? [];
  };
  return { sourcedOf, engines: inputs.map(({ engine }) => engine) };
}

export const traceStale: Run = async (flags) => {
  const found = await findIncident(flags);
  const { api, incident, gaps } = found;
  const { sourcedOf, engines } = await declarationsIn(flags, found);
  const own = new Engine({ api: () => api }, { graph: new Graph() });
  const [secrets, unknown] = [[] as { secret: string; keys: string[]; why?: string }[], [...gaps]];
  for (const reader of incident.readers.filter(({ live }) => live)) {
    try {
      const all = await sourcedOf(reader);
      if (all.length === 0)
        unknown.push(`Secret "${reader.id}": ${notDeclaredHere(reader)}. Its preview or plan tells`);
      for (const { sourced, engine = own } of all) {
        const keys = await incident.staleKeys(engine, sourced);
        const why = incident.whyFrozen(sourced, reader.externalSecrets.length > 0 ? "operator" : "direct");
        if (keys.length > 0) secrets.push({ secret: reader.id, keys, why });
      }
    } catch (error) {
      unknown.push(`Secret "${reader.id}": ${asFault(error).details.cause}`);
    }
  }
  await Promise.all([own, ...engines].map((engine) => engine.close()));
  const pods = incident.readers.flatMap(({ live }) => incident.stalePodsOf(live));
  const isClean = secrets.length + pods.length + unknown.length === 0;
  if (flags.output === "json") printJson({ secrets, pods, unknown });
  else
    print(
      [
        ...secrets.map(
          ({ secret, keys, why }) => `Secret "${secret}" is stale: ${listOf(keys)}${why ? ` (${why})` : ""}`,
        ),
        ...pods,
        ...unknown.map((text) => `cannot know: ${text}`),
        ...(isClean ? [`Nothing is stale among ${count(incident.readers.length, "Secret")} and their pods.`] : []),
      ].map(printable),
    );
  return finish(found.files?.faults ?? [], isClean ? FINE : DIFFERENT);
};
