// What the direct engine could not run.

import { directBackend } from "../../core/backends/stores.js";
import { Inventory } from "../../core/manifests/inventory.js";
import { operatorOnlyFields } from "../../core/sync/admission.js";
import { checkForDirect as checkGenerator } from "../../core/sync/generators.js";
import { operatorOnlyPushFields } from "../../core/sync/push/rules.js";
import { PUSH_SPECS } from "./schema.js";
import type { Subject } from "./subject.js";

const OPERATOR_ONLY = { cause: "the direct engine cannot honour this field", fix: "Remove it, or use the operator" };

/** Judges by the engine's own schemas, which also take this package's short forms. */
export function checkForDirect(subject: Subject): void {
  const inventory = new Inventory({ namespace: () => subject.namespace ?? "default", asWebhook: true });
  const problems = inventory.add(subject.found);
  for (const problem of problems) subject.report(problem);
  if (inventory.others.length > 0)
    subject.say({ path: ["kind"], cause: `the direct engine does not run a ${subject.kind}`, fix: "Use the operator" });
  else subject.hasShape = problems.length === 0;
  for (const path of inventory.secrets.flatMap(({ value }) => operatorOnlyFields(value.spec)))
    subject.report({ ...OPERATOR_ONLY, path: ["spec", ...path] });
  for (const path of inventory.fanOuts.flatMap(({ value }) => operatorOnlyFields(value.each.spec)))
    subject.report({ ...OPERATOR_ONLY, path: ["spec", "externalSecretSpec", ...path] });
  for (const path of inventory.pushes.flatMap(({ value }) => operatorOnlyPushFields(value.push.spec)))
    subject.report({ ...OPERATOR_ONLY, path: [...(PUSH_SPECS[subject.kind] ?? []), ...path] });
  for (const { value } of inventory.generators.values()) subject.attempt(["spec"], () => checkGenerator(value));
  for (const { value } of inventory.stores.values()) subject.attempt(["spec"], () => value && directBackend(value));
}
