import type { Step } from "../core/engine/seam.js";
import { compareRevisions, type Difference, type Revision } from "../core/inspect/revisions.js";
import { idOf, type KubeObject } from "../core/kube/objects.js";
import { type Fault, invalid, listOf } from "../core/schema/errors.js";
import { generatorUses } from "../core/schema/external-secret.js";
import { valueAt } from "../core/schema/parse.js";
import { count, DIFFERENT, FINE, type Flags, finish, print, printJson, type Run } from "./command.js";
import { filesOf, hasFiles, hasKustomization, objectsIn, readInput } from "./input.js";
import { openWorkspace, readCluster, toPrune } from "./open.js";
import { asCodeBlock, asErrors, asJson } from "./report.js";

const linesOf = ({ changes, workloads = [] }: Difference): string[] => [
  ...changes,
  ...(workloads.length > 0 ? [`this reaches ${listOf(workloads, 20)}`] : []),
];

const asLines = (one: Difference): string[] => [
  `${one.kind ?? "Secret"} "${one.secret}"`,
  ...linesOf(one).map((change) => `  ${change}`),
];

function asMarkdown(differences: Difference[], unchanged: number, faults: Fault[]): string[] {
  // A highlighter colours a line by its first character.
  const lines = differences.flatMap((one) => [
    `@@ ${one.kind ? `${one.kind} ` : ""}${one.secret} @@`,
    ...linesOf(one).map((change) => change.replace(/^[+-]|^~?/, (mark) => `${/[+-]/.test(mark) ? mark : "!"} `)),
  ]);
  const namespaces = differences.filter(({ kind }) => kind === "Namespace").length;
  const gone = namespaces > 0 ? `, and ${count(namespaces, "namespace")} would go` : "";
  return [
    `**${count(differences.length - namespaces, "Secret")} would change${gone}**, ${unchanged} unchanged, ${faults.length} failed`,
    ...asCodeBlock("diff", lines),
    ...asCodeBlock(
      "text",
      faults.map(({ message }) => `error: ${message}`),
    ),
  ];
}

/** A generated value has nothing to be compared with. */
const followsManager = (object: KubeObject): boolean => generatorUses(valueAt(object, ["spec"]) ?? {}).length === 0;

function report(flags: Flags, secrets: Difference[], unchanged: number, faults: Fault[]): number {
  if (flags.output === "json")
    printJson({
      summary: { changed: secrets.length, unchanged, failed: faults.length },
      secrets,
      findings: asErrors(faults).map(asJson),
    });
  else print(flags.output ? asMarkdown(secrets, unchanged, faults) : secrets.flatMap(asLines));
  return finish(faults, secrets.length > 0 ? DIFFERENT : FINE);
}

async function readRevision(flags: Flags): Promise<Revision> {
  const given = await filesOf(flags);
  return { inventory: await readInput(flags, { given, mayBeEmpty: true }), objects: objectsIn(given.files, flags) };
}

/** The base is read as the input is: built where that is built, and where it has a kustomization yet. */
async function diffWithBase(flags: Flags, paths: string[]): Promise<number> {
  if (flags.prune || flags.owner)
    throw invalid("--base asks no cluster, so it takes neither --owner nor --prune", "Leave them out");
  const isBuilt = (path: string): boolean => flags.kustomize !== undefined && hasKustomization(path);
  const base = await readRevision({
    ...flags,
    kustomize: paths.filter(isBuilt),
    filename: paths.filter((one) => !isBuilt(one)),
  });
  const head = await readRevision(flags);
  const { differences, unchanged } = compareRevisions(base, head, flags.engine ?? "operator");
  return report(flags, differences, unchanged, [...base.inventory.faults, ...head.inventory.faults]);
}

export const diff: Run = async (flags) => {
  if (flags.base) return diffWithBase(flags, flags.base);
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
  return report(flags, secrets, unchanged, inventory.faults);
};
