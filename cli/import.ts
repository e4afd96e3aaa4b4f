import { unclaimedObjects } from "../core/engine/cluster-status.js";
import type { Kind, KubeObject } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { invalid, listOf } from "../core/schema/errors.js";
import { type Flags, finish, print, type Run, warn } from "./command.js";
import { Program } from "./import/program.js";
import { defaultNamespace, newInventory, readInput } from "./input.js";
import { apiOf } from "./open.js";

const KINDS: Kind[] = ["SecretStore", "ExternalSecret", "PushSecret"];

async function readCluster(flags: Flags): Promise<Inventory> {
  const [api, inventory] = [apiOf(flags), newInventory(flags)];
  const namespace = flags.allNamespaces ? undefined : defaultNamespace(flags);
  const kinds = namespace ? KINDS : [...KINDS.map((kind) => `Cluster${kind}` as Kind), ...KINDS];
  for (const kind of kinds) {
    for (const object of await unclaimedObjects(api, { kind, namespace })) inventory.add(foundInCluster(object));
  }
  return inventory;
}

/** The tools that would delete the objects, or write them back. */
function appliersOf({ stores, secrets, fanOuts, pushes }: Inventory): string[] {
  const marks = [...stores.values(), ...secrets, ...fanOuts, ...pushes].flatMap(({ found }) => {
    const { labels, annotations } = (found.content as unknown as KubeObject).metadata;
    return Object.keys({ ...labels, ...annotations });
  });
  const tools = { Helm: "meta.helm.sh/", Flux: ".fluxcd.io/", "Argo CD": ".argoproj.io/" };
  return Object.entries(tools).flatMap(([tool, part]) => (marks.some((mark) => mark.includes(part)) ? tool : []));
}

export const importObjects: Run = async (flags) => {
  const inventory = await ((flags.filename ?? flags.kustomize)
    ? readInput(flags, { mayBeEmpty: true })
    : readCluster(flags));
  const program = new Program(inventory);
  if (program.isEmpty && inventory.faults.length === 0)
    throw invalid("there is no object of ESO that no stack has claimed", "Check -n, or pass -A");
  const tools = appliersOf(inventory);
  const warnings = [
    ...program.warnings,
    ...(tools.length > 0
      ? [`${listOf(tools)} applied some of these. Have that let go of them, without deleting them`]
      : []),
    ...(inventory.generators.size > 0 ? ["generators are only referred to, and must stay in the cluster"] : []),
  ];
  for (const warning of warnings) warn(warning);
  if (!program.isEmpty) print([String(program)]);
  return finish(inventory.faults);
};
