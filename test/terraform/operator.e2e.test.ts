import { describe, it } from "vitest";
import { testChain } from "../hosts/chain.js";
import { testGeneratedValues } from "../hosts/generated-values.js";
import { type OpenKillable, testKilledChain } from "../hosts/killed.js";
import { testHost } from "../hosts/suite.js";
import { contentsOf } from "../hosts/support.js";
import { vaultOf } from "../hosts/world.js";
import { manifest } from "../support/cli.js";
import { createAll, getSecret, listEso, namesOf, watchDeletes } from "../support/cluster.js";
import { THOROUGH } from "../support/thorough.js";
import { block, extract, imported, MADE, moved, provider, start, store } from "./configs.js";
import { testHabits } from "./habits.js";
import { TerraformHost } from "./host.js";
import { testLife } from "./life.js";
import { TOOLS, Workspace } from "./workspace.js";

const uidsIn = async (ns: string) => [
  (await getSecret(ns, "db")).metadata.uid,
  (await listEso("externalsecrets", ns))[0].metadata.uid,
];

testGeneratedValues("terraform", TerraformHost.open("terraform"));

describe("on the direct engine", THOROUGH, () => {
  testGeneratedValues("tofu", TerraformHost.open("tofu"));
  testLife("tofu", "direct");
  testHabits("tofu");
});

describe("killed", THOROUGH, () => {
  for (const engine of ["direct", "operator"] as const) {
    const open: OpenKillable = async (ns, options) =>
      Object.assign(await TerraformHost.open("tofu", engine)(ns), { options });
    testKilledChain(`on the ${engine} engine`, open, { isOperator: engine === "operator" });
  }
});

for (const tool of TOOLS) {
  describe(`${tool} on the operator engine`, tool === "terraform" ? THOROUGH : {}, () => {
    testHost(tool, TerraformHost.open(tool, "operator"), false);
    describe("day 2", THOROUGH, () => testLife(tool, "operator"));
    testChain(tool, TerraformHost.open(tool, "operator"), { isOperator: true });
    describe("generated values", THOROUGH, () =>
      testGeneratedValues(tool, TerraformHost.open(tool, "operator"), { isOperator: true }),
    );

    it.concurrent("changes the engine of a fan-out in one apply", async ({ expect }) => {
      const { ns, key, workspace } = await start(tool);
      const blocks = `
resource "externalsecrets_cluster_store" "vault" {
  name  = "${ns}"
  vault = { server = "${process.env.VAULT_ADDR}", path = "secret", auth = { token_secret_ref = { namespace = "${ns}", name = "token", key = "token" } } }
}
resource "externalsecrets_cluster_secret" "db" {
  name                         = "db"
  cluster_external_secret_name = "${ns}"
  store                        = externalsecrets_cluster_store.vault.ref
  namespaces                   = ["${ns}"]
  ${extract(key)}
}`;
      await workspace.write(provider(ns) + blocks).apply();
      const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
      for (const engine of ["operator", "direct"] as const) {
        await workspace.write(provider(ns, engine) + blocks).apply();
        await workspace.mustRest();
      }
      expect([await contentsOf(ns), await deleted(), await listEso("externalsecrets", ns)]).toEqual([before, [], []]);
    });

    it.concurrent("changes engines there and back, and lends its store to another workspace", async ({ expect }) => {
      const { ns, key, workspace, db } = await start(tool);
      const blocks =
        store(ns) +
        db() +
        block("secret", "pw", 'name = "pw"', MADE) +
        block("secret_set", "apps", `secrets = { a = { ${extract(key)} } }`);
      await workspace.write(provider(ns) + blocks).apply();
      const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
      await workspace.write(provider(ns, "operator") + blocks).apply();
      expect(namesOf(await listEso("externalsecrets", ns))).toEqual(["a", "db"]);

      const other = await Workspace.create(tool);
      const lent = block("secret", "lent", 'name = "lent"', extract(key)).replace(
        "externalsecrets_store",
        "data.externalsecrets_store",
      );
      await other
        .write(
          `${provider(`${ns}-other`)}\ndata "externalsecrets_store" "vault" {\n name = "vault"\n namespace = "${ns}"\n}${lent}`,
        )
        .apply();

      await workspace.write(provider(ns) + blocks).apply();
      await workspace.mustRest();
      const left = [await listEso("externalsecrets", ns), await listEso("secretstores", ns)];
      expect([await contentsOf(ns), await deleted(), left]).toEqual([{ ...before, lent: before.db }, [], [[], []]]);
    });

    it.concurrent("imports ESO's objects with generated configuration", async ({ expect }) => {
      const { ns, key, workspace } = await start(tool, "operator");
      const secretStoreRef = { name: ns, kind: "ClusterSecretStore" };
      const reads = { secretStoreRef, dataFrom: [{ extract: { key } }] };
      const pushes = { secretStoreRefs: [secretStoreRef], selector: { secret: { name: "db" } } };
      const data = (remoteKey: string) => [
        { match: { secretKey: "user", remoteRef: { remoteKey, property: "user" } } },
      ];
      const alpha = { apiVersion: "external-secrets.io/v1alpha1" };
      const own = [{ matchLabels: { "kubernetes.io/metadata.name": ns } }];
      const tokenSecretRef = { name: "token", key: "token" };
      await createAll([
        manifest("ClusterSecretStore", ns, undefined, { provider: vaultOf(ns) }),
        manifest("SecretStore", "own", ns, { provider: vaultOf(ns, { auth: { tokenSecretRef } }) }),
        manifest("ExternalSecret", "db", ns, { ...reads, target: { template: { data: { user: "{{ .user }}" } } } }),
        manifest("ExternalSecret", "member", ns, reads),
        manifest("ClusterExternalSecret", ns, undefined, {
          externalSecretName: "spread",
          namespaceSelectors: own,
          externalSecretSpec: reads,
        }),
        { ...manifest("PushSecret", "out", ns, { ...pushes, data: data(`${ns}/out`) }), ...alpha },
        {
          ...manifest("ClusterPushSecret", ns, undefined, {
            namespaceSelectors: own,
            pushSecretSpec: { ...pushes, data: data(`${ns}/each`) },
          }),
          ...alpha,
        },
      ]);
      await expect
        .poll(async () => Object.keys(await contentsOf(ns)), { timeout: 45_000 })
        .toEqual(["db", "member", "spread"]);
      const [before, uids, deleted] = [await contentsOf(ns), await uidsIn(ns), await watchDeletes(ns)];
      const ids = {
        cluster_store: ns,
        store: `${ns}/own`,
        secret: `${ns}/db`,
        secret_set: `${ns}/member`,
        cluster_secret: ns,
        push: `${ns}/out`,
        cluster_push: ns,
      };
      workspace.write(
        provider(ns, "operator") +
          Object.entries(ids)
            .map(([type, id]) => imported(`externalsecrets_${type}.this`, id))
            .join(""),
      );
      await workspace.must("plan", "-generate-config-out=generated.tf");
      expect(await workspace.apply()).toMatch(/7 imported, 0 added, \d changed, 0 destroyed/);
      // No generated block refers to another, so a push may have come before its Secret's claim.
      await workspace.apply();
      await workspace.mustRest();
      expect([await contentsOf(ns), await uidsIn(ns), await deleted()]).toEqual([before, uids, []]);
    });

    it.concurrent("moves a kubernetes_manifest of an ExternalSecret in", async ({ expect }) => {
      const { ns, key, workspace, use, db } = await start(tool, "operator", "kubernetes");
      workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
      const old = manifest("ExternalSecret", "db", ns, {
        secretStoreRef: { name: "vault" },
        dataFrom: [{ extract: { key } }],
      });
      await use(
        `\nresource "kubernetes_manifest" "db" {\n manifest = ${JSON.stringify(old)}\n depends_on = [externalsecrets_store.vault]\n}`,
      ).apply();
      await expect.poll(() => getSecret(ns, "db"), { timeout: 45_000 }).toBeDefined();
      const uids = await uidsIn(ns);
      expect(await use(db(), moved("kubernetes_manifest.db", "externalsecrets_secret.db")).apply()).toContain(
        "0 destroyed",
      );
      await workspace.mustRest();
      expect(await uidsIn(ns)).toEqual(uids);
    });
  });
}
