// Each way of getting `count` values from Vault into Secrets. Each gives its seconds.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { forEachAtOnce } from "../core/net/pool.js";
import { kube } from "../test/lab/clients.js";
import type { Lab } from "../test/lab/lab.js";
import { startController } from "../test/lab/operator.js";
import { mustRun } from "../test/lab/processes.js";
import { of, vaultStore, yamlStack } from "../test/plugin/yaml.js";
import { CLI, manifest } from "../test/support/cli.js";
import { createAll, encode, listEso, newNamespace, readyOf, secretPath, unique } from "../test/support/cluster.js";
import { Stack } from "../test/support/stack.js";
import { CONCURRENCY, checked, indexes, secondsOf } from "./setting.js";

const dataOf = (index: number) => [
  { secretKey: "password", remoteRef: { key: `bench/${index}`, property: "password" } },
];

export async function newStack(program: "set" | "separate" | "plain" | "empty", count: number, server: string) {
  const [stack, namespace] = [await Stack.create(), await newNamespace()];
  const peaks = mkdtempSync(join(stack.folder, "peaks-"));
  stack.use(`bench.${program}`, { namespace, count, server }).env = {
    PEAK_DIR: peaks,
    NODE_OPTIONS: `--require=${join(__dirname, "peak.cjs")}`,
  };
  return {
    up: (...args: string[]) => checked(namespace, program === "empty" ? 0 : count, () => stack.up(...args)),
    /** Not timed, so state is saved only at the end. */
    async prepare() {
      const env = { PULUMI_SKIP_CHECKPOINTS: "true", PULUMI_EXPERIMENTAL: "true" };
      const { code, output } = await stack.run(["up", "--yes", "--skip-preview"], { env });
      assert.equal(code, 0, output);
    },
    peakMiB: () => Math.max(...readdirSync(peaks).map((name) => Number(readFileSync(join(peaks, name), "utf8")))),
    stateBytes: async () => (await stack.exported()).length,
  };
}

/** The set of `newStack`, in a YAML project. */
export async function setThroughPlugin(count: number, server: string) {
  const [{ write }, namespace] = [await yamlStack(), await newNamespace()];
  const secrets = Object.fromEntries(indexes(count).map((index) => [`s${index}`, { data: dataOf(index) }]));
  const all = of("SecretSet", { store: "${vault}", secrets });
  const stack = write({ engine: of("DirectSync"), vault: vaultStore(namespace, { server }), all });
  return checked(namespace, count, () => stack.up());
}

/** The namespaces are made once, and given a new label for each run. */
export async function fanOut(count: number, server: string) {
  const [stack, name] = [await Stack.create(), unique("fan")];
  const namespaces = indexes(count).map((index) => `fan-out-${index}`);
  await forEachAtOnce(namespaces, CONCURRENCY, async (one) => {
    if (await kube("GET", `/api/v1/namespaces/${one}`))
      await kube("PATCH", `/api/v1/namespaces/${one}`, { metadata: { labels: { bench: name } } });
    else await newNamespace({ bench: name }, one);
  });
  // Kubernetes gives each new namespace an account and a ConfigMap, which would compete for the two cores.
  for (const path of ["serviceaccounts/default", "configmaps/kube-root-ca.crt"])
    for (const one of namespaces) while (!(await kube("GET", `/api/v1/namespaces/${one}/${path}`))) await sleep(200);
  const seconds = await secondsOf(() => stack.use("bench.fanOut", { namespace: name, count, server }).up());
  const { items } = await kube("GET", `/api/v1/secrets?fieldSelector=metadata.name=${name}`);
  assert.deepEqual(
    items.map(({ data }) => data),
    namespaces.map(() => encode({ password: "value-0" })),
  );
  return seconds;
}

export function manifestsOf(namespace: string, count: number, server: string) {
  const provider = { vault: { server, path: "secret", auth: { tokenSecretRef: { name: "vault", key: "token" } } } };
  return {
    store: [
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "vault", namespace },
        data: encode({ token: process.env.VAULT_TOKEN }),
      },
      manifest("SecretStore", "vault", namespace, { provider }),
    ],
    secrets: indexes(count).map((index) =>
      manifest("ExternalSecret", `s${index}`, namespace, { secretStoreRef: { name: "vault" }, data: dataOf(index) }),
    ),
  };
}

export function yamlFile(objects: object[]) {
  const path = join(mkdtempSync(join(process.env.LAB_DIR, "bench-")), "all.yaml");
  writeFileSync(path, objects.map((object) => stringify(object)).join("---\n"));
  return path;
}

export async function applyWithCli(count: number, server: string) {
  const namespace = await newNamespace();
  const path = yamlFile(Object.values(manifestsOf(namespace, count, server)).flat());
  return checked(namespace, count, () => mustRun(process.execPath, [CLI, "apply", "-f", path]));
}

export async function applyWithFloor(count: number, server: string) {
  const namespace = await newNamespace();
  return checked(namespace, count, () =>
    mustRun(process.execPath, [join(__dirname, "floor.cjs"), server, namespace, String(count), String(CONCURRENCY)]),
  );
}

/** The controller is running and its store is ready before the clock starts. */
export async function applyWithController(
  lab: Lab,
  flags: string[],
  count: number,
  server: string,
  whenDone?: (pid: number) => void,
) {
  const namespace = await newNamespace();
  const { store, secrets } = manifestsOf(namespace, count, server);
  const controller = startController(lab, [`--namespace=${namespace}`, ...flags]);
  await createAll(store);
  await controller.until(async () => readyOf((await listEso("secretstores", namespace))[0]) === "True");
  const written = async () => (await kube("GET", `${secretPath(namespace)}?limit=1`)).metadata.remainingItemCount ?? 0;
  const seconds = await checked(namespace, count, async () => {
    await forEachAtOnce(secrets, CONCURRENCY, (secret) => createAll([secret]));
    while ((await written()) < count) await sleep(200);
  });
  whenDone?.(controller.pid);
  await controller.stop();
  return seconds;
}
