// Go's fmt package.
import { checkSize, descend, spendBytes } from "./budget.js";
import { type Bytes, fromRune, hex, isBrokenRune, replaceHighRunes, runesOf, toBuffer, toText } from "./bytes.js";
import { formatFloat, formatHexFloat } from "./numbers.js";
import { Time } from "./time.js";
import { ANY, Dict, integerOf, List, NumberText, Struct, typeOf, type Value } from "./values.js";

interface Directive {
  verb: string;
  flags: string;
  width?: number;
  precision?: number;
}

const PLAIN: Directive = { verb: "v", flags: "" };
const CONTROLS = "\x07\b\f\n\r\t\v";

export const isPrintable = (character: string): boolean => /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u.test(character);

/** Go's `strconv.Quote`. */
export function goQuote(bytes: Bytes, mark = '"', asciiOnly = false): Bytes {
  const low = bytes.replace(/["'\\\x00-\x1f\x7f]/g, (character) => {
    if (character === mark || character === "\\") return `\\${character}`;
    if (character === '"' || character === "'") return character;
    return `\\${"abfnrtv"[CONTROLS.indexOf(character)] ?? `x${hex(character.charCodeAt(0), 2)}`}`;
  });
  const all = replaceHighRunes(low, (rune) => {
    if (isBrokenRune(rune)) return `\\x${hex(rune.charCodeAt(0), 2)}`;
    if (!asciiOnly && isPrintable(toText(rune))) return rune;
    const code = toText(rune).codePointAt(0) ?? 0;
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
  return mark + all + mark;
}

function pad(bytes: Bytes, { flags, width }: Directive, zeros = flags.includes("0")): Bytes {
  if (width === undefined) return bytes;
  const missing = Math.max(width - runesOf(bytes).length, 0);
  return flags.includes("-") ? bytes + " ".repeat(missing) : (zeros ? "0" : " ").repeat(missing) + bytes;
}

function signOf(negative: boolean, { flags }: Directive): string {
  if (negative) return "-";
  return flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
}

const padsWithZeros = ({ flags }: Directive): boolean => flags.includes("0") && !flags.includes("-");

function formatInteger(value: bigint, directive: Directive): Bytes | undefined {
  const { verb, flags, width = 0, precision } = directive;
  if (verb === "c") return pad(fromRune(Number(value)), directive);
  if (verb === "q") return pad(goQuote(fromRune(Number(value)), "'", flags.includes("+")), directive);
  if (verb === "U") return pad(`U+${hex(Number(value), 4).toUpperCase()}`, directive, false);
  const base = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }[verb];
  if (base === undefined) return undefined;
  const sign = signOf(value < 0n, directive);
  const least = precision ?? (padsWithZeros(directive) ? width - sign.length : 0);
  const digits =
    precision === 0 && value === 0n ? "" : (value < 0n ? -value : value).toString(base).padStart(least, "0");
  const marks: Record<string, string> = { b: "0b", o: digits[0] === "0" ? "" : "0", x: "0x", X: "0x" };
  const prefix = verb === "O" ? "0o" : flags.includes("#") ? (marks[verb] ?? "") : "";
  return pad(sign + (verb === "X" ? (prefix + digits).toUpperCase() : prefix + digits), directive, false);
}

function formatNumber(value: number, directive: Directive): Bytes | undefined {
  const { verb, precision, width = 0 } = directive;
  const style = verb === "v" ? "g" : verb.toLowerCase();
  if (verb === "V" || (style !== "e" && style !== "f" && style !== "g" && style !== "x")) return undefined;
  const text =
    style === "x"
      ? formatHexFloat(value, precision)
      : formatFloat(value, style, style === "g" ? precision : (precision ?? 6));
  if (!Number.isFinite(value)) return pad(text, directive, false);
  const sign = signOf(text[0] === "-", directive);
  const digits = text.replace(/^-/, "").padStart(padsWithZeros(directive) ? width - sign.length : 0, "0");
  return pad(sign + ("EGX".includes(verb) ? digits.toUpperCase() : digits), directive, false);
}

function formatString(value: Bytes, directive: Directive): Bytes | undefined {
  const { verb, flags, precision } = directive;
  const sharp = flags.includes("#");
  if (verb === "x" || verb === "X") {
    const pairs = toBuffer(value.slice(0, precision)).toString("hex").match(/../g) ?? [];
    const [prefix, spaced] = [sharp && pairs.length > 0 ? "0x" : "", flags.includes(" ")];
    const digits = prefix + pairs.join(spaced ? ` ${prefix}` : "");
    return pad(verb === "X" ? digits.toUpperCase() : digits, directive);
  }
  const cut = precision === undefined ? value : runesOf(value).slice(0, precision).join("");
  if (verb === "q" && sharp && !/[`\x00-\x08\n-\x1f\x7f\ufffd\ufeff]/.test(toText(cut)))
    return pad(`\`${cut}\``, directive);
  if (verb === "q" || (verb === "v" && sharp))
    return pad(goQuote(cut, '"', verb === "q" && flags.includes("+")), directive);
  return verb === "s" || verb === "v" ? pad(cut, directive) : undefined;
}

function formatScalar(value: Exclude<Value, List | Dict | Struct>, directive: Directive): Bytes | undefined {
  if (value === null) return directive.verb === "v" ? pad("<nil>", directive) : undefined;
  if (typeof value === "string" || value instanceof Time) return formatString(String(value), directive);
  if (value instanceof NumberText) return formatString(value.digits, directive);
  if (typeof value === "number") return formatNumber(value, directive);
  if (typeof value === "boolean") return "tv".includes(directive.verb) ? pad(String(value), directive) : undefined;
  return formatInteger(integerOf(value) ?? 0n, directive);
}

function format(value: Value, directive: Directive, depth = 0): Bytes {
  const next = descend(depth);
  if (directive.verb === "T") return formatString(typeOf(value), { ...directive, verb: "s" }) ?? "";
  const goSyntax = directive.verb === "v" && directive.flags.includes("#");
  if (value instanceof Struct) {
    if (value.text !== undefined) return format(value.text, directive, next);
    return `{${[...value.fields.values()].map((field) => format(field, directive, next)).join(" ")}}`;
  }
  if (value instanceof List || value instanceof Dict) {
    const inner = (item: Value): Bytes =>
      item === null ? (goSyntax ? `${ANY}(nil)` : "<nil>") : format(item, directive, next);
    const items =
      value instanceof List
        ? value.items.map(inner)
        : value.sorted().map(([key, item]) => `${inner(key)}:${inner(item)}`);
    checkSize(items.reduce((sum, item) => sum + item.length, 0));
    if (goSyntax) return `${typeOf(value)}{${items.join(", ")}}`;
    return `${value instanceof Dict ? "map" : ""}[${items.join(" ")}]`;
  }
  const text =
    formatScalar(value, directive) ??
    `%!${directive.verb}(${value === null ? "<nil>" : `${typeOf(value)}=${format(value, { ...directive, verb: "v" }, next)}`})`;
  spendBytes(text.length);
  return text;
}

/** `%v`. */
export const show = (value: Value): Bytes => (typeof value === "string" ? value : format(value, PLAIN));

/** Go's `Sprint`: a space between two operands when neither is a string. */
export function sprint(values: Value[]): Bytes {
  const spaced = (value: Value, index: number): boolean =>
    index > 0 && typeof value !== "string" && typeof values[index - 1] !== "string";
  return values.map((value, index) => (spaced(value, index) ? " " : "") + show(value)).join("");
}

const DIRECTIVE = /%([-+# 0]*)(\*|\d+)?(?:\.(\*|\d*))?(?:\[(\d+)\])?([\xc0-\xff][\x80-\xbf]*|[\s\S]?)/g;
const MAX_WIDTH = 10_000;

export function sprintf(layout: Bytes, values: Value[]): Bytes {
  let [next, reordered, size] = [0, false, 0];
  const expand = (_: string, flags: string, width?: string, precision?: string, index?: string, verb = ""): Bytes => {
    const sizeOf = (text?: string): number | undefined =>
      text === undefined ? undefined : Number(text === "*" ? integerOf(values[next++] ?? null) : text);
    const [wide, precise] = [sizeOf(width), sizeOf(precision)];
    if (verb === "") return "%!(NOVERB)";
    if (verb === "%") return "%";
    if (index !== undefined) {
      reordered = true;
      if (Number(index) < 1 || Number(index) > values.length) return `%!${verb}(BADINDEX)`;
      next = Number(index) - 1;
    }
    if (!(Math.abs(wide ?? 0) <= MAX_WIDTH)) return "%!(BADWIDTH)";
    if (!((precise ?? 0) >= 0 && (precise ?? 0) <= MAX_WIDTH)) return "%!(BADPREC)";
    if (next >= values.length) return `%!${verb}(MISSING)`;
    const directive = {
      verb,
      flags: (verb === "v" ? flags.replaceAll("+", "") : flags) + ((wide ?? 0) < 0 ? "-" : ""),
      width: wide && Math.abs(wide),
      precision: precise,
    };
    const text = format(values[next++] ?? null, directive);
    size += text.length;
    checkSize(size);
    return text;
  };
  const result = layout.replace(DIRECTIVE, expand);
  if (reordered || next >= values.length) return result;
  const extra = values.slice(next).map((value) => (value === null ? "<nil>" : `${typeOf(value)}=${show(value)}`));
  return `${result}%!(EXTRA ${extra.join(", ")})`;
}
