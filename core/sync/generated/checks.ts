// What can be said of a declaration's generated values before anything is read. Pure.

import type { PushRules } from "../../backends/backend.js";
import { backendOf } from "../../backends/stores.js";
import { invalid, quote, within } from "../../schema/errors.js";
import type { DeclaredStore } from "../../schema/store.js";
import { rulesOf } from "../push/rules.js";
import { findStore, type Sourced } from "../sources/admission.js";

/** How values are written to this store's manager. Throws if they cannot be. */
export function keepingRulesOf(store: DeclaredStore): PushRules {
  const rules = backendOf(store)?.keepingRules ?? rulesOf(store);
  if (rules) return rules;
  throw invalid(
    `we cannot write to ${store.resource}, whose manager is ${quote(store.provider.name)}`,
    "Use another store, or remove it",
    "generate.keepIn",
  );
}

export function checkKeeping(sourced: Sourced, slots: { name: string; fields?: unknown }[]): void {
  const { generated: { keepIn, onRemoval, backingNamespace } = {}, sharedAs, spec } = sourced.secret;
  if (backingNamespace && (!sharedAs || keepIn))
    throw invalid(
      "only a ClusterExternalSecret without keepIn has a use for it",
      "Remove it",
      "generate.backingNamespace",
    );
  if (onRemoval === "delete" && (keepIn || sharedAs))
    throw invalid(
      `we never delete a value that ${keepIn ? "other clusters" : "several namespaces"} may share`,
      "Remove it, and delete the value yourself",
      "generate.onRemoval",
    );
  if (!keepIn) return;
  within({ field: "generate.keepIn" }, () => {
    if (!spec.secretStoreRef) throw invalid("it names a key of the store, and there is no store", "Set store");
    if (slots.some(({ fields }) => !fields))
      throw invalid("only a webhook's answer tells which properties it has", "Remove it, and push the Secret");
    const store = findStore(sourced, spec.secretStoreRef);
    // A store that the operator engine knows only by name is looked at when it is used.
    if (!store || !backendOf(store)) return;
    const { check, properties } = keepingRulesOf(store);
    for (const { name } of slots)
      check?.(
        { secretKey: name, remoteRef: { remoteKey: keepIn, property: properties === "none" ? undefined : name } },
        "direct",
      );
  });
}
