// Makes private keys from a rendering's Chance, so that the same seed gives the same key. Node's own generator takes
// no seed, and a template with it would rewrite its Secret on every run.
import { checkPrimeSync, createPrivateKey, type KeyObject } from "node:crypto";
import { lazy } from "../../schema/lazy.js";
import type { Chance } from "../chance.js";
import { MAX_STEPS, spend } from "../go/budget.js";
import { type Bytes, fromBuffer } from "../go/bytes.js";
import * as der from "./der.js";
import { encodePem } from "./pem.js";

export const curves = lazy(() => require("@noble/curves/nist") as typeof import("@noble/curves/nist"));
const modular = lazy(
  () => require("@noble/curves/abstract/modular") as typeof import("@noble/curves/abstract/modular"),
);

const EXPONENT = 65537n;

/** With the two highest bits set, so that the product of two has twice the bits. */
const drawNumber = (bits: number, chance: Chance): bigint =>
  BigInt(`0x${chance.bytes(bits / 8).toString("hex")}`) | (3n << BigInt(bits - 2));

function firstPrime(draw: () => bigint): bigint {
  for (;;) {
    spend();
    const candidate = draw();
    if (candidate % EXPONENT !== 1n && checkPrimeSync(candidate)) return candidate;
  }
}

const drawPrime = (bits: number, chance: Chance): bigint => firstPrime(() => drawNumber(bits, chance) | 1n);

const pemOfNumbers = (type: string, numbers: bigint[]): Bytes =>
  encodePem({ type, der: der.writeDer(der.sequence(...[0n, ...numbers].map(der.largeInteger))) });

export function newRsaKey(bits: 2048 | 4096, chance: Chance): Bytes {
  spend(MAX_STEPS / (bits === 2048 ? 50 : 10));
  const { invert } = modular();
  const [p, q] = [drawPrime(bits / 2, chance), drawPrime(bits / 2, chance)];
  const d = invert(EXPONENT, (p - 1n) * (q - 1n));
  return pemOfNumbers("RSA PRIVATE KEY", [p * q, EXPONENT, d, p, q, d % (p - 1n), d % (q - 1n), invert(q, p)]);
}

export function newDsaKey(chance: Chance): Bytes {
  spend(MAX_STEPS / 10);
  const { pow } = modular();
  const q = drawPrime(256, chance);
  const p = firstPrime(() => (drawNumber(2048, chance) / (2n * q)) * 2n * q + 1n);
  const [g, x] = [pow(2n, (p - 1n) / q, p), 1n + (BigInt(`0x${chance.bytes(48).toString("hex")}`) % (q - 1n))];
  return pemOfNumbers("DSA PRIVATE KEY", [p, q, g, pow(g, x, p), x]);
}

export function newEcdsaKey(chance: Chance): Bytes {
  spend(MAX_STEPS / 500);
  const { p256 } = curves();
  const d = Buffer.from(p256.utils.randomSecretKey(chance.bytes(48)));
  const point = Buffer.from(p256.getPublicKey(d, false));
  const [x, y] = [point.toString("base64url", 1, 33), point.toString("base64url", 33)];
  return pemOfKey(
    createPrivateKey({ format: "jwk", key: { kty: "EC", crv: "P-256", d: d.toString("base64url"), x, y } }),
  );
}

export function newEd25519Key(chance: Chance): Bytes {
  const seed = der.writeDer(der.octets(fromBuffer(chance.bytes(32))));
  const info = der.sequence(der.integer(0), der.sequence(der.oid("1.3.101.112")), der.octets(seed));
  return encodePem({ type: "PRIVATE KEY", der: der.writeDer(info) });
}

/** In the encoding that Go's tools use for each kind of key. */
export function pemOfKey(key: KeyObject): Bytes {
  const type = key.asymmetricKeyType === "rsa" ? "pkcs1" : key.asymmetricKeyType === "ec" ? "sec1" : "pkcs8";
  return String(key.export({ type, format: "pem" }));
}
