import type { Step } from "../core/engine/seam.js";
import { lineOfDone, pastOf } from "../core/engine/seam.js";
import { describe, idOf } from "../core/kube/objects.js";
import { finish, print, printJson, type Run, warn } from "./command.js";
import { defaultNamespace, readInput } from "./input.js";
import { openWorkspace, toPrune } from "./open.js";
import { asErrors, asJson } from "./report.js";
import { prune } from "./run/prune.js";

interface Outcome {
  secret: string;
  action: string;
  changes: string[];
  /** For people. Undefined where nothing was done. */
  line?: string;
}

function outcomeOf(step: Step): Outcome {
  const { id, verb, differences = [] } = step;
  const action = verb === undefined ? "unchanged" : pastOf(verb);
  return {
    secret: id,
    action,
    changes: verb === "write" ? [] : differences,
    line: lineOfDone(step),
  };
}

export const apply: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = openWorkspace(flags, inventory);
  // A kubeconfig that cannot be read is one error, and not one for each Secret.
  workspace.settings.api();
  if (inventory.pushes.some(({ value }) => value.push.spec.deletionPolicy === "Delete"))
    warn('eso-sync keeps no record of a push, so deletionPolicy "Delete" removes no remote value');
  const { secrets, pushes } = await workspace.apply();
  const [applied, pushed] = [secrets.map(outcomeOf), pushes.map(outcomeOf)];
  if (flags.prune && inventory.faults.length > 0) warn("nothing is pruned, as there were errors");
  const pruned = (await prune(workspace.input, await toPrune(workspace, flags))).map(
    ({ ref, action }): Outcome => ({ secret: idOf(ref), action, changes: [], line: `${action} ${describe(ref)}` }),
  );
  // Input that cannot be read at all names no namespace, so its failure is noted in the default one.
  await workspace.record([
    idOf({ namespace: defaultNamespace(flags), name: "" }),
    ...pruned.map(({ secret }) => secret),
  ]);
  const written = applied.filter(({ line }) => line).length;
  const summary = {
    written,
    unchanged: applied.length - written,
    ...(inventory.pushes.length > 0 && { pushed: pushed.filter(({ line }) => line).length }),
    ...(flags.prune && { pruned: pruned.length }),
    failed: inventory.faults.length,
  };
  const all = [...applied, ...pruned];
  if (flags.output)
    printJson({
      summary,
      secrets: all.map(({ line: _, ...rest }) => rest),
      pushes:
        pushed.length > 0
          ? pushed.map(({ secret, line }) => ({ push: secret, action: line ? "pushed" : "unchanged" }))
          : undefined,
      findings: asErrors(inventory.faults).map(asJson),
    });
  else
    print([
      ...[...all, ...pushed].flatMap(({ line }) => line ?? []),
      Object.entries(summary)
        .map(([what, number]) => `${number} ${what}`)
        .join(", "),
    ]);
  return finish(inventory.faults);
};
