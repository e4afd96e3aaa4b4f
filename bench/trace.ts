// `eso-sync trace` of a namespace, and `kubectl get` of the same kinds.
import assert from "node:assert/strict";
import { TRACED_KINDS } from "../core/inspect/trace/listings.js";
import { pluralOf } from "../core/kube/objects.js";
import { forEachAtOnce } from "../core/net/pool.js";
import { kube } from "../test/lab/clients.js";
import { mustRun } from "../test/lab/processes.js";
import { CLI, manifest } from "../test/support/cli.js";
import { esoPath, newNamespace, putSecret } from "../test/support/cluster.js";
import { CONCURRENCY, indexes, secondsOf } from "./setting.js";

export async function traceAndList(secrets: number) {
  const ns = await newNamespace();
  await forEachAtOnce(indexes(secrets), CONCURRENCY, async (index) => {
    const name = `s${index}`;
    const spec = { secretStoreRef: { name: "vault" }, dataFrom: [{ extract: { key: name } }] };
    await Promise.all([
      putSecret(ns, name, { a: "b" }),
      kube("POST", esoPath("externalsecrets", ns), manifest("ExternalSecret", name, ns, spec)),
    ]);
    if (index % 2 === 1) return;
    const template = {
      metadata: { labels: { name } },
      spec: { containers: [{ name, image: "i", envFrom: [{ secretRef: { name } }] }] },
    };
    // No controller of the lab acts on this kind, so the cluster is at rest.
    await kube("POST", `/apis/apps/v1/namespaces/${ns}/statefulsets`, {
      metadata: { name },
      spec: { selector: { matchLabels: { name } }, template },
    });
  });
  return {
    trace: () =>
      secondsOf(async () => {
        const { stdout } = await mustRun(process.execPath, [CLI, "trace", "-n", ns, "-o", "json"]);
        assert.equal(JSON.parse(stdout).unused.length, secrets / 2);
      }),
    list: () => secondsOf(() => mustRun("kubectl", ["get", TRACED_KINDS.map(pluralOf).join(), "-n", ns, "-o", "json"])),
  };
}
