// A replacement's create is not told what the resource had: not under create_before_destroy, and not after a taint.
// It could neither take a made value along nor release anything, so a replacement may not drop what the resource had.

import type { Plan, Sync } from "../../../core/engine/sync.js";
import { Fault } from "../../../core/schema/errors.js";
import type { Attributes } from "../protocol/values.js";
import { allHeld, type Private } from "./private.js";

const refusal = (state: string, fix: string): Fault =>
  new Fault({
    kind: "conflict",
    cause: `this resource is ${state}, and its edit also drops or renames an object`,
    fix,
  });

/** What a state, or the state that a plan would give, says that the resource has. */
export const namesIn = ({ synced, id, name, namespace }: Attributes): string[] =>
  synced ? Object.keys(synced) : [JSON.stringify([id, name, namespace])];

/** For the plan of a create, which has the private data unless the resource is tainted. */
export function checkReplacement({ held }: Private, sync: Sync, { leavers, steps }: Plan): void {
  if (held && (held.kind !== sync.settings.kind || leavers.length > 0 || steps.some(({ drops }) => drops)))
    throw refusal("replaced", "Apply the edit first, and replace it afterwards");
}

/** For the delete of a replacement, which is the first call that sees a tainted resource's state. */
export function faultsOfTainted(own: Private, prior: Attributes = {}): Fault[] {
  const kept = new Set(own.names);
  const drops = own.names && allHeld(own).length === 0 && namesIn(prior).some((name) => !kept.has(name));
  return drops ? [refusal("tainted", "Run `untaint` on its address, and apply again")] : [];
}
