import { descend, spendBytes } from "../go/budget.js";
import type { Bytes } from "../go/bytes.js";
import { parseJson, quoteJson } from "../go/json.js";
import { prettyJson } from "./pretty.js";
import { asArray, fieldsOf, piecesOf, textOf } from "./scan.js";

type Modifier = (json: Bytes, argument: Bytes, get: (json: Bytes, path: Bytes) => Bytes | undefined) => Bytes;

const first = (json: Bytes): Bytes => piecesOf(json, 0)[0] ?? "";
const asObject = (fields: { rawKey: Bytes; raw: Bytes }[]): Bytes =>
  `{${fields.map(({ rawKey, raw }) => `${rawKey}:${raw}`).join(",")}}`;
const isSet = (argument: Bytes, option: string): boolean =>
  fieldsOf(argument).some(({ key, raw }) => key === option && raw === "true");

function flatten(array: Bytes, deep: boolean, depth = 0): Bytes[] {
  const next = descend(depth);
  return piecesOf(array).flatMap((item) => {
    if (item[0] !== "[") return [item];
    return deep ? flatten(item, deep, next) : [item.slice(1, -1).trim()].filter(Boolean);
  });
}

function join(array: Bytes): Bytes {
  const fields = piecesOf(array).flatMap((item) => (item[0] === "{" ? fieldsOf(item) : []));
  return asObject([...new Map(fields.map((field) => [field.key, field])).values()]);
}

function byShape(
  onArray: (array: Bytes, argument: Bytes) => Bytes,
  onObject?: (object: Bytes) => Bytes,
  onScalar?: (raw: Bytes) => Bytes,
): Modifier {
  return (json, argument) => {
    const value = first(json);
    if (value[0] === "[") return onArray(value, argument);
    return (value[0] === "{" ? onObject : onScalar)?.(value) ?? json;
  };
}

/** Turns an object of lists into a list of objects. */
function group(json: Bytes): Bytes {
  if (first(json)[0] !== "{") return "";
  const rows: { rawKey: Bytes; raw: Bytes }[][] = [];
  for (const { rawKey, raw: list } of fieldsOf(first(json)).filter(({ raw }) => raw[0] === "[")) {
    for (const [index, raw] of piecesOf(list).entries()) {
      spendBytes(rawKey.length + raw.length);
      rows[index] = [...(rows[index] ?? []), { rawKey, raw }];
    }
  }
  return asArray(rows.map(asObject));
}

/** What `find` gives in the value and in all that it holds, outermost first. */
function dig(value: Bytes, find: (json: Bytes) => Bytes | undefined, depth = 0): Bytes[] {
  const next = descend(depth);
  const inner = value[0] === "{" ? fieldsOf(value).map(({ raw }) => raw) : value[0] === "[" ? piecesOf(value) : [];
  return [find(value) ?? [], inner.flatMap((one) => dig(one, find, next))].flat();
}

export const modifiers = new Map<string, Modifier>([
  ["this", (json) => json],
  ["valid", (json) => (parseJson(json, { keepDigits: true }) === undefined ? "" : json)],
  ["ugly", (json) => json.replace(/("[^"\\]*(?:\\[\s\S][^"\\]*)*"?)|[\x00- ]+/g, "$1")],
  ["tostr", (json) => quoteJson(json)],
  ["fromstr", (json) => (parseJson(json, { keepDigits: true }) === undefined ? "" : textOf(first(json)))],
  [
    "reverse",
    byShape(
      (array) => asArray(piecesOf(array).reverse()),
      (object) => asObject(fieldsOf(object).reverse()),
    ),
  ],
  ["flatten", byShape((array, argument) => asArray(flatten(array, isSet(argument, "deep"))))],
  ["join", byShape(join)],
  [
    "keys",
    byShape(
      (array) => asArray(piecesOf(array).map(() => "null")),
      (object) => asArray(fieldsOf(object).map(({ rawKey }) => rawKey)),
      (raw) => (raw ? "[null]" : "[]"),
    ),
  ],
  [
    "values",
    byShape(
      (array) => array,
      (object) => asArray(fieldsOf(object).map(({ raw }) => raw)),
      (raw) => `[${raw}]`,
    ),
  ],
  ["pretty", (json, argument) => prettyJson(first(json), argument)],
  ["group", group],
  ["dig", (json, path, get) => asArray(dig(first(json), (value) => get(value, path)))],
]);
