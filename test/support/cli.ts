import { join } from "node:path";
import { type RunOptions, run } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";

export const CLI = join(ROOT, "dist", "bin", "eso-sync.js");

export const esoSync = (args: string[], options?: RunOptions) => run(process.execPath, [CLI, ...args], options);

/** Runs a command on these objects, given as a List on standard input. */
export const esoSyncOn = (items: object[], ...args: string[]) =>
  esoSync([...args, "-f", "-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });

export const manifest = (kind: string, name: string, namespace: string | undefined, spec: object) => ({
  apiVersion: "external-secrets.io/v1",
  kind,
  metadata: { name, namespace },
  spec,
});
