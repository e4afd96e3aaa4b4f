import type { ObjectRef } from "../kube/objects.js";
import type { Owner } from "./claims.js";

/** What state remembers of one object. */
export interface Recorded {
  revision: number;
  uid?: string;
  /** Missing in state that the first release wrote. */
  keys?: string[];
  /** How a refresh found the object changed. It holds no value. */
  drift?: string;
}

export interface Status extends Recorded {
  keys: string[];
}

export type Verb =
  "create" | "update" | "recreate" | "delete" | "write" | "claim" | "wait for" | "count a new revision of";

export interface Planned {
  /** What `apply` would do, in words that are safe to print. Undefined when the object is synced. */
  change?: string;
  /** The verb that `change` starts with. */
  verb?: Verb;
  /** Undefined when it depends on the write. */
  status?: Status;
  warning?: string;
}

export const willDo = (verb: Verb, what: string): Planned => ({ verb, change: `${verb} ${what}` });

/** Brings one object to its declared state. */
export interface Reconciler {
  /** "namespace/name" of the object that carries the claim. */
  readonly id: string;
  /** How messages name the declaration. */
  readonly resource: string;
  /** Every object that the declaration asks for. None of them is deleted in this run. */
  readonly declares: readonly ObjectRef[];
  /** Set where a batch gains from more writes under way than the cluster takes at once. */
  readonly waitsForController?: boolean;
  /** Whether it has left a claim in the cluster, or may have. */
  readonly hasWritten: boolean;
  /** Changes nothing, and never throws: `plan` and `apply` throw what went wrong. */
  read(): Promise<void>;
  plan(owner: Owner, recorded?: Recorded): Planned;
  apply(owner: Owner, recorded?: Recorded): Promise<Status>;
}
