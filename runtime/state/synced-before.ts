// What this stack's sync resources recorded before this run, whatever they are called now.
import { cached } from "../../core/schema/lazy.js";
import type { Recorded } from "../../core/sync/reconciler.js";
import type { SyncState } from "../../providers/state/format.js";
import { type PriorState, priorState } from "../run/ask-pulumi.js";
import { dynamicType } from "../run/dynamic-resource.js";
import { nameIn } from "./renames.js";

type Earlier = SyncState & { name: string; urn: string };

const states = new WeakMap<PriorState, Earlier[]>();
const records = new WeakMap<Earlier[], Map<string, Map<string, Recorded>>>();

export async function earlierStates(): Promise<Earlier[]> {
  const all = await priorState();
  return cached(states, all, () =>
    [...all].flatMap(([urn, { type, outputs }]) =>
      type.startsWith(dynamicType("")) && outputs.objects
        ? [{ urn, name: nameIn(urn), ...(outputs as unknown as SyncState) }]
        : [],
    ),
  );
}

/** The Secrets with made values by their id, and the pushes. */
export async function earlierRecords(server: string): Promise<Map<string, Recorded>> {
  const all = await earlierStates();
  const entriesOf = (state: Earlier): [string, Recorded][] =>
    Object.entries(state.objects).flatMap(([id, recorded]): [string, Recorded][] => {
      if (recorded.pushed) return [[`${state.urn} ${id}`, recorded]];
      return recorded.made !== undefined && state.server === server ? [[id, recorded]] : [];
    });
  const byServer = cached(records, all, () => new Map<string, Map<string, Recorded>>());
  return cached(byServer, server, () => new Map(all.flatMap(entriesOf)));
}

/** The objects of the one ExternalSecret of this name, on either engine. */
export async function objectsOfComponent(name: string): Promise<SyncState["objects"] | undefined> {
  const [only, ...others] = (await earlierStates()).filter(
    (state) =>
      state.urn.includes("external-secrets:index:ExternalSecret$") &&
      [`${name}-secrets`, `${name}-external-secrets`].includes(state.name),
  );
  return others.length === 0 ? only?.objects : undefined;
}
