// Stacks and Terraform states of release 259d2dd, whose generated values had no copy but their Secrets.
import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { kube, putKv, vault } from "../lab/clients.js";
import { type Server, startProxy, startServer } from "../lab/proxy.js";
import { json } from "../stand-ins/stand-in.js";
import { esoPath, newNamespace, newWorkload, podTemplateOf, secretPath, watchDeletes } from "../support/cluster.js";
import { openSaved, savedWorkspace } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";
import { block, provider, store } from "../terraform/configs.js";
import { Workspace } from "../terraform/workspace.js";

const GENERATORS = "/apis/generators.external-secrets.io/v1alpha1";
/** A claim holds a digest of its store's and its generator's spec, so these addresses must be the recorded ones. */
const [VAULT_PORT, WEBHOOK_PORT] = [18202, 18203];
let [proxy, webhook]: Server[] = [];

beforeAll(async () => {
  proxy = await startProxy(process.env.VAULT_ADDR, VAULT_PORT);
  webhook = await startServer(() => json(200, { answer: randomUUID() }), { port: WEBHOOK_PORT });
  await kube("POST", `${GENERATORS}/clustergenerators`, {
    apiVersion: "generators.external-secrets.io/v1alpha1",
    kind: "ClusterGenerator",
    metadata: { name: "saved" },
    spec: { kind: "Password", generator: { passwordSpec: { length: 24, noUpper: false, allowRepeat: false } } },
  });
});
afterAll(() => [proxy.close(), webhook.close()]);

async function start(ns: string, engine: string) {
  const token = `not-a-real-token-${ns}`;
  await vault("POST", "auth/token/create", { id: token });
  await newWorkload(await newNamespace({}, ns), "app");
  const ofOperator = {
    stores: esoPath("secretstores", ns),
    webhooks: `${GENERATORS}/namespaces/${ns}/webhooks`,
    fanOuts: `${esoPath("clusterexternalsecrets")}?fieldSelector=metadata.name=${ns}`,
    externalSecrets: esoPath("externalsecrets", ns),
    pushes: esoPath("pushsecrets", ns).replace("/v1/", "/v1alpha1/"),
  };
  return { token, lists: { secrets: secretPath(ns), ...(engine === "operator" && ofOperator) } };
}

it.for(["direct", "operator"])("opens a stack of the %s engine, and keeps each value", async (engine) => {
  const ns = `generated-${engine}`;
  const [{ token, lists }, stack] = [await start(ns, engine), await Stack.create(ns)];
  const use = (version: number, edits = {}) =>
    stack.use("saved.generated", { server: proxy.url, token, engine, version, edits });
  if (process.env.RECORD) await use(1).up();
  await openSaved(use(2), `259d2dd-${engine}.json`, lists);
  //CHECKS
});

it.for(["direct", "operator"] as const)("opens Terraform's state of the %s engine, and keeps each value", async (engine) => {
  const ns = `generated-terraform-${engine}`;
  const [{ token, lists }, workspace] = [await start(ns, engine), await Workspace.create("terraform")];
  const secret = (label: string, generate: string, ...more: string[]) =>
    block("secret", label, `name = "${label.replace(/_.*/, "")}"`, `generate = { ${generate} }`, ...more);
  const template = (data: string, more = "") => `template = { ${more} data = { ${data} } }`;
  const merged = (key: string) =>
    secret(`merged_${key}`, `password = { secret_keys = ["${key}"] }`, 'on_existing = "merge"');
  const use = (version: number) =>
    workspace.write(
      provider(ns, engine, `credentials = { vault = "${token}" }`) +
        store(ns, '{ token = { credential = "vault" } }', proxy.url) +
        secret("plain", "password = {}", 'restart = [{ kind = "Deployment", name = "app" }]') +
        block(
          "push",
          "plain",
          'name = "plain"',
          "secret = externalsecrets_secret.plain.secret_name",
          `data = { password = { key = "${ns}/db", property = "password" } }`,
        ) +
        secret("templated", "password = {}", template('DB = "{{ .password }}", url = "pg://{{ .password }}"')) +
        secret("inside", "password = {}", template('url = "pg://app:{{ .password }}@db"')) +
        merged("a") +
        merged("b") +
        secret(
          "previous",
          `password = {}, version = ${version}, keep_previous = true`,
          template('hash = "{{ htpasswd `app` .password }}"', 'merge_policy = "Merge",'),
        ) +
        secret("webhook", `webhook = { url = "${webhook.url}/", result = { json_path = "$" } }`) +
        block("secret_set", "set", "secrets = { id = { generate = { uuid = {} } }, key = { generate = { ssh_key = {} } } }") +
        `
resource "externalsecrets_cluster_secret" "spread" {
  name                         = "spread"
  cluster_external_secret_name = "${ns}"
  namespaces                   = ["${ns}"]
  refresh_policy               = "CreatedOnce"
  data_from                    = [{ source_ref = { generator_ref = { kind = "ClusterGenerator", name = "saved" } } }]
}`,
    );
  if (process.env.RECORD) await use(1).apply();
  await openSaved(savedWorkspace(use(2)), `terraform/259d2dd-${engine}.json`, lists);
  //CHECKS
});
