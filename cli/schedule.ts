// `schedule` prints the objects that keep manifests fresh, and `run-schedule` is what their pod runs.

import { setMaxListeners } from "node:events";
import { yamlLibrary } from "../core/content/go/yaml-read.js";
import {
  faultsOf,
  type Item,
  inputOf,
  lineOfDone,
  objectsOfInput,
  objectsOfSchedule,
  pointerTo,
  runSchedule,
  scheduleOf,
} from "../core/engine/seam.js";
import { summarize } from "../core/schema/errors.js";
import { parse } from "../core/schema/parse.js";
import { scheduleSettings } from "../core/schema/schedule.js";
import { ERROR, FINE, finish, print, printJson, type Run, warn } from "./command.js";
import { defaultNamespace, readInput } from "./input.js";
import { apiOf, openWorkspace } from "./open.js";
import { stackOf } from "./owners.js";

export const schedule: Run = async (flags) => {
  const { every, image, owner = "", nodeSelector, imagePullSecret: imagePullSecrets } = flags;
  const pairs = nodeSelector?.map((pair) => pair.split(/=(.*)/s).slice(0, 2));
  const tolerations = flags.toleration?.map((taint) => {
    const [, key, value, effect] = /^([^=:]*)(?:=([^:]*))?(?::(.*))?$/s.exec(taint) ?? [];
    return { key, value, effect, operator: value === undefined ? "Exists" : "Equal" };
  });
  const placement = { nodeSelector: pairs && Object.fromEntries(pairs), tolerations };
  const namespace = flags.jobNamespace ?? defaultNamespace(flags);
  const own = scheduleOf(
    parse(scheduleSettings, { every, image, namespace, placement, imagePullSecrets }),
    stackOf(owner),
  );

  const workspace = openWorkspace(flags, await readInput(flags));
  const items: Item[] = await workspace.items();
  if (workspace.inventory.faults.length > 0) return finish(workspace.inventory.faults);
  const namespaces = new Set(items.map(({ declared }) => declared.metadata.namespace));
  const objects = [
    ...objectsOfInput(own, inputOf(own, owner), items),
    ...[...namespaces].map((one) => pointerTo(own, stackOf(owner), one)),
    ...objectsOfSchedule(own),
  ];
  if (flags.output === "json") printJson({ apiVersion: "v1", kind: "List", items: objects });
  else
    print(
      objects.map(
        (one) => `---\n${yamlLibrary().stringify(one, { version: "1.1", aliasDuplicateObjects: false }).trimEnd()}`,
      ),
    );
  return FINE;
};

/** It runs on the main thread, which takes less memory. A signal then ends it between two Secrets. */
export const runJob: Run = async (flags) => {
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopper.abort());
  const place = { name: flags.subjects?.[0] ?? "", namespace: defaultNamespace(flags) };
  const { steps, unchanged, warnings } = await runSchedule(apiOf(flags), place, {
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
