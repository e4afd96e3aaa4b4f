import type { ObjectRef } from "../kube/objects.js";
import type { PushedPlace } from "../schema/push-secret.js";
import type { Owner } from "./claims.js";

/** What state remembers of one object. */
export interface Recorded {
  revision: number;
  uid?: string;
  /** Missing for a set's members, and in state that the first release wrote. */
  keys?: string[];
  /** How a refresh found the object changed. It holds no value. */
  drift?: string;
  /** A digest of the declaration as it was last synced. Direct engine only. */
  digest?: string;
  /** The version of its made values, which exist nowhere but in the Secret. */
  made?: string;
  pushed?: PushedEntry[];
}

export interface PushedEntry extends PushedPlace {
  /** As `describe` names it. */
  store: string;
}

export interface Status extends Recorded {
  keys: string[];
}

export type Verb =
  | "create"
  | "update"
  | "recreate"
  | "delete"
  | "write"
  | "claim"
  | "wait for"
  | "count a new revision of"
  | "push to"
  | "restart";

export interface Planned {
  /** What `apply` would do, in words that are safe to print. Undefined when the object is synced. */
  change?: string;
  /** The verb that `change` starts with. */
  verb?: Verb;
  /** How the Secret's content differs, by name. Set where the direct engine will write it. */
  differences?: string[];
  /** Undefined when it depends on the write. */
  status?: Status;
  warning?: string;
  /** State must be written, although the object need not be. */
  isUnrecorded?: boolean;
  /** It drops something that only a delete may remove, so its resource must be replaced. */
  drops?: boolean;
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
  /** Another stack, whose claims it may take over. */
  readonly adoptFrom?: string;
  /** What the user should hear after a run of any kind. */
  readonly warnings?: readonly string[];
  /** The keys that a template made from a value. They are never printed. */
  readonly hiddenKeys?: Iterable<string>;
  /** Changes nothing, and never throws: `plan` and `apply` throw what went wrong. */
  read(): Promise<void>;
  /** Whether it may hold made values. */
  readonly hasMadeValues?: boolean;
  /** Called after `read` where the resource had another object, whose made values must carry over. Never throws. */
  succeed?(formerId: string, recorded: Recorded): Promise<void>;
  plan(owner: Owner, recorded?: Recorded): Planned;
  apply(owner: Owner, recorded?: Recorded): Promise<Status>;
}
