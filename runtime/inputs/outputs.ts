// Each Output costs Pulumi's SDK some dozens of promises, so what every Secret passes through makes few.
import * as pulumi from "@pulumi/pulumi";
import { cached, lazy } from "../../core/schema/lazy.js";

/** An Output that a preview shows as unknown where there is no value. */
export function outputOf<T>(value: Promise<T | undefined>): pulumi.Output<T> {
  const { unknown } = pulumi as unknown as { unknown: T };
  return pulumi.output(
    value.then(
      (known) => known ?? unknown,
      () => unknown,
    ),
  ) as pulumi.Output<T>;
}

/** The same as a resource's input. */
export function inputOf<T>(value: Promise<T | undefined>): Promise<T | pulumi.Output<T>> {
  const unknown = (): pulumi.Output<T> => outputOf<T>(Promise.resolve(undefined));
  return value.then((known) => known ?? unknown(), unknown);
}

/** Undefined where it is not known. */
export const awaited = (output: pulumi.Output<unknown>): Promise<unknown> =>
  (output as unknown as { promise(): Promise<unknown> }).promise();

/** Gives the object these fields, each made when it is first read. */
export function withLazy<T extends object, F extends object>(object: T, fields: { [K in keyof F]: () => F[K] }): T & F {
  for (const [name, make] of Object.entries<() => unknown>(fields)) {
    const set = (value: unknown): unknown => Object.defineProperty(object, name, { value, writable: true });
    Object.defineProperty(object, name, { get: lazy(make), set, enumerable: true, configurable: true });
  }
  return object as T & F;
}

const urns = new WeakMap<pulumi.Resource, Promise<string>>();

/** Unlike the Output, this makes nothing depend on the resource, which for a component means on all its children. */
export const urnOf = (resource: pulumi.Resource): Promise<string> =>
  cached(urns, resource, () => new Promise((resolve) => resource.urn.apply(resolve)));

/** `value`, once the resources are there. What uses it depends on them, and it is known at preview. */
export function after<T>(resources: pulumi.Resource[], value: pulumi.Output<T>): pulumi.Output<T> {
  return pulumi.all(resources.map(({ urn }) => urn)).apply(() => value);
}
