// `npm run bench -- [--json FILE] [--chart FILE] [--runs N] [--slow-runs N] [--only KEY,…]`. docs/performance.md has the method.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { cached } from "../spec/lazy.js";
import { withLab } from "../test/lab/lab.js";
import { addKubernetesProvider, applyCrds } from "../test/lab/operator.js";
import { mustRun } from "../test/lab/processes.js";
import { ROOT } from "../test/lab/tools.js";
import { CLI, manifest } from "../test/support/cli.js";
import { drawChart } from "./chart.js";
import { applyWithCli, applyWithController, applyWithFloor, newStack, yamlFile } from "./contenders.js";
import { indexes, LATENCY_MS, median, prepare, secondsOf } from "./setting.js";

const text = { type: "string" } as const;
const { values: flags } = parseArgs({
  options: { json: text, chart: text, only: text, runs: { ...text, default: "3" }, "slow-runs": text },
});
const [runs, slowRuns] = [Number(flags.runs), Number(flags["slow-runs"] ?? flags.runs)];
const node = (...args: string[]) => mustRun(process.execPath, args, { cwd: ROOT });

function templated(count: number) {
  const target = { template: { data: { url: "postgres://app:{{ .password | urlquery }}@db/{{ upper .password }}" } } };
  const store = manifest("SecretStore", "fake", "a", { provider: { fake: { data: [{ key: "k", value: "v" }] } } });
  const spec = { secretStoreRef: { name: "fake" }, target, data: [{ secretKey: "password", remoteRef: { key: "k" } }] };
  return yamlFile([store, ...indexes(count).map((index) => manifest("ExternalSecret", `s${index}`, "a", spec))]);
}

withLab(async (lab) => {
  // Reading these would double the start of every Node.js process, and flatter each ratio to one.
  delete process.env.NODE_EXTRA_CA_CERTS;
  addKubernetesProvider();
  await applyCrds();
  const proxy = await prepare(10_000);
  const samples: Record<string, number[]> = {};
  const medians = new Map<string, Promise<number>>();
  const measure = (name: string, times: number, once: () => Promise<number>) =>
    cached(medians, name, async () => {
      samples[name] = [];
      while (samples[name].length < times) samples[name].push(await once());
      console.error(`bench: ${name}: ${samples[name].map((value) => value.toFixed(2)).join(", ")}`);
      return median(samples[name]);
    });

  const lastSet = new Map<number, Awaited<ReturnType<typeof newStack>>>();
  const set = (count: number) =>
    measure(`ours: pulumi up, ${count}`, runs, async () => {
      const stack = await newStack("set", count, proxy.url);
      lastSet.set(count, stack);
      proxy.requests.length = 0;
      const seconds = await stack.up();
      assert.equal(proxy.requests.length, count, "one request to Vault for each key");
      return seconds;
    });
  const stackOf = (count: number) => set(count).then(() => lastSet.get(count));
  const idle = async (count: number) =>
    measure(`no-op up, ${count}`, runs, async () => (await stackOf(count)).up("--expect-no-changes"));
  const cli = () => measure("ours: eso-sync apply, 1000", runs, () => applyWithCli(1000, proxy.url));
  const evaluate = (count: number, path = templated(count)) =>
    measure(`eval, ${count}`, runs, () =>
      secondsOf(async () =>
        assert.equal(
          (await node(CLI, "eval", "--reveal", "-f", path)).stdout.split('"postgres://app:v@db/V"').length,
          count + 1,
        ),
      ),
    );
  const tuned = ["--concurrent=50", "--client-qps=1000", "--client-burst=2000"];
  const importTime =
    'require("@pulumi/pulumi"); const start = performance.now(); require("pulumi-external-secrets"); console.log(performance.now() - start)';

  const targets: Record<string, [target: string, figure: () => Promise<number>]> = {
    importMs: [
      "< 150",
      () => measure("import, ms", runs * 3, async () => Number((await node("-e", importTime)).stdout)),
    ],
    validateOverNode: [
      "<= 5",
      async (path = templated(1)) =>
        (await measure("validate", runs * 3, () => secondsOf(() => node(CLI, "validate", "-f", path)))) /
        (await measure("node -e 0", runs * 3, () => secondsOf(() => node("-e", "0")))),
    ],
    evalGrowth: ["<= 12", async () => (await evaluate(10_000)) / (await evaluate(1000))],
    setOverOne: ["<= 2", async () => (await set(200)) / (await set(1))],
    setOverOneNoOp: ["<= 2", async () => (await idle(200)) / (await idle(1))],
    overFloor: [
      "<= 1.5",
      async () =>
        (await cli()) / (await measure("bare HTTP script, 1000", runs, () => applyWithFloor(1000, proxy.url))),
    ],
    vsTunedOperator: [
      ">= 1",
      async () =>
        (await measure("ESO, tuned, 1000", runs, () => applyWithController(lab, tuned, 1000, proxy.url))) /
        (await cli()),
    ],
    vsOperator: [
      ">= 3",
      async () =>
        (await measure("ESO, defaults, 1000", slowRuns, () => applyWithController(lab, [], 1000, proxy.url))) /
        (await set(1000)),
    ],
    latencyCost: [
      "<= 1.3",
      async () => {
        const stack = await newStack("separate", 200, proxy.url);
        await stack.up();
        const at = (latencyMs: number) => {
          proxy.latencyMs = latencyMs;
          return measure(`no-op up, 200 separate, ${latencyMs} ms`, runs, () => stack.up("--expect-no-changes"));
        };
        const without = await at(0);
        return (await at(LATENCY_MS)) / without;
      },
    ],
    stateBytes: [
      "< 500",
      async () => ((await (await stackOf(1000)).stateBytes()) - (await (await stackOf(1)).stateBytes())) / 999,
    ],
    growth: ["<= 12", async () => (await set(10_000)) / (await set(1000))],
    peakMiB: ["< 512", async () => (await stackOf(10_000)).peakMiB()],
    vsPlainPulumi: [
      ">= 5",
      async () =>
        (await measure("plain Pulumi, 1000", slowRuns, async () => (await newStack("plain", 1000, proxy.url)).up())) /
        (await set(1000)),
    ],
  };

  const figures: Record<string, number> = {};
  let misses = 0;
  for (const [key, [target, figure]] of Object.entries(targets).filter(
    ([key]) => flags.only?.split(",").includes(key) ?? true,
  )) {
    const [value, [sign, bound]] = [await figure(), target.split(" ")];
    const isMet =
      sign === ">=" ? value >= Number(bound) : sign === "<" ? value < Number(bound) : value <= Number(bound);
    misses += Number(!isMet);
    figures[key] = Number(value.toFixed(2));
    console.log(`${key.padEnd(18)}${value.toFixed(2).padStart(9)}   target ${target}${isMet ? "" : "   MISSED"}`);
  }

  const save = (path: string | undefined, content: string) =>
    path && writeFileSync(resolve(process.env.INIT_CWD ?? "", path), content);
  const bars = Object.entries(samples).filter(([name]) => /, 1000$/.test(name) && !name.startsWith("eval"));
  save(flags.json, `${JSON.stringify({ ...figures, samples }, null, 2)}\n`);
  save(
    flags.chart,
    drawChart(
      `1,000 secrets from Vault at ${LATENCY_MS} ms`,
      bars
        .map(([name, values]): [string, number] => [name.replace(", 1000", ""), median(values)])
        .sort((a, b) => a[1] - b[1]),
    ),
  );
  console.log(misses === 0 ? "Every target is met." : `${misses} of the targets missed.`);
  return 0;
});
