// The condition of `#(…)` in a path, and wildcards.
import { spend } from "../go/budget.js";
import { type Bytes, runesOf } from "../go/bytes.js";
import { parseFloat64 } from "../go/numbers.js";
import { endOfGroup, kindOf, textOf } from "./scan.js";

/** `*` is any run of characters and `?` is one. */
export function matchesWildcard(subject: Bytes, pattern: Bytes): boolean {
  const [text, wanted] = [runesOf(subject), runesOf(pattern)];
  let [at, next, star, resume] = [0, 0, -1, 0];
  while (at < text.length) {
    spend(0.1);
    const escaped = wanted[next] === "\\";
    if (wanted[next] === "*") [star, resume] = [++next, at];
    else if (wanted[next] === "?" || wanted[next + Number(escaped)] === text[at]) {
      next += escaped ? 2 : 1;
      at++;
    } else if (star < 0) return false;
    else [next, at] = [star, ++resume];
  }
  return wanted.slice(next).every((rune) => rune === "*");
}

export interface Condition {
  path: Bytes;
  operator: string;
  operand: Bytes;
}

export function parseCondition(source: Bytes): Condition {
  let at = 0;
  while (at < source.length && !"!=<>%".includes(source.charAt(at))) {
    if ("([".includes(source.charAt(at))) at = Math.max(endOfGroup(source, at), at + 1);
    else at += source[at] === "\\" ? 2 : 1;
  }
  const operator = /^(==|!=|!%|<=|>=|[<>=%])?/.exec(source.slice(at))?.[0] ?? "";
  const operand = source.slice(at + operator.length).trim();
  const isQuoted = operand.length > 1 && operand.startsWith('"') && operand.endsWith('"');
  return {
    path: source.slice(0, at).trim(),
    operator: operator.replace("==", "="),
    operand: isQuoted ? textOf(operand) : operand,
  };
}

/** `~true`, `~false`, `~null` and `~*` ask what a value is like. */
function isLike(raw: Bytes | undefined, what: string): boolean | undefined {
  const kind = raw === undefined ? "null" : kindOf(raw);
  const text = raw === undefined ? "" : textOf(raw).toLowerCase();
  const truthy = kind === "number" ? Number(text) !== 0 : ["true", "t", "1"].includes(text);
  const falsy = kind === "number" ? Number(text) === 0 : kind === "null" || ["false", "f", "0"].includes(text);
  return new Map([
    ["*", raw !== undefined],
    ["null", kind === "null"],
    ["true", truthy],
    ["false", falsy],
  ]).get(what);
}

function holds<T>(left: T, operator: string, right: T): boolean {
  return Boolean(
    {
      "=": left === right,
      "!=": left !== right,
      "<": left < right,
      "<=": left <= right,
      ">": left > right,
      ">=": left >= right,
    }[operator],
  );
}

export function satisfies(raw: Bytes | undefined, { operator, operand }: Condition): boolean {
  if (operand.startsWith("~")) {
    const like = isLike(raw, operand.slice(1));
    return like !== undefined && satisfies(String(like), { path: "", operator, operand: "true" });
  }
  if (raw === undefined || operator === "") return raw !== undefined;
  const kind = kindOf(raw);
  if (kind === "string" && operator.endsWith("%")) return matchesWildcard(textOf(raw), operand) === (operator === "%");
  if (kind === "string") return holds(textOf(raw), operator, operand);
  if (kind === "number") return holds(parseFloat64(raw) ?? 0, operator, parseFloat64(operand) ?? 0);
  if (kind !== "true" && kind !== "false") return false;
  if (operator === "=" || operator === "!=") return holds<string>(kind, operator, operand);
  const [strict, opposite] = kind === "true" ? [">", "false"] : ["<", "true"];
  return operator === `${strict}=` || (operator === strict && operand === opposite);
}
