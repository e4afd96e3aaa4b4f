// JSON as Go's encoding/json reads and writes it, over bytes.
import { invalid } from "../../schema/errors.js";
import { checkSize, descend, spendBytes } from "./budget.js";
import { type Bytes, fromText, hex, isBrokenRune, replaceHighRunes, toText } from "./bytes.js";
import { formatFloat } from "./numbers.js";
import { Time } from "./time.js";
import { Dict, integerOf, List, NumberText, Struct, type Value } from "./values.js";

/** The end of the string that opens at `start`, or -1. */
export function endOfString(source: Bytes, start: number): number {
  for (let at = start + 1; at < source.length; at++) {
    if (source[at] === "\\") at++;
    else if (source[at] === '"') return at + 1;
  }
  return -1;
}

/** The bytes of a quoted JSON string. Undefined when it is malformed. */
export function unquote(quoted: Bytes): Bytes | undefined {
  if (!/[\\\x00-\x1f\x80-\xff]/.test(quoted)) return quoted.slice(1, -1);
  try {
    return fromText(JSON.parse(toText(quoted)) as string);
  } catch {
    return undefined;
  }
}

const BLANKS = new Set<string | undefined>(" \t\r\n");
const SCALAR = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const MALFORMED = Symbol("malformed");

class JsonReader {
  at = 0;

  constructor(
    private readonly source: Bytes,
    private readonly keepDigits: boolean,
  ) {}

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source)?.[0] ?? "";
    this.at += found.length;
    return found;
  }

  peek(): string | undefined {
    while (BLANKS.has(this.source[this.at])) this.at++;
    return this.source[this.at];
  }

  private skip(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.at++;
    return found;
  }

  private string(): Bytes {
    const end = this.peek() === '"' ? endOfString(this.source, this.at) : -1;
    const bytes = end < 0 ? undefined : unquote(this.source.slice(this.at, end));
    if (bytes === undefined) throw MALFORMED;
    this.at = end;
    return bytes;
  }

  private sequence(close: string, item: () => void): void {
    if (this.skip(close)) return;
    do item();
    while (this.skip(","));
    if (!this.skip(close)) throw MALFORMED;
  }

  value(depth: number): Value {
    const next = descend(depth);
    if (this.peek() === '"') return this.string();
    if (this.skip("[")) {
      const list = new List([]);
      this.sequence("]", () => list.items.push(this.value(next)));
      return list;
    }
    if (this.skip("{")) {
      const dict = new Dict();
      this.sequence("}", () => {
        const key = this.string();
        if (!this.skip(":")) throw MALFORMED;
        dict.set(key, this.value(next));
      });
      return dict;
    }
    const scalar = this.match(SCALAR);
    if (scalar === "") throw MALFORMED;
    if (/^[tfn]/.test(scalar)) return scalar === "null" ? null : scalar === "true";
    if (this.keepDigits) return new NumberText(scalar);
    if (!Number.isFinite(Number(scalar))) throw MALFORMED;
    return Number(scalar);
  }
}

/** Undefined when the source is not JSON. Numbers become float64, as in Go, unless `keepDigits` is set. */
export function parseJson(source: Bytes, { keepDigits = false } = {}): Value | undefined {
  const reader = new JsonReader(source, keepDigits);
  try {
    const value = reader.value(0);
    return reader.peek() === undefined ? value : undefined;
  } catch (error) {
    if (error === MALFORMED) return undefined;
    throw error;
  }
}

const ESCAPES: Record<string, string> = { '"': '"', "\\": "\\", "\b": "b", "\f": "f", "\n": "n", "\r": "r", "\t": "t" };

export function quoteJson(bytes: Bytes, escapeHtml = true): Bytes {
  spendBytes(bytes.length);
  const escaped = bytes.replace(
    escapeHtml ? /["\\\x00-\x1f<>&]/g : /["\\\x00-\x1f]/g,
    (character) => `\\${ESCAPES[character] ?? `u${hex(character.charCodeAt(0), 4)}`}`,
  );
  const lineBreaks: Record<string, string> = { "\xe2\x80\xa8": "\\u2028", "\xe2\x80\xa9": "\\u2029" };
  return `"${replaceHighRunes(escaped, (rune) => (isBrokenRune(rune) ? "\\ufffd" : (lineBreaks[rune] ?? rune)))}"`;
}

export function toJson(root: Value, { escapeHtml = true, indent = "" } = {}): Bytes {
  const write = (value: Value, depth: number): Bytes => {
    const next = descend(depth);
    const wrap = (open: string, items: Bytes[], close: string): Bytes => {
      checkSize(items.reduce((sum, item) => sum + item.length, 0));
      if (items.length === 0 || indent === "") return open + items.join(",") + close;
      const margin = `\n${indent.repeat(next)}`;
      return `${open}${margin}${items.join(`,${margin}`)}\n${indent.repeat(depth)}${close}`;
    };
    if (typeof value === "string") return quoteJson(value, escapeHtml);
    if (value instanceof NumberText) return value.digits;
    if (value instanceof Struct) return write(value.text ?? value.fields, depth);
    if (value instanceof Time) return `"${value.format("2006-01-02T15:04:05.999999999Z07:00")}"`;
    if (value instanceof List) {
      const items = value.items.map((item) => write(item, next));
      return value.isNil ? "null" : wrap("[", items, "]");
    }
    if (value instanceof Dict) {
      const field = ([key, item]: [Bytes, Value]): Bytes =>
        `${quoteJson(key, escapeHtml)}:${indent && " "}${write(item, next)}`;
      return wrap("{", value.sorted().map(field), "}");
    }
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw invalid("JSON cannot hold an infinite number", "Check the arithmetic");
    }
    return Object.is(value, -0) ? "-0" : String(integerOf(value) ?? value);
  };
  return write(root, 0);
}

/** A decoded JSON value as ESO puts it into a Secret: text bare, null empty, the rest as JSON. */
export function toSecretValue(value: Value): Bytes {
  if (typeof value === "string") return value;
  if (value === null) return "";
  return typeof value === "number" ? formatFloat(value, "f") : toJson(value);
}
