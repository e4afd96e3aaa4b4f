import { descend } from "../../go/budget.js";
import { show } from "../../go/fmt.js";
import { ANY, Dict, isTrue, List, strings, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, variadic, withMust } from "./signature.js";

function dict(...pairs: Value[]): Dict {
  const result = new Dict();
  for (let at = 0; at < pairs.length; at += 2) {
    result.set(show(pairs[at] ?? null), at + 1 < pairs.length ? (pairs[at + 1] ?? null) : "");
  }
  return result;
}

/** Without `overwrite`, only what is missing or empty in `into` is filled. */
function merge(into: Dict, from: Dict, overwrite: boolean, depth = 0): Dict {
  const next = descend(depth);
  for (const [key, value] of from.sorted()) {
    const present = into.get(key) ?? null;
    if (present instanceof Dict && value instanceof Dict) merge(present, value, overwrite, next);
    else if (overwrite || (!isTrue(present) && value !== null)) into.set(key, value);
  }
  return into;
}

function dig(...operands: Value[]): Value {
  const [fallback = null, root = null] = operands.slice(-2);
  let value = root;
  for (const key of operands.slice(0, -2)) {
    if (!(value instanceof Dict) || value.element !== ANY || typeof key !== "string")
      refuse("it digs only through dicts");
    if (!value.has(key)) return fallback;
    value = value.get(key) ?? null;
  }
  return value;
}

const merging = (overwrite: boolean): Functions[string] =>
  variadic(["dict"], "dict", (first, ...others) => others.reduce((into, from) => merge(into, from, overwrite), first));
const filtering = (keep: boolean): Functions[string] =>
  variadic(
    ["dict"],
    "string",
    (from, ...keys) => new Dict(from.sorted().filter(([key]) => keys.includes(key) === keep)),
  );

export const dicts: Functions = {
  dict: variadic([], "any", dict),
  get: fn(["dict", "string"], (from, key) => (from.has(key) ? (from.get(key) ?? null) : "")),
  set: fn(["dict", "string", "any"], (into, key, value) => into.set(key, value)),
  unset: fn(["dict", "string"], (from, key) => {
    from.delete(key);
    return from;
  }),
  hasKey: fn(["dict", "string"], (from, key) => from.has(key)),
  pluck: variadic(
    ["string"],
    "dict",
    (key, ...all) => new List(all.filter((one) => one.has(key)).map((one) => one.get(key) ?? null)),
  ),
  // Go gives these two in random order; sorted is one of its orders.
  keys: variadic([], "dict", (...all) => strings(all.flatMap((one) => one.sorted().map(([key]) => key)))),
  values: fn(["dict"], (from) => new List(from.sorted().map(([, value]) => value))),
  pick: filtering(true),
  omit: filtering(false),
  dig: variadic(["any", "any", "any"], "any", dig),
  ...withMust({ merge: merging(false), mergeOverwrite: merging(true) }),
};
