// Users pay for requests, so their number is held here. A change that needs more says why in docs/internals/performance.md.
import { it } from "vitest";
import { putKv } from "../lab/clients.js";
import { type Server, startClusterProxy, startProxy } from "../lab/proxy.js";
import { newNamespace, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

const NAMES = ["a", "b", "c", "d"];

/** A wait for the controller reads as often as it must, so only a run with none has a count of reads. */
const COUNTS = {
  direct: {
    first: { isRecorded: true, manager: 4, reads: 4, writes: 4 },
    noOp: { isRecorded: false, manager: 4, reads: 4, writes: 0 },
    rotation: { isRecorded: true, manager: 4, reads: 4, writes: 1 },
  },
  operator: {
    first: { isRecorded: true, manager: 4, writes: 11 },
    noOp: { isRecorded: false, manager: 0, reads: 14, writes: 0 },
    rotation: { isRecorded: true, manager: 1, writes: 2 },
  },
};

/** The controller may read a key twice, and may come between our read and our write. Neither is in our hands. */
function taken(manager: Server, cluster: Server, withController: boolean) {
  const count = (server: Server, pattern: RegExp) => {
    const all = server.requests.map(({ method, path, body }) => `${method} ${path} ${method === "POST" ? body : ""}`);
    return (withController ? [...new Set(all)] : all).filter((one) => pattern.test(one)).length;
  };
  // Declarations that end at about the same time share a write of the record.
  const records = cluster.count(/configmaps/);
  const counts = {
    isRecorded: records > 0,
    manager: count(manager, /secret\/data/),
    reads: cluster.count(/^GET(?!.*configmaps)/),
    writes: count(cluster, /^(?!GET)(?!\S+ \S+configmaps)/),
  };
  for (const { requests } of [manager, cluster]) requests.length = 0;
  return counts;
}

it.concurrent.for(["direct", "operator"] as const)("four Secrets on the %s engine", async (engine, { expect }) => {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  const [manager, cluster] = [await startProxy(process.env.VAULT_ADDR), await startClusterProxy()];
  stack.env.KUBECONFIG = cluster.kubeconfig;
  for (const name of NAMES) await putKv(`${ns}/${name}`, { password: "1" });
  const provider = { vault: { server: manager.url, path: "secret", auth: { token: process.env.VAULT_TOKEN } } };
  const form = (name: string) => ({ data: { password: { key: `${ns}/${name}`, property: "password" } } });
  // ESO reads again at its next refresh, or when `forceSync` changes.
  const up = (forceSync?: string) =>
    stack
      .use("life.life", {
        ns,
        engine,
        store: { provider },
        secrets: { a: { ...form("a"), forceSync }, b: form("b") },
        set: { c: form("c"), d: form("d") },
      })
      .up()
      .then(() => taken(manager, cluster, engine === "operator"));

  const [first, noOp] = [await up(), await up()];
  await putKv(`${ns}/a`, { password: "2" });
  const rotation = await up(engine === "operator" ? "again" : undefined);
  expect({ first, noOp, rotation }).toMatchObject(COUNTS[engine]);
  expect(await textOf(ns, "a")).toEqual({ password: "2" });
  for (const server of [manager, cluster]) server.close();
});
