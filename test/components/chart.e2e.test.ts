// ESO's chart from each host, with its three pods running. ESO_CHART puts the real chart in place of the stand-in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { operatorPods, placesOfPods, startBareLab } from "../lab/bare.js";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { type Server, startServer } from "../lab/proxy.js";
import { getSecret, listSecrets, newNamespace, textOf, watchDeletes } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { provider } from "../terraform/configs.js";
import { MODULES, Workspace } from "../terraform/workspace.js";

/** What the host declares. Without `concurrency` it installs nothing, and syncs directly. */
interface Step {
  concurrency?: number;
  withFurther?: boolean;
}
type Host = (ns: string) => Promise<{ deploy(step: Step): Promise<unknown>; rest(): Promise<unknown>; destroy() }>;

const TOLERATION = { key: "dedicated", operator: "Equal", value: "edge", effect: "NoExecute" };
let lab: Awaited<ReturnType<typeof startBareLab>>;
let repository: Server;
let chart: { source: string; version: string };

beforeAll(async () => {
  lab = await startBareLab(process.env.ESO_CHART);
  const [source, cwd] = [join(lab.charts, "external-secrets"), Stack.bareFolder()];
  chart = { source, version: parse(readFileSync(join(source, "Chart.yaml"), "utf8")).version };
  await mustRun("helm", ["package", source], { cwd });
  await mustRun("helm", ["repo", "index", "."], { cwd });
  repository = await startServer(({ path }) => ({ status: 200, body: readFileSync(join(cwd, path)) }));
});
afterAll(() => {
  repository.close();
  return lab.stop();
});

const pulumi: Host = async (ns) => {
  const stack = await Stack.create();
  const placement = { nodeSelector: { pool: "edge" }, tolerations: [TOLERATION] };
  return {
    deploy: ({ concurrency, withFurther }) =>
      stack
        .use("operator.installed", { ns, withFurther, settings: concurrency && { chart, placement, concurrency } })
        .up(),
    rest: () => stack.up("--expect-no-changes"),
    destroy: () => stack.destroy(),
  };
};

const terraform =
  (name: "operator" | "ibm"): Host =>
  async (ns) => {
    const workspace = await Workspace.create(name === "ibm" ? "terraform" : "tofu", "helm");
    workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
    const module = (label: string, folder: string, values: object, after = "") => `
      module "${label}" {
        source = "${workspace.sourceOf(join(MODULES, folder))}"
        ${Object.entries(values)
          .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
          .join("\n")}
        depends_on = [${after}]
      }`;
    const placement = { node_selector: { pool: "edge" }, tolerations: [TOLERATION] };
    const settingsOf = (concurrency: number) =>
      ({
        operator: { release_name: "eso", chart, placement, concurrency },
        ibm: {
          eso_namespace: "external-secrets",
          eso_chart_location: repository.url,
          eso_chart_version: chart.version,
          eso_cluster_nodes_configuration: { nodeSelector: { label: "pool", value: "edge" }, tolerations: TOLERATION },
          concurrent_reconciles: concurrency,
          reloader_deployed: false,
        },
      })[name];
    const further = { release_name: "shop", chart, placement, controller_only: true, controller_class: "shop" };
    const secret = (label: string, after: string, more = "") => `
      resource "externalsecrets_store" "${label}" {
        name      = "${label}"
        namespace = "${ns}"
        vault     = { server = "${process.env.VAULT_ADDR}", path = "secret", auth = { token = { credential = "vault" } } }
        ${more}
        depends_on = [${after}]
      }
      resource "externalsecrets_secret" "${label}" {
        name      = "${label}"
        store     = externalsecrets_store.${label}.ref
        data_from = [{ extract = { key = "${ns}" } }]
      }`;
    async function deploy({ concurrency, withFurther }: Step) {
      workspace.write(
        provider(ns, concurrency ? "operator" : "direct", `credentials = { vault = "${process.env.VAULT_TOKEN}" }`) +
          (concurrency ? module("eso", name, settingsOf(concurrency)) : "") +
          secret("db", concurrency ? "module.eso" : "") +
          (withFurther
            ? module("shop", "operator", { ...further, create_namespace: false }, "module.eso") +
              secret("shop", "module.shop", 'controller = "shop"')
            : ""),
      );
      await workspace.must("init");
      await workspace.apply();
    }
    return { deploy, rest: () => workspace.mustRest(), destroy: () => workspace.destroy() };
  };

for (const [name, host, release, options] of [
  ["Operator", pulumi, "eso-", {}],
  ["the module operator", terraform("operator"), "eso-", THOROUGH],
  ["the module ibm", terraform("ibm"), "", THOROUGH],
] as const) {
  it(`${name} installs, changes, extends and removes ESO, and the Secret keeps its UID`, options, async () => {
    await mustRun("kubectl", ["delete", "--ignore-not-found", ...lab.inChart.map((file) => `--filename=${file}`)]);
    const ns = await newNamespace();
    const { deploy, rest, destroy } = await host(ns);
    const three = ["", "-cert-controller", "-webhook"].map((part) => `${release}external-secrets${part} on edge`);
    await putKv(ns, { password: "first" });
    await deploy({ concurrency: 1 });
    expect([await textOf(ns, "db"), await placesOfPods()]).toEqual([{ password: "first" }, three]);
    const [{ uid }, deleted] = [(await getSecret(ns, "db")).metadata, await watchDeletes(ns)];
    const empty = { apiVersion: "external-secrets.io/v1", kind: "ExternalSecret", metadata: { name: "a" }, spec: {} };
    await expect(kube("POST", `/apis/external-secrets.io/v1/namespaces/${ns}/externalsecrets`, empty)).rejects.toThrow(
      /admission webhook .*denied/,
    );
    await rest();

    await deploy({ concurrency: 2, withFurther: true });
    expect(JSON.stringify(await operatorPods())).toContain("--concurrent=2");
    expect([await textOf(ns, "shop"), await placesOfPods()]).toEqual([
      { password: "first" },
      [...three, "shop-external-secrets on edge"].sort(),
    ]);
    await deploy({ concurrency: 2 });
    await expect.poll(placesOfPods, { timeout: 20_000 }).toEqual(three);
    // The first controller still syncs.
    await putKv(ns, { password: "second" });
    await mustRun("kubectl", ["annotate", "-n", ns, "externalsecret/db", "force-sync=1"]);
    await expect.poll(() => textOf(ns, "db"), { timeout: 20_000 }).toEqual({ password: "second" });

    await deploy({});
    await expect.poll(placesOfPods, { timeout: 20_000 }).toEqual([]);
    expect([(await getSecret(ns, "db")).metadata.uid, await deleted()]).toEqual([
      uid,
      expect.not.arrayContaining(["db"]),
    ]);
    await destroy();
    expect(await listSecrets(ns)).toEqual([]);
  });
}
