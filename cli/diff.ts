import { Workspace } from "../core/engine/workspace.js";
import { idOf } from "../core/kube/objects.js";
import { asFault, type Fault } from "../core/schema/errors.js";
import type { PushReconciler } from "../core/sync/push/reconciler.js";
import { count, DIFFERENT, FINE, type Flags, finish, print, printJson, type Run } from "./command.js";
import { readInput } from "./input.js";
import { leftoversOf, ownerOf } from "./owners.js";
import { asCodeBlock, asErrors, asJson } from "./report.js";

interface Difference {
  /** Set for a push. */
  kind?: "PushSecret";
  secret: string;
  changes: string[];
}

const asLines = ({ kind, secret, changes }: Difference): string[] => [
  `${kind ?? "Secret"} "${secret}"`,
  ...changes.map((change) => `  ${change}`),
];

function asMarkdown(differences: Difference[], unchanged: number, faults: Fault[]): string[] {
  // A highlighter colours a line by its first character.
  const lines = differences.flatMap(({ kind, secret, changes }) => [
    `@@ ${kind ? `${kind} ` : ""}${secret} @@`,
    ...changes.map((change) => change.replace(/^[+-]|^~?/, (mark) => `${/[+-]/.test(mark) ? mark : "!"} `)),
  ]);
  return [
    `**${count(differences.length, "Secret")} would change**, ${unchanged} unchanged, ${faults.length} failed`,
    ...asCodeBlock("diff", lines),
    ...asCodeBlock(
      "text",
      faults.map(({ message }) => `error: ${message}`),
    ),
  ];
}

async function toPrune({ inventory: { faults, secrets }, api }: Workspace, flags: Flags): Promise<Difference[]> {
  if (!flags.prune || faults.length > 0) return [];
  try {
    const leftovers = await leftoversOf(
      api(),
      secrets.map(({ value }) => value),
      flags,
    );
    return leftovers.map(({ ref, action }) => ({ secret: idOf(ref), changes: [`it would be ${action}`] }));
  } catch (error) {
    faults.push(asFault(error));
    return [];
  }
}

function differenceOf(push: PushReconciler): Difference[] {
  const { change } = push.plan(ownerOf({ resource: push.resource, onExisting: "fail" }));
  return change ? [{ kind: "PushSecret", secret: push.id, changes: [`it would ${change}`] }] : [];
}

export const diff: Run = async (flags) => {
  const inventory = await readInput(flags);
  const workspace = new Workspace(flags, inventory);
  const around = workspace.contextOf(workspace.api());
  const [all, pushes] = await workspace.loggingOut(async () => {
    const found = await workspace.reconcileAll(around, (reconciler) => ({
      secret: reconciler.id,
      changes: reconciler.differences(),
    }));
    const pending = new Set(found.flatMap(({ secret, changes }) => (changes.length > 0 ? secret : [])));
    const planned = await workspace.pushAll(around, differenceOf, pending);
    return [found, planned.flat()] as const;
  });
  const unchanged = all.filter(({ changes }) => changes.length === 0).length;
  const secrets = [...all.filter(({ changes }) => changes.length > 0), ...(await toPrune(workspace, flags)), ...pushes];
  const { faults } = inventory;
  if (flags.output === "json")
    printJson({
      summary: { changed: secrets.length, unchanged, failed: faults.length },
      secrets,
      findings: asErrors(faults).map(asJson),
    });
  else print(flags.output ? asMarkdown(secrets, unchanged, faults) : secrets.flatMap(asLines));
  return finish(faults, secrets.length > 0 ? DIFFERENT : FINE);
};
