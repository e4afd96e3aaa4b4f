// Cuts JSON into pieces that keep their own text. Like gjson, it does not validate.
import { spend, spendBytes } from "../go/budget.js";
import type { Bytes } from "../go/bytes.js";
import { endOfString, unquote } from "../go/json.js";
import { formatFloat, parseFloat64 } from "../go/numbers.js";

/** The end of the bracketed text that opens at `start`, or -1. */
export function endOfGroup(source: Bytes, start: number): number {
  let depth = 0;
  for (let at = start; at < source.length; at++) {
    const character = source.charAt(at);
    if (character === '"') {
      at = endOfString(source, at) - 1;
      if (at < 0) break;
    } else if ("{[(".includes(character)) depth++;
    else if ("}])".includes(character) && --depth === 0) return at + 1;
  }
  return -1;
}

const BARE = /[tfn][a-z]*|[-+\diIN][^\x00- ,\]}]*/y;

/** The values from `start` to the closing bracket. In an object, keys and values alternate. */
export function piecesOf(source: Bytes, start = 1): Bytes[] {
  spendBytes(source.length);
  const pieces: Bytes[] = [];
  for (let at = start; at < source.length && source[at] !== "]" && source[at] !== "}"; ) {
    BARE.lastIndex = at;
    let end = at + (BARE.exec(source)?.[0].length ?? 0);
    if (source[at] === '"') end = endOfString(source, at);
    else if (source[at] === "{" || source[at] === "[") end = (endOfGroup(source, at) + 1 || source.length + 1) - 1;
    if (end < 0) break;
    if (end > at) pieces.push(source.slice(at, end));
    at = Math.max(end, at + 1);
  }
  spend(pieces.length / 4);
  return pieces;
}

/** Each key with the text of the key and of its value, in the order written. */
export function fieldsOf(object: Bytes): { key: Bytes; rawKey: Bytes; raw: Bytes }[] {
  const pieces = piecesOf(object);
  return pieces.flatMap((raw, index) => {
    const rawKey = pieces[index - 1] ?? "";
    return index % 2 === 1 && rawKey[0] === '"' ? [{ key: textOf(rawKey), rawKey, raw }] : [];
  });
}

export function kindOf(raw: Bytes): "string" | "json" | "true" | "false" | "null" | "number" {
  if (raw[0] === '"') return "string";
  if (raw[0] === "{" || raw[0] === "[") return "json";
  return raw[0] === "t" ? "true" : raw[0] === "f" ? "false" : raw.startsWith("nu") ? "null" : "number";
}

/** A piece as it goes into a Secret. Integers keep their digits. */
export function textOf(raw: Bytes): Bytes {
  const kind = kindOf(raw);
  if (kind === "string") return (raw.includes("\\") ? unquote(raw) : undefined) ?? raw.slice(1, -1);
  if (kind === "number") return /^-?\d+$/.test(raw) ? raw : formatFloat(parseFloat64(raw) ?? 0, "f");
  return kind === "json" ? raw : kind === "null" ? "" : kind;
}

export const asArray = (items: Bytes[]): Bytes => `[${items.join(",")}]`;
