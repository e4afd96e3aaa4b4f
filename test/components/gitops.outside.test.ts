// The real Flux and the real Reloader, on a lab of its own that starts without ESO. Flux's helm-controller cannot be
// built here, so the test does its part: when the HelmRelease has come, it installs ESO's CRDs and starts the controller.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { startGitServer } from "../lab/git-server.js";
import { type Lab, startLab } from "../lab/lab.js";
import { applyCrds, startController } from "../lab/operator.js";
import { freePorts, mustRun } from "../lab/processes.js";
import { startServer } from "../lab/proxy.js";
import { installGitOps } from "../lab/tools.js";
import { getSecret, newNamespace, putSecret, readyOf, textOf } from "../support/cluster.js";
import { vaultProvider } from "../support/direct.js";
import { Stack } from "../support/stack.js";

const tools = installGitOps();
const soon = { timeout: 120_000, interval: 500 };
const RELEASE = "/apis/helm.toolkit.fluxcd.io/v2/namespaces/external-secrets/helmreleases/eso";
const HELM_RELEASES = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "helmreleases.helm.toolkit.fluxcd.io" },
  spec: {
    group: "helm.toolkit.fluxcd.io",
    scope: "Namespaced",
    names: { kind: "HelmRelease", plural: "helmreleases" },
    versions: [
      {
        name: "v2",
        served: true,
        storage: true,
        subresources: { status: {} },
        schema: {
          openAPIV3Schema: {
            type: "object",
            "x-kubernetes-preserve-unknown-fields": true,
            // Flux waits for an object until this has caught up.
            properties: {
              status: {
                type: "object",
                default: { observedGeneration: -1 },
                "x-kubernetes-preserve-unknown-fields": true,
              },
            },
          },
        },
      },
    ],
  },
};

const apply = (...items: object[]) =>
  mustRun("kubectl", ["apply", "--filename=-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });

let lab: Lab;
beforeAll(async () => {
  lab = await startLab("current");
});
afterAll(() => lab.stop());

async function startFlux() {
  await newNamespace({}, "flux-system");
  await apply(HELM_RELEASES);
  await applyCrds([join(tools, "crds")]);
  const storage = `127.0.0.1:${(await freePorts(1))[0]}`;
  const quiet = ["--metrics-addr=127.0.0.1:0", "--health-addr=127.0.0.1:0"];
  mkdirSync(join(lab.folder, "artifacts"));
  const served = [
    `--storage-path=${join(lab.folder, "artifacts")}`,
    `--storage-addr=${storage}`,
    `--storage-adv-addr=${storage}`,
  ];
  lab.start(join(tools, "source-controller"), ...quiet, ...served);
  lab.start(join(tools, "kustomize-controller"), ...quiet, "--requeue-dependency=1s");
}

it("Flux takes the rendered files into an empty cluster, from below the cluster's own path, and prunes what goes", async () => {
  await startFlux();
  await putKv("shop/db", { password: "p" });
  await putSecret(await newNamespace({}, "shop"), "vault", { token: process.env.VAULT_TOKEN });
  const stack = await Stack.create();
  const [repository, charts] = [
    await startGitServer(stack.folder),
    await startServer(() => ({ status: 200, body: "apiVersion: v1\nentries: {}\n" })),
  ];
  const git = (...args: string[]) =>
    mustRun("git", ["-c", "user.name=lab", "-c", "user.email=lab@example.com", ...args], { cwd: stack.folder });
  const commit = async (...names: string[]) => {
    const operator = { chart: { source: charts.url }, render: { directory: "clusters/prod/secrets", tool: "flux" } };
    const providers = [vaultProvider({ auth: { tokenSecretRef: { name: "vault", key: "token" } } })];
    const secrets = Object.fromEntries(
      names.map((name) => [name, { dataFrom: [{ extract: "shop/db" }], keepOnDestroy: name === "kept" }]),
    );
    await stack.use("contracts.declared", { operator, providers, secrets }).up();
    await git("add", "clusters");
    await git("commit", "--message=Render");
  };
  await git("init", "--initial-branch=main");
  mkdirSync(join(stack.folder, "clusters", "prod"), { recursive: true });
  writeFileSync(
    join(stack.folder, "clusters", "prod", "other.yaml"),
    "apiVersion: v1\nkind: Namespace\nmetadata: { name: other }\n",
  );
  await commit("db", "kept", "dropped");

  const metadata = { name: "flux-system", namespace: "flux-system" };
  await apply(
    {
      apiVersion: "source.toolkit.fluxcd.io/v1",
      kind: "GitRepository",
      metadata,
      spec: { interval: "2s", url: `${repository.url}/fleet.git`, ref: { branch: "main" } },
    },
    {
      apiVersion: "kustomize.toolkit.fluxcd.io/v1",
      kind: "Kustomization",
      metadata,
      spec: {
        interval: "10m",
        prune: true,
        path: "./clusters/prod",
        sourceRef: { kind: "GitRepository", name: "flux-system" },
      },
    },
  );
  const unready = async () =>
    (await kube("GET", "/apis/kustomize.toolkit.fluxcd.io/v1/kustomizations")).items
      .filter((one) => readyOf(one) !== "True")
      .map(({ metadata, status }) => `${metadata.name}: ${status?.conditions?.at(-1)?.message}`);
  await expect.poll(async () => (await kube("GET", RELEASE)) ?? (await unready()), soon).toHaveProperty("spec");
  expect(await kube("GET", "/api/v1/namespaces/other")).toBeDefined();

  await applyCrds();
  startController(lab);
  await kube("PATCH", `${RELEASE}/status`, { status: { observedGeneration: 1 } });
  await expect.poll(unready, soon).toEqual([]);
  expect(await textOf("shop", "db")).toEqual({ password: "p" });

  await commit("db");
  await expect.poll(() => getSecret("shop", "dropped"), soon).toBeUndefined();
  expect([await textOf("shop", "db"), await textOf("shop", "kept")]).toEqual([{ password: "p" }, { password: "p" }]);
  for (const server of [repository, charts]) server.close();
});

it("Reloader restarts a Deployment after a rotation, and after nothing else", async () => {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  const up = (labels = {}) =>
    stack
      .use("contracts.declared", {
        ns,
        providers: [vaultProvider()],
        secrets: { db: { dataFrom: [{ extract: `${ns}/db` }], reload: true, labels } },
      })
      .up();
  await putKv(`${ns}/db`, { password: "first" });
  await up();
  const labels = { app: "web" };
  await apply({
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: "web", namespace: ns, annotations: { "reloader.stakater.com/search": "true" } },
    spec: {
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: "web", image: "example.invalid/web", envFrom: [{ secretRef: { name: "db" } }] }] },
      },
    },
  });
  lab.start(join(tools, "Reloader"));
  const rollouts = async () => (await kube("GET", `/apis/apps/v1/namespaces/${ns}/replicasets`)).items.length;
  // Once it has followed a rotation, it is known to be watching.
  await up({ team: "a" });
  await putKv(`${ns}/db`, { password: "second" });
  await up({ team: "a" });
  await expect.poll(rollouts, soon).toBe(2);
  await up({ team: "b" });
  await putKv(`${ns}/db`, { password: "third" });
  await up({ team: "b" });
  await expect.poll(rollouts, soon).toBe(3);
  expect((await kube("GET", `/apis/apps/v1/namespaces/${ns}/deployments/web`)).metadata.generation).toBe(3);
});
