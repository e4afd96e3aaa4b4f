import { Interrupted } from "../core/content/go/budget.js";
import { Workspace } from "../core/engine/workspace.js";
import { describe, idOf } from "../core/kube/objects.js";
import { forEachAtOnce } from "../core/net/pool.js";
import { asFault } from "../core/schema/errors.js";
import type { Owner } from "../core/sync/claims.js";
import type { SecretReconciler } from "../core/sync/direct/secret-reconciler.js";
import type { PushReconciler } from "../core/sync/push/reconciler.js";
import type { Planned, Reconciler, Verb } from "../core/sync/reconciler.js";
import { type Flags, finish, print, printJson, type Run } from "./command.js";
import { readInput } from "./input.js";
import { leftoversOf, ownerOf } from "./owners.js";
import { asErrors, asJson } from "./report.js";
import { isStopping } from "./stopping.js";

const PRUNES_AT_ONCE = 16;

interface Outcome {
  secret: string;
  action: string;
  changes: string[];
  /** For people. Undefined where nothing was done. */
  line?: string;
}

const DONE: Partial<Record<Verb, string>> = { write: "wrote", "push to": "pushed to", restart: "restarted" };

function outcomeOf({ id }: Reconciler, { verb, change = "" }: Planned): Outcome {
  const action = verb === undefined ? "unchanged" : (DONE[verb] ?? `${verb}d`);
  return { secret: id, action, changes: [], line: verb && action + change.slice(verb.length) };
}

async function applyOne(reconciler: SecretReconciler, owner: Owner, { output }: Flags): Promise<Outcome> {
  const planned = reconciler.plan(owner);
  const { verb, warning } = planned;
  const changes = output && verb && verb !== "write" ? reconciler.differences() : [];
  await reconciler.apply(owner);
  if (warning) console.error(`warning: ${reconciler.resource}: ${warning}`);
  return { ...outcomeOf(reconciler, planned), changes };
}

async function pushOne(reconciler: PushReconciler): Promise<Outcome> {
  const owner = ownerOf({ resource: reconciler.resource, onExisting: "fail" });
  const planned = reconciler.plan(owner);
  await reconciler.apply(owner);
  return outcomeOf(reconciler, planned);
}

/** A run with any error proves nothing about what is still declared. */
async function prune({ inventory: { faults, secrets }, api }: Workspace, flags: Flags): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const fail = (error: unknown): [] => {
    faults.push(asFault(error));
    return [];
  };
  if (faults.length > 0) {
    console.error("warning: nothing is pruned, as there were errors");
    return [];
  }
  const leftovers = await leftoversOf(
    api(),
    secrets.map(({ value }) => value),
    flags,
  ).catch(fail);
  await forEachAtOnce(leftovers, PRUNES_AT_ONCE, async ({ ref, action, remove }) => {
    if (faults.length > 0) return;
    if (isStopping()) return void fail(new Interrupted());
    await remove().then(
      () => outcomes.push({ secret: idOf(ref), action, changes: [], line: `${action} ${describe(ref)}` }),
      (error: unknown) => fail(asFault(error).at({ resource: describe(ref) })),
    );
  });
  return outcomes.sort((a, b) => (a.secret < b.secret ? -1 : 1));
}

export const apply: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = new Workspace(flags, inventory);
  const around = workspace.contextOf(workspace.api());
  if (inventory.pushes.some(({ value }) => value.push.spec.deletionPolicy === "Delete"))
    console.error('warning: eso-sync keeps no record of a push, so deletionPolicy "Delete" removes no remote value');
  const [applied, pushed] = await workspace.loggingOut(
    async () =>
      [
        await workspace.reconcileAll(around, (reconciler, secret) =>
          applyOne(reconciler, ownerOf(secret, flags), flags),
        ),
        await workspace.pushAll(around, pushOne),
      ] as const,
  );
  const pruned = flags.prune ? await prune(workspace, flags) : [];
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
