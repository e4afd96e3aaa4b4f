import type { Owner } from "../core/sync/claims.js";
import type { SecretJob } from "../core/sync/direct/secret-reconciler.js";
import { finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { ownerOf, Workspace } from "./workspace.js";

async function applyOne(job: SecretJob, owner: Owner): Promise<string | undefined> {
  const { change, warning } = job.outlook(owner);
  await job.apply(owner);
  if (warning) console.error(`warning: ${job.resource}: ${warning}`);
  return change?.replace(/^write\b/, "wrote").replace(/^(create|update|recreate|delete)\b/, "$1d");
}

export const apply: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = new Workspace(flags, inventory);
  const results = await workspace.runJobs(workspace.api(), (job, secret) => applyOne(job, ownerOf(secret)));
  const changes = results.flatMap((change) => change ?? []);
  print([
    ...changes,
    `${changes.length} written, ${results.length - changes.length} unchanged, ${inventory.faults.length} failed`,
  ]);
  return finish(inventory.faults);
};
