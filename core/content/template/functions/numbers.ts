import { spend } from "../../go/budget.js";
import { show } from "../../go/fmt.js";
import { fitsInt64, parseFloat64, parseInteger, shortestDigits } from "../../go/numbers.js";
import { int64, integerOf, List, type Value } from "../../go/values.js";
import { type Functions, fn, refuse, variadic } from "./signature.js";

const [MIN, MAX] = [-(2n ** 63n), 2n ** 63n - 1n];

/** What cannot be read as a number is 0, as in sprig. */
export function toInteger(value: Value): bigint {
  if (typeof value === "number") return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : MIN;
  if (typeof value !== "string") return integerOf(value) ?? BigInt(value === true);
  const parsed = parseInteger(value.replace(/^([-+]?\d*)\.\d*$/, "$1"));
  return parsed !== undefined && fitsInt64(parsed) ? parsed : 0n;
}

function toFloat(value: Value): number {
  if (typeof value === "string") return parseFloat64(value) ?? 0;
  return typeof value === "number" ? value : Number(toInteger(value));
}

function atoi(digits: string): bigint {
  const value = /^[+-]?\d{1,400}$/.test(digits) ? BigInt(digits) : 0n;
  return value < MIN ? MIN : value > MAX ? MAX : value;
}

function steps(start: bigint, stop: bigint, step: bigint): bigint[] {
  const all: bigint[] = [];
  for (let at = start; step > 0 ? at < stop : step < 0 && at > stop; at += step) {
    spend();
    all.push(at);
  }
  return all;
}

function seq(...bounds: bigint[]): string {
  const [start = 1n, step, end = 0n] =
    bounds.length === 3 ? bounds : [bounds.length === 2 ? bounds[0] : 1n, undefined, bounds.at(-1)];
  const direction = end < start ? -1n : 1n;
  return bounds.length === 0 || bounds.length > 3 ? "" : steps(start, end + direction, step ?? direction).join(" ");
}

/** units × 10^-scale. Sprig's float arithmetic is decimal, so 0.1 + 0.2 is 0.3. */
type Decimal = { units: bigint; scale: number };
const DIVISION_SCALE = 16;

function decimalOf(value: Value): Decimal {
  const float = toFloat(value);
  if (!Number.isFinite(float)) refuse("an operand is not a finite number");
  const { digits, exponent } = shortestDigits(float);
  return { units: BigInt(digits) * (float < 0 ? -1n : 1n), scale: digits.length - 1 - exponent };
}

const shifted = (units: bigint, by: number): bigint => units * 10n ** BigInt(Math.max(by, 0));

function sum(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: shifted(a.units, scale - a.scale) + shifted(b.units, scale - b.scale), scale };
}

function quotient(a: Decimal, b: Decimal): Decimal {
  if (b.units === 0n) refuse("it divides by zero");
  const shift = DIVISION_SCALE + b.scale - a.scale;
  const doubled = (shifted(a.units, shift) * 2n) / shifted(b.units, -shift);
  return { units: (doubled + (doubled < 0 ? -1n : 1n)) / 2n, scale: DIVISION_SCALE };
}

function decimalFold(values: Value[], combine: (a: Decimal, b: Decimal) => Decimal): number {
  spend(values.length ** 2);
  const { units, scale } = values.map(decimalOf).reduce(combine);
  return Number(`${units}e${-scale}`);
}

function round(value: Value, places: bigint, threshold = 0.5): number {
  const power = 10 ** Number(places);
  const scaled = power * toFloat(value);
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / power;
}

const folding = (combine: (a: bigint, b: bigint) => bigint): Functions[string] =>
  variadic(["any"], "any", (...values) => int64(values.map(toInteger).reduce(combine)));
const pairing = (combine: (a: bigint, b: bigint) => bigint): Functions[string] =>
  fn(["any", "any"], (a, b) => int64(combine(toInteger(a), toInteger(b))));
const divisor = (value: bigint): bigint => value || refuse("it divides by zero");
const max = folding((a, b) => (b > a ? b : a));

export const numbers: Functions = {
  atoi: fn(["string"], atoi),
  int: fn(["any"], toInteger),
  int64: fn(["any"], (value) => int64(toInteger(value))),
  float64: fn(["any"], toFloat),
  toDecimal: fn(["any"], (value) => int64(toInteger(show(value).replace(/^([+-]?)([0-7]+)$|^[\s\S]*$/, "$10o$2")))),
  add: variadic([], "any", (...values) => int64(values.map(toInteger).reduce((a, b) => a + b, 0n))),
  add1: fn(["any"], (value) => int64(toInteger(value) + 1n)),
  sub: pairing((a, b) => a - b),
  div: pairing((a, b) => a / divisor(b)),
  mod: pairing((a, b) => a % divisor(b)),
  mul: folding((a, b) => BigInt.asIntN(64, a * b)),
  max,
  biggest: max,
  min: folding((a, b) => (b < a ? b : a)),
  addf: variadic([], "any", (...values) => decimalFold([0, ...values], sum)),
  add1f: fn(["any"], (value) => decimalFold([value, 1], sum)),
  subf: variadic(["any"], "any", (...values) => decimalFold(values, (a, b) => sum(a, { ...b, units: -b.units }))),
  mulf: variadic(["any"], "any", (...values) =>
    decimalFold(values, (a, b) => ({ units: a.units * b.units, scale: a.scale + b.scale })),
  ),
  divf: variadic(["any"], "any", (...values) => decimalFold(values, quotient)),
  maxf: variadic(["any"], "any", (...values) => Math.max(...values.map(toFloat))),
  minf: variadic(["any"], "any", (...values) => Math.min(...values.map(toFloat))),
  ceil: fn(["any"], (value) => Math.ceil(toFloat(value))),
  floor: fn(["any"], (value) => Math.floor(toFloat(value))),
  round: variadic(["any", "int"], "float64", (value, places, threshold) => round(value, places, threshold)),
  until: fn(["int"], (count) => new List(steps(0n, count, count < 0 ? -1n : 1n), "int")),
  untilStep: fn(["int", "int", "int"], (start, stop, step) => new List(steps(start, stop, step), "int")),
  seq: variadic([], "int", seq),
};
