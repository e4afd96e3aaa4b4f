import type * as z from "zod";
import type { Bytes } from "../content/go/bytes.js";
import type { Values } from "../content/keys.js";
import type { ClusterAddress } from "../kube/kubeconfig.js";
import type { DataObject } from "../kube/objects.js";
import type { Gate, Pace } from "../net/gate.js";
import type { Find, RemoteRef } from "../schema/external-secret.js";
import type { Credential, Reference } from "../schema/references.js";
import type { DeclaredStore } from "../schema/store.js";

/** A secret manager. */
export interface Backend<Config> {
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
  /** Throws if no secret could answer the reference. The engines call it before any read. */
  checkRef?(ref: RemoteRef, use: "read" | "extract"): void;
  connect(config: Config, context: StoreContext): Promise<Reader>;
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
export interface Reader {
  read(ref: RemoteRef): Promise<Bytes | undefined>;
  extract(ref: RemoteRef): Promise<Values | undefined>;
  find?(query: Find): Promise<Values | undefined>;
  /** Asked about a key that is missing: whether the login sees no secret at all there. Undefined where it may not list. */
  isEmpty?(): Promise<boolean | undefined>;
  /** Asked before a read, and free of effects itself. */
  effectOf?(ref: RemoteRef): Promise<Effect | undefined>;
  /** Throws if the manager cannot be reached, or does not take the credential. Reads no secret. */
  verify?(): Promise<void>;
  /** Gives up whatever the login obtained. */
  close?(): Promise<void>;
}

/** What a backend may ask of the engine. Every reference is resolved within the store's own rights. */
export interface StoreContext {
  /** The namespace in which references resolve when they name none. */
  namespace: string;
  credential(from: Credential, defaultKey?: string): Promise<string>;
  authority(from: { caBundle?: string; caProvider?: Reference }): Promise<Buffer | undefined>;
  serviceAccountToken(account: Reference, audiences?: string[], seconds?: number): Promise<string>;
  serviceAccountAnnotations(account: Reference): Promise<Record<string, string | undefined>>;
  ownCluster(): ClusterAddress;
  /** A Secret of `namespace`, read with the engine's own rights. */
  ownSecret(name: string): Promise<DataObject | undefined>;
  /** The store's limits, for a server that messages call `server`. */
  gate(server: string): Gate;
  /** Runs `read` once for each key in a run. */
  once<T>(key: string, read: () => Promise<T>): Promise<T>;
}
