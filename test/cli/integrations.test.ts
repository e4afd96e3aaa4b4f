// The GitHub Action, the release's workflow and the completions.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { mustRun, run } from "../lab/processes.js";
import { installActionlint, ROOT } from "../lab/tools.js";
import { esoSync, manifest } from "../support/cli.js";

it("actionlint takes the workflows", async () => {
  const env = { PATH: [join(installActionlint(), "bin"), process.env.PATH].join(delimiter) };
  expect(await run("actionlint", [], { cwd: ROOT, env })).toMatchObject({
    code: 0,
    output: "",
  });
});

it("the scheduled workflow runs every suite, and a release waits for it", () => {
  const read = (file: string) => parse(readFileSync(join(ROOT, file), "utf8"));
  const suites = Object.keys(read("package.json").scripts).filter((name) => /^test:(?!e2e)/.test(name));
  expect(read(".github/workflows/suites.yml").jobs.suite.strategy.matrix.command.toSorted()).toEqual(
    [".ci/run", ...suites.map((name) => `npm run ${name}`)].sort(),
  );
  expect(read(".github/workflows/release.yml").jobs).toMatchObject({
    build: { needs: "suites" },
    publish: { needs: "build" },
  });
});

it.each([
  ["is not there", "exit 1", "view create upload edit"],
  ["is a draft", "echo true", "view upload edit"],
  ["is published", "echo false", "view"],
])("publishing a release that %s", async (_, view, calls) => {
  const cwd = mkdtempSync(join(tmpdir(), "publish-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "gh"), `#!/bin/sh\necho $2 >&2\n[ $2 != view ] || ${view}\n`, { mode: 0o755 });
  const env = { PATH: [cwd, process.env.PATH].join(delimiter) };
  const { stderr } = await mustRun(join(ROOT, "scripts/release/publish.sh"), ["a/b", "v1", "c", "file"], { env });
  expect(stderr.trim().split("\n").join(" ")).toBe(calls);
});

it("the Action's script annotates a fault, takes each line as one argument, and leaves eso-sync on PATH", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "action-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const { inputs, runs } = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
  const env = { GITHUB_ACTION_PATH: ROOT, RUNNER_TEMP: cwd, GITHUB_PATH: join(cwd, "path") };
  const step = (ARGS: string) =>
    run("bash", ["-eo", "pipefail", "-c", runs.steps[0].run], { cwd, env: { ...env, ARGS } });
  writeFileSync(join(cwd, "a $(b) *.json"), JSON.stringify(manifest("ExternalSecret", "db", "a", { dta: [] })));
  expect(await step(inputs.args.default)).toMatchObject({ code: 2, stdout: expect.stringContaining("::error file=") });
  expect((await step("validate\n-f\na $(b) *.json")).output).toContain("1 object checked");
  expect(await step("")).toMatchObject({ code: 0, output: "" });
  const [bin] = readFileSync(env.GITHUB_PATH, "utf8").split("\n");
  expect((await mustRun(join(bin, "eso-sync"), ["--help"])).stdout).toContain("Usage: eso-sync");
});

it.each([
  ["va", "validate"],
  ["-n shop tr", "trace"],
  ["apply --pr", "--prune"],
  ["apply --on-existing a", "adopt"],
  ["status -o p", "prometheus"],
  ["completion z", "zsh"],
  ["validate -f ", ""],
])("bash completes `eso-sync %s`", async (line, completed) => {
  const script = `${(await esoSync(["completion", "bash"])).stdout}\nCOMP_WORDS=(eso-sync "$@"); COMP_CWORD=$#; _eso_sync; echo "\${COMPREPLY[*]}"`;
  expect((await mustRun("bash", ["-c", script, "bash", ...line.split(" ")])).stdout).toBe(`${completed}\n`);
});
