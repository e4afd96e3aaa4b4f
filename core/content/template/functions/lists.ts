import { spend } from "../../go/budget.js";
import { compare } from "../../go/bytes.js";
import { show } from "../../go/fmt.js";
import { ANY, deepEqual, isTrue, List, strings, type Value } from "../../go/values.js";
import { toInteger } from "./numbers.js";
import { type Functions, fn, refuse, variadic, withMust } from "./signature.js";
import { stringsOf } from "./text.js";

const includes = (items: Value[], wanted: Value): boolean => items.some((item) => deepEqual(item, wanted));

function unique(items: Value[]): Value[] {
  const kept: Value[] = [];
  for (const item of items) if (!includes(kept, item)) kept.push(item);
  return kept;
}

function slice({ items, element }: List, ...bounds: Value[]): Value {
  if (items.length === 0) return null;
  const [from = 0, to = items.length] = bounds.map((bound) => Number(toInteger(bound)));
  if (from < 0 || from > to || to > items.length) refuse("the bounds are out of range");
  return new List(items.slice(from, to), element);
}

function chunk(size: bigint, { items }: List): List {
  if (size < 1) refuse("the size is less than 1");
  const width = Number(size);
  const at = (_: unknown, index: number): List => new List(items.slice(index * width, (index + 1) * width));
  return new List(Array.from({ length: Math.ceil(items.length / width) }, at), `[]${ANY}`);
}

function concat(...all: List[]): List {
  spend(all.reduce((sum, list) => sum + list.items.length, 0));
  const items = all.flatMap((list) => list.items);
  return new List(items, ANY, items.length === 0);
}

const trimmed = (from: number, to?: number): Functions[string] =>
  fn(["list"], ({ items }) => new List(items.slice(from, to), ANY, items.length === 0));
const list = variadic([], "any", (...items) => new List(items));
const append = fn(["list", "any"], ({ items }, item) => new List([...items, item]));

export const lists: Functions = {
  list,
  tuple: list,
  concat: variadic([], "list", concat),
  sortAlpha: fn(["any"], (value) => strings(value instanceof List ? stringsOf(value).sort(compare) : [show(value)])),
  ...withMust({
    append,
    push: append,
    prepend: fn(["list", "any"], ({ items }, item) => new List([item, ...items])),
    first: fn(["list"], ({ items }) => items[0] ?? null),
    last: fn(["list"], ({ items }) => items.at(-1) ?? null),
    rest: trimmed(1),
    initial: trimmed(0, -1),
    reverse: fn(["list"], ({ items }) => new List(items.toReversed())),
    compact: fn(["list"], ({ items }) => new List(items.filter(isTrue))),
    uniq: fn(["list"], ({ items }) => new List(unique(items))),
    without: variadic(
      ["list"],
      "any",
      ({ items }, ...omitted) => new List(items.filter((item) => !includes(omitted, item))),
    ),
    has: fn(["any", "any"], (wanted, among) =>
      among instanceof List ? includes(among.items, wanted) : among !== null && refuse("it searches only a list"),
    ),
    // Sprig's `slice` hides the built-in one, so a string cannot be sliced.
    slice: variadic(["list"], "any", slice),
    chunk: fn(["int", "list"], chunk),
  }),
};
