// A share of the sequences of `npm run test:model`.

import { expect, it } from "vitest";
import { forEachAtOnce } from "../../core/net/pool.js";
import { runSeed, seeds } from "./drawn.js";

it("24 drawn sequences lose no generated value, and leave nothing to do", async () => {
  let refused = 0;
  await forEachAtOnce(seeds(1, 24), 4, async (seed) => {
    const count = await runSeed(seed);
    refused += count;
  });
  expect(refused).toBeGreaterThan(10);
});
