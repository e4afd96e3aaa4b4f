import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "../lab/tools.js";
import { runRotation } from "./life.js";
import { buildEngine, type Rule, runSchedule } from "./schedule.js";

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
      file: "core/sync/direct/fetch.ts",
      from: ".read(remoteRef)",
      to: '.read(remoteRef).catch(() => "")',
    },
    { rule: "never deleted", file: "core/sync/secret/write.ts", from: 'action === "recreate"', to: "true" },
    { rule: "foreign untouched", file: "core/sync/secret/plan.ts", from: "!removed.has(key)", to: "false" },
    {
      rule: "no canary",
      file: "core/sync/secret/plan.ts",
      from: "HIDDEN_KEY : key}`",
      to: "HIDDEN_KEY : key}=${after.get(key)}`",
    },
    {
      rule: "converges",
      file: "core/sync/secret/plan.ts",
      from: 'same ? "none"',
      to: 'same || record.claims.length ? "none"',
    },
    { rule: "leaves nothing", file: "core/sync/secret/release.ts", from: "await api.remove(ref, live)", to: "" },
  ])('with an engine that breaks "$rule"', async ({ rule, file, from, to }) => {
    expect(readFileSync(join(ROOT, file), "utf8")).toContain(from);
    const built = buildEngine((path, source) => (path.endsWith(file) ? source.replace(from, () => to) : source));

    let broken: Rule[] = [];
    for (let seed = 1; seed <= 30 && !broken.includes(rule); seed++) broken = await runSchedule(seed, { built });
    expect(broken).toContain(rule);
  });
});
