import { connectTo } from "../core/kube/api.js";
import type { Kind, KubeObject } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { invalid, listOf } from "../core/schema/errors.js";
import { readClaims } from "../core/sync/claims.js";
import { listIfServed } from "../core/sync/operator/objects.js";
import { type Flags, finish, print, type Run } from "./command.js";
import { Program } from "./import/program.js";
import { accessOf, defaultNamespace, newInventory, readInput } from "./input.js";

const KINDS: Kind[] = ["SecretStore", "ExternalSecret", "PushSecret"];

/** ESO makes some objects itself, and a stack may have claimed others. */
const isFree = (object: KubeObject): boolean =>
  readClaims(object).claims.length === 0 && !object.metadata.ownerReferences?.some(({ controller }) => controller);

async function readCluster(flags: Flags): Promise<Inventory> {
  const [api, inventory] = [connectTo(accessOf(flags), flags.requestTimeout), newInventory(flags)];
  const namespace = flags.allNamespaces ? undefined : defaultNamespace(flags);
  const kinds = namespace ? KINDS : [...KINDS.map((kind) => `Cluster${kind}` as Kind), ...KINDS];
  for (const kind of kinds) {
    for (const object of (await listIfServed(api, { kind, namespace })).filter(isFree))
      inventory.add(foundInCluster(object));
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
  for (const warning of warnings) console.error(`warning: ${warning}`);
  if (!program.isEmpty) print([String(program)]);
  return finish(inventory.faults);
};
