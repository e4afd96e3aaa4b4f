// Runs the lab's Pulumi CLI, for a machine that has none. It does not start the lab.
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { installCurrentPulumi } from "./tools.js";

const env = {
  ...process.env,
  PATH: [installCurrentPulumi(), process.env.PATH].join(delimiter),
  PULUMI_SKIP_UPDATE_CHECK: "true",
};
process.exit(spawnSync("pulumi", process.argv.slice(2), { env, stdio: "inherit" }).status ?? 1);
