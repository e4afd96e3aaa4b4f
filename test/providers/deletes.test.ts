import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { rmSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { RunRecord } from "../../providers/deletes/run-record.js";

const [running, ended] = [process.pid, spawnSync(process.execPath, ["-e", "0"]).pid];

it.for<[string, number[], number, boolean]>([
  ["a destroy that gets the port of a run which has just failed", [ended], 1, false],
  ["a provider that starts late in its own run", [running], 1, true],
  ["a run that has lost one of two providers", [ended, running], 1, true],
  ["a run that lost a provider after this one started", [ended], -1, true],
  ["a run in which Pulumi checked nothing", [], 1, true],
  ["a run long after one in which Pulumi checked nothing", [], 600, false],
  ["a run long after one whose process id is in use again", [running], 600, false],
])("knows whose record it is, for %s", ([, providers, secondsBeforeStart, isOwn]) => {
  // No engine has a port this high.
  const port = randomInt(100_000, 1_000_000);
  const path = join(tmpdir(), `pulumi-external-secrets-${process.getuid()}`, `${port}.jsonl`);
  onTestFinished(() => rmSync(path));
  const record = new RunRecord(`127.0.0.1:${port}`);
  record.start("run", true);
  for (const provider of providers) record.add({ checked: "unit", provider });
  record.add({ failed: true });
  const written = performance.timeOrigin / 1000 - secondsBeforeStart;
  utimesSync(path, written, written);
  expect(record.read()?.failed).toBe(isOwn || undefined);
});
