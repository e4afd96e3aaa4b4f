// With deletionPolicy "Delete", `destroy` must log in to the manager without the program. So state has the stores, as
// a Pulumi secret, and a credential that came out of the stack's config is taken from there as it is on that day.
import { KubeApi } from "../../core/kube/api.js";
import { describe, refOf } from "../../core/kube/objects.js";
import { asFault, type Fault, within } from "../../core/schema/errors.js";
import { InlineCredential, mapReferences, Reference } from "../../core/schema/references.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { viewOf } from "../../core/sync/cluster.js";
import { Logins } from "../../core/sync/direct/logins.js";
import type { Proof } from "../../core/sync/proof.js";
import { releasePushed } from "../../core/sync/push/release.js";
import { reconnect } from "./cluster.js";
import { plainError, type SyncState } from "./format.js";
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
async function restoreStores(json: string): Promise<DeclaredStore[][]> {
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

async function releaseWith(
  stores: DeclaredStore[],
  { objects }: SyncState,
  api: () => KubeApi,
  proof: Proof,
): Promise<void> {
  const logins = new Logins(viewOf(api));
  try {
    for (const [id, { pushed = [] }] of Object.entries(objects)) {
      for (const store of stores) {
        const own = pushed.filter((entry) => entry.store === describe(store));
        await within({ resource: store.resource }, () =>
          releasePushed(logins, store, refOf("RemoteKey", id).namespace ?? "", own, proof),
        );
      }
    }
  } finally {
    await logins.close();
  }
}

export async function releasePushes(state: SyncState, proof: Proof): Promise<void> {
  if (!state.stores) return;
  // Only a store whose credential is in the cluster needs it, so a cluster that is gone stops no other.
  const reached = await reconnect(state, [], "").catch(asFault);
  const api = (): KubeApi => {
    if (reached instanceof KubeApi) return reached;
    throw reached;
  };
  let first: Fault | undefined;
  for (const stores of await restoreStores(state.stores)) {
    try {
      return await releaseWith(stores, state, api, proof);
    } catch (error) {
      first ??= asFault(error);
      if (asFault(error).kind !== "denied") break;
    }
  }
  throw plainError(first?.message ?? "");
}
