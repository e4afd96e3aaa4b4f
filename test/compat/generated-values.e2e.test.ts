// Stacks and Terraform states of release 259d2dd, whose generated values had no copy but their Secrets.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, expect, it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { kube, vault } from "../lab/clients.js";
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

/** The first run changes no byte and restarts nothing. After it, a deleted Secret comes back as it was. */
async function checkUpgrade(ns: string, run: () => Promise<unknown>, rest: () => Promise<unknown>) {
  // ESO may take a restored ExternalSecret for a new one, and generate once more before any run of ours.
  for (let last: unknown; !isDeepStrictEqual(last, await contentsOf(ns)); await sleep(3000))
    last = await contentsOf(ns);
  const [before, pods, deleted] = [await contentsOf(ns), await podTemplateOf(ns, "app"), await watchDeletes(ns)];
  await run();
  await rest();
  expect([await contentsOf(ns), await podTemplateOf(ns, "app"), await deleted()]).toEqual([before, pods, []]);
  const { previous, spread, ...others } = before;
  for (const name of ["plain", "templated", "inside", "merged", "webhook", "id", "key", "previous"])
    await kube("DELETE", secretPath(ns, name));
  await run();
  expect(await contentsOf(ns)).toMatchObject({
    ...others,
    spread,
    previous: { ...previous, hash: expect.any(String) },
  });
  return before;
}

it.for(["direct", "operator"])("opens a stack of the %s engine, and keeps each value", async (engine) => {
  const ns = `generated-${engine}`;
  const [{ token, lists }, stack] = [await start(ns, engine), await Stack.create(ns)];
  const use = (version: number, edits = {}) =>
    stack.use("saved.generated", { server: proxy.url, token, engine, version, edits });
  if (process.env.RECORD) await use(1).up();
  await openSaved(use(2), `259d2dd-${engine}.json`, lists);
  const before = await checkUpgrade(
    ns,
    () => stack.up(),
    () => stack.up("--expect-no-changes"),
  );

  const reshaped = { inside: { template: { data: { url: "other {{ .password }}" } } } };
  expect(await use(2, reshaped).failingUp()).toContain("exists only inside a longer text");
  await use(2, { templated: reshaped.inside }).up();
  expect((await contentsOf(ns)).templated).toEqual({ url: `other ${before.templated.DB}` });
  await use(3).up();
  expect((await contentsOf(ns)).previous.password_previous).toBe(before.previous.password);
  await stack.destroy();
  await use(3).up();
  expect(await contentsOf(ns)).toMatchObject({ ...before, previous: {}, ...(engine === "operator" && { spread: {} }) });
  await stack.destroy();
});

it.for(["direct", "operator"] as const)(
  "opens Terraform's state of the %s engine, and keeps each value",
  async (engine) => {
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
          block(
            "secret_set",
            "set",
            "secrets = { id = { generate = { uuid = {} } }, key = { generate = { ssh_key = {} } } }",
          ) +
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
    // On the direct engine, the first thing that this release does to the values is to destroy them.
    if (engine === "direct") {
      const before = await contentsOf(ns);
      await workspace.destroy();
      await workspace.apply();
      const unsalted = {
        previous: { password: before.previous.password, password_previous: before.previous.password_previous },
      };
      expect(await contentsOf(ns)).toMatchObject({ ...before, ...unsalted });
    }
    await checkUpgrade(
      ns,
      () => workspace.apply(),
      () => workspace.mustRest(),
    );
    await workspace.destroy();
  },
);
