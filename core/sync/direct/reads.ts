// The names of the remote keys that a Secret reads, which its claim records for `eso-sync trace`. Pure.

import { backendOf } from "../../backends/stores.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Claim } from "../claims/claims.js";
import { findStore, remoteUses, type Sourced } from "../sources/admission.js";

const MOST_BYTES = 32 * 1024;

/** As it was declared, and then by its other names. */
export const spellingsOf = (store: DeclaredStore | undefined, key: string): string[] => [
  ...new Set([key, ...((store && backendOf(store)?.spellingsOf?.(store.provider.config, key)) ?? [])]),
];

export function readsOf(sourced: Sourced): NonNullable<Claim["reads"]> {
  const { spec, generated: { keepIn } = {} } = sourced.secret;
  const uses = [...remoteUses(spec), ...(keepIn ? [{ ref: { key: keepIn }, store: spec.secretStoreRef }] : [])];
  const keys = new Map(
    uses.map(({ ref, store }) => [`${store?.name} ${ref.key}`, spellingsOf(findStore(sourced, store), ref.key)]),
  );
  const finds = (spec.dataFrom ?? []).flatMap(({ find }) =>
    find ? { path: find.path, regexp: find.name?.regexp } : [],
  );
  const reads = { keys: [...keys.values()], finds: finds.length > 0 ? finds : undefined };
  // A search with no terms may find any key.
  return JSON.stringify(reads).length > MOST_BYTES ? { keys: [], finds: [{}] } : reads;
}
