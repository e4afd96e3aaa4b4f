// What this stack's sync resources recorded before this run, whatever they are called now.

import * as pulumi from "@pulumi/pulumi";
import type { IsOwnClaim } from "../../core/engine/sync.js";
import { cached } from "../../core/schema/lazy.js";
import type { SyncState } from "../../providers/state/format.js";
import { builtInProvider, type PriorState, priorState } from "../run/ask-pulumi.js";
import { dynamicType } from "../run/dynamic-resource.js";
import { currentRun } from "../run/run.js";
import { nameIn } from "./renames.js";

type EarlierState = SyncState & { name: string; urn: string };

const states = new WeakMap<PriorState, EarlierState[]>();

export async function earlierStates(): Promise<EarlierState[]> {
  // Each sync leaves this provider in state. Where Pulumi 3.125 has no id for it the stack may be new, and asking would crash it.
  if (pulumi.runtime.isDryRun() && (await builtInProvider())?.endsWith(pulumi.runtime.unknownValue)) return [];
  const all = await priorState();
  return cached(states, all, () =>
    [...all].flatMap(([urn, { type, outputs }]) =>
      type.startsWith(dynamicType("")) && outputs.objects
        ? [{ urn, name: nameIn(urn), ...(outputs as unknown as SyncState) }]
        : [],
    ),
  );
}

/** The objects of the one component of this type and name, on either engine. */
export async function objectsOfComponent(type: string, name: string): Promise<SyncState["objects"] | undefined> {
  const [only, ...others] = (await earlierStates()).filter(
    (state) =>
      state.urn.includes(`${type}$${dynamicType("")}`) &&
      [`${name}-secrets`, `${name}-external-secrets`].includes(state.name),
  );
  return others.length === 0 ? only?.objects : undefined;
}

/**
 * A claim names its stack, and `pulumi stack rename` changes that name. The stack's state still knows its own claims.
 * `ownName` is that of the sync resource which asks.
 */
export async function ownClaimsTest(ownName: string, server: string): Promise<IsOwnClaim> {
  const earlier = await earlierStates();
  const ids = new Set(earlier.flatMap(({ claimId, formerIds = [] }) => [claimId, ...formerIds]));
  // The engine leaves out of its answer a resource that is being replaced.
  const { claimIds } = currentRun();
  // State of the first release has no `claimId`, so the component's name and the object must tell.
  const older = earlier.filter((one) => !one.claimId && one.server === server && one.name !== ownName);
  return ({ id, resource }, objectId) =>
    ids.has(id) ||
    claimIds.has(id) ||
    older.some(
      ({ name, objects }) =>
        resource.includes(` "${name.replace(/-(external-secrets|secrets|store)$/, "")}"`) &&
        Object.keys(objects).some((one) => withoutMergeSuffix(one) === withoutMergeSuffix(objectId)),
    );
}

/** An ExternalSecret that merges is named after its Secret and a digest of its resource. */
const withoutMergeSuffix = (id: string): string => id.replace(/-[0-9a-f]{8}$/, "");
