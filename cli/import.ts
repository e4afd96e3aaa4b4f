import { unclaimedObjects } from "../core/inspect/status.js";
import type { Kind, KubeObject } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Entry, Inventory } from "../core/manifests/inventory.js";
import { invalid, listOf, quote } from "../core/schema/errors.js";
import { valueAt } from "../core/schema/parse.js";
import { type Flags, finish, print, type Run, warn } from "./command.js";
import { Program } from "./import/program.js";
import { hasFiles, namespaceToList, newInventory, readInput } from "./input.js";
import { apiOf } from "./open.js";

const KINDS: Kind[] = ["SecretStore", "ExternalSecret", "PushSecret"];

async function readUnclaimed(flags: Flags): Promise<Inventory> {
  const [api, inventory] = [apiOf(flags), newInventory(flags)];
  const namespace = namespaceToList(flags);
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

/** The objects that are named as KIND/NAME, or with none named all. A store that is left out is only referred to. */
function chosenOf(
  inventory: Inventory,
  subjects: string[] = [],
): Pick<Inventory, "stores" | "secrets" | "fanOuts" | "pushes"> {
  if (subjects.length === 0) return inventory;
  const unmatched = new Set(subjects);
  const isChosen = ({ found: { content } }: Entry<unknown>): boolean => {
    const own = subjects.filter(
      (one) => one.toLowerCase() === `${content.kind}/${valueAt(content, ["metadata", "name"])}`.toLowerCase(),
    );
    for (const one of own) unmatched.delete(one);
    return own.length > 0;
  };
  const chosen = {
    stores: new Map([...inventory.stores].filter(([, entry]) => isChosen(entry))),
    secrets: inventory.secrets.filter(isChosen),
    fanOuts: inventory.fanOuts.filter(isChosen),
    pushes: inventory.pushes.filter(isChosen),
  };
  if (unmatched.size > 0)
    throw invalid(
      `there is no unclaimed ${listOf([...unmatched].map((one) => quote(one)))}`,
      "Name it as externalsecret/NAME, and check -n",
    );
  return chosen;
}

export const importObjects: Run = async (flags) => {
  const inventory = await (hasFiles(flags) ? readInput(flags, { mayBeEmpty: true }) : readUnclaimed(flags));
  const program = new Program(chosenOf(inventory, flags.subjects));
  if (program.isEmpty && inventory.faults.length === 0)
    throw invalid("there is no object of ESO that no stack has claimed", "Check -n, or pass -A");
  const tools = appliersOf(inventory);
  const warnings = [
    ...program.warnings,
    ...(tools.length > 0
      ? [`${listOf(tools)} applied some of these. Have that stop managing them, without deleting them`]
      : []),
    ...(inventory.generators.size > 0 ? ["generators are only referred to, and must stay in the cluster"] : []),
  ];
  for (const warning of warnings) warn(warning);
  if (!program.isEmpty) print([String(program)]);
  return finish(inventory.faults);
};
