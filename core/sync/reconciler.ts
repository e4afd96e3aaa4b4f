import type { Owner } from "./claims.js";

/** What state remembers of one object. */
export interface Recorded {
  revision: number;
  uid?: string;
}

export interface Status extends Recorded {
  keys: string[];
}

export interface Planned {
  /** What a write would do, in words that are safe to print. Undefined when nothing needs one. */
  change?: string;
  /** Undefined when it depends on the write. */
  status?: Status;
  warning?: string;
}

/** Makes one object true. */
export interface Reconciler {
  /** "namespace/name" of the object that carries the claim. */
  readonly id: string;
  /** How messages name the declaration. */
  readonly resource: string;
  /** Set where a batch gains from more writes under way than the cluster takes at once. */
  readonly waitsForController?: boolean;
  /** Whether this reconciler has left a claim in the cluster, or may have. */
  readonly hasWritten: boolean;
  /** Reads, and changes nothing. What goes wrong is kept for `outlook` and `apply` to throw. */
  read(): Promise<void>;
  plan(owner: Owner, recorded?: Recorded): Planned;
  apply(owner: Owner, recorded?: Recorded): Promise<Status>;
}
