// What this stack's sync resources recorded before this run, whatever they are called now.

import * as pulumi from "@pulumi/pulumi";
import { migrate, type State, type StoredState } from "../../core/engine/seam.js";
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
