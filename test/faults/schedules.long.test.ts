import { cpSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "../lab/tools.js";
import { runRotation } from "./life.js";
import { type Rule, runSchedule } from "./schedule.js";

const schedules = Array.from({ length: 200 }, (_, index) => ({
  seed: index + 1,
  through: index % 25 === 24 ? "pulumi" : "cli",
}));

it.concurrent.each(schedules)("schedule $seed, through $through, breaks no rule", async ({ seed, through }) => {
  expect(await runSchedule(seed, { through })).toEqual([]);
});

// The odd seeds up to 39 put a kill at each request of the run.
const rotations = (["cli", "pulumi"] as const).flatMap((through) =>
  Array.from({ length: 40 }, (_, index) => ({ seed: index + 1, through })).filter(
    ({ seed }) => through === "cli" || (seed % 2 === 1 && seed < 32),
  ),
);

it.concurrent.each(rotations)("rotation $seed, through $through, breaks no rule", async ({ seed, through }) => {
  expect(await runRotation(seed, through)).toEqual([]);
});

describe("the suite can fail", () => {
  it.concurrent.each<{ rule: Rule; file: string; from: string; to: string }>([
    {
      rule: "whole",
      file: "core/sync/direct/fetch.js",
      from: ".read(remoteRef)",
      to: '.read(remoteRef).catch(() => "")',
    },
    { rule: "never deleted", file: "core/sync/write.js", from: 'action === "recreate"', to: "true" },
    { rule: "foreign untouched", file: "core/sync/plan.js", from: "!dropped.has(key)", to: "false" },
    {
      rule: "no canary",
      file: "core/sync/plan.js",
      from: "HIDDEN_KEY : key}`",
      to: "HIDDEN_KEY : key}=${after.get(key)}`",
    },
    {
      rule: "converges",
      file: "core/sync/plan.js",
      from: 'same ? "none"',
      to: 'same || record.claims.length ? "none"',
    },
    { rule: "leaves nothing", file: "core/sync/release.js", from: "return api.remove(ref, live)", to: "return" },
  ])('with an engine that breaks "$rule"', async ({ rule, file, from, to }) => {
    const copy = mkdtempSync(join(process.env.LAB_DIR, "broken-"));
    for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
    const source = readFileSync(join(copy, "dist", file), "utf8");
    expect(source).toContain(from);
    writeFileSync(
      join(copy, "dist", file),
      source.replace(from, () => to),
    );

    let broken: Rule[] = [];
    for (let seed = 1; seed <= 30 && !broken.includes(rule); seed++)
      broken = await runSchedule(seed, { dist: join(copy, "dist") });
    expect(broken).toContain(rule);
  });
});
