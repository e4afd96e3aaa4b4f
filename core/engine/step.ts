import type { Fault } from "../schema/errors.js";
import type { Planned, Reconciler } from "../sync/run/reconciler.js";

/** What is planned for one object, or was done to it. */
export interface Step extends Planned {
  id: string;
  resource: string;
  fault?: Fault;
  /** The Secret that it is about. Set in the steps of an apply. */
  secret?: Reconciler["target"];
}
