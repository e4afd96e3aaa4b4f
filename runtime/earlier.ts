// What this stack's sync resources recorded before this run, whatever they are called now.
import type { Recorded } from "../core/sync/reconciler.js";
import type { SyncState } from "../providers/state.js";
import { dynamicType } from "./dynamic.js";
import { priorState } from "./engine-queries.js";
import { nameIn } from "./renames.js";

export async function earlierStates(): Promise<(SyncState & { name: string; urn: string })[]> {
  return [...(await priorState())].flatMap(([urn, { type, outputs }]) =>
    type.startsWith(dynamicType("")) && outputs.objects
      ? [{ urn, name: nameIn(urn), ...(outputs as unknown as SyncState) }]
      : [],
  );
}

/** The Secrets with made values by their id, and the pushes. */
export async function earlierRecords(server: string): Promise<Map<string, Recorded>> {
  const entries = (await earlierStates()).flatMap((state) =>
    Object.entries(state.objects).flatMap(([id, recorded]): [string, Recorded][] => {
      if (recorded.pushed) return [[`${state.urn} ${id}`, recorded]];
      return recorded.made !== undefined && state.server === server ? [[id, recorded]] : [];
    }),
  );
  return new Map(entries);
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
