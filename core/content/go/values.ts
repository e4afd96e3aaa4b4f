// Go's values, as far as JSON, YAML and templates can make them. None is a plain object, so no key reaches a prototype.
import { descend, spend } from "./budget.js";
import { type Bytes, compare } from "./bytes.js";
import { Time } from "./time.js";

export const ANY = "interface {}";

/** An integer of another type than `int`, which is a bigint. */
export class Sized {
  constructor(
    readonly value: bigint,
    readonly type: "int64" | "uint8" | "uint64" = "int64",
  ) {}
}

/** A JSON number that keeps its digits. */
export class NumberText {
  constructor(readonly digits: string) {}
}

export class List {
  constructor(
    readonly items: Value[],
    readonly element: string = ANY,
    readonly isNil = false,
  ) {}
}

export class Dict extends Map<Bytes, Value> {
  constructor(
    entries: Iterable<readonly [Bytes, Value]> = [],
    readonly element: string = ANY,
  ) {
    super(entries);
  }

  sorted(): [Bytes, Value][] {
    spend(this.size);
    return [...this].sort(([a], [b]) => compare(a, b));
  }
}

/** A struct that a function gave. One with `text` prints as that, and not as its fields. */
export class Struct {
  constructor(
    readonly type: string,
    readonly fields: Dict,
    readonly text?: Bytes,
  ) {}
}

/** A JavaScript number is a `float64`. */
export type Value = Bytes | boolean | null | bigint | number | Sized | NumberText | List | Dict | Time | Struct;

export const int64 = (value: bigint): Sized => new Sized(BigInt.asIntN(64, value));
export const strings = (items: Bytes[]): List => new List(items, "string");

export function integerOf(value: Value): bigint | undefined {
  if (typeof value === "bigint") return value;
  return value instanceof Sized ? value.value : undefined;
}

export function typeOf(value: Value): string {
  if (value === null) return "<nil>";
  if (value instanceof Sized || value instanceof Struct) return value.type;
  if (value instanceof List) return `[]${value.element}`;
  if (value instanceof Dict) return `map[string]${value.element}`;
  if (value instanceof Time) return "time.Time";
  if (value instanceof NumberText) return "json.Number";
  if (typeof value === "string") return "string";
  return typeof value === "boolean" ? "bool" : typeof value === "bigint" ? "int" : "float64";
}

export function isTrue(value: Value): boolean {
  if (value instanceof List) return value.items.length > 0;
  if (value instanceof Dict) return value.size > 0;
  if (value instanceof Sized) return value.value !== 0n;
  return Number.isNaN(value) || Boolean(value);
}

export function deepEqual(a: Value, b: Value, depth = 0): boolean {
  const next = descend(depth);
  if (typeOf(a) !== typeOf(b)) return false;
  if (a instanceof List && b instanceof List) {
    const same = (item: Value, index: number): boolean => deepEqual(item, b.items[index] ?? null, next);
    return a.isNil === b.isNil && a.items.length === b.items.length && a.items.every(same);
  }
  if (a instanceof Dict && b instanceof Dict) {
    return a.size === b.size && [...a].every(([key, item]) => b.has(key) && deepEqual(item, b.get(key) ?? null, next));
  }
  if (a instanceof Struct && b instanceof Struct) return a.text === b.text && deepEqual(a.fields, b.fields, next);
  if (a instanceof Time && b instanceof Time) return a.nanos === b.nanos;
  return a instanceof Sized ? a.value === integerOf(b) : a === b;
}
