// `npm run bench -- [--json FILE] [--chart FILE] [--runs N] [--slow-runs N] [--only KEY,…] [--repository DIR]`.
// docs/internals/performance.md has the method.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { startLab, withLab } from "../test/lab/lab.js";
import { applyCrds } from "../test/lab/operator.js";
import { mustRun } from "../test/lab/processes.js";
import { ROOT } from "../test/lab/tools.js";
import { CLI, manifest } from "../test/support/cli.js";
import { drawChart } from "./chart.js";
import {
  applyWithCli,
  applyWithController,
  applyWithFloor,
  fanOut,
  newStack,
  setThroughPlugin,
  yamlFile,
} from "./contenders.js";
import { madeUpRepository, parseEsoFiles, validateRepository } from "./repository.js";
import { type Measure, median, mediansOf, ratioOf, samples } from "./samples.js";
import { jobOf, residentMiB } from "./schedule.js";
import { indexes, LATENCY_MS, prepare, secondsOf } from "./setting.js";
import { applyNothing, applyPlain, applySeparate, applySet, handshake } from "./terraform.js";
import { traceAndList } from "./trace.js";

const text = { type: "string" } as const;
const { values: flags } = parseArgs({
  options: {
    json: text,
    chart: text,
    only: text,
    repository: text,
    runs: { ...text, default: "3" },
    "slow-runs": text,
  },
});
const [runs, slowRuns] = [Number(flags.runs), Number(flags["slow-runs"] ?? flags.runs)];
const node = (...args: string[]) => mustRun(process.execPath, args, { cwd: ROOT });

function templated(count: number) {
  const target = { template: { data: { url: "postgres://app:{{ .password | urlquery }}@db/{{ upper .password }}" } } };
  const store = manifest("SecretStore", "fake", "a", { provider: { fake: { data: [{ key: "k", value: "v" }] } } });
  const spec = { secretStoreRef: { name: "fake" }, target, data: [{ secretKey: "password", remoteRef: { key: "k" } }] };
  return yamlFile([store, ...indexes(count).map((index) => manifest("ExternalSecret", `s${index}`, "a", spec))]);
}

withLab(
  async (lab) => {
    // Reading these would double the start of every Node.js process, and flatter each ratio to one.
    delete process.env.NODE_EXTRA_CA_CERTS;
    await applyCrds();
    const proxy = await prepare(10_000);
    const measure = (name: string, times: number, once: Measure["once"]): Measure => ({ name, times, once });

    const lastSet = new Map<number, Awaited<ReturnType<typeof newStack>>>();
    const peaks: number[] = [];
    // A measure with a name of its own is taken anew, in turns with the other side of its ratio.
    const set = (count: number, name = `ours: pulumi up, ${count}`) =>
      measure(name, runs, async () => {
        const stack = await newStack("set", count, proxy.url);
        lastSet.set(count, stack);
        proxy.requests.length = 0;
        const seconds = await stack.up();
        if (count === 10_000) peaks.push(stack.peakMiB());
        assert.equal(proxy.requests.length, count, "one request to Vault for each key");
        return seconds;
      });
    const stackOf = (count: number) => mediansOf(set(count)).then(() => lastSet.get(count));
    const idle = (count: number, name = `no-op up, ${count}`) =>
      measure(name, runs, async () => (await stackOf(count)).up("--expect-no-changes"));
    const prepared = async (program: "separate" | "empty", count: number) => {
      const stack = await newStack(program, count, proxy.url);
      await stack.prepare();
      return measure(`no-op up, ${count} ${program}`, runs, () => stack.up("--expect-no-changes"));
    };
    const cli = measure("ours: eso-sync apply, 1000", runs * 3, () => applyWithCli(1000, proxy.url));
    const terraformSet = measure("ours: terraform apply, 1000", runs, () => applySet(1000, proxy.url));
    const floor = measure("bare HTTP script, 1000", runs * 3, () => applyWithFloor(1000, proxy.url));
    const controller = (name: string, times: number, ...args: string[]) =>
      measure(`ESO, ${name}, 1000`, times, () => applyWithController(lab, args, 1000, proxy.url));
    const tuned = controller("tuned", runs, "--concurrent=50", "--client-qps=1000", "--client-burst=2000");
    const plain = measure("plain Pulumi, 1000", slowRuns, async () => (await newStack("plain", 1000, proxy.url)).up());
    const quick = (name: string, ...args: string[]) => measure(name, runs * 3, () => secondsOf(() => node(...args)));
    const evaluate = (count: number, path = templated(count)) =>
      measure(`eval, ${count}`, runs, () =>
        secondsOf(async () =>
          assert.equal(
            (await node(CLI, "eval", "--reveal", "-f", path)).stdout.split('"postgres://app:v@db/V"').length,
            count + 1,
          ),
        ),
      );
    const importTime =
      'require("@pulumi/pulumi"); const start = performance.now(); require("pulumi-external-secrets"); console.log(performance.now() - start)';
    const importing = measure("import, ms", runs * 3, async () => Number((await node("-e", importTime)).stdout));

    const targets: Record<string, [target: string, figure: () => Promise<number>]> = {
      importMs: ["<= 50", async () => (await mediansOf(importing))[0]],
      validateOverNode: [
        "<= 5",
        () => ratioOf(quick("validate", CLI, "validate", "-f", templated(1)), quick("node -e 0", "-e", "0")),
      ],
      validateOverParse: [
        "< 3",
        () => {
          const root = flags.repository ? resolve(process.env.INIT_CWD ?? "", flags.repository) : madeUpRepository();
          return ratioOf(
            measure("validate, repository", runs * 3, () => validateRepository(root)),
            measure("parse its ESO files", runs * 3, () => parseEsoFiles(root)),
          );
        },
      ],
      evalGrowth: ["<= 12", () => ratioOf(evaluate(10_000), evaluate(1000))],
      setOverOne: ["<= 2", () => ratioOf(set(200), set(1))],
      setOverOneNoOp: ["<= 2", () => ratioOf(idle(200), idle(1))],
      fanOutOverSet: [
        "<= 1.5",
        () =>
          ratioOf(
            measure("fan-out, 1000 namespaces", runs, async () => {
              proxy.requests.length = 0;
              const seconds = await fanOut(1000, proxy.url);
              assert.equal(proxy.requests.length, 1, "one request to Vault for all namespaces");
              return seconds;
            }),
            set(1000, "a set beside the fan-out"),
          ),
      ],
      pluginOverSet: [
        "<= 1.25",
        () =>
          ratioOf(
            measure("ours: the plugin from YAML, 1000", runs, () => setThroughPlugin(1000, proxy.url)),
            set(1000, "a set beside the plugin"),
          ),
      ],
      overEmptyProgram: [
        "<= 1.5",
        async () => ratioOf(idle(200, "no-op up, 200 beside the empty one"), await prepared("empty", 1)),
      ],
      overEmptyResources: [
        "<= 1.35",
        async () => ratioOf(await prepared("separate", 1000), await prepared("empty", 1000)),
      ],
      overFloor: ["<= 1.25", () => ratioOf(cli, floor)],
      vsTunedOperator: [">= 6", () => ratioOf(tuned, cli)],
      vsOperator: [">= 20", () => ratioOf(controller("defaults", slowRuns), set(1000))],
      latencyCost: [
        "<= 1.3",
        async () => {
          const stack = await newStack("separate", 200, proxy.url);
          await stack.prepare();
          const at = (latencyMs: number) =>
            measure(`no-op up, 200 separate, ${latencyMs} ms`, runs, () => {
              proxy.latencyMs = latencyMs;
              return stack.up("--expect-no-changes").finally(() => {
                proxy.latencyMs = LATENCY_MS;
              });
            });
          return ratioOf(at(LATENCY_MS), at(0));
        },
      ],
      stateBytes: [
        "<= 500",
        async () => ((await (await stackOf(1000)).stateBytes()) - (await (await stackOf(1)).stateBytes())) / 999,
      ],
      growth: ["<= 12", () => ratioOf(set(10_000), set(1000))],
      peakMiB: ["<= 300", () => mediansOf(set(10_000)).then(() => Math.max(...peaks))],
      vsPlainPulumi: [">= 35", () => ratioOf(plain, set(1000))],
      traceOverList: [
        "<= 2",
        async () => {
          const { trace, list } = await traceAndList(2000);
          return ratioOf(measure("trace, 2000", runs, trace), measure("kubectl get, 2000", runs, list));
        },
      ],
      scheduledPeakMiB: [
        "<= 128",
        async () => {
          const peak = measure("a job of 200, MiB", runs * 3, (await jobOf(200, proxy.url)).peakMiB);
          const ofEso = measure("ESO's controller with 200, MiB", 1, async () => {
            let resident = 0;
            await applyWithController(lab, [], 200, proxy.url, (pid) => {
              resident = residentMiB(pid);
            });
            return resident;
          });
          await mediansOf(peak, ofEso);
          return Math.max(...samples[peak.name]);
        },
      ],
      scheduledOverFloor: [
        "<= 1.5",
        async () => {
          const { seconds, floor } = await jobOf(200, proxy.url);
          return ratioOf(
            measure("a job of 200", runs * 3, seconds),
            measure("its reads in a bare script", runs * 3, floor),
          );
        },
      ],
      scheduledGrowth: [
        "<= 12",
        async () => {
          const [large, small] = [await jobOf(2000, proxy.url), await jobOf(200, proxy.url)];
          return ratioOf(
            measure("a job of 2000", runs, large.seconds),
            measure("a job of 200 beside it", runs, small.seconds),
          );
        },
      ],
      terraformStart: [
        "<= 4",
        () => ratioOf(measure("the provider's handshake", runs * 3, handshake), quick("node -e 0", "-e", "0")),
      ],
      terraformOverEmpty: [
        "<= 3",
        () =>
          ratioOf(
            measure("1000 separate Secrets in Terraform", slowRuns, () => applySeparate(1000, proxy.url)),
            measure("1000 of terraform_data", slowRuns, () => applyNothing(1000)),
          ),
      ],
      terraformOverCli: [
        "<= 2",
        async () => {
          const [ours, alone, nothing] = await mediansOf(
            terraformSet,
            cli,
            measure("an apply of terraform_data", runs, () => applyNothing()),
          );
          return ours / (alone + nothing);
        },
      ],
      vsPlainTerraform: [
        ">= 22",
        () =>
          ratioOf(
            measure("plain Terraform, 1000", slowRuns, () => applyPlain(1000, proxy.url)),
            terraformSet,
          ),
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

    for (const [name, values] of Object.entries(samples))
      console.log(
        `${name}: ${median(values).toFixed(2)} (${Math.min(...values).toFixed(2)} to ${Math.max(...values).toFixed(2)})`,
      );

    const save = (path: string | undefined, content: string) =>
      path && writeFileSync(resolve(process.env.INIT_CWD ?? "", path), content);
    const bars = Object.entries(samples).filter(([name]) => /, 1000$/.test(name) && !name.startsWith("eval"));
    save(flags.json, `${JSON.stringify({ ...figures, samples, peaks }, null, 2)}\n`);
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
  },
  () => startLab("current"),
);
