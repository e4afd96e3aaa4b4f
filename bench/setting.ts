// What every measurement shares: Vault behind a delaying proxy, and the check of each Secret's bytes.
import assert from "node:assert/strict";
import { forEachAtOnce } from "../core/net/pool.js";
import { putKv } from "../test/lab/clients.js";
import { startProxy } from "../test/lab/proxy.js";
import { listSecrets } from "../test/support/cluster.js";

export const LATENCY_MS = 50;
export const CONCURRENCY = 64;

export const indexes = (count: number) => Array.from({ length: count }, (_, index) => index);

export async function prepare(count: number) {
  await forEachAtOnce(indexes(count), CONCURRENCY, (index) => putKv(`bench/${index}`, { password: `value-${index}` }));
  const proxy = await startProxy(process.env.VAULT_ADDR ?? "");
  proxy.latencyMs = LATENCY_MS;
  return proxy;
}

export async function secondsOf(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** A time counts only once every Secret is right. */
export async function checked(namespace: string, count: number, work: () => Promise<unknown>) {
  const seconds = await secondsOf(work);
  const found = new Map((await listSecrets(namespace)).map(({ metadata, data }) => [metadata.name, data]));
  for (const index of indexes(count)) assert.deepEqual(found.get(`s${index}`), { password: btoa(`value-${index}`) });
  return seconds;
}
