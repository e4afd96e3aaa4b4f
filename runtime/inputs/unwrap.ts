import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { cached } from "../../core/schema/lazy.js";
import { type MaybeKnown, parseWithPlaceholders, UNKNOWN } from "../../core/schema/parse.js";
import { isPlainObject } from "../../core/schema/shapes.js";
import { reportAs } from "./messages.js";
import { outputOf } from "./outputs.js";

export interface Unwrapped {
  /** The arguments with every Output opened. One that a preview does not know is UNKNOWN. */
  value: unknown;
  /** The Outputs that were met, emptied: they pass on dependencies and nothing else. */
  after: pulumi.Output<true>[];
}

/**
 * Opens each Output by itself. `pulumi.output(args)` would make everything unknown or secret as soon as one part is,
 * and a misspelt field could not be found at preview.
 */
export async function unwrap(
  args: unknown,
  onResource: (resource: pulumi.Resource) => unknown = () => null,
): Promise<Unwrapped> {
  const opened = new Map<pulumi.Output<unknown>, Promise<unknown>>();
  const after: Unwrapped["after"] = [];
  const open = async (output: pulumi.Output<unknown>): Promise<unknown> => {
    let value: unknown = UNKNOWN;
    const seen = output.apply((known): true => {
      value = known;
      return true;
    });
    after.push(seen);
    // This resolves once the callback has run or has been passed over.
    await pulumi.isSecret(seen);
    return value;
  };
  // Parts without any Output are returned as they are: a promise for each leaf of a large set is costly.
  const isPending = (value: unknown): boolean =>
    Array.isArray(value)
      ? value.some(isPending)
      : isPlainObject(value)
        ? Object.values(value).some(isPending)
        : typeof value === "object" && value !== null;
  const walk = async (value: unknown): Promise<unknown> => {
    if (!isPending(value)) return value;
    if (pulumi.Output.isInstance(value)) return walk(await cached(opened, value, () => open(value)));
    if (pulumi.Resource.isInstance(value)) return onResource(value);
    if (value instanceof Promise) return walk(await value);
    if (Array.isArray(value)) return Promise.all(value.map(walk));
    if (!isPlainObject(value)) return value;
    return Object.fromEntries(
      await Promise.all(Object.entries(value).map(async ([key, item]) => [key, await walk(item)])),
    );
  };
  return { value: await walk(args), after };
}

export interface Parsed<T> extends MaybeKnown<T> {
  after: Unwrapped["after"];
}

export const parseUnwrapped = <S extends z.ZodType>(schema: S, { value, after }: Unwrapped): Parsed<z.output<S>> => ({
  ...parseWithPlaceholders(schema, value, after.length > 0),
  after,
});

/** What `make` gives for the parsed arguments, with the dependencies and the secretness of the Outputs among them. */
export function parsedOutput<T, R>(parsed: Promise<Parsed<T>>, make: (value: T) => R): pulumi.Output<R> {
  const faultless = parsed.catch((): Parsed<T> => ({ isKnown: false, after: [] }));
  const made = faultless.then(({ value, isKnown, after }) => {
    const result = value === undefined ? undefined : make(value);
    return pulumi.all([...after, outputOf(Promise.resolve(isKnown || undefined))]).apply(() => result);
  });
  return pulumi.output(made) as unknown as pulumi.Output<R>;
}

export interface ParsedArgs<T> {
  /** What `make` gives for the arguments. It is unknown, and does not fail, if they have a fault. */
  get<R>(make: (value: T) => R): pulumi.Output<R>;
  /** For a child's `dependsOn`: the one way by which a fault reaches Pulumi without being reworded. */
  checked: Promise<pulumi.Resource[]>;
  resolved: Promise<Parsed<T>>;
}

/** `complete` may add to the parsed arguments, or refuse them. */
export function parseArgs<S extends z.ZodType, T = z.output<S>>(
  resource: pulumi.Resource,
  label: string,
  schema: S,
  args: unknown,
  complete: (value: z.output<S>) => T = (value) => value as T,
): ParsedArgs<T> {
  const resolved = unwrap(args).then((unwrapped) =>
    reportAs(resource, label, (): Parsed<T> => {
      const parsed = parseUnwrapped(schema, unwrapped);
      return { ...parsed, value: parsed.value === undefined ? undefined : complete(parsed.value) };
    }),
  );
  return { resolved, checked: resolved.then((): pulumi.Resource[] => []), get: (make) => parsedOutput(resolved, make) };
}
