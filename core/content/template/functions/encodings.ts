import { createHash } from "node:crypto";
import { decodeBase64, encodeBase64 } from "../../go/base64.js";
import { type Bytes, fromBuffer, fromText, hex, toBuffer, toText } from "../../go/bytes.js";
import { isPrintable } from "../../go/fmt.js";
import { parseJson, toJson } from "../../go/json.js";
import { Dict, type Value } from "../../go/values.js";
import { parseYaml } from "../../go/yaml-read.js";
import { toYaml } from "../../go/yaml-write.js";
import { type Functions, fn, refuse, withMust } from "./signature.js";

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/** Cuts a stream of `from`-bit numbers into `to`-bit ones. */
function regroup(numbers: Iterable<number>, from: number, to: number, padLast: boolean): number[] {
  const result: number[] = [];
  let [held, bits] = [0, 0];
  for (const number of numbers) {
    held = ((held << from) | number) & 0xffff;
    for (bits += from; bits >= to; bits -= to) result.push((held >> (bits - to)) & ((1 << to) - 1));
  }
  return padLast && bits > 0 ? [...result, (held << (to - bits)) & ((1 << to) - 1)] : result;
}

export function encodeBase32(bytes: Bytes): string {
  const digits = regroup(toBuffer(bytes), 8, 5, true)
    .map((digit) => BASE32[digit])
    .join("");
  return digits.padEnd(Math.ceil(digits.length / 8) * 8, "=");
}

function decodeBase32(text: Bytes): Bytes {
  const encoded = text.replace(/[\r\n]/g, "");
  const digits = /^[A-Z2-7]*/.exec(encoded)?.[0] ?? "";
  const spare = digits.length % 8;
  if (encoded !== digits + "=".repeat((8 - spare) % 8) || [1, 3, 6].includes(spare)) {
    return `illegal base32 data at input byte ${digits === encoded ? digits.length - spare : digits.length}`;
  }
  return Buffer.from(
    regroup(
      [...digits].map((digit) => BASE32.indexOf(digit)),
      5,
      8,
      false,
    ),
  ).toString("latin1");
}

/** Like `b64dec`, it gives Go's error as the result. */
function decodeHex(text: Bytes): Bytes {
  const stray = /[^\da-f]/i.exec(text)?.[0];
  if (stray === undefined)
    return text.length % 2 === 0 ? fromBuffer(Buffer.from(text, "hex")) : "encoding/hex: odd length hex string";
  const shown = isPrintable(stray) ? ` '${fromText(stray)}'` : "";
  return `encoding/hex: invalid byte: U+${hex(stray.charCodeAt(0), 4).toUpperCase()}${shown}`;
}

function adler32(bytes: Bytes): string {
  let [low, high] = [1, 0];
  for (const byte of toBuffer(bytes)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

function fromYaml(bytes: Bytes): Value {
  const value = parseYaml(toText(bytes));
  if (value === null) return new Dict();
  // ESO reads YAML through JSON, so every number is a float64.
  if (value instanceof Dict) return parseJson(toJson(value)) ?? null;
  return new Dict([["Error", "error converting YAML to JSON"]]);
}

const digest = (algorithm: string): Functions[string] =>
  fn(["string"], (bytes) => createHash(algorithm).update(toBuffer(bytes)).digest("hex"));

export const encodings: Functions = {
  b64enc: fn(["string"], encodeBase64),
  // Sprig gives the error's text as the result.
  b64dec: fn(["string"], (encoded) => {
    const decoded = decodeBase64(encoded);
    return typeof decoded === "number" ? `illegal base64 data at input byte ${decoded}` : decoded;
  }),
  b32enc: fn(["string"], encodeBase32),
  b32dec: fn(["string"], decodeBase32),
  hexdec: fn(["string"], decodeHex),
  sha1sum: digest("sha1"),
  sha256sum: digest("sha256"),
  sha512sum: digest("sha512"),
  adler32sum: fn(["string"], adler32),
  fromJson: fn(["string"], (bytes) => parseJson(bytes) ?? null),
  mustFromJson: fn(["string"], (bytes) => {
    const value = parseJson(bytes);
    return value === undefined ? refuse("the value is not JSON", "Correct it in the secret manager") : value;
  }),
  ...withMust({
    toJson: fn(["any"], (value) => toJson(value)),
    toPrettyJson: fn(["any"], (value) => toJson(value, { indent: "  " })),
    toRawJson: fn(["any"], (value) => toJson(value, { escapeHtml: false })),
  }),
  fromYaml: fn(["string"], fromYaml),
  toYaml: fn(["any"], toYaml),
};
