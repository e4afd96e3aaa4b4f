// Pulumi tells a provider neither which command it runs nor whether a part of the program was left out. Both show in
// how the CLI was called, and the CLI is the process that started the provider.
import { digestOf } from "../../core/schema/digest.js";
import { processOf } from "../../core/system/process.js";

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

/**
 * The CLI is the nearest ancestor that was not given the engine's address, as each plugin and its wrappers are. Its
 * pid, its start and its port name one run, and no other. Both are undefined where the system does not tell.
 */
export function pulumiCli(engineAddress: string, pid = process.ppid): { command?: Command; runId?: string } {
  try {
    const { parent, started, words } = processOf(pid);
    if (words.some((word) => word.includes(engineAddress))) return pulumiCli(engineAddress, parent);
    const command = commandOf(words, process.env);
    return { command, runId: command && digestOf([pid, started, engineAddress]) };
  } catch {
    return {};
  }
}
