import { expect, it, onTestFinished } from "vitest";
import { startVaultDatabase } from "../lab/vault-database.js";
import { leaksOf, newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

it("`destroy` revokes a database's credential", async () => {
  const [database, ns, stack] = [await startVaultDatabase(), await newNamespace(), await Stack.create()];
  onTestFinished(() => database.stop());
  const [path, provider] = [
    await database.dynamicRole(),
    { server: process.env.VAULT_ADDR, auth: { token: database.token } },
  ];
  await stack.use("direct.storeless", { namespace: ns, generate: { vaultDynamicSecret: { path, provider } } }).up();
  const login = await textOf(ns, "app");
  expect([await database.logsIn(login), leaksOf(database.token, await stack.pulumi("stack", "export"))]).toEqual([
    true,
    [],
  ]);
  await stack.destroy();
  await expect.poll(() => database.leases(path), { timeout: 20_000 }).toEqual([]);
  expect(await database.logsIn(login)).toBe(false);
});
