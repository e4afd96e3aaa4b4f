// `npm run test:model`: 200 disturbed sequences for each tool.
import { describe, it } from "vitest";
import { seeds } from "../hosts/drawn.js";
import { runDisturbed } from "./disturbed.js";
import { TOOLS } from "./workspace.js";

describe.each(TOOLS)("%s", (tool) => {
  it.concurrent.for(seeds(TOOLS.indexOf(tool) * 40 + 1, 40))(
    "the 5 sequences of seed %i hold",
    { timeout: 900_000 },
    async (seed) => {
      await runDisturbed(tool, seed, 5);
    },
  );
});
