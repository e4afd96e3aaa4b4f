// YAML as sigs.k8s.io/yaml writes it: through JSON, with go-yaml v2's key order, quoting and folding at 80 columns.
import { descend, spendBytes } from "./budget.js";
import { type Bytes, fromText, hex, toText } from "./bytes.js";
import { parseJson, toJson } from "./json.js";
import { formatFloat } from "./numbers.js";
import { Dict, List, NumberText, type Value } from "./values.js";
import { resolvePlain } from "./yaml-read.js";

/** The columns of a level, where long lines fold, and whether a list under a key is indented. */
const V2 = { step: 2, width: 80, indentsLists: false };
export const V3: Style = { step: 4, width: Infinity, indentsLists: true };
type Style = typeof V2;

const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const NEEDS_QUOTES = /^[#,[\]{}&*!|>'"%@` ]|^[-?:]( |$)|^(---|\.\.\.)|:( |$)| #| $/;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[+-]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?$/;
const SEXAGESIMAL = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;
const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029';

/** Runs of digits compare as numbers, and anything else comes before a letter. */
function naturalOrder(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [left, right] = [a[at], b[at]];
  if (left === undefined || right === undefined) return a.length - b.length;
  const [leftIsLetter, rightIsLetter] = [/\p{L}/u.test(left), /\p{L}/u.test(right)];
  const byCode = left < right ? -1 : 1;
  if (leftIsLetter || rightIsLetter) return leftIsLetter && rightIsLetter ? byCode : leftIsLetter ? 1 : -1;
  const lead = (left === "0" || right === "0") && /[1-9]0*$/.test(a.slice(0, at)) ? "1" : "";
  const [x = "", y = ""] = [a, b].map((key) => /^\d*/.exec(key.slice(at))?.[0]);
  return Number(lead + x) - Number(lead + y) || x.length - y.length || byCode;
}

function escapeCharacter(character: string): string {
  if (!ESCAPED.includes(character) && !UNPRINTABLE.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const [mark, width] = code > 0xffff ? ["U", 8] : code > 0xff ? ["u", 4] : ["x", 2];
  return `\\${'0abtnvfre"\\NLP'[ESCAPED.indexOf(character)] ?? mark + hex(code, width).toUpperCase()}`;
}

function fold(text: string, start: number, indent: number, doubleQuoted: boolean, { width }: Style): string {
  let [result, column] = ["", start];
  for (let at = 0; at < text.length; at++) {
    const [character = "", following] = [text[at], text[at + 1]];
    const inside = at > 0 && following !== undefined && text[at - 1] !== " ";
    if (character === " " && column > width && inside && (doubleQuoted || following !== " ")) {
      const margin = " ".repeat(indent) + (following === " " ? "\\" : "");
      result += `\n${margin}`;
      column = margin.length;
    } else {
      result += character;
      column++;
    }
  }
  return result;
}

function literalBlock(text: string, indent: number, { step }: Style): string {
  const chomp = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text.replace(/\n$/, "").split("\n");
  const body = lines.map((line) => `\n${line && " ".repeat(indent)}${line}`).join("");
  return `|${/^[ \n]/.test(text) ? step : ""}${chomp}${body}`;
}

/** A key, which has no column, is never folded. */
function scalar(bytes: Bytes, style: Style, indent: number, column = -Infinity): string {
  spendBytes(bytes.length);
  const text = toText(bytes);
  const [special, multiline] = [UNPRINTABLE.test(text), text.includes("\n")];
  if (multiline && !special && !/ (\n|$)/.test(text) && column >= 0) return literalBlock(text, indent, style);
  const ambiguous = resolvePlain(text) !== undefined || TIMESTAMP.test(text) || SEXAGESIMAL.test(text);
  if (special || multiline || ambiguous)
    return `"${fold([...text].map(escapeCharacter).join(""), column + 1, indent, true, style)}"`;
  if (NEEDS_QUOTES.test(text)) return `'${fold(text.replaceAll("'", "''"), column + 1, indent, false, style)}'`;
  return fold(text, column, indent, false, style);
}

/** `column` is where the value starts; a collection's further lines start at `indent`. */
function node(value: Value, style: Style, indent: number, column: number, depth: number): string {
  const next = descend(depth);
  const margin = `\n${" ".repeat(indent)}`;
  if (typeof value === "string") return scalar(value, style, Math.max(indent, 2), column);
  if (value instanceof NumberText) {
    const number = resolvePlain(value.digits);
    return typeof number === "number" ? formatFloat(number, "g") : String(number);
  }
  if (value instanceof List) {
    return value.items.map((item) => `- ${node(item, style, indent + 2, indent + 2, next)}`).join(margin) || "[]";
  }
  if (!(value instanceof Dict)) return String(value);
  const entry = ([name, item]: [Bytes, Value]): string => {
    const key = scalar(name, style, indent);
    const inner = indent + style.step - (indent % style.step);
    if (item instanceof List && item.items.length > 0) {
      const at = style.indentsLists ? inner : indent;
      return `${key}:\n${" ".repeat(at)}${node(item, style, at, at, next)}`;
    }
    const gap = item instanceof Dict && item.size > 0 ? `\n${" ".repeat(inner)}` : " ";
    return `${key}:${gap}${node(item, style, inner, indent + key.length + 2, next)}`;
  };
  const entries = value.sorted().sort(([a], [b]) => naturalOrder(toText(a), toText(b)));
  return entries.map(entry).join(margin) || "{}";
}

/** Without the last line break, as ESO's `toYaml` gives it. */
export function toYaml(value: Value, style = V2): Bytes {
  return fromText(node(parseJson(toJson(value), { keepDigits: true }) ?? null, style, 0, 0, 0));
}
