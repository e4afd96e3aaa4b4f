import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { API_KEY, startIbm } from "../stand-ins/ibm.js";
import { leaksOf, listSecrets, newNamespace } from "../support/cluster.js";
import { MODULES, Workspace } from "./workspace.js";

it("the modules and the examples pass fmt and tflint", async () => {
  for (const folder of [MODULES, join(ROOT, "examples")]) {
    expect((await mustRun("terraform", ["fmt", "-check", "-diff", "-recursive"], { cwd: folder })).output).toBe("");
    expect((await mustRun("tflint", ["--recursive"], { cwd: folder })).output).toBe("");
  }
});

it.concurrent.for(readdirSync(MODULES))(
  "the module %s passes its own tests, and its examples are valid",
  async (name, { expect }) => {
    const workspace = new Workspace("terraform");
    cpSync(join(MODULES, name), workspace.folder, { recursive: true });
    await workspace.must("init");
    expect(await workspace.must("test")).toContain("2 passed, 0 failed");
    for (const example of readdirSync(join(MODULES, name, "examples")))
      expect(await (await Workspace.example("tofu", name, example)).must("validate")).toContain("is valid");
  },
);

it("gives the Secret that IBM's module gives for each combination, with no operator", async () => {
  const [ibm, ns, workspace] = [await startIbm(), await newNamespace(), await Workspace.create("terraform")];
  const of = (type: string, fields: object) => ({ sm_secret_type: type, sm_secret_id: ibm.add(type, type, fields).id });
  const arbitrary = of("arbitrary", { payload: "text" });
  const iam = of("iam_credentials", { api_key: "key", reuse_api_key: true });
  const pair = of("username_password", { username: "u", password: "p" });
  const kv = of("kv", { data: { a: "1", b: { c: "2" } } });
  const service = of("service_credentials", { credentials: { apikey: "k" } });
  const certificate = { certificate: "C", intermediate: "I", private_key: "K" };
  const [opaque, docker, tls] = ["opaque", "dockerconfigjson", "tls"].map((type) => ({
    es_kubernetes_secret_type: type,
    es_kubernetes_secret_data_key: "value",
  }));
  const auths = (logins: object) => ({ ".dockerconfigjson": JSON.stringify({ auths: logins }) });
  const link = (registry: string, more = {}) => ({
    es_container_registry: registry,
    sm_secret_id: iam.sm_secret_id,
    ...more,
  });
  const split = { ...tls, sm_certificate_bundle: false };
  const cases = {
    arbitrary: [{ ...arbitrary, ...opaque }, { value: "text" }],
    iam: [{ ...iam, ...opaque }, { value: "key" }],
    pair: [
      { ...pair, ...opaque },
      { username: "u", password: "p" },
    ],
    "iam-pull": [{ ...iam, ...docker }, auths({ "us.icr.io": { password: "key", username: "iamapikey" } })],
    "pair-pull": [
      { ...pair, ...docker, es_container_registry_email: "a@b.c" },
      auths({ "us.icr.io": { email: "a@b.c", password: "p", username: "u" } }),
    ],
    chain: [
      {
        ...docker,
        sm_secret_type: "trusted_profile",
        sm_secret_id: null,
        es_container_registry_secrets_chain: [link("a.io"), link("b.io", { trusted_profile: "tp" })],
      },
      auths({ "a.io": { password: "key", username: "iamapikey" }, "b.io": { password: "key", username: "tp" } }),
    ],
    imported: [
      { ...of("imported_cert", certificate), ...split },
      { "tls.crt": "C\nI", "tls.key": "K" },
    ],
    public: [
      { ...of("public_cert", certificate), ...tls },
      { "tls.crt": "C", "tls.key": "K" },
    ],
    private: [
      { ...of("private_cert", certificate), ...split },
      { "tls.crt": "C", "tls.key": "K" },
    ],
    "kv-key": [{ ...kv, ...opaque, sm_kv_keyid: "a" }, { secret: "1" }],
    "kv-path": [{ ...kv, ...opaque, sm_kv_keypath: "b.c" }, { secret: "2" }],
    "kv-all": [{ ...kv, ...opaque }, { secret: '{"a":"1","b":{"c":"2"}}' }],
    service: [{ ...service, ...opaque }, { value: '{"apikey":"k"}' }],
    mapped: [
      { ...service, ...opaque, sm_service_credentials_mappings: { key: "(.credentials | fromJson).apikey" } },
      { key: "k" },
    ],
  };
  const at = workspace.sourceOf(join(MODULES, "ibm", "modules"));
  const store = {
    source: `${at}/eso-secretstore`,
    eso_authentication: "api_key",
    region: "eu-de",
    sstore_secrets_manager_guid: "guid",
    sstore_namespace: ns,
    sstore_store_name: "ibm",
    sstore_secret_name: "login",
    sstore_secret_apikey: API_KEY,
    addresses: { secrets_manager: ibm.server.url, iam: ibm.server.url },
  };
  const common = {
    source: `${at}/eso-external-secret`,
    eso_store_scope: "namespace",
    eso_store_name: "ibm",
    store_ref: "${module.store.ref}",
    es_kubernetes_namespace: ns,
  };
  const each = (make: (name: string, one: object[]) => object) =>
    Object.fromEntries(Object.entries(cases).map(([name, one]) => [name, make(name, one)]));
  const module = { store, ...each((name, [values]) => ({ ...common, es_kubernetes_secret_name: name, ...values })) };
  await workspace
    .write(JSON.stringify({ provider: { externalsecrets: { owner: ns } }, module }), "main.tf.json")
    .must("init");
  await workspace.apply();
  expect(await contentsOf(ns)).toEqual({ login: { apiKey: API_KEY }, ...each((_, [, content]) => content) });
  expect(leaksOf(API_KEY, workspace.read("terraform.tfstate"))).toEqual([]);
  await workspace.mustRest();
  await workspace.destroy();
  expect(await listSecrets(ns)).toEqual([]);
  ibm.server.close();
});
