import type { Owner } from "../core/sync/claims.js";
import type { SecretReconciler } from "../core/sync/direct/secret-reconciler.js";
import { finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { ownerOf, Workspace } from "./workspace.js";

async function applyOne(reconciler: SecretReconciler, owner: Owner): Promise<string | undefined> {
  const { change, verb, warning } = reconciler.plan(owner);
  await reconciler.apply(owner);
  if (warning) console.error(`warning: ${reconciler.resource}: ${warning}`);
  return verb && `${verb === "write" ? "wrote" : `${verb}d`}${change?.slice(verb.length)}`;
}

export const apply: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = new Workspace(flags, inventory);
  const results = await workspace.reconcileAll(workspace.api(), (reconciler, secret) =>
    applyOne(reconciler, ownerOf(secret)),
  );
  const changes = results.flatMap((change) => change ?? []);
  print([
    ...changes,
    `${changes.length} written, ${results.length - changes.length} unchanged, ${inventory.faults.length} failed`,
  ]);
  return finish(inventory.faults);
};
