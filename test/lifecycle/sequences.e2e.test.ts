// A few sequences like those of `npm run test:sequences`.

import { expect, it } from "vitest";
import { runSequences } from "./model.js";

it("the 3 sequences of seed 101 lose nothing", async () => {
  expect((await runSequences(101, 3)).afterDestroy).toEqual([]);
});
