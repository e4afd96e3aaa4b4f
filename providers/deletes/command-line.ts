// Pulumi tells a plugin nothing of the program's other resources. A failure among them ends a run before its deletes,
// unless the run was told to go on, which shows only in how the CLI was called.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { lazy } from "../../core/schema/lazy.js";

const IS_ON = /^(1|t|true)$/i;

export function goesOnAfterFailure(words: string[], env: NodeJS.ProcessEnv): boolean {
  const flag = words.findLast((word) => /^--continue-on-error(=|$)/.test(word));
  const settings = flag
    ? [flag.split("=")[1] ?? "true"]
    : [env.PULUMI_CONTINUE_ON_ERROR, env.PULUMI_OPTION_CONTINUE_ON_ERROR];
  return (words.includes("up") || words.includes("update")) && settings.some((one) => IS_ON.test(one ?? ""));
}

const wordsOf = (pid: number): string[] =>
  process.platform === "linux"
    ? readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0")
    : execFileSync("ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8" }).split(/\s+/);

export const hidesFailures = lazy((): boolean => goesOnAfterFailure(wordsOf(process.ppid), process.env));
