// What this stack's sync resources recorded before this run, whatever they are called now.

import * as pulumi from "@pulumi/pulumi";
import {
  type Claim,
  type Graph,
  getIfServed,
  isInCluster,
  migrate,
  readClaims,
  type State,
  type StoredState,
} from "../../core/engine/seam.js";
import type { KubeApi } from "../../core/kube/api.js";
import { refOf } from "../../core/kube/objects.js";
import { cached } from "../../core/schema/lazy.js";
import { builtInProvider, type PriorState, priorState } from "../run/ask-pulumi.js";
import { dynamicType } from "../run/dynamic-resource.js";
import { nameIn } from "./renames.js";

type PreviousState = State & { name: string; urn: string };

const states = new WeakMap<PriorState, PreviousState[]>();

export async function previousStates(): Promise<PreviousState[]> {
  // Each sync leaves this provider in state. Where Pulumi 3.125 has no id for it the stack may be new, and asking would crash it.
  if (pulumi.runtime.isDryRun() && (await builtInProvider())?.endsWith(pulumi.runtime.unknownValue)) return [];
  const all = await priorState();
  return cached(states, all, () =>
    [...all].flatMap(([urn, { type, outputs }]) =>
      type.startsWith(dynamicType("")) && outputs.objects
        ? [{ urn, name: nameIn(urn), ...migrate(outputs as unknown as StoredState) }]
        : [],
    ),
  );
}

/** That of the one component of this type and name, on either engine. */
export async function stateOfComponent(type: string, name: string): Promise<State | undefined> {
  const [only, ...others] = (await previousStates()).filter(
    (state) =>
      state.urn.includes(`${type}$${dynamicType("")}`) &&
      [`${name}-secrets`, `${name}-external-secrets`].includes(state.name),
  );
  return others.length === 0 ? only : undefined;
}

/**
 * The same with the ids of their claims. State of format 1 lacks that id, and Pulumi does not tell it, so it is that
 * of the claim which names the component, on the component's own object.
 */
export async function previousClaims(api: KubeApi, graph: Graph): Promise<State[]> {
  const { server } = api.access;
  const withIds = async ({ name, ...state }: PreviousState): Promise<State> => {
    const component = ` "${name.replace(/-(external-secrets|secrets|store)$/, "")}"`;
    const refs =
      state.claimId || state.server !== server ? [] : Object.keys(state.objects).map((id) => refOf(state.kind, id));
    const claims = await Promise.all(
      refs.filter(isInCluster).map(async (ref) => {
        // A component that is still declared has its own id, so a claim with another id is another stack's.
        const isDeclared = ({ resource }: Claim): boolean =>
          graph.nodesOf(server, ref).some((node) => node.resource === resource);
        return readClaims(await getIfServed(api, ref)).claims.filter(
          (claim) => claim.resource.includes(component) && !isDeclared(claim),
        );
      }),
    );
    return { ...state, previousIds: [...(state.previousIds ?? []), ...claims.flat().map(({ id }) => id)] };
  };
  return Promise.all((await previousStates()).map(withIds));
}
