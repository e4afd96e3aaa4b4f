import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { freePorts, startServer } from "../lab/processes.js";
import { newNamespace } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

const headers = { "x-vault-token": process.env.VAULT_TOKEN };

/** It takes the same token as the lab's. */
async function secondVault() {
  const [port] = await freePorts(1);
  const flags = [
    "-dev",
    "-dev-no-store-token",
    `-dev-root-token-id=${process.env.VAULT_TOKEN}`,
    `-dev-listen-address=127.0.0.1:${port}`,
  ];
  const folder = mkdtempSync(join(process.env.LAB_DIR, "vault-"));
  const server = startServer(folder, { ...process.env, VAULT_TOKEN: undefined }, "vault", ["server", ...flags]);
  onTestFinished(() => server.stop());
  const address = `http://127.0.0.1:${port}`;
  await server.until(async () => (await fetch(`${address}/v1/secret/config`, { headers })).ok);
  return address;
}

it("tells roles of one name in two Vaults apart, and takes no token but the declared one", async () => {
  const [name, stack, servers] = [
    await newNamespace(),
    await Stack.create(),
    [process.env.VAULT_ADDR, await secondVault()],
  ];
  for (const server of servers)
    await fetch(`${server}/v1/sys/auth/${name}`, { method: "POST", headers, body: '{"type":"kubernetes"}' });
  const areThere = () =>
    Promise.all(servers.map(async (server) => (await fetch(`${server}/v1/auth/${name}/role/${name}`, { headers })).ok));

  expect(await stack.use("direct.roles", { name, servers, token: "refused" }).failingUp()).toContain("token");
  expect(await areThere()).toEqual([false, false]);
  await stack.use("direct.roles", { name, servers }).up();
  await stack.use("direct.roles", { name, servers, isLate: true }).pulumi("preview");
  await stack.use("direct.roles", { name, servers: [servers[0]] }).up();
  expect(await areThere()).toEqual([true, false]);
  // The delete must not take the token of an update that failed.
  const refused = { name, servers: [servers[0]], token: "refused" };
  expect(await stack.use("direct.roles", refused).failingUp()).toContain("token");
  await stack.destroy();
  expect(await areThere()).toEqual([false, false]);
});
