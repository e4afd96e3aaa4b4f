// The checks that people rely on: each is red while something is broken, and green once that is mended.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, it } from "vitest";
import { parse } from "yaml";
import { cliHost, manifestsOf } from "../hosts/others.js";
import { SeamHost } from "../hosts/seam.js";
import { fine, newWorld } from "../hosts/support.js";
import { from, to, type World } from "../hosts/world.js";
import { kube, kubeconfigOf, putKv, vault } from "../lab/clients.js";
import { ROOT } from "../lab/tools.js";
import { statusIn, tracesIn } from "../schedule/support.js";
import { esoSync, esoSyncOn } from "../support/cli.js";
import {
  encode,
  newAccount,
  newWorkload,
  podTemplateOf,
  SECRET_RIGHTS,
  secretPath,
  textOf,
  workloadPath,
} from "../support/cluster.js";
import { repositoryOf } from "./repositories.js";

const restart = [{ kind: "Deployment", name: "api" }];
const as = (token: string) => ({
  env: { KUBECONFIG: join(repositoryOf({ config: kubeconfigOf({ token }) }), "config") },
});

describe.each([
  ["a host with state", (ns: string) => new SeamHost(ns)],
  ["eso-sync", cliHost],
])("status after %s", (_, open) => {
  it.concurrent("fails for each way to break a Secret, and passes once that is mended", async ({ expect }) => {
    const ns = await newWorld();
    const [host, key, db] = [open(ns), `${ns}/db`, secretPath(ns, "db")];
    const world: World = {
      secrets: { db: { ...from(key, "v"), restart } },
      pushes: { out: { secret: "db", data: to(`${ns}/out`, "v") } },
    };
    await Promise.all([putKv(key, { v: "1" }), newWorkload(ns, "api")]);
    fine(await host.apply(world));
    const setToken = (token: string) => kube("PATCH", secretPath(ns, "token"), { data: encode({ token }) });
    const pause = (paused: boolean) => kube("PATCH", workloadPath(ns, "api"), { spec: { paused } });
    const failingRun = async () => expect((await host.apply(world)).isFine).toBe(false);
    const ways: [reason: RegExp, spoil: () => Promise<unknown>, mend?: () => Promise<unknown>][] = [
      [/it is gone/, () => kube("DELETE", db)],
      [/it was edited/, () => kube("PATCH", db, { data: encode({ v: "edited" }) })],
      [/last run .* failed/, () => setToken("wrong").then(failingRun), () => setToken(process.env.VAULT_TOKEN)],
      [
        /last run .* failed/,
        () => vault("DELETE", `secret/metadata/${key}`).then(failingRun),
        () => putKv(key, { v: "1" }),
      ],
      [
        /keeps its old pods, as it is paused/,
        () =>
          Promise.all([pause(true), putKv(key, { v: "2" })])
            .then(() => sleep(300))
            .then(failingRun),
        () => pause(false),
      ],
    ];
    for (const [reason, spoil, mend] of ways) {
      await spoil();
      expect(await statusIn(ns)).toMatchObject({ code: 1, output: expect.stringMatching(reason) });
      await mend?.();
      fine(await host.apply(world));
      expect(await statusIn(ns)).toMatchObject({ code: 0, output: expect.not.stringContaining("warning") });
    }
    fine(await host.apply({ secrets: { other: from(key, "v") } }));
    expect(await statusIn(ns)).toMatchObject({ code: 0 });
  });
});

it.concurrent("a removed declaration leaves no record, and a run without the right to record works", async ({
  expect,
}) => {
  const ns = await newWorld();
  const [host, world] = [new SeamHost(ns), { secrets: { db: from(ns, "v") } }];
  await putKv(ns, { v: "1" });
  fine(await host.apply(world));
  fine(await host.apply({}));
  expect(await tracesIn(ns)).toEqual([]);

  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: manifestsOf(ns, world) });
  const { token } = await newAccount(ns, SECRET_RIGHTS);
  expect(await esoSync(["apply", "-f", "-"], { ...as(token), input })).toMatchObject({ code: 0, stderr: "" });
  expect(await statusIn(ns)).toMatchObject({ code: 1, output: expect.stringContaining("cannot know") });
});

it.concurrent("the manual's alerts are quiet under the manual's Role", async ({ expect }) => {
  const ns = await newWorld();
  await putKv(ns, { v: "1" });
  fine(await new SeamHost(ns).apply({ secrets: { db: from(ns, "v") } }));
  const [, role] = /```yaml\n(apiVersion: rbac[^`]*)/.exec(readFileSync(join(ROOT, "docs/guides/day-2.md"), "utf8"));
  const { code, output } = await esoSync(
    ["status", "-n", ns, "-o", "prometheus"],
    as((await newAccount(ns, parse(role).rules)).token),
  );
  expect([
    code,
    output.match(/^eso_sync_(failing|unseen_kinds|unknown_secrets).*/gm).map((line) => line.split(" ").at(-1)),
  ]).toEqual([0, ["0", "0", "0"]]);
});

it.concurrent("eso-sync restarts the workload of a Secret that it brings back, and not for a first write", async ({
  expect,
}) => {
  const ns = await newWorld();
  const [host, world] = [cliHost(ns), { secrets: { db: { ...from(ns, "v"), restart } } }];
  await Promise.all([putKv(ns, { v: "1" }), newWorkload(ns, "api")]);
  const before = await podTemplateOf(ns, "api");
  fine(await host.apply(world));
  expect(await podTemplateOf(ns, "api")).toBe(before);
  await Promise.all([kube("DELETE", secretPath(ns, "db")), putKv(ns, { v: "2" })]);
  fine(await host.apply(world));
  expect(await podTemplateOf(ns, "api")).not.toBe(before);
});

it.concurrent('a StatefulSet with "OnDelete" is not reported as restarted', async ({ expect }) => {
  const ns = await newWorld();
  const [host, world] = [
    new SeamHost(ns),
    { secrets: { db: { ...from(ns, "v"), restart: [{ kind: "StatefulSet", name: "db" }] } } },
  ];
  await Promise.all([putKv(ns, { v: "1" }), newWorkload(ns, "db", "StatefulSet")]);
  await kube("PATCH", workloadPath(ns, "db", "StatefulSet"), {
    spec: { updateStrategy: { type: "OnDelete", rollingUpdate: null } },
  });
  expect(fine(await host.apply(world))).toContain("will not replace its pods");
  await putKv(ns, { v: "2" });
  expect(await host.apply(world)).toMatchObject({ isFine: false, text: expect.stringContaining("keeps its old pods") });
  expect(await textOf(ns, "db")).toEqual({ v: "2" });
});

it.concurrent("an incident on the direct engine: trace, --stale and refresh", async ({ expect }) => {
  const ns = await newWorld();
  const [key, secrets] = [
    `${ns}/db`,
    { db: from(`${ns}/db`, "v"), frozen: { ...from(`${ns}/db`, "v"), refreshPolicy: "CreatedOnce" } },
  ];
  const [manifests, scope] = [manifestsOf(ns, { secrets }), ["-n", ns]];
  await putKv(key, { v: "1" });
  await esoSyncOn(manifests, "apply", "--owner=shop");
  for (const spelt of [key, `secret/${key}`, `secret/data/${key}`, `/v1/secret/data/${key}`])
    expect((await esoSync(["trace", spelt, ...scope])).stdout).toContain(`-> Secret "${ns}/db"`);
  expect(await esoSync(["trace", `other/${key}`, ...scope])).toMatchObject({ code: 2 });
  expect(await esoSyncOn(manifests, "doctor")).toMatchObject({ code: 0 });

  await kube("POST", `/api/v1/namespaces/${ns}/serviceaccounts`, { metadata: { name: "api" } });
  const spec = {
    serviceAccountName: "api",
    containers: [{ name: "api", image: "example.invalid/api", envFrom: [{ secretRef: { name: "db" } }] }],
  };
  const pod = `/api/v1/namespaces/${ns}/pods/api`;
  await kube("POST", `/api/v1/namespaces/${ns}/pods`, { metadata: { name: "api" }, spec });
  await kube("PATCH", `${pod}/status`, { status: { phase: "Running", startTime: new Date().toISOString() } });
  const stale = (items = manifests) => esoSyncOn(items, "trace", key, "--stale", ...scope);
  expect(await stale()).toMatchObject({ code: 0 });
  expect(await esoSync(["trace", key, "--stale", ...scope])).toMatchObject({
    code: 1,
    output: expect.stringContaining("cannot know"),
  });
  expect(await esoSync(["refresh", key, ...scope])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has no schedule"),
  });

  await sleep(1000);
  await putKv(key, { v: "2" });
  expect((await stale()).stdout.match(/is stale/g)).toHaveLength(2);
  expect(await esoSyncOn(manifests, "refresh", key, "--owner=shop", ...scope)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("only once"),
  });
  expect((await stale()).stdout.split("\n")).toEqual([
    `Secret "${ns}/frozen" is stale: ~v (it is synced only once)`,
    expect.stringContaining(`Pod "${ns}/api" started at`),
    "",
  ]);
  await Promise.all([kube("DELETE", pod), kube("DELETE", secretPath(ns, "frozen"))]);
  expect(await stale()).toMatchObject({ code: 0 });
});

it.concurrent("doctor finds a Vault role that does not exist", async ({ expect }) => {
  const ns = await newWorld();
  await vault("POST", `sys/mounts/${ns}`, { type: "pki" });
  const provider = { server: process.env.VAULT_ADDR, auth: { tokenSecretRef: { name: "token", key: "token" } } };
  const [metadata, generatorRef] = [
    { name: "cert", namespace: ns },
    { kind: "VaultDynamicSecret", name: "cert" },
  ];
  const manifests = [
    {
      apiVersion: "generators.external-secrets.io/v1alpha1",
      kind: generatorRef.kind,
      metadata,
      spec: { provider, path: `${ns}/issue/web`, method: "POST" },
    },
    {
      apiVersion: "external-secrets.io/v1",
      kind: "ExternalSecret",
      metadata,
      spec: { dataFrom: [{ sourceRef: { generatorRef } }] },
    },
  ];
  expect(await esoSyncOn(manifests, "doctor")).toMatchObject({
    code: 2,
    stdout: expect.stringContaining("Vault has no role"),
  });
  await vault("POST", `${ns}/roles/web`, { allow_any_name: true });
  expect(await esoSyncOn(manifests, "doctor")).toMatchObject({ code: 0 });
});
