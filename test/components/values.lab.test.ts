import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { leaksOf, newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

it("`values` follow the program, or are written once, and never reach state", async () => {
  const [namespace, stack, [first, second, third]] = [
    await newNamespace(),
    await Stack.create(),
    [0, 1, 2].map(() => randomUUID()),
  ];
  const after = async (key: string, more = {}) => {
    await stack.use("direct.storeless", { namespace, values: { key }, ...more }).up();
    return (await textOf(namespace, "app")).key;
  };
  expect([await after(first), await after(second), await after(third, { writeOnce: true })]).toEqual([
    first,
    second,
    second,
  ]);
  expect(await after(third, { writeOnce: true, generate: { version: 2 } })).toBe(third);
  const seen = (await stack.exported("--show-secrets")) + stack.printed;
  expect([first, second, third].flatMap((value) => leaksOf(value, seen))).toEqual([]);
});
