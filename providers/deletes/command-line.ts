// Pulumi tells a provider neither which command it runs nor whether a part of the program was left out. Both show in
// how the CLI was called, and the CLI is the process that started the provider.
import { processOf } from "../../core/engine/process.js";

export interface Command {
  isDestroy: boolean;
  /** Whether its deletes may come although a resource failed or was skipped. Any other update ends at a failure. */
  isPartial: boolean;
}

const VERBS = /^(up|update|watch|destroy|down|dn)$/;
const TAKES_TEXT = /^(-[Csm]|--(cwd|stack|message))$/;

/** Undefined for a command that we do not know to delete. */
export function commandOf(words: string[], env: NodeJS.ProcessEnv): Command | undefined {
  const verb = words.find((word, index) => VERBS.test(word) && !TAKES_TEXT.test(words[index - 1] ?? ""));
  const flag = words.findLast((word) => /^--continue-on-error(=|$)/.test(word));
  const settings = flag
    ? [flag.split("=")[1] ?? "true"]
    : [env.PULUMI_CONTINUE_ON_ERROR, env.PULUMI_OPTION_CONTINUE_ON_ERROR];
  const isAimed =
    words.some((word) => /^(--(target|target-replace|exclude)(=|$)|-[defQrjy]*[tx])/.test(word)) ||
    ["TARGET", "TARGET_REPLACE", "EXCLUDE"].some((name) => env[`PULUMI_OPTION_${name}`]);
  const isPartial = isAimed || settings.some((one) => /^(1|t|true|yes)$/i.test(one ?? ""));
  return verb === undefined ? undefined : { isDestroy: verb.startsWith("d"), isPartial };
}

/** `beganMs` is 0 where it is not known. A script that starts a provider passes the engine's address on, and the CLI has none. */
export function pulumiCli(engineAddress: string, pid = process.ppid): { command?: Command; beganMs: number } {
  try {
    const { parent, beganMs, words } = processOf(pid);
    if (words.some((word) => word.includes(engineAddress))) return pulumiCli(engineAddress, parent);
    return { command: commandOf(words, process.env), beganMs };
  } catch {
    return { beganMs: 0 };
  }
}
