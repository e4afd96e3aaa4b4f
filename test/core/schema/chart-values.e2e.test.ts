// A chart ignores a value that it does not know. So each value that we set is changed in turn, and the rendered
// objects must change with it. ESO_CHART and RELOADER_CHART point this at the real charts.
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { esoRelease, reloaderRelease } from "../../../core/schema/charts.js";
import { operatorSettings } from "../../../core/schema/operator.js";
import { parse } from "../../../core/schema/parse.js";
import { mustRun, run } from "../../lab/processes.js";

const pods = {
  placement: {
    nodeSelector: { pool: "edge" },
    tolerations: [{ key: "dedicated", operator: "Exists" }],
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: "zone" }] } },
    topologySpreadConstraints: [{ maxSkew: 1, topologyKey: "zone", whenUnsatisfiable: "DoNotSchedule" }],
    priorityClassName: "high",
  },
  image: {
    repository: "mirror.example.com/image",
    digest: `sha256:${"a".repeat(64)}`,
    pullPolicy: "Always",
    pullSecrets: ["mirror"],
  },
  replicas: 2,
  resources: { limits: { memory: "128Mi" } },
  podLabels: { team: "a" },
  podAnnotations: { note: "b" },
};
const switches = [
  "ignoreJobs",
  "ignoreCronJobs",
  "isOpenshift",
  "isArgoRollouts",
  "reloadOnCreate",
  "syncAfterRestart",
  "podMonitor",
];
const everything = {
  ...pods,
  extraVolumes: [{ name: "ca", emptyDir: {} }],
  extraVolumeMounts: [{ name: "ca", mountPath: "/ca" }],
  extraEnv: [{ name: "A", value: "b" }],
  istio: true,
  trustedProfileToken: true,
  scopedNamespace: "team",
  controllerClass: "blue",
  concurrency: 4,
  genericTargets: [{ apiGroup: "argoproj.io", resources: ["applications"] }],
  reloader: {
    ...pods,
    ...Object.fromEntries(switches.map((name) => [name, true])),
    watchGlobally: true,
    ignoreNamespaces: ["a", "b"],
    namespaceSelector: "team=a",
    resourceLabelSelector: "reload=yes",
    ignoreConfigMaps: true,
    reloadStrategy: "annotations",
    logFormat: "json",
  },
};
const otherwise = { reloader: { ignoreSecrets: true, image: { tag: "v9" } } };

/** A copy of `value` for each of its leaves, with that leaf changed. */
function* variations(value, path = "") {
  if (value === null) yield [path, 1000];
  else if (typeof value !== "object")
    yield [path, typeof value === "boolean" ? !value : typeof value === "number" ? value + 1 : `${value}x`];
  else {
    for (const [key, item] of Object.entries(value)) {
      for (const [where, changed] of variations(item, `${path}.${key}`))
        yield [where, Object.assign(structuredClone(value), { [key]: changed })];
    }
  }
}

/** The stand-in takes its CRDs from files/. */
function withCrd(chart: string) {
  const copy = mkdtempSync(join(process.env.LAB_DIR, "chart-"));
  cpSync(chart, copy, { recursive: true });
  mkdirSync(join(copy, "files"));
  writeFileSync(
    join(copy, "files", "crd.yaml"),
    "{ apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: { name: a } }",
  );
  return copy;
}

const { ESO_CHART, RELOADER_CHART } = process.env;
const eso = ESO_CHART ?? withCrd(join(__dirname, "..", "..", "lab", "charts", "external-secrets"));
const reloader = RELOADER_CHART ?? join(__dirname, "..", "..", "lab", "charts", "reloader");

it.each([
  {
    name: ESO_CHART ? "ESO's own chart" : "the stand-in for ESO's chart",
    chart: eso,
    release: esoRelease,
    args: everything,
  },
  {
    name: "that chart, for a further controller,",
    chart: eso,
    release: esoRelease,
    args: { controllerOnly: true, controllerClass: "blue" },
  },
  {
    name: RELOADER_CHART ? "Reloader's own chart" : "the stand-in for Reloader's chart",
    chart: reloader,
    release: reloaderRelease,
    args: everything,
  },
  {
    name: "that chart, given the options that exclude the former,",
    chart: reloader,
    release: reloaderRelease,
    args: otherwise,
  },
])("$name reads every value that we set", async ({ chart, release, args }) => {
  const { values } = release(parse(operatorSettings, args), "eso");
  const apis = ["monitoring.coreos.com/v1", "apps.openshift.io/v1", "argoproj.io/v1alpha1"].map(
    (api) => `--api-versions=${api}`,
  );
  const helm = ["template", "eso", chart, "--values=-", ...apis];
  const baseline = (await mustRun("helm", helm, { input: JSON.stringify(values) })).stdout;
  expect((await mustRun("helm", helm, { input: JSON.stringify(values) })).stdout).toBe(baseline);
  const ignored = [];
  for (const [path, changed] of variations(values)) {
    if ((await run("helm", helm, { input: JSON.stringify(changed) })).stdout === baseline) ignored.push(path);
  }
  expect(ignored).toEqual([]);
});
