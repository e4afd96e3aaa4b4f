// What a resource keeps in Terraform's private data: state that no plan shows. It holds names and counters, and no value.
import { randomBytes } from "node:crypto";
import type { SyncKind } from "../../../core/engine/declaration.js";
import type { StoredObjects } from "../../../core/engine/stored.js";
import { jsonOf } from "../../../core/net/http.js";
import { invalid } from "../../../core/schema/errors.js";
import type { Synced } from "../../../core/sync/earlier.js";

const FORMAT = 1;

/** The objects that carry one claim. */
export interface Held extends Synced, StoredObjects {
  kind: SyncKind;
  /** What would go with them, each as "Kind namespace/name". */
  refs: string[];
  /** The `ref` of each store, for a push on the direct engine that deletes its values. */
  stores?: string[];
}

export interface Private {
  /** Tells the calls for one resource from those for another with the same attributes. */
  key: string;
  held?: Held;
  /** What the resource no longer declares, until it is released. */
  former?: Held[];
  /** The objects that were imported or moved in, which the next apply adopts. */
  imported?: string[];
  /** Set by a destroy plan alone, for its own apply. It is the proof that the objects may go. */
  isDestroyed?: boolean;
  /** Set by the create plan of a replacement, for the delete that comes first: a digest of the new attributes. */
  successor?: string;
  /** Beside `successor`: what the create will have. */
  names?: string[];
}

export const newId = (): string => randomBytes(9).toString("base64url");

export function decodePrivate(bytes: Uint8Array | undefined): Private {
  const { format = FORMAT, ...own } = jsonOf<Private & { format?: number }>(Buffer.from(bytes ?? []).toString()) ?? {};
  if (format > FORMAT)
    throw invalid("this state was written by a newer release of the provider", "Upgrade the provider");
  return { key: newId(), ...own };
}

export const encodePrivate = (own: Private): Buffer => Buffer.from(JSON.stringify({ format: FORMAT, ...own }));

/** What lasts from one command to the next. */
export const lasting = ({ isDestroyed: _, successor: _successor, names: _names, ...own }: Private): Private => own;

export const allHeld = ({ held, former = [] }: Private): Held[] => (held ? [...former, held] : former);
