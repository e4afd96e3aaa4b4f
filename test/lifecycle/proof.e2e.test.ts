// Runs in which Pulumi gives a delete little to go by.
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { kube, kubeconfigOf, putKv, vault } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import { newNamespace, putSecret, textOf, workloadPath } from "../support/cluster.js";
import { inVault, living } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { deployed, uidsIn } from "./deployed.js";

const KEPT = "is kept for now";

async function fresh() {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putKv(`${ns}/v`, { a: "value" });
  return { ns, stack };
}

async function throughPlugin(test: () => Promise<void>) {
  Stack.usesPlugin = true;
  await test().finally(() => (Stack.usesPlugin = false));
}

it.for(["a TMPDIR of the program's own", "another cluster", "a component from the plugin"])(
  "a renamed push keeps its value, with %s",
  async (twist) => {
    const { ns, stack } = await fresh();
    const proxy = await startProxy(process.env.LAB_KUBE_SERVER);
    onTestFinished(proxy.close);
    const tmpdir = twist.includes("TMPDIR") ? Stack.bareFolder() : undefined;
    const kubeconfig = twist.includes("cluster")
      ? kubeconfigOf({ token: process.env.LAB_KUBE_TOKEN }, proxy.url)
      : undefined;
    const up = (values: object) => {
      const program = join(stack.use("proof.pushing", { ns, ...values }).folder, "index.js");
      if (tmpdir) writeFileSync(program, `process.env.TMPDIR = ${JSON.stringify(tmpdir)}; ${readFileSync(program)}`);
      return stack.up();
    };
    await up({ name: "old" });
    await up({ name: "new", kubeconfig, addsPlugin: twist.includes("plugin") });
    expect(await inVault(`${ns}/pushed`)).toEqual({ a: "pushed", version: 1 });
    await stack.destroy();
    expect(await inVault(`${ns}/pushed`)).toBeUndefined();
  },
);

it("a postponed delete waits when the program throws", async () => {
  const { ns, stack } = await fresh();
  await stack.nameVerbatim().use("proof.throwing", { ns, name: "old" }).up();
  const { old } = await uidsIn(ns);
  await stack.use("proof.throwing", { ns, name: "new", throws: true }).failingUp();
  expect(await uidsIn(ns)).toEqual({ old, new: expect.any(String) });
  await stack.use("proof.throwing", { ns, name: "new" }).up();
  expect(Object.keys(await uidsIn(ns))).toEqual(["new"]);
});

it("the library in a user's own component provider deletes only after a whole run", async () => {
  const { ns, stack } = await fresh();
  const script = `#!/usr/bin/env node\nrequire("./programs.js").ownProvider();\n`;
  writeFileSync(join(stack.folder, "pulumi-resource-own"), script, { mode: 0o755 });
  stack.env.PATH = [stack.folder, process.env.PATH].join(delimiter);
  await stack.use("proof.throughOwnProvider", { ns, name: "db" }).up();
  const before = await uidsIn(ns);
  stack.use("proof.throughOwnProvider", { ns, name: "db", foreign: { fails: true } });
  expect(await stack.failingUp("--continue-on-error")).toContain(KEPT);
  expect(await uidsIn(ns)).toEqual(before);
  await stack.nameVerbatim().use("proof.throughOwnProvider", { ns, name: "next" }).upToTheEnd();
  expect(Object.keys(await uidsIn(ns))).toEqual(["next"]);
});

it("the plugin deletes nothing in a run that excludes what a Secret waits for", () =>
  throughPlugin(async () => {
    const { edit, before, uids } = await deployed({
      resources: { db: { secrets: "db" }, other: { secrets: "other" } },
    });
    const resources = { db: { secrets: "db", waits: "id" }, other: { secrets: "other" } } as const;
    expect(await edit({ resources, foreign: {} }).failingUp("--exclude=**::foreign")).toContain(KEPT);
    expect(await uids()).toEqual(before);
  }));

it.for(["direct", "operator"] as const)(
  "a renamed merge whose source finds nothing keeps its keys, on the %s engine",
  async (engine) => {
    const merge = (ns: string) => ({
      name: "shared",
      onExisting: "merge" as const,
      dataFrom: [{ extract: `${ns}/v` }],
    });
    const { ns, stack, edit } = await living((ns) => ({ engine, secrets: { old: merge(ns) } }));
    await Promise.all([putKv(`${ns}/v`, { a: "value" }), putSecret(ns, "shared", { theirs: "x" })]);
    await edit().up();
    await vault("POST", `secret/data/${ns}/v`, { data: {} });
    await edit({ secrets: { new: merge(ns) } }).up();
    expect(await textOf(ns, "shared")).toEqual({ theirs: "x", a: "value" });
    await stack.destroy();
    expect(await textOf(ns, "shared")).toEqual({ theirs: "x" });
  },
);

it("the plugin asks Reloader for a workload that the same run makes later", () =>
  throughPlugin(async () => {
    const { ns, edit } = await living((ns) => ({
      engine: "operator",
      secrets: { db: { dataFrom: [{ extract: `${ns}/v` }], restart: [{ kind: "Deployment", name: "api" }] } },
      deployment: "api",
    }));
    await putKv(`${ns}/v`, { a: "value" });
    await edit().up();
    expect((await kube("GET", workloadPath(ns, "api"))).metadata.annotations).toHaveProperty(
      ["secret.reloader.stakater.com/reload"],
      "db",
    );
  }));
