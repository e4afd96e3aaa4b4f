// A resource's private state, which no plan shows. It holds names and counters, and no value.

import { randomBytes } from "node:crypto";
import { type Identity, migrate, type State, type StoredState } from "../../../core/engine/seam.js";
import { jsonOf } from "../../../core/net/http.js";
import { invalid } from "../../../core/schema/errors.js";

const FORMAT = 2;

/** The objects that carry one claim, and what their release needs. */
export interface Claimed extends State {
  identities: Identity[];
  /** The `ref` of each store, where a delete on the direct engine logs in to a manager. */
  stores?: string[];
  /** For a login: the name of the provider's credential that manages it. */
  credential?: string;
}

/**
 * What the last refresh found. An apply plans again in another process, and must agree with all that the first plan
 * knew, so whatever the clock or the manager decides reaches both plans through this.
 */
export interface Found {
  /** The time by which ages are judged. Set only where a value has `rotateAfter`. */
  at?: number;
  /** The objects whose content must be written, by id, with the keys that they will have where those are known. */
  due: Record<string, { keys?: string[] }>;
}

export interface PrivateState {
  /** Tells the calls for one resource from those for another with the same attributes. */
  key: string;
  current?: Claimed;
  /** What the resource no longer declares, until it is released. */
  removed?: Claimed[];
  /** The objects that were imported or moved in, which the next apply adopts. */
  imported?: string[];
  found?: Found;
  /** A workload still uses a Secret of `removed`. */
  isInUse?: boolean;
  /** It has write-only values, without which a refresh cannot tell what is due. */
  hasWriteOnly?: boolean;
  /** Terraform saves a resource without its private state when the provider dies during an update. */
  isLost?: boolean;
  /** Set by a destroy plan alone, for its own apply. Without it a delete is half of a replacement, and deletes nothing. */
  isDestroyed?: boolean;
  /** Set by the create plan of a replacement, for the delete that comes first: what the create will have. */
  names?: string[];
}

type StoredClaimed = StoredState & Pick<Claimed, "stores">;

export const newId = (): string => randomBytes(9).toString("base64url");

function fromFormat1({
  held,
  former,
  ...rest
}: {
  held?: StoredClaimed;
  former?: StoredClaimed[];
}): Partial<PrivateState> {
  const claimed = (stored: StoredClaimed): Claimed => ({ identities: [], ...migrate(stored), stores: stored.stores });
  return { ...rest, current: held && claimed(held), removed: former?.map(claimed) };
}

export function decodePrivate(bytes: Uint8Array | undefined, exists: boolean): PrivateState {
  const { format, ...stored } = jsonOf<{ format?: number }>(Buffer.from(bytes ?? []).toString()) ?? {};
  if (Number(format) > FORMAT)
    throw invalid("this state was written by a newer release of the provider", "Upgrade the provider");
  return { key: newId(), isLost: (exists && !format) || undefined, ...(format === 1 ? fromFormat1(stored) : stored) };
}

export const encodePrivate = (state: PrivateState): Buffer => Buffer.from(JSON.stringify({ format: FORMAT, ...state }));

/** What lasts from one command to the next. */
export const lasting = ({ isDestroyed: _, names: _names, ...state }: PrivateState): PrivateState => state;

export const allClaimed = ({ current, removed = [] }: PrivateState): Claimed[] =>
  current ? [...removed, current] : removed;
