// A few sequences like those of `npm run test:sequences`.

import { it } from "vitest";
import { newNamespace, putSecret, textOf, unique } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { runSequences } from "./model.js";

it.concurrent("the 3 sequences of seed 101 lose nothing", async ({ expect }) => {
  expect((await runSequences(101, 3)).afterDestroy).toEqual([]);
});

it.concurrent("a push can be deleted after an update whose token was refused", async ({ expect }) => {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putSecret(ns, "token-credentials", { token: process.env.VAULT_TOKEN });
  const using = (more = {}) =>
    stack.use("lifecycle.layout", { ns, resources: {}, made: { resource: "made", version: 1 }, ...more });
  await using().up();
  expect(await using({ token: "wrong" }).failingUp()).toContain("does not accept the token");
  await stack.destroy();
  expect(await inVault(`${ns}/made`)).toBeUndefined();
});

it.concurrent("a push stays its stack's through a new name for each, and a change of engine", async ({ expect }) => {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putSecret(ns, "token-credentials", { token: process.env.VAULT_TOKEN });
  const up = (engine: string, resource: string, version: number) =>
    stack.use("lifecycle.layout", { ns, resources: {}, engine, made: { resource, version } }).up();
  await up("operator", "made", 1);
  await stack.rename(unique("renamed"));
  await up("operator", "made", 2);
  await up("direct", "next", 3);
  expect(await inVault(`${ns}/made`)).toMatchObject(await textOf(ns, "made"));
  await stack.destroy();
  expect(await inVault(`${ns}/made`)).toBeUndefined();
});
