// `npm run test:model`: 2,000 sequences of six edits.

import { expect, it } from "vitest";
import { forEachAtOnce } from "../../core/net/pool.js";
import { runSeed, seeds } from "./drawn.js";

it.for(seeds(0, 20))("the 100 sequences of batch %i hold", { timeout: 900_000 }, async (batch) => {
  const broken: string[] = [];
  await forEachAtOnce(
    seeds(batch * 100 + 1, 100),
    8,
    async (seed) => void (await runSeed(seed).catch(({ message }) => broken.push(message))),
  );
  expect(broken).toEqual([]);
});
