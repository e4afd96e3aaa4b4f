/** @module-tag thorough */
// The modules that install ESO, with the real Helm provider and the real scheduler.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { operatorPods, placesOfPods, startBareLab } from "../lab/bare.js";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { type Server, startServer } from "../lab/proxy.js";
import { API_KEY, startIbm } from "../stand-ins/ibm.js";
import {
  getSecret,
  leaksOf,
  listEso,
  listSecrets,
  namesOf,
  newNamespace,
  textOf,
  watchDeletes,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { provider } from "./configs.js";
import { MODULES, TOOLS, type Tool, Workspace } from "./workspace.js";

const DEPLOYMENTS = "/apis/apps/v1/deployments";
const LEGACY = join(__dirname, "legacy");
let lab: Awaited<ReturnType<typeof startBareLab>>;
/** A Helm repository with the stand-in for ESO's chart. */
let repository: Server;

beforeAll(async () => {
  lab = await startBareLab();
  await putKv("apps/db", { password: "p" });
  const cwd = Stack.bareFolder();
  await mustRun("helm", ["package", join(lab.charts, "external-secrets")], { cwd });
  await mustRun("helm", ["repo", "index", "."], { cwd });
  repository = await startServer(({ path }) => ({ status: 200, body: readFileSync(join(cwd, path)) }));
});
afterAll(() => {
  repository.close();
  return lab.stop();
});

/** What stays after a destroy. */
const removeCrds = () =>
  mustRun("kubectl", ["delete", "--ignore-not-found", ...lab.inChart.map((file) => `--filename=${file}`)]);

async function placement(tool: Tool) {
  await removeCrds();
  const workspace = await Workspace.example(tool, "operator", "placement");
  const charts = { eso: join(lab.charts, "external-secrets"), reloader: join(lab.charts, "reloader") };
  workspace.env.TF_VAR_vault_token = process.env.VAULT_TOKEN;
  return workspace.setVariables({ vault_addr: process.env.VAULT_ADDR, charts });
}

const module = (name: string, source: string, values: object, after = "") => `
module "${name}" {
  source = "${source}"
  ${Object.entries(values)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
    .join("\n  ")}
  depends_on = [${after}]
}`;

const uidsOf = (objects: { metadata: { uid: string } }[]) => objects.map(({ metadata }) => metadata.uid).sort();

for (const tool of TOOLS) {
  describe(tool, () => {
    it("goes from an empty cluster to a Secret in one apply, and back in one destroy", async () => {
      const workspace = await placement(tool);
      await workspace.apply();
      expect([await textOf("default", "db"), await placesOfPods()]).toEqual([
        { password: "p" },
        ["external-secrets", "external-secrets-cert-controller", "external-secrets-webhook", "reloader"].map(
          (app) => `eso-${app} on edge`,
        ),
      ]);
      expect(leaksOf(process.env.VAULT_TOKEN, workspace.read("terraform.tfstate"))).toEqual([]);
      await workspace.mustRest();

      const deleted = await watchDeletes("default");
      await workspace.write(workspace.read("main.tf").replace('release_name = "eso"', 'release_name = "next"')).apply();
      expect(await deleted()).toEqual([]);

      await workspace.destroy();
      const left = [
        await listEso("externalsecrets"),
        await listEso("clustersecretstores"),
        await listSecrets("default"),
      ];
      expect([left.flat(), (await kube("GET", DEPLOYMENTS)).items]).toEqual([[], []]);
    });

    it("takes nothing from another ESO, and adds a further controller beside it", async () => {
      await removeCrds();
      const [first, second] = [await Workspace.create(tool, "helm"), await Workspace.create(tool, "helm")];
      const using = async (workspace: Workspace, release_name: string, more: object) => {
        const settings = { release_name, chart: { source: join(lab.charts, "external-secrets") }, ...more };
        workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
        workspace.write(
          provider(release_name, "operator") + module("eso", workspace.sourceOf(join(MODULES, "operator")), settings),
        );
        await workspace.must("init");
        return workspace;
      };
      await (await using(first, "one", {})).apply();
      expect(await (await using(second, "two", {})).failing("apply", "-auto-approve")).toContain(
        'another ESO runs in this cluster, as release "one"',
      );
      await (await using(second, "two", { controller_only: true, controller_class: "shop" })).apply();
      await second.destroy();
      await first.mustRest();
      await (await using(first, "renamed", {})).apply();
      await first.destroy();
    });

    it("moves in from Helm releases at IBM's addresses, and keeps every UID", async () => {
      await removeCrds();
      const [ibm, ns, own] = [await startIbm(), await newNamespace(), `eso-${tool}`];
      const { id } = ibm.add("db", "arbitrary", { payload: "first" });
      ibm.keyless.trust(`${own}/external-secrets`);
      lab.expose(ibm.server.url);
      const addresses = {
        secrets_manager: ibm.server.url,
        iam: ibm.server.url,
        token_file: "/var/run/secrets/tokens/sa-token",
      };
      const root = {
        eso_namespace: own,
        eso_chart_location: repository.url,
        eso_chart_version: "2.9.0",
        eso_image: "lab.invalid/external-secrets",
        eso_image_version: "v2.9.0",
        reloader_deployed: false,
      };
      const store = {
        eso_namespace: own,
        region: "eu-de",
        clusterstore_secrets_manager_guid: "guid",
        clusterstore_trusted_profile_name: "eso",
        addresses,
      };
      const secret = {
        eso_store_name: "clustersecret-store",
        sm_secret_type: "arbitrary",
        sm_secret_id: id,
        es_kubernetes_namespace: ns,
        es_kubernetes_secret_name: "db",
        es_kubernetes_secret_type: "opaque",
        es_kubernetes_secret_data_key: "password",
        es_helm_rls_name: "db",
      };
      const keyed = {
        eso_authentication: "api_key",
        region: "eu-de",
        sstore_secrets_manager_guid: "guid",
        sstore_namespace: ns,
        sstore_store_name: "keyed",
        sstore_secret_name: "key",
        sstore_secret_apikey: API_KEY,
        sstore_helm_rls_name: "keyed",
        addresses,
      };
      const [platform, team] = [
        await Workspace.create(tool, "helm", "kubernetes"),
        await Workspace.create(tool, "helm", "kubernetes"),
      ];
      async function applyFrom(folder: string) {
        const at = platform.sourceOf(folder);
        const providerFor = (engine) => (folder === LEGACY ? "" : provider(`${ns}-${engine}`, engine));
        platform.write(
          providerFor("operator") +
            module("eso", at, root) +
            module("store", `${at}/modules/eso-clusterstore`, store, "module.eso") +
            module("db", `${at}/modules/eso-external-secret`, secret, "module.store"),
        );
        // The controller of the lab must never be given an API key.
        team.write(providerFor("direct") + module("keyed", `${at}/modules/eso-secretstore`, keyed));
        const said: string[] = [];
        for (const workspace of [platform, team]) {
          workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
          await workspace.must("init");
          said.push(await workspace.apply());
        }
        return said;
      }
      const uids = async () =>
        uidsOf([
          ...(await operatorPods()).filter(({ metadata }) => metadata.namespace === own),
          ...(await listEso("clustersecretstores")),
          ...(await listEso("externalsecrets")),
          await getSecret(ns, "db"),
          await getSecret(ns, "key"),
        ]);
      const records = async () => namesOf((await kube("GET", "/api/v1/secrets?labelSelector=owner=helm")).items);

      await applyFrom(LEGACY);
      await expect.poll(() => textOf(ns, "db"), { timeout: 45_000 }).toEqual({ password: "first" });
      const before = await uids();
      expect([before.length, (await records()).length, team.read("terraform.tfstate")]).toEqual([
        7,
        4,
        expect.stringContaining(API_KEY),
      ]);

      for (const said of await applyFrom(join(MODULES, "ibm"))) expect(said).toContain(" 0 destroyed");
      // The direct engine keeps no store in the cluster, so that release stays. Uninstalling it must cost no Secret.
      await mustRun("helm", ["uninstall", `${ns}-keyed`, `--namespace=${ns}`]);
      expect([await uids(), await textOf(ns, "db"), await textOf(ns, "key")]).toEqual([
        before,
        { password: "first" },
        { apiKey: API_KEY },
      ]);
      expect(leaksOf(API_KEY, team.read("terraform.tfstate"))).toEqual([]);
      expect((await records()).filter((name) => !name.includes(".external-secrets."))).toEqual([]);
      await Promise.all([platform.mustRest(), team.mustRest()]);

      for (const workspace of [team, platform]) await workspace.destroy();
      expect([await listSecrets(ns), await records()]).toEqual([[], []]);
      ibm.server.close();
    });
  });
}

it("the module and the component `Operator` give the same pods and the same ESO objects", async () => {
  const deployed = async () => {
    const all = [
      (await kube("GET", DEPLOYMENTS)).items,
      await listEso("externalsecrets"),
      await listEso("clustersecretstores"),
    ];
    return all.flat().map(({ metadata: { name, namespace }, spec }) => ({ name, namespace, spec }));
  };
  const workspace = await placement("terraform");
  await workspace.apply();
  const fromModule = await deployed();
  await workspace.destroy();
  await removeCrds();
  const stack = await Stack.example("operator-placement", {
    chart: join(lab.charts, "external-secrets"),
    reloaderChart: join(lab.charts, "reloader"),
    vault: process.env.VAULT_ADDR,
    token: process.env.VAULT_TOKEN,
  });
  await stack.up();
  expect([fromModule.length, await deployed()]).toEqual([6, fromModule]);
});
