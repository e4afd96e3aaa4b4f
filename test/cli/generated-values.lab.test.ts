// What only manifests can say, or get wrong.

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { passwordAs } from "../hosts/generated-values.js";
import { cliHost, manifestsOf } from "../hosts/others.js";
import { SLIPS } from "../hosts/slips.js";
import { contentsOf, fine, newWorld } from "../hosts/support.js";
import { workspaceHost } from "../hosts/workspace.js";
import { from, to } from "../hosts/world.js";
import { kube, putKv } from "../lab/clients.js";
import { startClusterProxy, startProxy } from "../lab/proxy.js";
import { esoSync, esoSyncOn, manifest } from "../support/cli.js";
import { newNamespace, putSecret, textOf } from "../support/cluster.js";
import { inVault } from "../support/life.js";

const generator = (ns: string, name: string) => ({
  apiVersion: "generators.external-secrets.io/v1alpha1",
  kind: "Password",
  metadata: { name, namespace: ns },
  spec: {},
});

async function newWorldBehindProxy() {
  const [ns, cluster] = [await newWorld(), await startClusterProxy()];
  onTestFinished(cluster.close);
  return { ns, cluster, KUBECONFIG: cluster.kubeconfig };
}

it("pairs generated values by their key, and not by their place in dataFrom", async () => {
  const ns = await newWorld();
  const apply = (...dataFrom: object[]) =>
    esoSyncOn([generator(ns, "pw"), generator(ns, "pw2"), manifest("ExternalSecret", "db", ns, { dataFrom })], "apply");
  await apply(passwordAs("admin"));
  const { admin } = await textOf(ns, "db");
  expect((await apply(passwordAs("app", "pw2"), passwordAs("admin", "pw2"))).code).toBe(0);
  const both = await textOf(ns, "db");
  expect([both.admin, both.app === admin]).toEqual([admin, false]);
  await apply(passwordAs("app", "pw2"));
  expect(await textOf(ns, "db")).toEqual({ app: both.app });
  await apply(passwordAs("renamed", "pw2"));
  await apply(passwordAs("renamed", "pw2"), passwordAs("admin"));
  expect(await textOf(ns, "db")).toEqual({ renamed: both.app, admin });
});

it("makes a value when a template that never used it is taken away", async () => {
  const ns = await newWorld();
  const host = cliHost(ns);
  fine(
    await host.apply({
      secrets: { db: { generate: { password: {} }, target: { template: { data: { user: "admin" } } } } },
    }),
  );
  fine(await host.apply({ secrets: { db: { generate: { password: {} } } } }));
  expect(Object.keys(await textOf(ns, "db"))).toEqual(["password"]);
});

it.for(Object.entries(SLIPS))("prunes nothing after %s, and validate names it too", async ([, slip]) => {
  const ns = await newWorld();
  await putKv(`${ns}/v`, { a: "x" });
  const [store, kept, other] = manifestsOf(ns, {
    secrets: { kept: from(`${ns}/v`, "a"), other: from(`${ns}/v`, "a") },
  });
  const folder = mkdtempSync(join(process.env.LAB_DIR, "slip-"));
  const run = (text: string, ...args: string[]) => {
    writeFileSync(join(folder, "all.yaml"), [stringify(store), stringify(other), text].join("---\n"));
    return esoSync([...args, "-f", folder]);
  };
  const apply = ["apply", `--owner=${ns}`, "--prune"];
  expect((await run(stringify(kept), ...apply)).code).toBe(0);
  const [applied, validated] = [
    await run(slip(stringify(kept)), ...apply),
    await run(slip(stringify(kept)), "validate"),
  ];
  expect([applied.code, validated.code, await textOf(ns, "kept")]).toEqual([2, 2, { a: "x" }]);
  for (const { stderr } of [applied, validated]) expect(stderr).toMatch(/error: .*all\.yaml:\d+/);
});

it("keeps a value through a prune on an input that came empty", async () => {
  const ns = await newWorld();
  const [host, world] = [cliHost(ns), { secrets: { db: { generate: { password: {} } } } }];
  fine(await host.apply(world));
  const before = await contentsOf(ns);
  expect((await host.apply({})).isFine).toBe(false);
  fine(await host.apply({ secrets: { other: world.secrets.db } }));
  expect(await textOf(ns, "db")).toBeUndefined();
  fine(await host.apply(world));
  expect(await contentsOf(ns)).toEqual(before);
});

it("keeps the value of an immutable Secret while the API server is down after the delete", async () => {
  const { ns, cluster, KUBECONFIG } = await newWorldBehindProxy();
  const host = cliHost(ns, { env: { KUBECONFIG } });
  const world = {
    secrets: { db: { ...from(`${ns}/v`, "a"), generate: { password: {} }, target: { immutable: true } } },
  };
  await putKv(`${ns}/v`, { a: "1" });
  fine(await host.apply(world));
  const { password } = await textOf(ns, "db");
  await putKv(`${ns}/v`, { a: "2" });
  cluster.spoil = ({ method }) => (method !== "DELETE" && cluster.count(/^DELETE/) > 0 ? { status: 503 } : undefined);
  expect([(await host.apply(world)).isFine, await textOf(ns, "db")]).toEqual([false, undefined]);
  cluster.spoil = undefined;
  fine(await host.apply(world));
  expect(await textOf(ns, "db")).toEqual({ a: "2", password });
});

it("makes one more read for a generated value, and no write, when nothing is to change", async () => {
  const { ns, cluster, KUBECONFIG } = await newWorldBehindProxy();
  const [host, world] = [cliHost(ns, { env: { KUBECONFIG } }), { secrets: { db: { generate: { password: {} } } } }];
  fine(await host.apply(world));
  cluster.requests.length = 0;
  fine(await host.apply(world));
  expect([/db$/, /db\.generated$/, /^(?!GET)/].map((pattern) => cluster.count(pattern))).toEqual([1, 1, 0]);
});

it("keeps the last ten values, and lists a backing Secret that nothing uses", async () => {
  const ns = await newWorld();
  const [host, all] = [workspaceHost(ns), [] as string[]];
  for (let version = 1; version <= 12; version++) {
    fine(await host.apply({ secrets: { db: { generate: { password: {}, version } } } }));
    all.unshift((await textOf(ns, "db")).password);
  }
  const expected = all.slice(0, 10).map((value, index) => [index ? `password.${index}` : "password", value]);
  expect(await textOf(ns, "db.generated")).toEqual(Object.fromEntries(expected));
  const status = async () => (await esoSync(["status", "-n", ns])).stdout;
  expect(await status()).not.toContain("no Secret uses");
  fine(await host.apply({}));
  expect(await status()).toContain(`Secret "${ns}/db.generated" holds generated values that no Secret uses`);
});

it("does not push a Secret whose manifest cannot be read", async () => {
  const ns = await newWorld();
  await putKv(`${ns}/v`, { a: "old" });
  const [host, pushes] = [cliHost(ns), { copy: { secret: "db", data: to(`${ns}/copy`, "a") } }];
  fine(await host.apply({ secrets: { db: from(`${ns}/v`, "a") }, pushes }));
  await putKv(`${ns}/copy`, { a: "newer" });
  const { text } = await host.apply({ secrets: { db: { datta: [] } }, pushes });
  expect([text, (await inVault(`${ns}/copy`)).a]).toEqual([expect.stringContaining("nothing is pushed"), "newer"]);
});

it("pushes 900 KiB of XML to Vault", async () => {
  const ns = await newWorld();
  const xml = "<a>&</a>".repeat(900 * 128);
  await putSecret(ns, "large", { xml });
  fine(await cliHost(ns).apply({ pushes: { large: { secret: "large", data: to(`${ns}/large`, "xml") } } }));
  expect((await inVault(`${ns}/large`)).xml === xml).toBe(true);
});

it("counts each new password once, over three runs at the same time", async () => {
  const ns = await newWorld();
  const secrets = Object.fromEntries(
    Array.from({ length: 100 }, (_, index) => [`s${index}`, { generate: { password: {} } }]),
  );
  const reports = await Promise.all([1, 2, 3].map(() => cliHost(ns).apply({ secrets })));
  expect(reports.flatMap((report) => fine(report).match(/with a new Password/g) ?? [])).toHaveLength(100);
});

it("takes a value that another run generates meanwhile, and does not call it lost", async () => {
  const { ns, cluster, KUBECONFIG } = await newWorldBehindProxy();
  const world = { secrets: { db: { generate: { password: {} } } } };
  let theirs: object;
  cluster.spoil = async ({ method, path }) => {
    if (method !== "GET" || !path.split("?")[0].endsWith(`/${ns}/secrets`)) return undefined;
    cluster.spoil = undefined;
    fine(await cliHost(ns).apply(world));
    theirs = await textOf(ns, "db");
  };
  expect(fine(await cliHost(ns, { env: { KUBECONFIG } }).apply(world))).toContain("0 written");
  expect(await textOf(ns, "db")).toEqual(theirs);
});

it("passes over a namespace that is deleted during a fan-out", async () => {
  const ns = await newWorld();
  const [stays, goes, proxy] = [
    await newNamespace({ spread: ns }),
    await newNamespace({ spread: ns }),
    await startProxy(process.env.VAULT_ADDR),
  ];
  onTestFinished(proxy.close);
  await putKv(`${ns}/v`, { a: "x" });
  proxy.spoil = async () => void (await kube("DELETE", `/api/v1/namespaces/${goes}`));
  const secretStoreRef = { name: `${ns}-slow`, kind: "ClusterSecretStore" };
  fine(
    await cliHost(ns).apply({
      stores: { slow: { server: proxy.url } },
      fanOuts: { app: { ...from(`${ns}/v`, "a"), secretStoreRef } },
    }),
  );
  expect([await textOf(stays, "app"), await textOf(goes, "app")]).toEqual([{ a: "x" }, undefined]);
});
