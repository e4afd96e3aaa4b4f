// On today's Pulumi.
import { describe } from "vitest";
import { testDebugLog } from "./debug-log.js";
import { testDeletes } from "./deletes.js";

describe.each(["direct", "operator"] as const)("on the %s engine", testDeletes);
testDebugLog({ logsSecrets: false });
