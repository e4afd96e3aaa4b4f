import { describe, expect, it, onTestFinished } from "vitest";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { startVaultDatabase } from "../lab/vault-database.js";
import { esoSyncOn, manifest } from "../support/cli.js";
import { leaksOf, newNamespace, putSecret, textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { provider as providerBlock } from "../terraform/configs.js";
import { Workspace } from "../terraform/workspace.js";

it("`destroy` revokes a database's credential", async () => {
  const [database, ns, stack] = [await startVaultDatabase(), await newNamespace(), await Stack.create()];
  onTestFinished(() => database.stop());
  const [path, provider] = [
    await database.dynamicRole(),
    { server: process.env.VAULT_ADDR, auth: { token: database.token } },
  ];
  await stack.use("direct.storeless", { namespace: ns, generate: { vaultDynamicSecret: { path, provider } } }).up();
  const login = await textOf(ns, "app");
  expect([await database.logsIn(login), leaksOf(database.token, await stack.pulumi("stack", "export"))]).toEqual([
    true,
    [],
  ]);
  await stack.destroy();
  await expect.poll(() => database.leases(path), { timeout: 20_000 }).toEqual([]);
  expect(await database.logsIn(login)).toBe(false);
});

describe("the lease of a generator in the cluster", () => {
  const generatorRef = { kind: "VaultDynamicSecret", name: "db" };
  const dataFrom = [{ sourceRef: { generatorRef } }];

  const [api, auth] = [new KubeApi(loadAccess({})), { tokenSecretRef: { name: "token", key: "token" } }];

  async function start() {
    const [database, ns] = [await startVaultDatabase(), await newNamespace()];
    onTestFinished(() => database.stop());
    const path = await database.dynamicRole();
    await putSecret(ns, "token", { token: database.token });
    await api.create({ ...generatorRef, namespace: ns } as never, {
      ...manifest("VaultDynamicSecret", "db", ns, { path, provider: { server: process.env.VAULT_ADDR, auth } }),
      apiVersion: "generators.external-secrets.io/v1alpha1",
    });
    return { ns, leases: () => database.leases(path) };
  }

  async function pruned(ns: string, meanwhile?: () => Promise<unknown>) {
    const other = manifest("Password", "other", ns, {});
    const stays = [
      { ...other, apiVersion: "generators.external-secrets.io/v1alpha1" },
      manifest("ExternalSecret", "other", ns, {
        dataFrom: [{ sourceRef: { generatorRef: { kind: "Password", name: "other" } } }],
      }),
    ];
    const first = await esoSyncOn(
      [...stays, manifest("ExternalSecret", "app", ns, { dataFrom })],
      "apply",
      "--owner",
      ns,
    );
    await meanwhile?.();
    const second = await esoSyncOn(stays, "apply", "--prune", "--owner", ns);
    expect([first, second]).toMatchObject([{ code: 0 }, { code: 0 }]);
    return second;
  }

  it("is revoked by Pulumi's destroy", async () => {
    const [{ ns, leases }, stack] = [await start(), await Stack.create()];
    await stack.use("direct.storeless", { namespace: ns, dataFrom }).up();
    expect(await leases()).toHaveLength(1);
    await stack.destroy();
    await expect.poll(leases, { timeout: 20_000 }).toEqual([]);
  });

  it("is revoked by Terraform's destroy", async () => {
    const [{ ns, leases }, workspace] = [await start(), await Workspace.create("terraform")];
    const secret = `
resource "externalsecrets_secret" "app" {
  name      = "app"
  namespace = "${ns}"
  data_from = [{ source_ref = { generator_ref = ${JSON.stringify(generatorRef)} } }]
}`;
    await workspace.write(providerBlock(ns, "direct") + secret).apply();
    expect(await leases()).toHaveLength(1);
    await workspace.destroy();
    await expect.poll(leases, { timeout: 20_000 }).toEqual([]);
  });

  it("is shortened by a prune", async () => {
    const { ns, leases } = await start();
    await pruned(ns);
    expect(await leases()).toEqual([expect.closeTo(900, -2)]);
  });

  it("is left with a warning where a claim alone would lead to the run's own login", async () => {
    const { ns, leases } = await start();
    const ambient = { tokenSecretRef: null, kubernetes: { mountPath: "kubernetes", role: "any" } };
    const edit = () =>
      api.patch({ ...generatorRef, namespace: ns } as never, { spec: { provider: { auth: ambient } } });
    expect((await pruned(ns, edit)).stderr).toContain("nothing that is declared logs in");
    expect(await leases()).toEqual([expect.closeTo(3600, -2)]);
  });
});
