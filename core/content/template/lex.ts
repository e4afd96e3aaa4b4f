import { type Fault, invalid, quote } from "../../schema/errors.js";
import { type Bytes, fromRune, toText } from "../go/bytes.js";

export type TokenKind =
  "text" | "open" | "close" | "word" | "field" | "variable" | "string" | "rune" | "number" | "sign";

export interface Token {
  kind: TokenKind;
  text: Bytes;
  line: number;
  /** Whether white space comes before it, which tells `$x .a` from `$x.a`. */
  spaced: boolean;
}

export function syntaxError(line: number, cause: string, fix = "Correct the template"): Fault {
  return invalid(`line ${line} of the template: ${cause}`, fix);
}

const NAME = "[\\w\\x80-\\xff]";
const PATTERNS: [TokenKind, RegExp][] = [
  [
    "number",
    /[+-]?(?:0[xXoObB][\da-fA-F_]*|\d[\d_]*(?:\.[\d_]*)?(?:[eE][+-]?[\d_]*)?|\.\d[\d_]*(?:[eE][+-]?[\d_]*)?)\w*/y,
  ],
  ["field", new RegExp(`\\.${NAME}*`, "y")],
  ["variable", new RegExp(`\\$${NAME}*`, "y")],
  ["word", new RegExp(`${NAME}+`, "y")],
  ["string", /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|`[^`]*`/y],
  ["rune", /'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y],
  ["sign", /:=|[=|(),]/y],
];
const BLANKS = " \t\r\n";
const OPEN = /\{\{(?:-[ \t\r\n])?/y;
const CLOSE = /[ \t\r\n]-\}\}[ \t\r\n]*|\}\}/y;
const AFTER_NAME = /[ \t\r\n.,|:)(]|\}\}|$/y;

export function lex(source: Bytes): Token[] {
  const tokens: Token[] = [];
  let [at, line] = [0, 1];
  const advance = (length: number): Bytes => {
    const text = source.slice(at, at + length);
    at += length;
    for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) line++;
    return text;
  };
  const take = (pattern: RegExp): Bytes | undefined => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    return match ? advance(match[0].length) : undefined;
  };
  const push = (kind: TokenKind, text: Bytes, spaced = false): number => tokens.push({ kind, text, line, spaced });

  const operand = (spaced: boolean): void => {
    for (const [kind, pattern] of PATTERNS) {
      const text = take(pattern);
      if (text === undefined) continue;
      AFTER_NAME.lastIndex = at;
      if (["field", "variable", "word"].includes(kind) && !AFTER_NAME.test(source)) {
        const name = toText(text + (/^[^\s|)}]*/.exec(source.slice(at, at + 100))?.[0] ?? ""));
        throw syntaxError(
          line,
          `the name ${quote(name)} holds a character that it cannot`,
          `For such a key write {{ index . ${quote(name.replace(/^\./, ""))} }}`,
        );
      }
      push(kind, text, spaced);
      return;
    }
    throw syntaxError(
      line,
      at < source.length ? "an action holds a stray character or an open quote" : "an action is not closed",
    );
  };

  while (at < source.length) {
    const open = source.indexOf("{{", at);
    const text = advance((open < 0 ? source.length : open) - at);
    let end = text.length;
    if ((take(OPEN)?.length ?? 0) > 2) while (end > 0 && BLANKS.includes(text.charAt(end - 1))) end--;
    if (end > 0) push("text", text.slice(0, end));
    if (open < 0) break;
    if (source.startsWith("/*", at)) {
      if (take(/\/\*[\s\S]*?\*\//y) === undefined || take(CLOSE) === undefined) {
        throw syntaxError(line, "a comment must end with */}}");
      }
      continue;
    }
    push("open", "");
    for (let spaced = false; take(CLOSE) === undefined; ) {
      const blank = take(/[ \t\r\n]/y) !== undefined;
      if (!blank) operand(spaced);
      spaced = blank;
    }
    push("close", "");
  }
  return tokens;
}

/** The bytes of a quoted string or character. */
export function unquoteLiteral({ text, line }: Token): Bytes {
  const [mark, body] = [text[0], text.slice(1, -1)];
  if (mark === "`") return body.replaceAll("\r", "");
  return body.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|.)/g, (_, code: string) => {
    if (code === mark || code === "\\") return code;
    const simple = "\x07\b\f\n\r\t\v"["abfnrtv".indexOf(code)];
    if (code.length === 1 && simple) return simple;
    const value = /^\d/.test(code) ? Number.parseInt(code, 8) : Number.parseInt(code.slice(1), 16);
    if (code.length === 1 || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) {
      throw syntaxError(line, "a string holds an unknown escape", "Double the backslash, or use `backquotes`");
    }
    return /^u/i.test(code) ? fromRune(value) : String.fromCharCode(value);
  });
}

export function runeValue(token: Token): bigint {
  const bytes = unquoteLiteral(token);
  const [only, ...rest] = bytes.length === 1 ? bytes : toText(bytes);
  if (only === undefined || rest.length > 0) {
    throw syntaxError(token.line, "single quotes hold one character", "Put text in double quotes");
  }
  return BigInt(only.codePointAt(0) ?? 0);
}
