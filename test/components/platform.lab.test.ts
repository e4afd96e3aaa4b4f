/** @module-tag thorough */
// What a platform's program needs beside the sync itself.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { describe, it } from "vitest";
import { kube, kubeconfigOf, putKv } from "../lab/clients.js";
import { run } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import { ROOT } from "../lab/tools.js";
import { esoSync, esoSyncOn, manifest } from "../support/cli.js";
import {
  encode,
  getSecret,
  leaksOf,
  newAccount,
  newNamespace,
  newWorkload,
  podTemplateOf,
  SECRET_RIGHTS,
  secretPath,
  textOf,
  unique,
} from "../support/cluster.js";
import { fakeProvider, vaultProvider } from "../support/direct.js";
import { inVault, living } from "../support/life.js";

/** The one snippet of the page that holds this text, as JavaScript. */
function snippet(holds: string) {
  const all = [...readFileSync(join(ROOT, "docs/guides/pulumi/checks.md"), "utf8").matchAll(/```ts\n([\s\S]*?)```/g)];
  return transformSync(all.find(([, code]) => code.includes(holds))[1], { loader: "ts", format: "cjs" }).code;
}

describe.concurrent("a program", () => {
  it("keeps what has not changed while the manager is down, if asked to", async ({ expect }) => {
    const manager = await startProxy(process.env.VAULT_ADDR);
    const store = { provider: vaultProvider({ server: manager.url }), retrySettings: { maxRetries: 0 } };
    const { ns, edit } = await living((ns) => ({
      store,
      secrets: { db: { dataFrom: [{ extract: ns }] } },
      pushes: { db: { secret: "db", key: `${ns}/copy` } },
      direct: { whenUnavailable: "keep" },
    }));
    await putKv(ns, { a: "1" });
    await edit({ direct: {} }).up();
    const before = await getSecret(ns, "db");
    manager.spoil = () => ({ status: 503 });
    await edit({ direct: {}, foreign: "1" }).failingUp();
    expect(await edit({ foreign: "2" }).up()).toMatch(
      /warning: ExternalSecret "db": it is kept as it was last synced, as Vault at .* keeps answering 503/,
    );
    expect(await edit({ secrets: { db: { dataFrom: [{ extract: "other" }] } } }).failingUp()).toContain(
      "cannot be kept",
    );
    manager.spoil = () => ({ status: 403 });
    expect(await edit().failingUp()).toContain("denies reading");
    expect(await getSecret(ns, "db")).toEqual(before);
    manager.close();
  });

  it("takes a kubeconfig as an object, and names the rights that fan-out and restarts need", async ({ expect }) => {
    const ns = await newNamespace();
    const [{ token }, limited] = [{ token: process.env.LAB_KUBE_TOKEN }, await newAccount(ns, SECRET_RIGHTS)];
    const as = (user: object) => ({ kubeconfig: JSON.parse(kubeconfigOf(user)) });
    const content = {
      name: "pull",
      dataFrom: [{ extract: ns }],
      restart: [{ kind: "Deployment", name: "api" } as const],
    };
    const { stack, edit } = await living(
      () => ({
        direct: as({ token }),
        fanOuts: { pull: { ...content, namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": ns } } } },
      }),
      ns,
    );
    await Promise.all([putKv(ns, { a: "1" }), newWorkload(ns, "api")]);
    await edit().up();
    expect(leaksOf(token, await stack.exported())).toEqual([]);
    const direct = as({ token: limited.token });
    expect(await edit({ direct }).failingUp("--continue-on-error")).toContain(
      'namespaceSelector: the cluster does not let us list namespaces. Grant "list"',
    );
    await putKv(ns, { a: "2" });
    const listed = { pull: { ...content, namespaces: [ns] } };
    expect(await edit({ direct, fanOuts: listed }).failingUp()).toContain(
      "restart: the cluster does not let us patch Deployment",
    );
    expect([await textOf(ns, "pull"), (await esoSync(["status", "-n", ns])).stdout]).toEqual([
      { a: "2" },
      expect.stringContaining("its workloads have not been restarted"),
    ]);
    await edit().up();
    expect(await podTemplateOf(ns, "api")).toContain("restarted-for");
  });

  it("shows its declarations to `preview --json`, and to the manual's policy and unit test", async ({ expect }) => {
    const { ns, stack, edit } = await living((ns) => ({
      secrets: { db: { data: { a: { key: `${ns}/db`, property: "a" } } } },
    }));
    await putKv(`${ns}/db`, { a: "canary" });
    const { steps } = JSON.parse(await edit().preview("--json"));
    expect(steps.flatMap(({ newState }) => newState?.inputs?.declared ?? [])).toEqual([
      { namespace: ns, store: ns, remoteKeys: { db: [`${ns}/db`] } },
    ]);

    const pack = join(stack.folder, "policy");
    mkdirSync(pack);
    writeFileSync(join(pack, "PulumiPolicy.yaml"), "runtime: nodejs\n");
    writeFileSync(join(pack, "package.json"), '{ "name": "policy", "version": "1.0.0" }');
    writeFileSync(join(pack, "index.js"), snippet("PolicyPack"));
    await stack.preview("--policy-pack", pack);
    expect(
      await edit({ secrets: { db: { dataFrom: [{ extract: "billing/db" }] } } }).failing(
        "preview",
        "--policy-pack",
        pack,
      ),
    ).toContain(`db may read only keys below ${ns}/, not billing/db`);

    writeFileSync(join(stack.folder, "manual.test.js"), snippet("setMocks"));
    expect(await run(process.execPath, ["--test", "manual.test.js"], { cwd: stack.folder })).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/pass 1/),
    });
  });

  it("renders generators, pushes and fan-out to files that ESO's schemas take, and eso-sync runs", async ({
    expect,
  }) => {
    const provider = vaultProvider({ auth: { tokenSecretRef: { name: "vault", key: "token", namespace: "default" } } });
    const secrets = (version: number) => ({
      db: { generate: { password: {}, version }, restart: [{ kind: "Deployment", name: "api" } as const] },
    });
    const { ns, stack, edit } = await living((ns) => ({
      engine: { install: false, render: { directory: "out", tool: "flux" } },
      store: { provider },
      secrets: secrets(1),
      pushes: { db: { secret: "db", key: ns } },
      clusterPushes: { all: { namespaces: [ns], secret: "db", key: `${ns}/all` } },
      fanOuts: {
        pull: { namespaceSelector: {}, generate: { ecrAuthorizationToken: { region: "eu-west-1" }, pullSecret: true } },
      },
    }));
    const files = () =>
      readdirSync(join(stack.folder, "out"), { recursive: true })
        .map((name) => String(name).replace(ns, "ns").replace(ns, "ns"))
        .filter((name) => /_/.test(name))
        .sort();
    expect(await edit().up()).toContain("reloader.stakater.com/search");
    await edit({ secrets: secrets(2) }).up();
    expect(files()).toEqual([
      "3-stores/clustergenerator_pull-generated.yaml",
      "3-stores/clustersecretstore_ns.yaml",
      "3-stores/ns_password_db-generated.yaml",
      "4-secrets/clusterexternalsecret_pull.yaml",
      "4-secrets/clusterpushsecret_all.yaml",
      "4-secrets/ns_externalsecret_db-v2.yaml",
      "4-secrets/ns_pushsecret_db.yaml",
    ]);
    expect(readFileSync(join(stack.folder, "out", "4-secrets", `${ns}_externalsecret_db-v2.yaml`), "utf8")).toMatch(
      /CreatedOnce[\s\S]*Orphan|Orphan[\s\S]*CreatedOnce/,
    );
    for (const engine of ["operator", "direct"])
      expect(
        await esoSync(["validate", "--strict", "--engine", engine, "-f", join(stack.folder, "out")]),
      ).toMatchObject({ code: 0, stdout: expect.stringContaining("7 objects checked") });
    expect(await edit({ pushes: { v: { values: { a: "canary" }, key: "k" } } }).failing("preview")).toContain(
      'PushSecret "v", values: they would be written to a file',
    );
  });

  it("runs the further kinds of its files, when they are named", async ({ expect }) => {
    const { ns, stack, edit } = await living(() => ({ store: "none" }));
    const store = { name: ns, kind: "ClusterSecretStore" };
    const provider = vaultProvider({ auth: { tokenSecretRef: { name: "token", key: "token", namespace: ns } } });
    await kube("POST", secretPath(ns), {
      metadata: { name: "token" },
      data: encode({ token: process.env.VAULT_TOKEN }),
    });
    await putKv(ns, { a: "1" });
    const items = [
      manifest("ClusterSecretStore", ns, undefined, { provider }),
      { ...manifest("UUID", "id", ns, {}), apiVersion: "generators.external-secrets.io/v1alpha1" },
      manifest("ExternalSecret", "id", ns, {
        dataFrom: [{ sourceRef: { generatorRef: { kind: "UUID", name: "id" } } }],
      }),
      manifest("ClusterExternalSecret", "pull", undefined, {
        namespaces: [ns],
        externalSecretSpec: { secretStoreRef: store, dataFrom: [{ extract: { key: ns } }] },
      }),
      {
        ...manifest("PushSecret", "id", ns, {
          secretStoreRefs: [store],
          selector: { secret: { name: "id" } },
          data: [{ match: { remoteRef: { remoteKey: `${ns}/id` } } }],
        }),
        apiVersion: "external-secrets.io/v1alpha1",
      },
    ];
    writeFileSync(join(stack.folder, "all.json"), JSON.stringify(items));
    expect((await esoSyncOn(items, "diff")).stdout).toMatch(
      /it would get a new UUID[\s\S]*PushSecret "[\w-]+\/id"\n {2}it would push to/,
    );
    expect(await edit({ manifests: { files: ["all.json"] } }).up()).toContain(
      "it passes over each ClusterExternalSecret, PushSecret",
    );
    await edit({ manifests: { files: ["all.json"], kinds: ["ClusterExternalSecret", "PushSecret"] } }).up();
    expect([await inVault(`${ns}/id`), await textOf(ns, "pull")]).toEqual([
      { ...(await textOf(ns, "id")), version: 1 },
      { a: "1" },
    ]);
    expect(await esoSyncOn(items, "diff")).toMatchObject({ code: 0, stdout: "" });
  });

  it("eso-sync status has each Secret's owner, store, last sync and trouble", async ({ expect }) => {
    const [ns, value] = [await newNamespace(), unique("canary")];
    const secretOf = (name: string) =>
      manifest("ExternalSecret", name, ns, {
        secretStoreRef: { name: "fake" },
        data: [{ secretKey: "a", remoteRef: { key: "k" } }],
      });
    await esoSyncOn(
      [
        manifest("SecretStore", "fake", ns, { provider: fakeProvider({ k: value }) }),
        secretOf("edited"),
        secretOf("fine"),
      ],
      "apply",
      "--owner=shop",
    );
    await kube("PATCH", secretPath(ns, "edited"), { stringData: { a: "by hand" } });
    const { code, stdout } = await esoSync(["status", "-n", ns, "-o", "json"]);
    const row = {
      namespace: ns,
      engine: "direct",
      store: "SecretStore/fake",
      owner: expect.stringContaining("eso-sync owner shop"),
      lastSync: expect.stringMatching(/^20/),
    };
    expect([code, JSON.parse(stdout)]).toEqual([
      1,
      {
        summary: { synced: 1, failing: 1 },
        others: [],
        unseen: [],
        unrecorded: 0,
        unused: [],
        secrets: [
          { ...row, name: "edited", isSynced: false, reason: expect.stringContaining("it was edited at") },
          { ...row, name: "fine", isSynced: true },
        ],
      },
    ]);
  });
});
