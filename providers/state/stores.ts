// With deletionPolicy "Delete", `destroy` must log in to the manager without the program. So state has the stores, as
// a Pulumi secret, and a credential that came out of the stack's config is taken from there as it is on that day.
import { InlineCredential, mapReferences, Reference } from "../../core/schema/references.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { markConfig, type Part, toMaskableJson, versionsOf } from "./stack-config.js";

export function storeStores(stores: readonly DeclaredStore[], stack: string, config: Record<string, string>): string {
  return toMaskableJson(
    mapReferences(stores, (found) =>
      found instanceof InlineCredential
        ? { $value: markConfig(found.reveal(), stack, config) }
        : { $reference: { ...found } },
    ),
  );
}

/** The stores with today's credentials, then with those that state recorded. */
export async function restoreStores(json: string): Promise<DeclaredStore[][]> {
  const pending: Promise<string[]>[] = [];
  JSON.parse(json, (_, value) => (value?.$value ? pending.push(versionsOf(value.$value as Part[])) : value));
  const versions = await Promise.all(pending);
  const restore = (which: number): DeclaredStore[] => {
    const left = [...versions];
    return JSON.parse(json, (_, value) => {
      if (value?.$value) return new InlineCredential(left.shift()?.at(which) ?? "");
      return value?.$reference ? new Reference(value.$reference) : value;
    });
  };
  return versions.some(({ length }) => length > 1) ? [restore(0), restore(-1)] : [restore(0)];
}
