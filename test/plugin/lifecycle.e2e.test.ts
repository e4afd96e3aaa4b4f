// The lifecycle tests as they stand, with their programs' components served by the plugin.
import { expect, it } from "vitest";
import { testDeletes } from "../lifecycle/deletes.js";
import { runSequences } from "../lifecycle/model.js";
import { Stack } from "../support/stack.js";

Stack.usesPlugin = true;

it.concurrent("the 3 sequences of seed 103 lose nothing", async () => {
  expect((await runSequences(103, 3)).afterDestroy).toEqual([]);
});

testDeletes("direct");
