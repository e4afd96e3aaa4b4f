// The functions of text/template itself.
import { type Bytes, hex, isBrokenRune, replaceHighRunes, toText } from "../../go/bytes.js";
import { isPrintable, show, sprint, sprintf } from "../../go/fmt.js";
import { Time } from "../../go/time.js";
import { ANY, Dict, integerOf, isTrue, List, Sized, typeOf, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, variadic } from "./signature.js";

/** As Go's `url.QueryEscape`. */
export const queryEscape = (bytes: Bytes): Bytes => bytes.replace(/[^\w.~ -]/g, percentEscape).replaceAll(" ", "+");

function comparable(a: Value, b: Value): [unknown, unknown] {
  const plain = (value: Value): unknown => integerOf(value) ?? value;
  const [left, right] = [plain(a), plain(b)];
  if (typeof left !== typeof right || typeof left === "object") {
    refuse(`it cannot compare a ${typeOf(a)} with a ${typeOf(b)}`, "Convert one of them, with int or toString");
  }
  return [left, right];
}

function equal(a: Value, b: Value): boolean {
  if (a === null || b === null) return a === b;
  if (a instanceof Time && b instanceof Time) return a.nanos === b.nanos;
  const [left, right] = comparable(a, b);
  return left === right;
}

function less(a: Value, b: Value): boolean {
  const [left, right] = comparable(a, b) as [number, number];
  return typeof a === "boolean" ? refuse("booleans have no order") : left < right;
}

function position(index: Value, most: number): number {
  const at = integerOf(index) ?? refuse(`a ${typeOf(index)} is no position in a list or string`);
  return at < 0 || at > most ? refuse("the index is out of range") : Number(at);
}

function index(of: Value, key: Value): Value {
  if (typeof of === "string") return new Sized(BigInt(of.charCodeAt(position(key, of.length - 1))), "uint8");
  if (of instanceof List) return of.items[position(key, of.items.length - 1)] ?? null;
  if (!(of instanceof Dict)) return refuse(`it cannot index a ${typeOf(of)}`);
  return typeof key === "string"
    ? (of.get(key) ?? (of.element === ANY ? null : ""))
    : refuse("a map's key is a string");
}

function length(of: Value): bigint {
  if (of instanceof Dict) return BigInt(of.size);
  if (of instanceof List) return BigInt(of.items.length);
  return typeof of === "string" ? BigInt(of.length) : refuse(`a ${typeOf(of)} has no length`);
}

const joined = (values: Value[]): Bytes => sprint(values.map((value) => value ?? "<no value>"));
const unicodeEscape = (text: string): string => `\\u${hex(text.codePointAt(0) ?? 0, 4).toUpperCase()}`;
export const percentEscape = (byte: Bytes): string => `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`;

const HTML: Record<string, string> = {
  "\0": "\xef\xbf\xbd",
  '"': "&#34;",
  "'": "&#39;",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
};

function escapeScript(bytes: Bytes): Bytes {
  const low = bytes.replace(/[\\'"]/g, "\\$&").replace(/[<>&=\x00-\x1f]/g, unicodeEscape);
  return replaceHighRunes(low, (rune) =>
    isBrokenRune(rune) || isPrintable(toText(rune)) ? rune : unicodeEscape(toText(rune)),
  );
}

export const builtins: Functions = {
  not: fn(["any"], (value) => !isTrue(value)),
  eq: variadic(["any", "any"], "any", (first, ...others) => others.some((other) => equal(first, other))),
  ne: fn(["any", "any"], (a, b) => !equal(a, b)),
  lt: fn(["any", "any"], less),
  le: fn(["any", "any"], (a, b) => less(a, b) || equal(a, b)),
  gt: fn(["any", "any"], (a, b) => !(less(a, b) || equal(a, b))),
  ge: fn(["any", "any"], (a, b) => !less(a, b)),
  len: fn(["any"], length),
  index: variadic(["any"], "any", (of, ...keys) => keys.reduce(index, of ?? refuse("it cannot index nil"))),
  call: variadic(["any"], "any", () => refuse("no value in a template is a function")),
  print: variadic([], "any", (...values) => sprint(values)),
  println: variadic([], "any", (...values) => `${values.map(show).join(" ")}\n`),
  printf: variadic(["string"], "any", (layout, ...values) => sprintf(layout, values)),
  html: variadic([], "any", (...values) => joined(values).replace(/[\0"'&<>]/g, (byte) => HTML[byte] ?? byte)),
  js: variadic([], "any", (...values) => escapeScript(joined(values))),
  urlquery: variadic([], "any", (...values) => queryEscape(joined(values))),
};
