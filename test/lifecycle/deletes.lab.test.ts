// On the oldest Pulumi that we support.
import { testDebugLog } from "./debug-log.js";
import { testDeletes } from "./deletes.js";

testDeletes("direct");
testDebugLog({ logsSecrets: true });
