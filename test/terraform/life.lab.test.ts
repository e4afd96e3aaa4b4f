import { describe, it } from "vitest";
import { testChain } from "../hosts/chain.js";
import { testHost } from "../hosts/suite.js";
import { THOROUGH } from "../support/thorough.js";
import { runDisturbed } from "./disturbed.js";
import { TerraformHost } from "./host.js";
import { testLife } from "./life.js";
import { TOOLS } from "./workspace.js";

for (const tool of TOOLS) {
  describe(tool, tool === "tofu" ? THOROUGH : {}, () => testHost(tool, TerraformHost.open(tool)));
  it.concurrent(`${tool} holds a disturbed sequence`, async () => {
    await runDisturbed(tool, 100 + TOOLS.indexOf(tool), 1);
  });
}

describe("terraform", () => testLife("terraform", "direct"));
testChain("terraform", TerraformHost.open("terraform"));
