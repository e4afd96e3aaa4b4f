// What can be said of a declaration without a cluster or a manager.

import { directBackend } from "../backends/stores.js";
import { checkSyntax, snippetsOf } from "../content/check.js";
import { describe } from "../kube/objects.js";
import { within } from "../schema/errors.js";
import type { OperatorSettings } from "../schema/operator.js";
import type { MaybeKnown } from "../schema/parse.js";
import { checkKeeping } from "../sync/generated/checks.js";
import { declaredUses, slotsOf } from "../sync/generated/slot.js";
import { checkPush, checkServed } from "../sync/push/rules.js";
import { checkSources, refuseOperatorOnly } from "../sync/sources/admission.js";
import { checkForDirect } from "../sync/sources/generators.js";
import { type Declaration, secretsIn } from "./declaration.js";
import { OperatorChecks } from "./operator-checks.js";

function checkDirectly(declaration: Declaration): void {
  const { kind, value } = declaration;
  if (kind === "SecretStore" || kind === "ClusterSecretStore") directBackend(value);
  if (kind === "PushSecret" || kind === "ClusterPushSecret") checkPush(value, "direct");
  for (const { secret } of secretsIn(declaration)) {
    within({ resource: secret.resource }, () => {
      refuseOperatorOnly(secret.spec);
      for (const snippet of snippetsOf(secret.spec)) checkSyntax(snippet);
      for (const generator of secret.generators ?? [])
        within({ field: generator.isInline ? "generate" : describe(generator.ref) }, () => checkForDirect(generator));
    });
  }
}

/** Throws the first fault, and gives the warnings. `isKnown` is false for a declaration that holds placeholders. */
export type Check = (declaration: Declaration, isKnown?: boolean) => string[];

/** `operator` is undefined for the direct engine. */
export function checkerOf(operator?: MaybeKnown<OperatorSettings>): Check {
  const ofOperator = operator && new OperatorChecks(operator.isKnown ? operator.value : undefined);
  return (declaration, isKnown = true) => {
    const { kind, value } = declaration;
    // A placeholder would pass for another namespace than the store's.
    if (isKnown && (kind === "PushSecret" || kind === "ClusterPushSecret")) checkServed(value);
    for (const one of isKnown ? secretsIn(declaration) : [])
      within({ resource: one.secret.resource }, () => {
        checkSources(one);
        if (one.secret.generated) checkKeeping(one, slotsOf(one.secret, declaredUses(one.secret)));
      });
    if (ofOperator) return ofOperator.check(declaration);
    checkDirectly(declaration);
    return [];
  };
}
