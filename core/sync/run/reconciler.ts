import type { Objects } from "../../kube/api.js";
import { describe, idOf, type ObjectRef } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { asFault, type Fault } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { lazy } from "../../schema/lazy.js";
import type { PushedPlace } from "../../schema/push-secret.js";
import type { Owner } from "../claims/claims.js";
import type { Pushing, Sourced } from "../sources/admission.js";
import type { Graph, SecretNode, WriteNode } from "./graph.js";
import type { Identity } from "./identity.js";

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
  /** The version of its generated values. */
  made?: string;
  /** Beside `made`: a digest of which declaration of its set it is, which outlasts a new name. */
  member?: string;
  /** The keys of the labels that a tenant has given its namespace. */
  labels?: string[];
  pushed?: PushedEntry[];
  /** Of a login: what was declared, which its release and its refresh need. */
  wanted?: unknown;
  /** Of a login: the manager's account. */
  account?: string;
  /** Of a push: the owner that the manager's marks name. */
  pushedAs?: string;
  /** Of a push that ESO runs: the owner's previous names. ESO leaves our marks as they are, so they may still have one. */
  previousNames?: string[];
  /** Of a push: the "namespace/name" of the Secret that carries its marks. */
  marked?: string;
}

/** Tells a member from the others of its set, whatever its Secret is called. */
export const memberOf = ({ member, resource }: DeclaredSecret): string => digestOf(member ?? resource, 8);

export interface PushedEntry extends PushedPlace {
  /** As `describe` names it. */
  store: string;
  /** As `Identity` has it, where a release has no store to tell it by. */
  path?: string;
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
  /** The keys that the Secret will have, where those are known although `status` is not. */
  keys?: string[];
  /** It generates a value that cannot be asked for again. */
  generates?: boolean;
  warning?: string;
  /** State must be written, although the object need not be. */
  isUnrecorded?: boolean;
  /** It drops something that only a delete may remove, so its resource must be replaced. */
  drops?: boolean;
}

/** Of an object that has no content of its own to count. */
export const PLAIN_STATUS: Status = { revision: 1, keys: [] };

export const willDo = (verb: Verb, what: string): Planned => ({ verb, change: `${verb} ${what}` });

/** Brings one object to its declared state. */
export interface Reconciler {
  /** What it writes to a manager. */
  readonly write?: WriteNode;
  /** Set where its object is in no cluster: the manager's address. */
  readonly server?: string;
  /** "namespace/name" of the object that carries the claim. */
  readonly id: string;
  /** How messages name the declaration. */
  readonly resource: string;
  /** Every object that the declaration asks for. None of them is deleted in this run. */
  readonly declares: readonly Identity[];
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
  /** What the run's other declarations know of it. */
  readonly entry?: SecretNode;
  /** The namespace, where a fan-out has chosen it. */
  readonly chosen?: string;
  /** Set after an `apply` that found its work done by another run. */
  readonly isOvertaken?: boolean;
  /** Changes nothing, and never throws: `plan` and `apply` throw what went wrong. */
  read(): Promise<void>;
  /** Reads once more what another writer may have changed since. Never throws. */
  readAgain?(): Promise<void>;
  /** The Secret that it writes. */
  readonly target?: { namespace?: string; name: string; merges?: boolean };
  /** Set where a schedule's job can keep it fresh. */
  readonly subject?: Sourced | Pushing;
  /** The keys of a merge, or the remote keys of a push. */
  readonly parts?: readonly string[];
  /** Whether it may hold generated values. */
  readonly hasGeneratedValues?: boolean;
  /** Tells it from the other members of its set, whatever its Secret is called. */
  readonly member?: string;
  /**
   * Called after `read` for each object that the declaration had before, so that its generated values carry over. Never throws.
   */
  takeOver?(previousId: string, recorded: Recorded): Promise<void>;
  /** Called after `read` with the object's own record, where the manager knows it by an id in there. */
  continueFrom?(recorded: Recorded): Promise<void>;
  /** What state must have after a write that failed half way. */
  readonly partial?: Recorded;
  plan(owner: Owner, recorded?: Recorded): Planned;
  apply(owner: Owner, recorded?: Recorded): Promise<Status>;
}

/** A reconciler of one object in the cluster. It is entered in the run at once, and its read keeps a fault for later. */
export abstract class ObjectReconciler {
  readonly id: string;
  readonly resource: string;
  readonly adoptFrom?: string;
  /** Each throws once another declaration of the run overlaps this one. */
  protected readonly checks: (() => void)[] = [];
  readonly entry: SecretNode;
  readonly chosen?: string;
  protected fault?: Fault;
  protected readonly graph: Graph;

  /** `entry` is what no other declaration may ask for too. @default all of `ref` */
  constructor(
    protected readonly ref: ObjectRef,
    { resource, adoptFrom, chosen }: { resource: string; adoptFrom?: string; chosen?: string },
    { api, graph }: { api: Objects; graph: Graph },
    { of = ref, entry = { resource } }: { of?: ObjectRef; entry?: SecretNode } = {},
  ) {
    [this.id, this.resource, this.adoptFrom, this.chosen, this.entry] = [idOf(ref), resource, adoptFrom, chosen, entry];
    this.graph = graph;
    this.checks.push(graph.add(api.access.server, describe(of), entry));
  }

  protected abstract readObjects(): Promise<unknown>;

  protected readonly keepFault = (error: unknown): void => {
    this.fault = asFault(error);
    this.graph.advance(this.entry, "failed");
  };

  readonly read = lazy(async (): Promise<void> => void (await this.readObjects().catch(this.keepFault)));

  protected throwIfFaulty(): void {
    for (const check of this.checks) check();
    if (this.fault) throw this.fault;
  }
}
