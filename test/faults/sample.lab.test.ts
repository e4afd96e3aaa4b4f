// A few of the schedules that `npm run test:faults` runs.

import { expect, it } from "vitest";
import { runRotation } from "./life.js";
import { runSchedule } from "./schedule.js";

it.each([1, 2, 3, 4])("fault schedule %i breaks no rule", async (seed) => {
  expect(await runSchedule(seed)).toEqual([]);
});

it.each([2, 13, 17, 21])("rotation schedule %i breaks no rule", async (seed) => {
  expect(await runRotation(seed)).toEqual([]);
});
