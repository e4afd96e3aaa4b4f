// On today's Pulumi.
import { onEachEngine } from "../support/thorough.js";
import { testDebugLog } from "./debug-log.js";
import { testDeletes } from "./deletes.js";

onEachEngine(testDeletes);
testDebugLog({ logsSecrets: false });
