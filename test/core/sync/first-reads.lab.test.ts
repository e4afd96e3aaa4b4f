// One listing in place of a read for each Secret that is not there yet.
import { it } from "vitest";
import { connectTo } from "../../../core/kube/api.js";
import { loadAccess } from "../../../core/kube/kubeconfig.js";
import { startClusterProxy } from "../../lab/proxy.js";
import { listSecrets, newNamespace, putSecret, textOf } from "../../support/cluster.js";
import { fakeProvider, lookAt, storeOf, syncAll } from "../../support/direct.js";

const store = storeOf(fakeProvider({ k: "v" }));

async function start() {
  const [namespace, cluster] = [await newNamespace(), await startClusterProxy()];
  const api = connectTo(loadAccess({ kubeconfig: cluster.kubeconfig }));
  const forms = Array.from({ length: 100 }, (_, index) => ({ namespace, name: `s${index}`, data: { k: "k" } }));
  const counts = () => {
    const [lists, reads, writes] = [/^GET .*secrets\?/, /^GET .*secrets\//, /^(?!GET)/].map(cluster.count);
    cluster.requests.length = 0;
    return { lists, reads, writes };
  };
  return { namespace, cluster, api, forms, counts };
}

it("lists once on a first run, and not on the next", async ({ expect, onTestFinished }) => {
  const { cluster, api, forms, counts } = await start();
  onTestFinished(cluster.close);
  await syncAll(store, forms, { api });
  expect(cluster.requests[1].headers.accept).toContain("PartialObjectMetadataList");
  expect(counts()).toEqual({ lists: 1, reads: 1, writes: 100 });
  await syncAll(store, forms, { api });
  expect(counts()).toEqual({ lists: 0, reads: 100, writes: 0 });
});

it("reads each Secret where it may not list", async ({ expect, onTestFinished }) => {
  const { namespace, cluster, api, forms, counts } = await start();
  onTestFinished(cluster.close);
  cluster.spoil = ({ path }) => (path.includes("limit=") ? { status: 403 } : undefined);
  await syncAll(store, forms, { api });
  expect(counts()).toEqual({ lists: 1, reads: 100, writes: 100 });
  expect(await listSecrets(namespace)).toHaveLength(100);
});

it("leaves alone what others made, before the listing or after it", async ({ expect, onTestFinished }) => {
  const { namespace, cluster, api, forms } = await start();
  onTestFinished(cluster.close);
  await putSecret(namespace, "s7", { k: "theirs" });
  const { as } = await lookAt(store, forms, api);
  await putSecret(namespace, "s8", { k: "theirs" });
  const failed = (await (await as()).apply()).steps.filter(({ fault }) => fault);
  expect(failed.map(({ id, fault }) => [id, fault.kind])).toEqual([
    [`${namespace}/s7`, "conflict"],
    [`${namespace}/s8`, "conflict"],
  ]);
  expect([await textOf(namespace, "s7"), await textOf(namespace, "s8")]).toEqual([{ k: "theirs" }, { k: "theirs" }]);
});
