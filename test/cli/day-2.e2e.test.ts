// `trace`, `status`, `doctor`, `diff` and `import` on hand-written objects in a cluster.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { newWorld } from "../hosts/support.js";
import { from, to, vaultOf } from "../hosts/world.js";
import { kube, kubeconfigOf, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import { ROOT } from "../lab/tools.js";
import { esoSync, esoSyncOn, manifest } from "../support/cli.js";
import { esoPath, listEso, newAccount, readyOf } from "../support/cluster.js";

let ns: string;
let objects: object[];

function workloadsIn(namespace: string) {
  const secret = { name: "app" };
  const pod = (more: object, container = {}, restartPolicy = "Always") => ({
    restartPolicy,
    containers: [{ name: "c", image: "i", ...container }],
    ...more,
  });
  const template = (name: string, spec: object) => ({ metadata: { labels: { name } }, spec });
  const of = (apiVersion: string, kind: string, name: string, spec: object) => ({
    apiVersion,
    kind,
    metadata: { name, namespace },
    spec,
  });
  const app = (kind: string, name: string, spec: object) =>
    of("apps/v1", kind, name, { selector: { matchLabels: { name } }, template: template(name, spec) });
  const volume = (source: object, restartPolicy?: string) =>
    pod({ volumes: [{ name: "v", ...source }] }, {}, restartPolicy);
  return [
    { apiVersion: "v1", kind: "ServiceAccount", metadata: { name: "puller", namespace }, imagePullSecrets: [secret] },
    app(
      "Deployment",
      "api",
      pod({}, { env: [{ name: "PW", valueFrom: { secretKeyRef: { ...secret, key: "password" } } }] }),
    ),
    app("StatefulSet", "init", pod({ initContainers: [{ name: "i", image: "i", envFrom: [{ secretRef: secret }] }] })),
    app("DaemonSet", "mount", volume({ secret: { secretName: "app" } })),
    app("ReplicaSet", "projected", volume({ projected: { sources: [{ secret }] } })),
    of("batch/v1", "Job", "csi", {
      template: template("csi", volume({ csi: { driver: "d", nodePublishSecretRef: secret } }, "Never")),
    }),
    of("batch/v1", "CronJob", "pull", {
      schedule: "0 0 1 1 *",
      jobTemplate: { spec: { template: template("pull", pod({ imagePullSecrets: [secret] }, {}, "Never")) } },
    }),
    of("v1", "ReplicationController", "account", {
      template: template("account", pod({ serviceAccountName: "puller" })),
    }),
    of("v1", "Pod", "bare", {
      ...volume({ azureFile: { secretName: "app", shareName: "s" } }),
      serviceAccountName: "puller",
      imagePullSecrets: [{ name: "other" }],
    }),
    of("networking.k8s.io/v1", "Ingress", "web", {
      tls: [{ secretName: "app" }],
      defaultBackend: { service: { name: "s", port: { number: 80 } } },
    }),
  ];
}

beforeAll(async () => {
  ns = await newWorld();
  await putKv(`${ns}/db`, { password: "first" });
  await putKv(`${ns}/copy`, { password: "first" });
  const provider = vaultOf(ns, { auth: { tokenSecretRef: { name: "token", key: "token" } } });
  const reading = (name: string, key: string, store = "vault") =>
    manifest("ExternalSecret", name, ns, { secretStoreRef: { name: store }, ...from(`${ns}/${key}`, "password") });
  const push = {
    secretStoreRefs: [{ name: "vault" }],
    selector: { secret: { name: "db" } },
    data: to(`${ns}/copy`, "password"),
  };
  objects = [
    manifest("SecretStore", "vault", ns, { provider }),
    manifest("SecretStore", "second", ns, { provider }),
    reading("db", "db"),
    // It fails, as ESO did not make that key.
    { ...manifest("PushSecret", "out", ns, push), apiVersion: "external-secrets.io/v1alpha1" },
    reading("app", "copy", "second"),
    reading("spare", "db"),
    ...workloadsIn(ns),
  ];
  await mustRun("kubectl", ["create", "-f", "-"], {
    input: JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }),
  });
  const states = async () =>
    [
      ...(await listEso("externalsecrets", ns)),
      ...(await kube("GET", esoPath("pushsecrets", ns).replace("/v1/", "/v1alpha1/"))).items,
    ]
      .map(readyOf)
      .join();
  while ((await states()) !== "True,True,True,False") await new Promise((resolve) => setTimeout(resolve, 200));
});

const linesOf = (text: string) => text.replaceAll(`${ns}/`, "").trimEnd().split("\n");

it("traces a key to each kind of workload, alike from the cluster and from files", async () => {
  const { stdout } = await esoSync(["trace", `${ns}/db`, "-n", ns]);
  expect(linesOf(stdout)).toEqual([
    'Key "db"',
    '  -> Secret "db"  (ExternalSecret "db" through SecretStore "vault")',
    '    -> PushSecret "out"  (source)',
    '      -> Key "copy"  (through SecretStore "vault")',
    '        -> Secret "app"  (ExternalSecret "app" through SecretStore "second")',
    '          -> Deployment "api"  (env PW)',
    '          -> StatefulSet "init"  (envFrom)',
    '          -> DaemonSet "mount"  (volume v)',
    '          -> CronJob "pull"  (imagePullSecrets)',
    '          -> Job "csi"  (volume v)',
    '          -> ReplicaSet "projected"  (volume v)',
    '          -> ReplicationController "account"  (imagePullSecrets of its ServiceAccount)',
    '          -> Pod "bare"  (volume v)',
    '          -> Ingress "web"  (tls)',
    '  -> Secret "spare"  (ExternalSecret "spare" through SecretStore "vault")',
  ]);
  expect((await esoSyncOn(objects, "trace", `${ns}/db`)).stdout).toBe(stdout);
});

it("traces a workload back, maps the whole, and names who may read", async () => {
  expect(
    linesOf((await esoSync(["trace", "deployment/api", "-n", ns])).stdout).map((line) => line.trim().split("  ")[0]),
  ).toEqual([
    'Deployment "api"',
    '<- Secret "app"',
    '<- Key "copy"',
    '<- PushSecret "out"',
    '<- Secret "db"',
    '<- Key "db"',
  ]);
  await newAccount(
    ns,
    [{ apiGroups: [""], resources: ["secrets"], verbs: ["get"], resourceNames: ["app"] }],
    "auditor",
  );
  const { nodes, unused, stores } = JSON.parse((await esoSync(["trace", "-n", ns, "--readers", "-o", "json"])).stdout);
  const mayRead = (name: string) =>
    nodes.find(({ id }) => id === `Secret "${ns}/${name}"`).readers.includes(`ServiceAccount "${ns}/auditor"`);
  expect([mayRead("app"), mayRead("db"), unused]).toEqual([true, false, [`Secret "${ns}/spare"`]]);
  expect(stores).toContainEqual({ store: `SecretStore "${ns}/vault"`, namespaces: [ns] });
  expect((await esoSync(["trace", "secret/token", "-n", ns, "-o", "mermaid"])).stdout).toContain('n0 -->|"login"| n1');
  expect(await esoSync(["trace", "nowhere", "-n", ns])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('names "nowhere"'),
  });
});

it("lists each kind once, and says what it may not see", async () => {
  const proxy = await startProxy(process.env.LAB_KUBE_SERVER);
  const rules = [{ apiGroups: ["external-secrets.io"], resources: ["*"], verbs: ["list", "get"] }];
  const kubeconfig = join(process.env.LAB_DIR, `${ns}-kubeconfig`);
  writeFileSync(kubeconfig, kubeconfigOf({ token: (await newAccount(ns, rules)).token }, proxy.url));
  const { stdout, stderr } = await esoSync(["trace", "-n", ns, "--kubeconfig", kubeconfig]);
  expect([stdout, stderr, proxy.requests.length]).toEqual([
    expect.stringContaining(`Secret "${ns}/app"`),
    expect.stringMatching(/may not list .*deployments/),
    // One asks whether the kind that it may not list is served at all.
    17,
  ]);
  const doctor = await esoSync(["doctor", "-n", ns, "--kubeconfig", kubeconfig, "-o", "json"]);
  expect(JSON.parse(doctor.stdout).summary).toMatchObject({ sound: 0, unseen: 3, broken: 1 });
  await proxy.close();
});

it("finds a failed push, an overdue refresh and a stale Secret", async () => {
  expect(await esoSync(["status", "-n", ns])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`PushSecret "${ns}/out" is failing: `),
  });
  expect((await esoSync(["doctor", "-n", ns])).stdout).toMatch(
    /PushSecret "\S+"\n {2}BROKEN {2}controller: ESO reports: /,
  );
  expect(await esoSync(["diff", "-n", ns])).toMatchObject({ code: 0, output: "" });
  await putKv(`${ns}/copy`, { password: "second" });
  expect(await esoSync(["diff", "-n", ns])).toMatchObject({ code: 1, output: `Secret "${ns}/app"\n  ~password\n` });

  // No controller serves this class, which is what a stopped one looks like.
  await kube(
    "POST",
    esoPath("secretstores", ns),
    manifest("SecretStore", "stopped", ns, { controller: "stopped", provider: { fake: { data: [] } } }),
  );
  await kube(
    "POST",
    esoPath("externalsecrets", ns),
    manifest("ExternalSecret", "old", ns, { secretStoreRef: { name: "stopped" }, ...from("k", "a") }),
  );
  const status = {
    conditions: [{ type: "Ready", status: "True" }],
    refreshTime: new Date(Date.now() - 12 * 3600e3).toISOString(),
  };
  await kube("PATCH", `${esoPath("externalsecrets", ns, "old")}/status`, { status });
  const metrics = (await esoSync(["status", "-n", ns, "-o", "prometheus"])).stdout.split("\n");
  expect(metrics.filter((line) => /^eso_sync_failing.* 1$/.test(line))).toEqual([
    `eso_sync_failing{kind="Secret",namespace="${ns}",name="old"} 1`,
    `eso_sync_failing{kind="PushSecret",namespace="${ns}",name="out"} 1`,
  ]);
});

it("imports one object, and says which labels it leaves out", async () => {
  const { stdout } = await esoSync(["import", "externalsecret/db", "-n", ns]);
  expect(stdout.match(/new \w+|\w+\.existing/g)).toEqual([
    "new Operator",
    "SecretStore.existing",
    "new ExternalSecret",
  ]);
  const templated = manifest("ExternalSecret", "t", ns, {
    secretStoreRef: { name: "vault" },
    target: { template: {} },
    ...from("k", "a"),
  });
  const labelled = { ...templated, metadata: { ...templated.metadata, labels: { team: "a" } } };
  expect((await esoSyncOn([labelled], "import")).stderr).toContain("are left out: team");
});

it("runs the commands of the manual's page", async () => {
  const page = readFileSync(join(ROOT, "docs/guides/day-2.md"), "utf8");
  const commands = page
    .match(/^eso-sync .*/gm)
    .map((line) => line.replace("shop", ns).replace("apps/", `${ns}/`).split(" ").slice(1));
  const outcomes = [];
  for (const args of commands) outcomes.push(await esoSync(args.includes("-n") ? args : [...args, "-n", ns]));
  // `refresh` mends the stale Secret. What else the tests above have broken is found.
  expect(outcomes.map(({ code, output }) => [code, output.includes(ns) || output])).toEqual([
    [2, true],
    [0, "Nothing is stale among 3 Secrets and their pods.\n"],
    ...[2, 0, 0, 0, 0, 1, 2].map((code) => [code, true]),
  ]);
});
