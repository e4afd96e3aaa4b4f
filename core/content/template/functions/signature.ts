import { invalid } from "../../../schema/errors.js";
import type { Chance } from "../../chance.js";
import type { Bytes } from "../../go/bytes.js";
import type { Time } from "../../go/time.js";
import type { Dict, List, Value } from "../../go/values.js";

interface Types {
  string: Bytes;
  int: bigint;
  float64: number;
  bool: boolean;
  any: Value;
  list: List;
  /** What `list` gives, or nil. */
  items: List;
  dict: Dict;
  time: Time;
}

export type Parameter = keyof Types;
type Arguments<P extends readonly Parameter[]> = { -readonly [K in keyof P]: Types[P[K]] };

export interface TemplateFunction {
  parameters: readonly Parameter[];
  rest?: Parameter;
  run(this: Chance, ...values: Value[]): Value;
}

export type Functions = Record<string, TemplateFunction>;

/** The interpreter checks the arguments against `parameters`, as Go does. `this` is the rendering's Chance. */
export function fn<const P extends readonly Parameter[]>(
  parameters: P,
  run: (this: Chance, ...values: Arguments<P>) => Value,
): TemplateFunction {
  return { parameters, run: run as TemplateFunction["run"] };
}

export function variadic<const P extends readonly Parameter[], R extends Parameter>(
  parameters: P,
  rest: R,
  run: (this: Chance, ...values: [...Arguments<P>, ...Types[R][]]) => Value,
): TemplateFunction {
  return { parameters, rest, run: run as TemplateFunction["run"] };
}

/** Adds sprig's `mustX` for each function that fails just as its twin does. */
export function withMust(functions: Functions): Functions {
  const twins = Object.entries(functions).map(([name, run]) => [
    `must${name.charAt(0).toUpperCase()}${name.slice(1)}`,
    run,
  ]);
  return { ...functions, ...Object.fromEntries(twins) };
}

/** `cause` must not quote an argument. */
export function refuse(cause: string, fix = "Check its arguments"): never {
  throw invalid(cause, fix);
}
