// What `validate` finds, the data sources, the ephemeral resource, and moving in from Pulumi and from a plain Secret.
import { randomUUID } from "node:crypto";
import { it } from "vitest";
import { RESOURCES } from "../../terraform/provider/schema/blocks.js";
import { snakeCase } from "../../terraform/provider/schema/shape.js";
import { contentsOf } from "../hosts/support.js";
import { vaultOf } from "../hosts/world.js";
import { putKv } from "../lab/clients.js";
import { BACKENDS } from "../stand-ins/registry.js";
import { esoSync } from "../support/cli.js";
import { leaksOf, textOf, watchDeletes } from "../support/cluster.js";
import { inVault, living, uidOf } from "../support/life.js";
import { block, extract, MADE, moved, provider, start, store } from "./configs.js";
import { TOOLS, Workspace } from "./workspace.js";

it.concurrent.for(TOOLS)("%s validate points at each attribute, in its own spelling", async (tool, { expect }) => {
  const workspace = await Workspace.create(tool);
  workspace.env.KUBECONFIG = "/nowhere";
  workspace.write(
    provider("not an owner") +
      store("Shop") +
      block("secret", "one", 'name = "one"', extract("k"), 'refresh_interval = "soon"') +
      block("secret", "two", 'name = "two"', 'data = { "not a key" = { key = "k" } }') +
      block("secret", "three", 'name = "three"', extract("k"), 'template = { data = { a = "{{ .a " } }') +
      block("secret_set", "typed", "secrets = { a = { data_form = [] } }") +
      block(
        "secret_set",
        "set",
        `secrets = {\n a = { ${extract("k")} }\n b = {\n${extract("k")}\n on_existing = "take"\n}\n}`,
      ),
  );
  const problems = async () =>
    JSON.parse((await workspace.run(["validate", "-json"])).stdout)
      .diagnostics.map(({ snippet, detail }) => [snippet.code.trim().split("\n")[0], detail])
      .sort();
  expect(await problems()).toEqual([
    ['owner  = "not an owner"', expect.stringContaining("owner: it is not an owner's name")],
  ]);
  workspace.write(workspace.read("main.tf").replace("not an owner", "shop"));
  expect(await problems()).toEqual([
    ['namespace = "Shop"', expect.stringMatching(/^externalsecrets_store "Shop\/vault", namespace: /)],
  ]);
  workspace.write(workspace.read("main.tf").replace('"Shop"', '"shop"'));
  expect(await problems()).toEqual([
    ["b = {", expect.stringContaining("secrets.b.on_existing: ")],
    ['data = { "not a key" = { key = "k" } }', expect.stringContaining('externalsecrets_secret "two", data')],
    ['refresh_interval = "soon"', expect.stringContaining("refresh_interval: ")],
    [
      "secrets = { a = { data_form = [] } }",
      expect.stringContaining('secrets.a: there is no attribute "data_form". Write "data_from"'),
    ],
    ['template = { data = { a = "{{ .a " } }', expect.stringContaining("template.data.a: ")],
  ]);
});

it.concurrent("refuses two blocks for one Secret, and a write-only credential on the direct engine", async ({
  expect,
}) => {
  const { ns, workspace, use, db } = await start("terraform");
  expect(await use(db(), db("again")).failing("plan")).toMatch(/declared (twice|by)/);
  workspace.write(provider(ns) + store(ns, '{ token = { value = "t" } }'));
  expect(await workspace.failing("plan")).toContain("Put it into `credentials`, and name it here with `credential`");
  workspace.write(
    provider(ns) + store(ns, '{ token = { credential = "t" } }').replace(/\}$/, 'credentials = { t = "t" }\n}'),
  );
  expect(await workspace.failing("plan")).toContain("Put them into the provider's credentials");
});

it.concurrent("renders manifests that give the Secret which the resource gives", async ({ expect }) => {
  const { ns, key, workspace } = await start("tofu");
  const template = 'template = { data = { url = "pg://{{ .user }}:{{ .password }}@db" } }';
  workspace.env.KUBECONFIG = "/nowhere";
  workspace.write(`${provider(ns)}
data "externalsecrets_manifests" "all" {
  stores  = { vault = { namespace = "${ns}", vault = { server = "${process.env.VAULT_ADDR}", path = "secret", auth = { token_secret_ref = { name = "token", key = "token" } } } } }
  secrets = { db = { store = "vault", ${extract(key)}, ${template} } }
}
output "files" { value = data.externalsecrets_manifests.all.files }`);
  await workspace.apply();
  for (const [path, text] of Object.entries(workspace.outputs.files)) workspace.write(text, `out/${path}`);
  expect(await esoSync(["apply", "-k", "out", "--owner=test"], { cwd: workspace.folder })).toMatchObject({ code: 0 });
  expect(await contentsOf(ns)).toEqual({ db: { url: "pg://app:first@db" } });
});

it.concurrent.for(TOOLS)(
  "%s gives a declaration's content to another provider's write-only argument",
  async (tool, { expect }) => {
    const { ns, key, workspace, use } = await start(tool, "direct", "vault");
    const password = randomUUID();
    await putKv(key, { password });
    await use(`
provider "vault" { skip_child_token = true }
ephemeral "externalsecrets_secret" "db" {
  store    = externalsecrets_store.vault.ref
  ${extract(key)}
  template = { data = { url = "pg://{{ .password }}" } }
}
resource "vault_kv_secret_v2" "copy" {
  mount                = "secret"
  name                 = "${ns}/copy"
  disable_read         = true
  data_json_wo         = jsonencode(ephemeral.externalsecrets_secret.db.values)
  data_json_wo_version = 1
}`).apply();
    expect([await inVault(`${ns}/copy`), await contentsOf(ns)]).toEqual([{ url: `pg://${password}`, version: 1 }, {}]);
    expect(leaksOf(password, workspace.read("terraform.tfstate"))).toEqual([]);
  },
);

it.concurrent.for(TOOLS)("%s moves a kubernetes_secret_v1 in, and its value out of state", async (tool, { expect }) => {
  const { ns, workspace, use, db } = await start(tool, "direct", "kubernetes");
  workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
  await workspace
    .write(
      `resource "kubernetes_secret_v1" "db" {\n  metadata {\n    name = "db"\n    namespace = "${ns}"\n  }\n  data = { password = "in state" }\n}`,
    )
    .apply();
  const uid = await uidOf(ns, "db");
  expect(await use(db(), moved("kubernetes_secret_v1.db", "externalsecrets_secret.db")).apply()).toContain(
    "0 destroyed",
  );
  expect([await uidOf(ns, "db"), await textOf(ns, "db")]).toEqual([uid, { user: "app", password: "first" }]);
  expect(workspace.read("terraform.tfstate")).not.toContain("in state");
  await workspace.mustRest();
});

it.concurrent("takes a generated value from a Pulumi stack, and gives it back", async ({ expect }) => {
  const { ns, workspace, use } = await start("terraform");
  const { stack, edit } = await living(() => ({ store: { provider: vaultOf(ns) } }), ns);
  const generate = { password: {} };
  await edit({ secrets: { pw: { generate } } }).up();
  const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
  const pw = (...more: string[]) => block("secret", "pw", 'name = "pw"', MADE, ...more);
  const [, owner] = /adopt_from[^"]*"([^"]+)"/.exec(await use(pw()).failing("plan"));
  await use(pw(`adopt_from = "${owner}"`)).apply();
  await edit({ secrets: {} }).up();
  await use(pw()).apply();
  await edit({ secrets: { pw: { generate, adoptFrom: `terraform ${ns}` } } }).up();
  await workspace.destroy();
  expect([await contentsOf(ns), await deleted()]).toEqual([before, []]);
  await stack.destroy();
  expect(await contentsOf(ns)).toEqual({});
});

it.concurrent("plans for the operator engine before its CRDs are there", async ({ expect }) => {
  const { use, workspace, db } = await start("tofu", "operator");
  await use(db()).must("plan", "-out=saved");
  expect(await workspace.must("show", "saved")).toContain("2 to add");
});

// Embedding the vendors' SDKs could lose what they load from beside themselves.
it.concurrent.for(BACKENDS.filter(({ name }) => /^(IBM|AWS Secrets|Azure|GCP)/.test(name)))(
  "the packed provider reads $name",
  async ({ start: startManager }, { expect }) => {
    const [{ provider: manager, server, put }, { ns, workspace }] = [await startManager(), await start("terraform")];
    const credentials: Record<string, string> = {};
    const spelt = (shape, value) => {
      if (shape.is === "dynamic") return spelt(shape.of, value);
      if (shape.stands === "credential" && typeof value === "string") {
        const credential = `c${Object.keys(credentials).length}`;
        credentials[credential] = value;
        return { credential };
      }
      if (shape.is !== "object") return value;
      return Object.fromEntries(
        Object.entries(value).map(([field, item]) => [
          snakeCase(field),
          spelt(shape.attributes[snakeCase(field)].shape, item),
        ]),
      );
    };
    const v = await put("app", "value");
    const resource = {
      externalsecrets_store: {
        it: spelt(RESOURCES.externalsecrets_store.shape, { name: "it", namespace: ns, ...manager }),
      },
      externalsecrets_secret: {
        app: {
          name: "app",
          store: "${externalsecrets_store.it.ref}",
          data: { v: typeof v === "string" ? { key: v } : v },
        },
      },
    };
    delete workspace.env.NODE_EXTRA_CA_CERTS;
    await workspace
      .write(JSON.stringify({ provider: { externalsecrets: { owner: ns, credentials } }, resource }), "main.tf.json")
      .apply();
    expect(await textOf(ns, "app")).toEqual({ v: "value" });
    await server.close();
  },
);
