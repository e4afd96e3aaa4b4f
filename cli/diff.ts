import { DIFFERENT, FINE, finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { Workspace } from "./workspace.js";

export const diff: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = new Workspace(flags, inventory);
  const reports = await workspace.reconcileAll(workspace.api(), (reconciler) => {
    const changes = reconciler.differences() ?? ["a new credential would be minted"];
    return changes.length > 0 ? [`Secret "${reconciler.id}"`, ...changes.map((change) => `  ${change}`)] : [];
  });
  print(reports.flat());
  return finish(inventory.faults, reports.some((lines) => lines.length > 0) ? DIFFERENT : FINE);
};
