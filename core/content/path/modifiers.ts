// gjson's `@name` steps. Each takes JSON text and gives JSON text.
import { invalid } from "../../schema/errors.js";
import { descend } from "../go/budget.js";
import type { Bytes } from "../go/bytes.js";
import { parseJson, quoteJson } from "../go/json.js";
import { asArray, fieldsOf, piecesOf, textOf } from "./scan.js";

type Modifier = (json: Bytes, argument: Bytes) => Bytes;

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

const lacking = (name: string): [string, Modifier] => [
  name,
  () => {
    throw invalid(`the direct engine lacks the path modifier @${name}`, "Use a template, or the operator engine");
  },
];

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
  ...["pretty", "group", "dig"].map(lacking),
]);
