// On the oldest Pulumi that we support.
import { testDeletes } from "./deletes.js";

testDeletes("direct");
