import { testChain } from "./chain.js";
import { testGeneratedValues } from "./generated-values.js";
import { testKilledChain } from "./killed.js";
import { testOffboarding } from "./offboarding.js";
import { cliHost, pulumiHost } from "./others.js";
import { SeamHost } from "./seam.js";
import { testHost } from "./suite.js";
import type { OpenHost } from "./support.js";

const HOSTS: Record<string, OpenHost> = {
  "the seam": (ns) => new SeamHost(ns),
  "eso-sync": cliHost,
  Pulumi: pulumiHost,
};

for (const [name, open] of Object.entries(HOSTS)) {
  testHost(name, open);
  // Pulumi has these in hosts.e2e.test.ts, on its newest CLI.
  if (name !== "Pulumi") testGeneratedValues(name, open);
  testChain(name, open);
}
testKilledChain("eso-sync", cliHost);
testOffboarding("the seam", HOSTS["the seam"]);
