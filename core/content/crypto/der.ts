import type { asn1 } from "node-forge";
import { lazy } from "../../schema/lazy.js";
import { type Bytes, fromBuffer } from "../go/bytes.js";

export const forge = lazy(() => require("node-forge") as typeof import("node-forge"));

export type Der = asn1.Asn1;

export const readDer = (bytes: Bytes): Der =>
  forge().asn1.fromDer(bytes, { strict: true, decodeBitStrings: false } as unknown as boolean);
export const writeDer = (node: Der): Bytes => forge().asn1.toDer(node).getBytes();
export const childrenOf = (node: Der | undefined): Der[] => (Array.isArray(node?.value) ? node.value : []);

/** The content of a string, also where BER has cut it into pieces. */
export const contentOf = (node: Der | undefined): Bytes =>
  typeof node?.value === "string" ? node.value : childrenOf(node).map(contentOf).join("");
export const oidOf = (node: Der | undefined): string =>
  forge().asn1.derToOid(forge().util.createBuffer(contentOf(node)));
export const integerOf = (node: Der | undefined): number =>
  [...contentOf(node)].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);

export const CONTEXT = 0x80;

export const node = (type: number, value: Bytes | Der[], tagClass = 0): Der =>
  forge().asn1.create(tagClass, type, Array.isArray(value), value);
export const sequence = (...items: Der[]): Der => node(16, items);
export const setOf = (...items: Der[]): Der => node(17, items);
export const explicit = (item: Der, tag = 0): Der => node(tag, [item], CONTEXT);
export const implicit = (bytes: Bytes, tag = 0): Der => node(tag, bytes, CONTEXT);
export const octets = (bytes: Bytes): Der => node(4, bytes);
export const oid = (dotted: string): Der => node(6, forge().asn1.oidToDer(dotted).getBytes());
export const integer = (value: number): Der => node(2, forge().asn1.integerToDer(value).getBytes());
/** For a number that is not negative. */
export const largeInteger = (value: bigint): Der =>
  node(2, fromBuffer(Buffer.from(value.toString(16).padStart(2 * (value.toString(2).length >> 3) + 2, "0"), "hex")));
