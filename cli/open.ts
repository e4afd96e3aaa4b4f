// The flags as what the engine takes.

import { isatty } from "node:tty";
import { connectTo, type KubeApi, type Objects } from "../core/kube/api.js";
import type { Kind, KubeObject } from "../core/kube/objects.js";
import { Forbidden, NotServed } from "../core/kube/refusals.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { asFault, Fault } from "../core/schema/errors.js";
import { lazy } from "../core/schema/lazy.js";
import { parse } from "../core/schema/parse.js";
import { duration } from "../core/schema/shapes.js";
import { type Flags, warn } from "./command.js";
import { accessOf, namespaceToList, newInventory } from "./input.js";
import { ownerOf, stackOf } from "./owners.js";
import { type Leftover, leftoversOf } from "./run/prune.js";
import { Workspace } from "./run/workspace.js";
import { stopSignal } from "./stopping.js";

function progress(done: number, total: number): void {
  if (!isatty(2) || total < 2 || (done % Math.ceil(total / 100) !== 0 && done < total)) return;
  process.stderr.write(`\r\x1b[K${done < total ? `${done} of ${total}` : ""}`);
}

const timeoutOf = (flags: Flags): string | undefined =>
  parse(duration.optional(), flags.requestTimeout, ["request-timeout"]);

export const apiOf = (flags: Flags): KubeApi => connectTo(accessOf(flags), timeoutOf(flags));

/** The cluster's own objects of these kinds. It cannot do without the first. */
export async function readCluster(flags: Flags, kinds: Kind[], isWanted = (_: KubeObject) => true): Promise<Inventory> {
  const [api, inventory, namespace] = [apiOf(flags), newInventory(flags), namespaceToList(flags)];
  for (const kind of kinds) {
    const objects = await api.list({ kind, namespace }).catch((error: unknown) => {
      if (kind === kinds[0] || !(error instanceof Forbidden || error instanceof NotServed)) throw error;
      warn(`${error.details.cause}, so those are left out`);
      return [];
    });
    for (const object of objects.filter(isWanted)) inventory.add(foundInCluster(object));
  }
  if (inventory.secrets.length === 0) warn(`there is no ExternalSecret in ${namespace ?? "the cluster"}`);
  return inventory;
}

/** `only` has the "namespace/name" of the Secrets to run, where that is not all. */
export function openWorkspace(
  flags: Flags,
  inventory: Inventory,
  rehearsal?: Objects,
  only?: ReadonlySet<string>,
): Workspace {
  return new Workspace(
    inventory,
    { api: lazy(() => apiOf(flags)), timeout: timeoutOf(flags), rehearsal },
    {
      signal: stopSignal(),
      ownerOf: (declared) => ownerOf(declared, flags),
      wholeOf: flags.owner && stackOf(flags.owner),
      only,
      stack: stackOf(flags.owner),
      // Without an owner, only its paths tell one input from another.
      runId: JSON.stringify(flags.owner ?? [flags.filename, flags.kustomize]),
      warn,
      progress,
    },
  );
}

/** What `--prune` would take. A failure to find out becomes one of the inventory's faults. */
export async function toPrune(workspace: Workspace, flags: Flags): Promise<Leftover[]> {
  if (!flags.prune) return [];
  return leftoversOf(workspace.input, workspace.host.ownerOf, stackOf(flags.owner), flags.namespace).catch(
    (error: unknown) => {
      const { details } = asFault(error);
      const narrower =
        details.kind === "denied" && !flags.namespace ? ", or pass -n to prune only where the input has objects" : "";
      workspace.inventory.faults.push(new Fault({ ...details, field: "--prune", fix: details.fix + narrower }));
      return [];
    },
  );
}
