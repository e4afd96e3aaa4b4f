// A replacement's create is not told what the resource had: not under create_before_destroy, and not after a taint.
// It could neither take a generated value along nor release anything, so a replacement may not remove an object.

import { Identities, type Plan } from "../../../core/engine/seam.js";
import { Fault } from "../../../core/schema/errors.js";
import { lazy } from "../../../core/schema/lazy.js";
import type { Attributes } from "../protocol/values.js";
import type { Call, Entered, Walk } from "./call.js";
import { takenWith } from "./enter.js";
import { allClaimed, lasting, type PrivateState } from "./private.js";

const refusal = (state: string, fix: string): Fault =>
  new Fault({
    kind: "conflict",
    cause: `this resource is ${state}, and its edit also removes or renames an object, or may do so`,
    fix,
  });

/** What a state, or the state that a plan would give, says that the resource has. */
export const namesIn = ({ synced, id, name, namespace }: Attributes): string[] =>
  synced ? Object.keys(synced) : [JSON.stringify([id, name, namespace])];

/** For the plan of a create, which has the private state unless the resource is tainted. */
export function checkReplacement({ current }: PrivateState, { sync, identities }: Entered, plan?: Plan): void {
  if (!current) return;
  const certain = Identities.of(
    identities.filter(({ kind, name, namespace }) => name && (namespace || kind !== "Secret")),
  );
  const isKept = sync
    ? current.kind === sync.settings.kind &&
      Object.keys(current.objects).every((id) => sync.ids.includes(id)) &&
      !plan?.steps.some(({ drops }) => drops)
    : identities.length > 0 &&
      current.identities.every((one) => certain.has(one) || !identities.some(({ kind }) => kind === one.kind));
  if (!isKept) throw refusal("replaced", "Apply the edit first, and replace it afterwards");
}

/** For the delete of a replacement, which is the first call that sees a tainted resource's state. */
export function faultsOfTainted(stored: PrivateState, prior: Attributes = {}): Fault[] {
  const kept = new Set(stored.names);
  const removes = stored.names && allClaimed(stored).length === 0 && namesIn(prior).some((name) => !kept.has(name));
  return removes ? [refusal("tainted", "Run `untaint` on its address, and apply again")] : [];
}

/** For a create: the private state of the delete that came before it, which had the same objects. */
export function withReplaced({ prior, stored }: Call, entered: Entered, { replaced }: Walk): PrivateState {
  const taken = lazy(() => Identities.of(takenWith(entered)));
  const hadThem = ({ current }: PrivateState): boolean =>
    current?.kind === entered.sync?.settings.kind &&
    (current?.identities.some((one) => taken().has(one)) ||
      (current?.kind === "RemoteKey" && entered.sync?.ids.some((id) => id in current.objects))) === true;
  const { current, removed } = (prior ? undefined : replaced.find(hadThem)) ?? stored;
  return { ...lasting(stored), current, removed };
}
