import type { DataFromEntry, RemoteRef } from "../spec/external-secret.js";
import type { Chance } from "./chance.js";
import { type Bytes } from "./go/bytes.js";
export type Values = Map<Bytes, Bytes>;
type Strategies = Pick<RemoteRef, "decodingStrategy" | "nullBytePolicy">;
export declare function decode(value: Bytes, { decodingStrategy, nullBytePolicy }: Strategies): Bytes;
export declare function convertKeys(values: Values, strategy: RemoteRef["conversionStrategy"]): Values;
/** Rewrites or converts the keys of a `dataFrom` entry, then decodes its values. */
export declare function shapeEntry(fetched: Values, entry: DataFromEntry, field: string, chance: Chance): Values;
export {};
