import { spend, spendBytes } from "../../go/budget.js";
import { type Bytes, fromText, runesOf, SPACE, toText, trimRunes } from "../../go/bytes.js";
import { goQuote, show } from "../../go/fmt.js";
import { Dict, List, strings, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, variadic } from "./signature.js";

/** Go maps each character to one character, so "ß" stays as it is. */
export const upper = (text: string): string =>
  text.replace(/\p{L}/gu, (letter) => single(letter, letter.toUpperCase()));
export const lower = (text: string): string =>
  text.replace(/\p{L}/gu, (letter) => [...letter.toLowerCase()][0] ?? letter);
const single = (letter: string, mapped: string): string => ([...mapped].length === 1 ? mapped : letter);

export const onText = (change: (text: string) => string): Functions[string] =>
  fn(["string"], (bytes) => fromText(change(toText(bytes))));

const present = (values: Value[]): Bytes[] => values.filter((value) => value !== null).map(show);
export const stringsOf = (value: Value): Bytes[] => present(value instanceof List ? value.items : [value]);

function join(parts: Bytes[], separator: Bytes): Bytes {
  spendBytes(parts.reduce((sum, part) => sum + part.length + separator.length, 0));
  return parts.join(separator);
}

function split(separator: Bytes, bytes: Bytes, most = -1): Bytes[] {
  const parts = separator === "" ? runesOf(bytes) : bytes.split(separator);
  spend(parts.length);
  if (most < 0 || parts.length <= most) return parts;
  return most === 0 ? [] : [...parts.slice(0, most - 1), parts.slice(most - 1).join(separator)];
}

function repeat(count: bigint, bytes: Bytes): Bytes {
  if (count < 0) refuse("the count is negative");
  spendBytes(Number(count) * bytes.length);
  return bytes === "" ? "" : bytes.repeat(Number(count));
}

function indent(width: bigint, bytes: Bytes): Bytes {
  const margin = repeat(width, " ");
  return margin + join(bytes.split("\n"), `\n${margin}`);
}

function substring(start: bigint, end: bigint, bytes: Bytes): Bytes {
  const [from, to] =
    start < 0 ? [0, Number(end)] : [Number(start), end < 0 ? bytes.length : Math.min(Number(end), bytes.length)];
  return from > to || to > bytes.length ? refuse("the bounds are out of range") : bytes.slice(from, to);
}

function abbreviate(bytes: Bytes, left: number, width: number): Bytes {
  if (bytes.length <= width) return bytes;
  const offset = Math.min(left, bytes.length - (width - 3));
  if (offset <= 4) return `${bytes.slice(0, width - 3)}...`;
  if (offset + width - 3 < bytes.length) return `...${abbreviate(bytes.slice(offset), 0, width - 3)}`;
  return `...${bytes.slice(3 - width)}`;
}

function wrap(length: bigint, lineBreak: Bytes, bytes: Bytes, breakWords: boolean): Bytes {
  const width = Math.max(Number(length), 1);
  const lines: Bytes[] = [];
  let at = 0;
  while (bytes.length - at > width) {
    spend();
    if (bytes[at] === " ") {
      at++;
      continue;
    }
    let end = at + bytes.slice(at, at + width + 1).lastIndexOf(" ");
    const atSpace = end >= at || !breakWords;
    if (end < at) end = breakWords ? at + width : bytes.indexOf(" ", at + width);
    if (end < 0) break;
    lines.push(bytes.slice(at, end));
    at = end + Number(atSpace);
  }
  return join([...lines, bytes.slice(at)], lineBreak || "\n");
}

const numbered = (parts: Bytes[]): Dict =>
  new Dict(
    parts.map((part, index) => [`_${index}`, part]),
    "string",
  );

const trimAll = fn(["string", "string"], (cutset, bytes) => {
  const removed = new Set(toText(cutset));
  return trimRunes(bytes, (rune) => removed.has(toText(rune)));
});

export const text: Functions = {
  hello: fn([], () => "Hello!"),
  upper: onText(upper),
  lower: onText(lower),
  trim: fn(["string"], (bytes) => trimRunes(bytes, (rune) => SPACE.test(toText(rune)))),
  trimAll,
  trimall: trimAll,
  trimPrefix: fn(["string", "string"], (prefix, bytes) =>
    bytes.startsWith(prefix) ? bytes.slice(prefix.length) : bytes,
  ),
  trimSuffix: fn(["string", "string"], (suffix, bytes) =>
    suffix && bytes.endsWith(suffix) ? bytes.slice(0, -suffix.length) : bytes,
  ),
  trunc: fn(["int", "string"], (count, bytes) =>
    count < 0 ? bytes.slice(Number(count)) : bytes.slice(0, Number(count)),
  ),
  substr: fn(["int", "int", "string"], substring),
  abbrev: fn(["int", "string"], (width, bytes) => (width < 4 ? bytes : abbreviate(bytes, 0, Number(width)))),
  abbrevboth: fn(["int", "int", "string"], (left, width, bytes) =>
    width < 4 || (left > 0 && width < 7) ? bytes : abbreviate(bytes, Number(left), Number(width)),
  ),
  repeat: fn(["int", "string"], repeat),
  wrap: fn(["int", "string"], (width, bytes) => wrap(width, "\n", bytes, false)),
  wrapWith: fn(["int", "string", "string"], (width, lineBreak, bytes) => wrap(width, lineBreak, bytes, true)),
  contains: fn(["string", "string"], (part, bytes) => bytes.includes(part)),
  hasPrefix: fn(["string", "string"], (prefix, bytes) => bytes.startsWith(prefix)),
  hasSuffix: fn(["string", "string"], (suffix, bytes) => bytes.endsWith(suffix)),
  quote: variadic([], "any", (...values) =>
    join(
      present(values).map((bytes) => goQuote(bytes)),
      " ",
    ),
  ),
  squote: variadic([], "any", (...values) =>
    join(
      present(values).map((bytes) => `'${bytes}'`),
      " ",
    ),
  ),
  cat: variadic([], "any", (...values) => join(present(values), " ")),
  indent: fn(["int", "string"], indent),
  nindent: fn(["int", "string"], (width, bytes) => `\n${indent(width, bytes)}`),
  replace: fn(["string", "string", "string"], (old, replacement, bytes) =>
    join(old === "" ? ["", ...runesOf(bytes), ""] : split(old, bytes), replacement),
  ),
  plural: fn(["string", "string", "int"], (one, many, count) => (count === 1n ? one : many)),
  toString: fn(["any"], show),
  toStrings: fn(["any"], (value) => strings(stringsOf(value))),
  join: fn(["string", "any"], (separator, value) => join(stringsOf(value), separator)),
  split: fn(["string", "string"], (separator, bytes) => numbered(split(separator, bytes))),
  splitn: fn(["string", "int", "string"], (separator, most, bytes) => numbered(split(separator, bytes, Number(most)))),
  splitList: fn(["string", "string"], (separator, bytes) => strings(split(separator, bytes))),
};
