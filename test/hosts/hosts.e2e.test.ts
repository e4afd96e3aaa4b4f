import { pulumiHost } from "./others.js";
import { SeamHost } from "./seam.js";
import { testHost } from "./suite.js";

testHost("the seam on the operator engine", (ns) => new SeamHost(ns, "operator"), false);
testHost("Pulumi on the operator engine", (ns) => pulumiHost(ns, "operator"), false);
