// A few sequences like those of `npm run test:sequences`.
import { expect, it } from "vitest";
import { runSequences } from "./model.js";

it.concurrent.each([101, 102])("the 3 sequences of seed %i lose nothing", async (seed) => {
  expect((await runSequences(seed, 3)).afterDestroy).toEqual([]);
});
