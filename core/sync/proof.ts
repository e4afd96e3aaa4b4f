import type { ObjectRef } from "../kube/objects.js";
import type { Selection } from "../schema/namespaces.js";

/** A ClusterExternalSecret of the run. */
export interface Spreading {
  resource: string;
  secretName: string;
  selection: Selection;
}

/** What a run knows about whether the objects that it is about to delete are still wanted. */
export interface Proof {
  /** Throws unless the run shows that the object may go. Call it only where there is something to delete. */
  require(ref: ObjectRef): void;
  /** Whether the program asks for the object, under any resource. For a namespace, also for anything in it. */
  declares(ref: ObjectRef): boolean;
  /** Those of the same cluster. */
  fanOuts?: readonly Spreading[];
  /** Tells the user what went. */
  report?(text: string): unknown;
}

/** For `destroy`, where everything goes. */
export const EVERYTHING_GOES: Proof = { require: () => undefined, declares: () => false };
