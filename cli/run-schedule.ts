// What the pod of a schedule runs.

import { setMaxListeners } from "node:events";
import { faultsOf, lineOfDone, runSchedule } from "../core/engine/seam.js";
import { connectTo } from "../core/kube/api.js";
import { loadAccess } from "../core/kube/kubeconfig.js";
import { summarize } from "../core/schema/errors.js";
import { ERROR, FINE, print, type Run, warn } from "./command.js";

/** It runs on the main thread, which takes less memory. A signal then ends it between two Secrets. */
export const runJob: Run = async (flags) => {
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopper.abort());
  const access = loadAccess(flags);
  const place = { name: flags.subjects?.[0] ?? "", namespace: flags.namespace ?? access.namespace ?? "default" };
  const { steps, unchanged, warnings } = await runSchedule(connectTo(access, flags.requestTimeout), place, {
    only: flags.only,
    signal: stopper.signal,
  });
  const [lines, faults] = [steps.flatMap((step) => lineOfDone(step) ?? []), faultsOf(steps)];
  for (const warning of warnings) warn(warning);
  print([...lines, `${lines.length} written, ${unchanged} unchanged, ${faults.length} failed`]);
  // Last, as Kubernetes keeps only the end of the log as the pod's reason.
  for (const line of faults.length > 0 ? summarize(faults).split("\n") : []) console.error(`error: ${line}`);
  return faults.length > 0 ? ERROR : FINE;
};
