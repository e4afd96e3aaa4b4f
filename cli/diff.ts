import type { Step } from "../core/engine/seam.js";
import { idOf, type KubeObject } from "../core/kube/objects.js";
import { type Fault, invalid } from "../core/schema/errors.js";
import { generatorUses } from "../core/schema/external-secret.js";
import { valueAt } from "../core/schema/parse.js";
import { count, DIFFERENT, FINE, finish, print, printJson, type Run } from "./command.js";
import { hasFiles, readInput } from "./input.js";
import { openWorkspace, readCluster, toPrune } from "./open.js";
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

/** A generated value has nothing to be compared with. */
const followsManager = (object: KubeObject): boolean => generatorUses(valueAt(object, ["spec"]) ?? {}).length === 0;

export const diff: Run = async (flags) => {
  const isLive = !hasFiles(flags) && Boolean(flags.namespace ?? flags.allNamespaces);
  if (isLive && flags.prune) throw invalid("--prune needs the manifests", "Pass -f or -k");
  const inventory = await (isLive ? readCluster(flags, ["ExternalSecret"], followsManager) : readInput(flags));
  const workspace = openWorkspace(flags, inventory);
  // A kubeconfig that cannot be read is one error, and not one for each Secret.
  workspace.settings.api();
  const { secrets: planned, pushes } = await workspace.plan(isLive);
  const changed = planned.filter(({ change }) => change);
  const unchanged = planned.length - changed.length;
  const differenceOf = ({ id, change, differences = [] }: Step): Difference => ({
    secret: id,
    changes: differences.length > 0 ? differences : [`it would ${change}`],
  });
  const secrets = [
    ...changed.map(differenceOf),
    ...(await Promise.all(
      (
        await toPrune(workspace, flags)
      ).map(async ({ ref, action, preview }) => ({
        secret: idOf(ref),
        changes: [`it would be ${action}`, ...(await preview())],
      })),
    )),
    ...pushes.filter(({ change }) => change).map((step): Difference => ({ kind: "PushSecret", ...differenceOf(step) })),
  ];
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
