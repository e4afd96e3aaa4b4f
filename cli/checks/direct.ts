// What the direct engine could not run.

import { Inventory } from "../../core/manifests/inventory.js";
import { unrunnableIn } from "../../core/manifests/unrunnable.js";
import type { Subject } from "./subject.js";

/** Judges by the engine's own schemas, which also take this package's short forms. */
export function checkForDirect(subject: Subject): void {
  const inventory = new Inventory({ namespace: () => subject.namespace ?? "default", asWebhook: true });
  const problems = inventory.add(subject.found);
  for (const problem of problems) subject.report(problem);
  if (inventory.others.length > 0)
    subject.say({ path: ["kind"], cause: `the direct engine does not run a ${subject.kind}`, fix: "Use the operator" });
  else subject.hasShape = problems.length === 0;
  for (const problem of unrunnableIn(inventory)) subject.report(problem);
}
