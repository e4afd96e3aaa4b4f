import { descend } from "../../go/budget.js";
import { Time } from "../../go/time.js";
import { Dict, deepEqual, isTrue, List, Struct, typeOf, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, variadic, withMust } from "./signature.js";

function kindOf(value: Value): string {
  if (value === null) return "invalid";
  if (value instanceof Struct) return value.type.startsWith("*") ? "ptr" : "struct";
  return value instanceof List
    ? "slice"
    : value instanceof Dict
      ? "map"
      : value instanceof Time
        ? "struct"
        : typeOf(value);
}

function deepCopy(value: Value, depth = 0): Value {
  const next = descend(depth);
  if (value instanceof List)
    return new List(
      value.items.map((item) => deepCopy(item, next)),
      value.element,
      value.isNil,
    );
  if (!(value instanceof Dict)) return value;
  return new Dict(
    [...value].map(([key, item]) => [key, deepCopy(item, next)]),
    value.element,
  );
}

const typeIs = fn(["string", "any"], (type, value) => typeOf(value) === type);

export const logic: Functions = {
  default: variadic(["any"], "any", (fallback, given = null) => (isTrue(given) ? given : fallback)),
  empty: fn(["any"], (value) => !isTrue(value)),
  coalesce: variadic([], "any", (...values) => values.find(isTrue) ?? null),
  all: variadic([], "any", (...values) => values.every(isTrue)),
  any: variadic([], "any", (...values) => values.some(isTrue)),
  ternary: fn(["any", "any", "bool"], (yes, no, condition) => (condition ? yes : no)),
  fail: fn(["string"], () => refuse("its message is withheld, as it may hold a value", "See why the template fails")),
  typeOf: fn(["any"], typeOf),
  typeIs,
  typeIsLike: typeIs,
  kindOf: fn(["any"], kindOf),
  kindIs: fn(["string", "any"], (kind, value) => kindOf(value) === kind),
  deepEqual: fn(["any", "any"], (a, b) => deepEqual(a, b)),
  ...withMust({ deepCopy: fn(["any"], (value) => deepCopy(value ?? refuse("it cannot copy nil"))) }),
};
