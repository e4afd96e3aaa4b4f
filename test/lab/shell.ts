// `npm run lab -- CMD…`, and `npm run lab:operator -- CMD…`
import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { withLab } from "./lab.js";
import { startOperatorLab } from "./operator.js";
import { withNodes } from "./pods/nodes.js";

const [which, ...command] = process.argv.slice(2);

withLab(
  async () => {
    const [program = process.env.SHELL ?? "sh", ...args] = command;
    const child = spawn(program, args, { cwd: process.env.INIT_CWD, stdio: "inherit" });
    // A terminal sends Ctrl-C to the command itself, and a second one would cut Pulumi's clean-up short.
    process.on("SIGINT", () => process.stdin.isTTY || child.kill("SIGINT"));
    for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
    try {
      const [code, signal] = await once(child, "exit");
      return code ?? 128 + constants.signals[signal as NodeJS.Signals];
    } catch {
      console.error(`lab: cannot run "${program}"`);
      return 127;
    }
  },
  which === "operator" ? () => startOperatorLab().then(withNodes) : undefined,
);
