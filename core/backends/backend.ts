import type * as z from "zod";
import type { Bytes } from "../content/go/bytes.js";
import type { Dict } from "../content/go/values.js";
import type { Values } from "../content/keys.js";
import type { ClusterAddress } from "../kube/kubeconfig.js";
import type { DataObject, ObjectRef } from "../kube/objects.js";
import type { Gate, Pace } from "../net/gate.js";
import type { Find, RemoteRef } from "../schema/external-secret.js";
import type { PushEntry } from "../schema/push-secret.js";
import type { Credential, Reference } from "../schema/references.js";
import type { DeclaredStore } from "../schema/store.js";
import type { Tags } from "./marks.js";

/** A secret manager. */
export interface Backend<Config> {
  /** ESO has one client for all its stores in a controller. */
  sharesClient?: boolean;
  /** Takes ESO's own fields and our short forms, and gives ESO's fields. */
  schema: z.ZodType<Config>;
  /** Where the manager's limits differ from the defaults. */
  paceOf?(config: Config): Partial<Pace>;
  /** Throws if the direct engine cannot honour the configuration. */
  checkDirect?(config: Config): void;
  /** Throws what ESO refuses wherever it runs. It is given the configuration that ESO would be. */
  checkEso?(config: Config, store: DeclaredStore): void;
  /** Throws if the controller cannot honour the configuration, and gives warnings where it may not. */
  checkOperator?(config: Config, store: DeclaredStore, operator: OperatorFacts): string[];
  /** What the operator engine sends, where that differs from the configuration. */
  forOperator?(config: Config, store: DeclaredStore, clusterUrl?: string): Config;
  /** The settings that say where the store looks, for a message about a key that is not there. */
  placeOf?(config: Config): string;
  /** Whether a read of this key may void what the last read gave. */
  mayMint?(ref: RemoteRef): boolean;
  /** Whether it logs in as whatever runs the engine, and not as itself. */
  isAmbient?(config: Config): boolean;
  /** Whether it may do without any login, so that an ambient one is none. */
  isLoginOptional?: boolean;
  /** The other names by which the manager knows a key. */
  spellingsOf?(config: Config, key: string): string[];
  /** Whether a key's value depends on the namespace that asks for it. */
  readsPerNamespace?(config: Config): boolean;
  /** Set where the manager is a cluster: the Secret that a key names. */
  secretAt?(config: Config, key: string): ObjectRef;
  /** Throws if no secret could answer the reference. The engines call it before any read. */
  checkRef?(ref: RemoteRef, use: "read" | "extract"): void;
  /** Set where ESO can push to the manager. Its reader then has `open`. */
  pushRules?(config: Config): PushRules | undefined;
  /** For `keepIn`, where ESO cannot push to the manager. Its reader then has `open` too. */
  keepingRules?: PushRules;
  connect(config: Config, context: StoreContext): Promise<Reader>;
}

export interface PushRules {
  /** What a property is: a field of the manager's own, a path into a JSON value, or nothing. */
  properties: "fields" | "paths" | "none";
  /** The property of a key of the Secret that is pushed with none. */
  defaultProperty?: string;
  holdsBinary?: boolean;
  /** The `spec` of ESO's PushSecretMetadata, as far as the direct engine honours it. */
  metadata?: z.ZodType;
  /** Where ESO's default is not a safe one. */
  defaultMetadata?: Record<string, unknown>;
  /** The value of a push that names no key of the Secret. @default a JSON object of text */
  whole?(data: Values, metadata: unknown): Bytes | undefined;
  /** Whether that JSON object has "<", ">" and "&" escaped. */
  escapesHtml?: boolean;
  /** Throws if the entry cannot be pushed. */
  check?(match: PushEntry["match"], engine: "direct" | "operator"): void;
  /** Says why the manager would refuse or alter this value, if it would. It is given all that the key is to hold. */
  objectionTo?(value: RemoteValue, metadata: unknown): string | undefined;
  /** The same for every store that leads to this key by the same address. @default the store's whole configuration */
  addressOf?(key: string): string;
  /** Where the key is within its manager, whatever the manager's address. */
  pathOf?(key: string): string;
  /** Whether a key that exists has an `id`. */
  hasIds?: boolean;
  /** Whether the key gets the type, labels and annotations of the Secret that is pushed. */
  takesSourceMetadata?: boolean;
  /** Whether each write fails if the key has changed since it was opened. */
  hasPreconditions?: boolean;
  /** How ESO gets one field of a JSON value from this manager. @default "property" */
  fieldsReadBy?: "property" | "extract" | "nothing";
  /** Nothing in the manager says who wrote a value, and ESO writes over any. */
  keepsNoMark?: boolean;
  /** Whether ESO would write over a value that lacks its mark. */
  isUnguarded?(match: PushEntry["match"]): boolean;
}

/** A `Dict` where the manager has fields of its own. */
export type RemoteValue = Bytes | Dict;

/** One key of a manager, as it was when it was opened for a push. */
export interface RemoteKey {
  value: RemoteValue | undefined;
  /** It may be there with no value to read: empty, disabled, destroyed or deleted softly. @default whether it has one */
  exists?: boolean;
  /** It has had a value, which is deleted softly or disabled and may come back. */
  isWithheld?: boolean;
  /** The tags that name who pushed to it. Undefined where the manager has no tags. */
  ownerTags?: Tags;
  /** The manager's own name for it, which is the same at each of the manager's addresses. */
  id?: string;
  /** Whether ESO or we wrote it. Undefined where the manager keeps no such mark. */
  isMarked?: boolean;
  /** Whether its tags or labels are not as declared. `mark` sets them. */
  lacksMetadata?: boolean;
  mark?(ownerTags?: Tags): Promise<void>;
  /** Whether the value is stored in another form than the declared one, so that it must be written again. */
  isInOtherForm?: boolean;
  warning?: string;
  /**
   * Creates the key with its mark, or adds a version, and ends when reads give that. Throws `Raced` if the key is known
   * to have changed since. `ownerTags` are for a key that it creates.
   */
  write(value: RemoteValue, ownerTags?: Tags): Promise<void>;
  remove(): Promise<void>;
}

export interface PushOptions {
  /** Parsed by `PushRules.metadata`. */
  metadata?: unknown;
  /** A new key holds text, where the manager's default is binary. */
  isText?: boolean;

  /** The key of the Secret that is pushed. */
  secretKey?: string;
  source?: { type?: string; labels?: Record<string, string>; annotations?: Record<string, string> };
}

/** What is known of the controller. Undefined where someone else installed it and did not say. */
export interface OperatorFacts {
  namespace: string;
  serviceAccount?: string;
  hasTrustedProfileToken?: boolean;
  version?: string;
  /** How many stores of this provider the engine has so far, with this one. */
  storeCount: number;
}

/** A read that changes the secret, such as one that mints a key and voids the last. */
export interface Effect {
  /** The same for every reference to that secret. */
  secret: string;
  /** Not secret. Changes whenever what was read before stops being valid. */
  marker: string;
}

/** Undefined means that the manager says the key does not exist. Any other failure throws. */
export interface Leases {
  /** Has the lease end so many seconds from now. Gives those that were granted, or undefined if it cannot be renewed. */
  setTerm(id: string, seconds: number): Promise<number | undefined>;
  revoke(id: string): Promise<void>;
}

export interface Reader {
  /** Set where the manager leases credentials. */
  leases?: Leases;
  read(ref: RemoteRef): Promise<Bytes | undefined>;
  extract(ref: RemoteRef): Promise<Values | undefined>;
  /** `warn` is told where ESO's result, which we keep, would surprise. */
  find?(query: Find, warn: (text: string) => void): Promise<Values | undefined>;
  /** Asked about a key that is missing: whether the login sees no secret at all there. Undefined where it may not list. */
  isEmpty?(): Promise<boolean | undefined>;
  /** Asked before a read, and free of effects itself. */
  effectOf?(ref: RemoteRef): Promise<Effect | undefined>;
  /** Reads a key afresh, in order to write it. */
  open?(key: string, options: PushOptions): Promise<RemoteKey>;
  /** Throws if the manager cannot be reached, or does not take the credential. Reads no secret. */
  verify?(): Promise<void>;
  /** Gives up whatever the login obtained. */
  close?(): Promise<void>;
}

/** What a backend may ask of the engine. Every reference is resolved within the store's own rights. */
export interface StoreContext {
  /** The namespace in which references resolve when they name none. */
  namespace: string;
  store: Pick<DeclaredStore, "kind" | "name">;
  credential(from: Credential, defaultKey?: string): Promise<string>;
  authority(from: { caBundle?: string; caProvider?: Reference }): Promise<Buffer | undefined>;
  serviceAccountToken(account: Reference, audiences?: string[], seconds?: number): Promise<string>;
  serviceAccountAnnotations(account: Reference): Promise<Record<string, string | undefined>>;
  ownCluster(): ClusterAddress;
  /** A Secret of `namespace`, read with the engine's own rights. */
  ownSecret(name: string): Promise<DataObject | undefined>;
  /** The whole Secret that a reference names. */
  secretAt(reference: Reference): Promise<DataObject>;
  /** The store's limits, for a server that messages call `server`. Calls that have a quota of their own give it. */
  gate(server: string, quota?: Partial<Pace>): Gate;
  /** Runs `read` once for each key in a run. */
  once<T>(key: string, read: () => Promise<T>): Promise<T>;
}

/** A role or a profile, as its manager has it. */
export interface FoundLogin {
  /** The manager's own id, where it has one. */
  uid?: string;
  /** The text that says who made it. */
  mark?: string;
  /** Apart from its mark. */
  isAsDeclared: boolean;
}

/** Manages what lets one service account log in to a manager. */
export interface LoginAdmin {
  /** Whose credential it has. */
  readonly account?: string;
  /** By its id, or else by its name. */
  find(uid?: string): Promise<FoundLogin | undefined>;
  /** Gives its id. `onWrite` is called once something may have been written. */
  write(mark: string, uid: string | undefined, onWrite: (uid?: string) => void): Promise<string | undefined>;
  /** "login" leaves the rights, which another login has taken over. */
  remove(uid: string | undefined, what: "all" | "login"): Promise<void>;
}
