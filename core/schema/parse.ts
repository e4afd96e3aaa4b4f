import type * as z from "zod";
import { Fault, listOf } from "./errors.js";
import { isPlainObject } from "./shapes.js";

/** Stands for an input that is not known until the update runs. */
export const UNKNOWN: unique symbol = Symbol("unknown");

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  cause: string;
  fix: string;
  /** The path ends in a field that the schema does not have. */
  isUnknownField?: boolean;
  /** The field that such a one is near to. */
  meant?: string;
  isWrongType?: boolean;
}

export function fieldName(path: Path): string {
  const step = (key: PropertyKey): string => {
    if (typeof key === "number") return `[${key}]`;
    return /^[\w-]+$/.test(String(key)) ? `.${String(key)}` : `[${JSON.stringify(String(key))}]`;
  };
  return path.map(step).join("").replace(/^\./, "");
}

export function valueAt(input: unknown, path: Path): unknown {
  let value = input;
  for (const key of path) {
    if (value === UNKNOWN) break;
    value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
  }
  return value;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + (letter === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

export function suggest(word: string, choices: readonly string[]): string | undefined {
  if (choices.includes(word)) return word;
  const [best] = choices
    .map((choice) => ({ choice, distance: editDistance(word.toLowerCase().slice(0, 80), choice.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.max(2, word.length / 4) ? best.choice : undefined;
}

/** The value is quoted only where it is near a choice, and so no credential. */
function notAChoice(value: unknown, choices: string[]): string {
  if (value === undefined) return "it is required|Set it";
  const meant = typeof value === "string" && choices.length > 1 ? suggest(value, choices) : undefined;
  if (meant) return `${JSON.stringify(value)} is not one of the choices|Write "${meant}" if you meant that`;
  return `it is not one of the choices|Use one of: ${choices.join(", ")}`;
}

/** Zod's messages are replaced by ours, which read `cause|fix`. */
const wording: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "unrecognized_keys":
      return Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).join(" ");
    case "invalid_type": {
      if (issue.input === undefined) return "it is required|Set it";
      const expected = { int: "whole number", array: "list" }[issue.expected as string] ?? issue.expected;
      const scalar = issue.expected === "string" && typeof issue.input !== "object";
      return `it must be a${/^[aeiou]/.test(expected) ? "n" : ""} ${expected}|${scalar ? "Put it in quotes" : "Correct it"}`;
    }
    case "invalid_value":
      return notAChoice(issue.input, issue.values.map(String));
    case "too_small":
      if (issue.origin === "number")
        return `it is too small|Use ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
      return "it is empty|Fill it in";
    case "too_big":
      return `it is too large|Stay within ${issue.maximum}`;
    default:
      return undefined;
  }
};

function problemsOf(issue: z.core.$ZodIssue, prefix: Path): Problem[] {
  const path = [...prefix, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const known = issue.message.split(" ");
    return issue.keys.map((key) => {
      const meant = suggest(key, known);
      const fix = meant ? `Write "${meant}" if you meant that` : `Use one of: ${listOf(known, 30)}`;
      return { path: [...path, key], cause: "there is no such field", fix, isUnknownField: true, meant };
    });
  }
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    // The branch that the user meant is the one whose outer type fits.
    const misfit = (inner: z.core.$ZodIssue): boolean => inner.path.length === 0 && inner.code === "invalid_type";
    const fitting = issue.errors.filter((branch) => !branch.some(misfit)).sort((a, b) => a.length - b.length);
    return (fitting[0] ?? issue.errors[0] ?? []).flatMap((inner) => problemsOf(inner, path));
  }
  const split = issue.message.indexOf("|");
  if (split < 0) return [{ path, cause: "it is not valid", fix: "Correct it" }];
  return [
    {
      path,
      cause: issue.message.slice(0, split),
      fix: issue.message.slice(split + 1),
      isWrongType: issue.code === "invalid_type",
    },
  ];
}

/** The parsed value, or what is wrong. Neither is given when unknown inputs are all that stand in the way. */
export function check<S extends z.ZodType>(schema: S, input: unknown): { value?: z.output<S>; problems: Problem[] } {
  const result = schema.safeParse(input, { error: wording });
  if (result.success) return { value: result.data, problems: [] };
  const isMisspelt = (problem: Problem): boolean => problem.isUnknownField === true;
  const problems = result.error.issues
    .flatMap((issue) => problemsOf(issue, []))
    .filter((problem) => isMisspelt(problem) || valueAt(input, problem.path) !== UNKNOWN);
  // A misspelt field also shows as a missing one; the misspelling is the cause.
  return { problems: problems.sort((a, b) => Number(isMisspelt(b)) - Number(isMisspelt(a))) };
}

/** Undefined means that the input is sound as far as it is known. */
export function parseKnown<S extends z.ZodType>(schema: S, input: unknown, prefix: Path = []): z.output<S> | undefined {
  const { value, problems } = check(schema, input);
  const [first] = problems;
  if (!first) return value;
  throw new Fault({
    kind: "invalid",
    field: fieldName([...prefix, ...first.path]),
    cause: first.cause,
    fix: first.fix,
  });
}

export function parse<S extends z.ZodType>(schema: S, input: unknown, prefix: Path = []): z.output<S> {
  return parseKnown(schema, input, prefix) as z.output<S>;
}

/** The start of the text that stands in for an unknown one. */
export const PLACEHOLDER = "not-yet-known";
export const isPlaceholder = (text: string | undefined): boolean => text?.startsWith(PLACEHOLDER) === true;

export interface MaybeKnown<T> {
  /** When it is not known, the value with placeholders, which is good only for finding faults; or nothing. */
  value?: T;
  isKnown: boolean;
}

/** `mayHoldUnknowns` is false where the caller knows better, which saves a walk through a large set. */
export function parseWithPlaceholders<S extends z.ZodType>(
  schema: S,
  input: unknown,
  mayHoldUnknowns = true,
): MaybeKnown<z.output<S>> {
  const parsed = parseKnown(schema, input);
  let unknowns = 0;
  const fill = (part: unknown): unknown => {
    if (part === UNKNOWN) return `${PLACEHOLDER}-${unknowns++}`;
    if (Array.isArray(part)) return part.map(fill);
    return isPlainObject(part)
      ? Object.fromEntries(Object.entries(part).map(([key, item]) => [key, fill(item)]))
      : part;
  };
  const filled = mayHoldUnknowns || parsed === undefined ? fill(input) : input;
  return unknowns === 0 ? { value: parsed, isKnown: true } : { value: check(schema, filled).value, isKnown: false };
}
