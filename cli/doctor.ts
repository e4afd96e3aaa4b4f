import { type Diagnosis, diagnose } from "../core/engine/diagnose.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { ERROR, FINE, type Flags, finish, print, printJson, type Run, warn } from "./command.js";
import { defaultNamespace, newInventory, readInput } from "./input.js";
import { apiOf, openWorkspace } from "./open.js";
import { asErrors, asJson } from "./report.js";

async function readCluster(flags: Flags): Promise<Inventory> {
  const inventory = newInventory(flags);
  const namespace = flags.allNamespaces ? undefined : defaultNamespace(flags);
  for (const object of await apiOf(flags).list({ kind: "ExternalSecret", namespace }))
    inventory.add(foundInCluster(object));
  if (inventory.secrets.length === 0) warn(`there is no ExternalSecret in ${namespace ?? "the cluster"}`);
  return inventory;
}

const asLines = ({ resource, sound, broken }: Diagnosis): string[] => [
  resource,
  ...sound.map(({ link, note }) => `  ok      ${link}${note ? `: ${note}` : ""}`),
  ...(broken
    ? [`  BROKEN  ${broken.link}: ${broken.field ? `${broken.field}: ` : ""}${broken.cause}`, `  fix     ${broken.fix}`]
    : []),
];

export const doctor: Run = async (flags) => {
  const isOfFiles = Boolean(flags.filename ?? flags.kustomize);
  const inventory = await (isOfFiles ? readInput(flags, { mayBeEmpty: true }) : readCluster(flags));
  const secrets = await diagnose(openWorkspace(flags, inventory), !isOfFiles);
  const broken = secrets.filter((one) => one.broken).length;
  const summary = { sound: secrets.length - broken, broken, failed: inventory.faults.length };
  if (flags.output) printJson({ summary, secrets, findings: asErrors(inventory.faults).map(asJson) });
  else print(secrets.flatMap(asLines));
  return finish(inventory.faults, broken === 0 ? FINE : ERROR);
};
