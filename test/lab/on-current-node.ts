// Runs a command with Node.js 24 first on PATH.
import { spawnSync } from "node:child_process";
import { delimiter } from "node:path";
import { installCurrentNode } from "./tools.js";

const [program, ...args] = process.argv.slice(2);
const env = { ...process.env, PATH: [installCurrentNode(), process.env.PATH].join(delimiter) };
process.exit(spawnSync(program, args, { env, stdio: "inherit" }).status ?? 1);
