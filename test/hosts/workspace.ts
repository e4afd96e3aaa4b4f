// What `eso-sync apply --owner NAME --prune` does, in this process.
import { stringify } from "yaml";
import { ownerOf, stackOf } from "../../cli/owners.js";
import { leftoversOf, prune } from "../../cli/run/prune.js";
import { Workspace } from "../../cli/run/workspace.js";
import { KubeApi } from "../../core/kube/api.js";
import { loadAccess } from "../../core/kube/kubeconfig.js";
import { Inventory } from "../../core/manifests/inventory.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Abilities } from "./model.js";
import { cliHost, manifestsOf } from "./others.js";
import { SLIPS } from "./slips.js";
import type { Report, World } from "./world.js";

const api = lazy(() => new KubeApi(loadAccess({})));

async function apply(ns: string, documents: string[]): Promise<Report> {
  const inventory = new Inventory({ namespace: () => ns }).read([
    { name: "all.yaml", bytes: () => Buffer.from(documents.join("---\n")) },
  ]);
  const lines: string[] = [];
  const workspace = new Workspace(
    inventory,
    { api },
    {
      ownerOf: (declared) => ownerOf(declared, { owner: ns }),
      wholeOf: stackOf(ns),
      stack: stackOf(ns),
      runId: ns,
      warn: (text) => lines.push(text),
    },
  );
  const { secrets, pushes } = await workspace.apply();
  await prune(workspace.input, await leftoversOf(workspace.input, workspace.host.ownerOf, stackOf(ns), ns));
  const changes = [...secrets, ...pushes].flatMap(({ change }) => change ?? []);
  return {
    text: [...changes, ...lines, ...inventory.faults.map(({ message }) => message)].join("\n"),
    isFine: inventory.faults.length === 0,
  };
}

export const workspaceHost = (ns: string) => ({
  plan: cliHost(ns).plan,
  apply: (world: World) =>
    apply(
      ns,
      manifestsOf(ns, world).map((one) => stringify(one)),
    ),
});

export const applyWithSlip: Abilities["applyWithSlip"] = (ns, world, name, slip) =>
  apply(
    ns,
    manifestsOf(ns, world).map((one) =>
      one.kind === "ExternalSecret" && one.metadata.name === name ? SLIPS[slip](stringify(one)) : stringify(one),
    ),
  );
