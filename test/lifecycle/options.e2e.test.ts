// Each row of docs/reference/pulumi-options.md that deletes.ts does not try, on today's Pulumi.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { kubeconfigOf, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { startClusterProxy, startProxy } from "../lab/proxy.js";
import { getSecret, leaksOf, newNamespace, textOf, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { onEachEngine, THOROUGH } from "../support/thorough.js";
import { deployed, FIRST, uidsIn } from "./deployed.js";

const { LAB_KUBE_SERVER, LAB_KUBE_TOKEN, VAULT_ADDR } = process.env;

async function empty() {
  const ns = await newNamespace();
  await putKv(`${ns}/v`, { a: "1" });
  return { ns, stack: await Stack.create() };
}

const urnIn = async (stack: Stack, name: string) =>
  JSON.parse(await stack.exported()).deployment.resources.find(({ urn }) => urn.endsWith(`::${name}`)).urn;

onEachEngine((engine) => {
  it.concurrent("keeps every Secret and merged key when a change of engine cannot log in", async () => {
    const { edit, before, uids } = await deployed({ engine, resources: { ...FIRST, merged: { secrets: "merged" } } });
    const other = engine === "direct" ? "operator" : "direct";
    await edit({ engine: other, token: "wrong" }).failingUp("--continue-on-error");
    expect(await uids()).toEqual(before);
    await edit({ engine: other }).up();
    expect(await uids()).toEqual(before);
  });

  it.concurrent("creates before it deletes, and removes a member, with verbatim names", THOROUGH, async () => {
    const { stack, edit, before, uids } = await deployed({ engine });
    stack.nameVerbatim();
    await edit({ resources: { ...FIRST, db: { secrets: "next", isBroken: true } } }).failingUp();
    expect(await uids()).toEqual(before);
    await edit({ resources: { db: { secrets: "next" }, set: { secrets: ["a"] } } }).upToTheEnd();
    expect(await uids()).toEqual({ a: before.a, next: expect.any(String) });
    await stack.rename(unique("renamed"));
    await edit({ resources: { db: { secrets: "next" }, set: { secrets: ["a", "c"] } } }).up("--replace=**::*secrets");
    expect(await uids()).toEqual({ a: before.a, c: expect.any(String), next: expect.any(String) });
  });

  it.concurrent("tells no value that a template made into a key, valid or not", async () => {
    const [{ ns, stack }, canary] = [await empty(), unique("canary")];
    await putKv(`${ns}/v`, { a: `${canary} !` });
    for (const target of ["Data", "Labels"])
      expect(await stack.use("options.keyFromValue", { ns, engine, target }).failingUp()).toMatch(
        /is invalid|is not a (valid|label's)/,
      );
    await putKv(`${ns}/v`, { a: canary });
    await stack.use("options.keyFromValue", { ns, engine }).pulumi("up", "--yes", "--diff");
    expect([await textOf(ns, "db"), await stack.outputs()]).toEqual([
      { [canary]: "x", plain: "y" },
      { keys: ["plain"] },
    ]);
    await stack.exported("--show-secrets");
    expect(leaksOf(canary, stack.printed + JSON.stringify((await getSecret(ns, "db")).metadata.annotations))).toEqual(
      [],
    );
  });

  it.concurrent("works on the cluster of a Kubernetes provider, and never falls back", THOROUGH, async () => {
    const { ns, stack } = await empty();
    const [theirs, explicit] = [await startClusterProxy(), await startClusterProxy()];
    const [kubeconfig, own] = [theirs, explicit].map(({ url }) => kubeconfigOf({ token: LAB_KUBE_TOKEN }, url));
    const use = (more: object) => stack.use("options.withProvider", { ns, engine, kubeconfig, ...more });
    const written = () => [theirs, explicit].map((server) => server.count(/^(PUT|POST|DELETE) .*secrets/) > 0);

    expect(await use({ givenTo: "secret" }).failing("preview")).toContain(
      `ExternalSecret "db", providers: its Kubernetes provider is for ${theirs.url}, but its engine works on ${LAB_KUBE_SERVER}`,
    );
    expect(await use({ givenTo: "engine", cluster: "lab" }).failing("preview")).toContain(
      "the Kubernetes provider sets cluster, which we cannot honour",
    );
    stack.env.KUBECONFIG = join(stack.folder, "none");
    await use({ givenTo: "parent", isLate: true }).pulumi("up", "--yes");
    expect([written(), await textOf(ns, "db")]).toEqual([[true, false], { a: "1" }]);
    expect(leaksOf(LAB_KUBE_TOKEN, await stack.exported())).toEqual([]);
    expect(await use({ givenTo: "engine" }).preview()).not.toContain("moves from");
    await use({ givenTo: "engine", explicit: own }).up();
    await stack.destroy();
    expect([written(), await uidsIn(ns)]).toEqual([[true, true], {}]);
    for (const server of [theirs, explicit]) server.close();
  });
});

it.concurrent("needs no manager to refresh or destroy with --run-program", THOROUGH, async () => {
  const manager = await startProxy(VAULT_ADDR);
  const { stack, edit, uids } = await deployed({
    server: manager.url,
    resources: { ...FIRST, gone: { secrets: "gone" } },
  });
  const outputs = await stack.outputs();
  manager.requests.length = 0;
  await stack.pulumi("refresh", "--yes", "--run-program", "--expect-no-changes");
  expect(await stack.outputs()).toEqual(outputs);
  await edit({ resources: FIRST }).pulumi("destroy", "--yes", "--run-program");
  expect([manager.requests, await uids()]).toEqual([[], {}]);
  manager.close();
});

it.concurrent("honours protect, aliases, deletedWith, --exclude and --replace", async () => {
  const options = { protect: true };
  const resources = {
    db: { secrets: "db", options },
    set: { secrets: ["a", "b"], options },
    tied: { secrets: "tied", deletedWithForeign: true },
  };
  const { stack, edit, before, uids } = await deployed({ resources, foreign: {} });
  const changed = { ...resources, db: { secrets: "next", options }, set: { secrets: ["a"], options } };
  expect(await edit({ resources: changed }).failing("up", "--yes")).toMatch(/protect/);
  const { db: _, ...rest } = resources;
  const renamed = { ...rest, database: { secrets: "db", options: { ...options, aliases: [{ name: "db" }] } } };
  expect(await edit({ resources: renamed }).up()).not.toMatch(/created|deleted/);
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--exclude-protected");
  expect(await uids()).toEqual(before);

  await stack.pulumi("state", "unprotect", "--all", "--yes");
  await edit({ resources: { database: FIRST.db, set: FIRST.set } }).up("--replace=**-secrets", "--replace=**-roster");
  expect(
    await edit({ resources: { database: FIRST.db, set: { secrets: ["a"] } } }).failingUp(
      "--exclude=**::database-secrets",
    ),
  ).toContain("as this run was aimed at a part of the program");
  expect(await uids()).toEqual(before);
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--target=**::set", "--target-dependents");
  expect(await uids()).toEqual({ db: before.db, tied: before.tied });
  await edit({ resources: {} }).up("--target=**::database*");
  expect(await uids()).toEqual({ tied: before.tied });
});

it.concurrent("refuses the options that it cannot honour, and keeps to customTimeouts", THOROUGH, async () => {
  const { ns, stack } = await empty();
  const refused = {
    ignoreChanges: ["data.a"],
    replaceOnChanges: ["*"],
    replacementTrigger: "1",
    replaceWith: [],
    import: "db",
  };
  for (const [option, value] of Object.entries(refused)) {
    stack.use("lifecycle.layout", { ns, resources: { db: { secrets: "db", options: { [option]: value } } } });
    expect(await stack.failing("preview")).toContain(`ExternalSecret "db", ${option}: `);
  }
  const slow = await startClusterProxy();
  slow.spoil = ({ method }) => (method === "POST" ? "hang" : undefined);
  stack.env.KUBECONFIG = slow.kubeconfig;
  const options = { customTimeouts: { create: "1s" }, ignoreChanges: ["tags"] };
  stack.use("lifecycle.layout", { ns, resources: { db: { secrets: "db", options } } });
  setTimeout(slow.close, 10_000).unref();
  expect(await stack.failingUp()).toContain('ExternalSecret "db", customTimeouts.create: it was not synced within 1 s');
});

it.concurrent("runs hooks and transforms on the component and its child", THOROUGH, async () => {
  const { ns, stack } = await empty();
  const output = await stack.use("options.hooksAndTransforms", { ns }).up();
  expect(new Set(output.match(/hook ran for [\w-]+/g))).toEqual(
    new Set(["hook ran for db", "hook ran for db-secrets"]),
  );
  await stack.pulumi("destroy", "--yes", "--skip-preview", "--run-program");
  expect(await textOf(ns, "db")).toEqual({ a: "1" });
});

it.concurrent("follows a saved plan, and stops where a value has rotated since", THOROUGH, async () => {
  const { ns, stack, edit, before, uids } = await deployed();
  stack.env.PULUMI_EXPERIMENTAL = "true";
  await edit({ resources: { db: FIRST.db, set: { secrets: ["a", "c"] } } }).preview("--save-plan=plan.json");
  expect(leaksOf(`canary-${ns}`, readFileSync(join(stack.folder, "plan.json"), "utf8"))).toEqual([]);
  await stack.up("--plan=plan.json");
  expect(await uids()).toEqual({ db: before.db, a: before.a, c: expect.any(String) });
  await stack.preview("--save-plan=plan.json");
  await putKv(`${ns}/v`, { a: "rotated" });
  expect(await stack.failingUp("--plan=plan.json")).toContain("not allowed by the plan");
  await stack.pulumi("up", "--yes", "--strict");
  expect(await textOf(ns, "db")).toEqual({ a: "rotated" });
});

it.concurrent("loses nothing to the commands of state and stack", THOROUGH, async () => {
  const { ns, stack, edit, before, uids } = await deployed();
  await stack.pulumi("state", "taint", await urnIn(stack, "db-secrets"), "--yes");
  expect(await stack.up()).toContain("1 replaced");
  await stack.pulumi("state", "delete", await urnIn(stack, "db"), "--target-dependents", "--yes");
  await stack.pulumi("state", "rename", await urnIn(stack, "set"), "other", "--yes");
  await stack.pulumi("stack", "export", "--file=state.json");
  await stack.pulumi("stack", "import", "--file=state.json");
  await stack.pulumi("state", "repair", "--yes");
  await stack.up();
  expect(await uids()).toEqual(before);

  const other = await Stack.at(stack.folder);
  const move = ["state", "move", "--yes", `--source=${stack.name}`, `--dest=${other.name}`, await urnIn(stack, "db")];
  await mustRun("pulumi", move, { cwd: stack.folder });
  await edit({ resources: { set: FIRST.set } }).up();
  await other.use("lifecycle.layout", { ns, resources: { db: FIRST.db } }).up();
  await mustRun("pulumi", ["stack", "rm", "--yes", "--force", stack.name], { cwd: stack.folder });
  expect(await uids()).toEqual(before);
  await other.destroy();
  expect(await uids()).toEqual({ a: before.a, b: before.b });
});

it.concurrent("shows no value under any flag that prints more", async () => {
  const { ns, stack } = await deployed();
  const canary = unique("canary");
  await putKv(`${ns}/v`, { a: canary });
  const show = ["config", "full-output", "reads", "replacement-steps", "sames", "secrets"].map(
    (what) => `--show-${what}`,
  );
  await stack.preview("--json", "--refresh", "--import-file=import.json");
  await stack.pulumi("up", "--yes", "--diff", "--debug", "--urns", "--logtostderr", "--logflow", "-v=11", ...show);
  await stack.pulumi("refresh", "--preview-only", "--diff");
  await stack.pulumi("destroy", "--preview-only", "--diff");
  expect([leaksOf(canary, stack.printed), await textOf(ns, "db")]).toEqual([[], { a: canary }]);
});

it.concurrent("keeps two inline programs of one process apart", THOROUGH, async () => {
  const [failing, sound] = [await empty(), await empty()];
  const { folder } = failing.stack.use("options.twoInline", { namespaces: [failing.ns, sound.ns] });
  expect((await mustRun("node", ["index.js"], { cwd: folder })).stdout).toContain('["failed","succeeded"]');
  expect([Object.keys(await uidsIn(failing.ns)), Object.keys(await uidsIn(sound.ns))]).toEqual([["a", "b"], ["a"]]);
});

it.concurrent("loses nothing to the rarer flags and commands", THOROUGH, async () => {
  const { ns, stack, edit, before, uids } = await deployed();
  const child = await urnIn(stack, "db-secrets");
  await stack.up(
    `--target-replace=${child}`,
    "--message=text",
    "--suppress-outputs",
    "--suppress-progress",
    "--config=unused=1",
  );
  for (const command of ["taint", "untaint", "protect"]) await stack.pulumi("state", command, child, "--yes");
  await mustRun("pulumi", ["state", "upgrade", "--yes"], { cwd: stack.folder });
  for (const flag of ["--clear-pending-creates", "--skip-pending-creates"])
    await stack.pulumi("refresh", "--yes", flag);
  for (const args of [["graph", "graph.dot"], ["history"], ["tag", "set", "team", "shop"]])
    await stack.pulumi("stack", ...args);
  await stack
    .run(["stack", "change-secrets-provider", "passphrase"], { input: "lab\nlab\n" })
    .then(({ code, output }) => expect(code, output).toBe(0));
  expect([
    await uids(),
    leaksOf(`canary-${ns}`, stack.printed + readFileSync(join(stack.folder, "graph.dot"), "utf8")),
  ]).toEqual([before, []]);

  edit({ resources: { set: FIRST.set } });
  expect(await stack.failingUp()).toMatch(/protect/);
  await stack.up("--ignore-protect");
  expect(await uids()).toEqual({ a: before.a, b: before.b });
  await stack.pulumi("destroy", "--yes", "--remove");
  expect(await uids()).toEqual({});
});
