// `npm run test:model`: 2,000 sequences of six edits.

import { expect, it } from "vitest";
import { forEachAtOnce } from "../../core/net/pool.js";
import { runSeed, seeds } from "./drawn.js";
import { runModel } from "./model.js";
import { pulumiHost } from "./others.js";

it.for(seeds(0, 20))("the 100 sequences of batch %i hold", { timeout: 900_000 }, async (batch) => {
  const broken: string[] = [];
  await forEachAtOnce(
    seeds(batch * 100 + 1, 100),
    8,
    async (seed) => void (await runSeed(seed).catch(({ message }) => broken.push(message))),
  );
  expect(broken).toEqual([]);
});

it.concurrent.for(seeds(5001, 4))(
  "the sequence of seed %i holds through Pulumi",
  { timeout: 900_000 },
  async (seed, { expect }) => {
    await expect(runModel(seed, pulumiHost)).resolves.toBeTypeOf("number");
  },
);
