// `npm run test:sequences`: 300 sequences. LAB_PACKAGE names the folder of another build to try them on.
import { afterAll, expect, it } from "vitest";
import { runSequences } from "./model.js";

const totals: Record<string, number> = {};
const seeds = Array.from({ length: 30 }, (_, index) => index + 1);

it.concurrent.each(seeds)("the 10 sequences of seed %i lose nothing", { timeout: 1_800_000 }, async (seed) => {
  const { afterDestroy, ...counts } = await runSequences(seed, 10);
  for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
  expect(afterDestroy).toEqual([]);
});

afterAll(() => console.log(totals));
