import { describe } from "vitest";
import { THOROUGH } from "../support/thorough.js";
import { testChain } from "./chain.js";
import { testGeneratedValues } from "./generated-values.js";
import { testKilledChain } from "./killed.js";
import { testOffboarding } from "./offboarding.js";
import { pulumiHost } from "./others.js";
import { SeamHost } from "./seam.js";
import { testHost } from "./suite.js";
import type { OpenHost } from "./support.js";

const seam: OpenHost = (ns) => new SeamHost(ns, "operator");

testHost("the seam on the operator engine", seam, false);
testGeneratedValues("the seam on the operator engine", seam, { isOperator: true });
testOffboarding("the seam on the operator engine", seam);
testOffboarding("Pulumi", pulumiHost);
testChain("the seam on the operator engine", seam, { isOperator: true });
testChain("Pulumi on the operator engine", (ns) => pulumiHost(ns, "operator"), { isOperator: true });

describe("Pulumi", THOROUGH, () => {
  testGeneratedValues("on the direct engine", pulumiHost);
  testHost("on the operator engine", (ns) => pulumiHost(ns, "operator"), false);
  for (const engine of ["direct", "operator"] as const)
    testKilledChain(`on the ${engine} engine`, (ns, options) => pulumiHost(ns, engine, options), {
      isOperator: engine === "operator",
    });
});
