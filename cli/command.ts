import type { Fault } from "../core/schema/errors.js";
import type { OnExisting } from "../core/schema/external-secret.js";

import { standardOutput } from "./output.js";

export const [FINE, DIFFERENT, ERROR] = [0, 1, 2];

export interface Flags {
  filename?: string[];
  kustomize?: string[];
  exclude?: string[];
  namespace?: string;
  kubeconfig?: string;
  context?: string;
  requestTimeout?: string;
  reveal?: boolean;
  output?: "json" | "yaml" | "sarif" | "github" | "markdown" | "mermaid" | "prometheus";
  strict?: boolean;
  engine?: "operator" | "direct";
  owner?: string;
  prune?: boolean;
  onExisting?: OnExisting;
  allNamespaces?: boolean;
  readers?: boolean;
  stale?: boolean;
  base?: string[];
  timeout?: string;
  every?: string;
  image?: string;
  jobNamespace?: string;
  nodeSelector?: string[];
  toleration?: string[];
  imagePullSecret?: string[];
  only?: string[];
  /** The words after the command. */
  subjects?: string[];
}

/** Gives the exit code. */
export type Run = (flags: Flags) => Promise<number>;

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function print(lines: string[]): void {
  if (lines.length > 0) standardOutput.write(`${lines.join("\n")}\n`);
}

/** A name from the cluster must not steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{C}/gu, " ");

/** The engine names an argument that is a flag here. What stands in double quotes is the user's own. */
export const withFlags = (text: string): string =>
  text.replace(/"(?:[^"\\]|\\.)*"|\bonExisting(?:(?: to| is)? "(\w+)")?/g, (found, choice?: string) =>
    found.startsWith('"') ? found : `--on-existing${choice ? ` ${choice}` : ""}`,
  );

export const warn = (text: string): void => console.error(`warning: ${withFlags(text)}`);

export const printJson = (value: object): void => print([JSON.stringify(value, null, 2)]);

/** Prints the faults, and gives the exit code that they call for. */
export function finish(faults: readonly Fault[], otherwise = FINE): number {
  for (const { message } of faults) console.error(`error: ${withFlags(message)}`);
  return faults.length > 0 ? ERROR : otherwise;
}
