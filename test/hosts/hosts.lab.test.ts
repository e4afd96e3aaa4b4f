import { cliHost, pulumiHost } from "./others.js";
import { SeamHost } from "./seam.js";
import { testHost } from "./suite.js";

testHost("the seam", (ns) => new SeamHost(ns));
testHost("eso-sync", cliHost);
testHost("Pulumi", pulumiHost);
