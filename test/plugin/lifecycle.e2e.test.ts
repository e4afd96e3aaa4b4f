// The lifecycle tests as they stand, with their programs' components served by the plugin.

import { describe, expect, it } from "vitest";
import { testOffboarding } from "../hosts/offboarding.js";
import { pulumiHost } from "../hosts/others.js";
import { testDeletes } from "../lifecycle/deletes.js";
import { runSequences } from "../lifecycle/model.js";
import { BACKENDS } from "../stand-ins/registry.js";
import { textOf } from "../support/cluster.js";
import { living } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";

Stack.usesPlugin = true;

it.concurrent("the 3 sequences of seed 103 lose nothing", THOROUGH, async () => {
  expect((await runSequences(103, 3)).afterDestroy).toEqual([]);
});

describe("through the plugin", () => {
  testDeletes("direct");
  describe("tenants", THOROUGH, () => testOffboarding("the plugin", pulumiHost));
});

// Joining the vendors' SDKs into one file could lose what they load from beside themselves.
it.for(BACKENDS.filter(({ name }) => /^(IBM|AWS|Azure|GCP|Bitwarden's SDK)/.test(name)))(
  "the packed plugin and $name",
  async ({ name, start }, { expect }) => {
    const { provider, server, put } = await start();
    const v = await put("app", "value");
    const { ns, edit } = await living(() => ({ store: { provider }, secrets: { app: { data: { v } } } }));
    if (name.startsWith("Bitwarden"))
      expect(await edit().failing("preview")).toContain("npm install @bitwarden/sdk-napi");
    else
      expect(
        await edit()
          .up()
          .then(() => textOf(ns, "app")),
      ).toEqual({ v: "value" });
    server.close();
  },
);
