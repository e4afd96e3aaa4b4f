// `property` paths, in gjson's language.
import { descend, metered, spendBytes } from "../go/budget.js";
import type { Bytes } from "../go/bytes.js";
import { endOfString, quoteJson } from "../go/json.js";
import { modifiers } from "./modifiers.js";
import { matchesWildcard, parseCondition, satisfies } from "./query.js";
import { asArray, endOfGroup, fieldsOf, piecesOf, textOf } from "./scan.js";

type Found = Bytes | undefined;

/** Where one of `stops` first stands outside escapes, brackets and quotes; else the length. */
function outerIndex(path: Bytes, stops: string): number {
  let at = 0;
  while (at < path.length && !stops.includes(path.charAt(at))) {
    const character = path.charAt(at);
    const end = character === '"' ? endOfString(path, at) : "([{".includes(character) ? endOfGroup(path, at) : 0;
    if (end < 0) return path.length;
    at = end || at + (character === "\\" ? 2 : 1);
  }
  return Math.min(at, path.length);
}

const modifierName = (path: Bytes): string => /^@([^.|:]*)/.exec(path)?.[1] ?? "";
const startsAfresh = (path: Bytes): boolean => /^[[{]/.test(path) || modifiers.has(modifierName(path));

/** `rest` is empty, or starts with the '.' or '|' that ended the last step. */
function proceed(value: Found, rest: Bytes, depth: number): Found {
  if (rest === "") return value;
  if (rest[0] === "|" || startsAfresh(rest.slice(1))) return get(value ?? "", rest.slice(1), depth);
  return value === undefined ? undefined : step(value, rest.slice(1), depth);
}

/** Applies the path up to its first pipe to each item, and the rest to the list of results. */
function each(items: Bytes[], rest: Bytes, depth: number): Found {
  const pipe = outerIndex(rest, "|");
  const found = pipe === 0 ? items : items.flatMap((item) => get(item, rest.slice(1, pipe), depth) ?? []);
  return proceed(asArray(found), rest.slice(pipe), depth);
}

function inArray(items: Bytes[], path: Bytes, depth: number): Found {
  if (path.startsWith("#.")) return each(items, path.slice(1), depth);
  const end = /^#[([]/.test(path) ? endOfGroup(path, 1) : 0;
  if (end > 0) {
    const condition = parseCondition(path.slice(2, end - 1));
    const subject = (item: Bytes): Found => (/^[[{]/.test(item) ? get(item, condition.path, depth) : item);
    const matching = items.filter(
      (item) => (/^[[{]/.test(item) || condition.path === "") && satisfies(subject(item), condition),
    );
    const rest = path.slice(end).replace(/^[^.|]*/, "");
    if (path[end] === "#") return matching.length === 0 && rest[0] === "." ? "[]" : each(matching, rest, depth);
    if (matching[0] === undefined) return rest[0] === "|" ? proceed(undefined, rest, depth) : undefined;
    return rest === "" ? matching[0] : get(matching[0], rest.slice(1), depth);
  }
  const part = /^[^.|]*/.exec(path)?.[0] ?? "";
  const item = part === "#" ? String(items.length) : /^\d+$/.test(part) ? items[Number(part)] : undefined;
  return end < 0 ? undefined : proceed(item, path.slice(part.length), depth);
}

function inObject(object: Bytes, path: Bytes, depth: number): Found {
  const written = /^[^.|\\]*(?:\\[\s\S]?[^.|\\]*)*/.exec(path)?.[0] ?? "";
  const part = written.replace(/\\([\s\S]?)/g, "$1");
  const isWild = /[*?]/.test(written.replace(/\\[\s\S]/g, ""));
  const rest = path.slice(written.length);
  const matching = fieldsOf(object).filter(({ key }) => (isWild ? matchesWildcard(key, part) : key === part));
  if (matching.length === 0) return proceed(undefined, rest, depth);
  for (const { raw } of matching) {
    const found = proceed(raw, rest, depth);
    if (found !== undefined) return found;
  }
  return undefined;
}

function step(value: Bytes, path: Bytes, depth: number): Found {
  const next = descend(depth);
  if (value[0] === "{") return inObject(value, path, next);
  return value[0] === "[" ? inArray(piecesOf(value), path, next) : undefined;
}

/** `[a,b]` and `{"x":a,b}` build a new value out of several paths. */
function gather(json: Bytes, selectors: Bytes, isObject: boolean, depth: number): Bytes {
  const items: Bytes[] = [];
  for (let rest = `,${selectors}`; rest !== ""; ) {
    const selector = rest.slice(1, 1 + outerIndex(rest.slice(1), ","));
    rest = rest.slice(1 + selector.length);
    const colon = outerIndex(selector, ":@");
    const [name, path] =
      selector[colon] === ":" ? [selector.slice(0, colon), selector.slice(colon + 1)] : ["", selector];
    const found = get(json, path, depth);
    if (found === undefined) continue;
    const last = path.split(/(?<!\\)[.|]/).at(-1) ?? "";
    const key = name[0] === '"' ? name : quoteJson(name || (/[[\]{}()#|!]/.test(last) ? "_" : last));
    spendBytes(found.length);
    items.push(isObject ? `${key}:${found}` : found);
  }
  return isObject ? `{${items.join(",")}}` : asArray(items);
}

function get(json: Bytes, path: Bytes, depth: number): Found {
  const next = descend(depth);
  spendBytes(json.length + path.length);
  const then = (made: Bytes, rest: Bytes): Found => {
    if (rest !== "") return get(made, rest.slice(1), next);
    return /^\s*[[{]/.test(made) ? made.trimStart() : piecesOf(made, 0)[0];
  };
  const name = modifierName(path);
  const modifier = modifiers.get(name);
  if (modifier) {
    const tail = path.slice(name.length + 1);
    // An argument that is not JSON may hold dots.
    const end = outerIndex(tail, /^:[^{["]/.test(tail) ? "|" : "|.");
    return then(
      modifier(json, tail.slice(1, end), (inner, one) => get(inner, one, next)),
      tail.slice(end),
    );
  }
  const literal = /^!(true|false|null|["[{\d+-])/.test(path) ? piecesOf(path, 1)[0] : undefined;
  if (literal) return then(literal, path.slice(1 + literal.length));
  const end = /^[[{]/.test(path) ? endOfGroup(path, 0) : -1;
  if (end > 0 && /^([.|]|$)/.test(path.slice(end))) {
    return then(gather(json, path.slice(1, end - 1), path[0] === "{", next), path.slice(end));
  }
  if (path.startsWith("..")) return inArray(piecesOf(json, 0), path.slice(2), next);
  const start = json.search(/[[{]/);
  return start < 0 ? undefined : step(json.slice(start), path, next);
}

/** The JSON text at `path`. Undefined when there is none. */
export function rawAt(json: Bytes, path: Bytes): Found {
  return metered(() => get(json, path, 0));
}

/** The value at `path`, as it goes into a Secret. */
export function valueAt(json: Bytes, path: Bytes): Found {
  const raw = rawAt(json, path);
  return raw === undefined ? undefined : textOf(raw);
}

/** Looks for one key that has dots in it. */
export const escapeDots = (path: Bytes): Bytes => path.replaceAll(".", "\\.");
