import type * as z from "zod";
import type { StoreContext } from "../backends/backend.js";
import { fromText } from "../content/go/bytes.js";
import type { Values } from "../content/keys.js";
import { Fault } from "../schema/errors.js";
import type { DeclaredStore } from "../schema/store.js";

/** Makes values, as one of ESO's generators does. */
export interface Generator<Spec> {
  /** Its field in `generate`. A ClusterGenerator holds its spec under this name and "Spec". */
  field: string;
  /** ESO's own fields. It carries the description of `field`. */
  schema: z.ZodType<Spec>;
  /**
   * - `kept`: generated once for each version, and stored apart from its Secret. See `lifetimeIn` for one that asks a server.
   * - `token`: asked for again before it expires.
   * - `fixed`: follows from the spec alone.
   */
  lifetime: "kept" | "token" | "fixed";
  /** It asks no server, so the program runs it on either engine. */
  isLocal?: boolean;
  /** One value may serve many Secrets. */
  isShared?: boolean;
  /** Asking changes nothing, so the direct engine asks in each run, as it reads a key. */
  isRead?(spec: Spec): boolean;
  /** Whether it logs in as whatever runs the engine. */
  isAmbient?(spec: Spec): boolean;
  /** The manager that renews and ends the leases of its answers. */
  lessorOf?(spec: Spec): DeclaredStore["provider"];
  /** Whether its answers are expected to have leases, so that a delete must be able to log in. */
  isLeasing?(spec: Spec): boolean;
  /** Undefined where only its answer tells. */
  keysOf?(spec: Spec): string[];
  /** A key that is missing can be made without touching the others. */
  areKeysApart?: boolean;
  /** Set where it gives `username` and `password` for a registry: the template operand of its host, if that is known. */
  registryOf?(spec: Spec): string | undefined;
  /** Throws if the direct engine cannot honour the spec. */
  checkDirect?(spec: Spec): void;
  generate(spec: Spec, context: StoreContext): Promise<Generated>;
  /** Throws if `generate` would fail, and has no lasting effect. @default a shared token is asked for, and any other passes */
  verify?(spec: Spec, context: StoreContext): Promise<void>;
}

/** Only a request with an effect could tell. */
export class Unverifiable extends Fault {}

export interface Lease {
  id: string;
  server: string;
  /** The length of one term. */
  seconds: number;
  /** When the login ends that has taken it. No renewal outlasts that. */
  endsBy?: number;
}

export interface Generated {
  values: Values;
  /** In milliseconds since 1970. Undefined where its life is not known. */
  expires?: number;
  /** False where it may end before that, so that the refresh interval bounds it too. */
  isCertain?: boolean;
  lease?: Lease;
}

export const valuesOfText = (entries: Record<string, string | undefined>): Values =>
  new Map(
    Object.entries(entries).flatMap(([key, text]) => (text === undefined ? [] : [[fromText(key), fromText(text)]])),
  );

export const unixTime = (ms: number): string => String(Math.floor(ms / 1000));
