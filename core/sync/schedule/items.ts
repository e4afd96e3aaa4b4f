// What a schedule's job knows of one Secret or one push.

import { backendOf } from "../../backends/stores.js";
import { invalid, within } from "../../schema/errors.js";
import { type DeclaredSecret, storesUsedBy } from "../../schema/external-secret.js";
import type { Selection } from "../../schema/namespaces.js";
import type { DeclaredPush } from "../../schema/push-secret.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Owner } from "../claims/claims.js";
import { findUses } from "../direct/generation.js";
import { storesOf } from "../push/rules.js";
import type { Recorded } from "../run/reconciler.js";
import { type Pushing, type Sourced, storeNamed } from "../sources/admission.js";
import type { ClusterView } from "../sources/cluster.js";

export interface Item {
  /** As its reconciler has it. */
  id: string;
  owner: Pick<Owner, "id" | "stack" | "resource" | "selection">;
  declared: DeclaredSecret | DeclaredPush;
  stores: readonly DeclaredStore[];
  /** How a fan-out chose its namespace. */
  selection?: Selection;
  recorded?: Recorded;
  /** The keys of a merge, or the remote keys of a push. */
  parts?: readonly string[];
}

export const isPush = (declared: Item["declared"]): declared is DeclaredPush => "selector" in declared.spec;

export const overlaps = (a: Item, b: Item): boolean =>
  a.id === b.id &&
  isPush(a.declared) === isPush(b.declared) &&
  (!a.parts || !b.parts || a.parts.some((part) => b.parts?.includes(part)));

function refuseAmbient(field: string): never {
  throw invalid(
    "it logs in as the machine that deploys, and the schedule's job has no such login",
    "Give it a service account or a key of its own, or use an engine without a schedule",
    field,
  );
}

async function ofSecret(sourced: Sourced, cluster: ClusterView): Promise<Pick<Item, "declared" | "stores">> {
  const { secret } = sourced;
  const uses = await findUses(secret, cluster);
  for (const { generator, declared, field } of uses)
    if (generator.isAmbient?.(declared.spec)) refuseAmbient(declared.isInline ? "generate" : field);
  const generators = uses.length > 0 ? uses.map(({ declared }) => declared) : undefined;
  // Only a deployment takes what is someone else's.
  const onExisting = secret.onExisting === "merge" ? "merge" : "fail";
  return {
    declared: { ...secret, generators, onExisting, adoptFrom: undefined },
    stores: [...new Set(storesUsedBy(secret).map(({ ref }) => storeNamed(sourced, ref)))],
  };
}

/** With every store and generator that it uses, so that the job needs no other object. Throws if the job could not log in. */
export function declaredForJob(
  subject: Sourced | Pushing,
  cluster: ClusterView,
): Promise<Pick<Item, "declared" | "stores">> {
  return within({ resource: ("push" in subject ? subject.push : subject.secret).resource }, async () => {
    const own =
      "push" in subject
        ? {
            declared: {
              ...subject.push,
              onExisting: "fail" as const,
              adoptFrom: undefined,
              isSourcePending: undefined,
            },
            stores: storesOf(subject),
          }
        : await ofSecret(subject, cluster);
    for (const store of own.stores) {
      const backend = backendOf(store);
      if (backend?.isAmbient?.(store.provider.config) && !backend.isLoginOptional) refuseAmbient(store.resource);
    }
    return own;
  });
}
