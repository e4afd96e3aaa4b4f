// What an owner without state wrote and no longer declares. The claims in the cluster are its only record.

import { Interrupted } from "../../core/content/go/budget.js";
import {
  type Claim,
  Identities,
  lessorsOf,
  mayDelete,
  type Owner,
  previewRelease,
  release,
} from "../../core/engine/seam.js";
import { idOf, type ObjectRef, refOf, targetOf } from "../../core/kube/objects.js";
import { forEachAtOnce } from "../../core/net/pool.js";
import type { Fault } from "../../core/schema/errors.js";
import type { DeclaredSecret } from "../../core/schema/external-secret.js";
import type { DeclaredStore } from "../../core/schema/store.js";
import { warn } from "../command.js";
import { statesIn } from "./claimed.js";
import type { Input } from "./input.js";

const PRUNES_AT_ONCE = 16;

export interface Leftover {
  ref: ObjectRef;
  /** "released" where the Secret stays: it is kept, or others write to it too. */
  action: "pruned" | "released";
  /** Says what becomes of its generated values. */
  preview(): Promise<string[]>;
  remove(): Promise<Fault[]>;
}

/**
 * Looks in every namespace, or with `namespace` in that and in those of the input. A run with any error proves nothing
 * about what is still declared, so it has no leftovers.
 */
export async function leftoversOf(
  input: Input,
  ownerOf: (secret: DeclaredSecret) => Owner,
  stack: string,
  namespace?: string,
): Promise<Leftover[]> {
  if (input.inventory.faults.length > 0) return [];
  const [api, secrets] = [input.api(), (await input.secrets()).map(({ value }) => value)];
  const declared = new Identities<string>();
  for (const secret of secrets) declared.add(targetOf(secret), ownerOf(secret).id);
  // Without state, only the logins that the input still has can end a lease.
  const stores = async (): Promise<DeclaredStore[][]> => [
    lessorsOf(secrets.flatMap((secret) => input.inventory.withGenerators(secret).generators ?? [])),
    [...input.inventory.stores.values()].flatMap(({ value }) => value ?? []),
  ];
  const [evidence, access] = [
    { doubts: [], declared },
    { api: async () => api, stores, logins: input.engine.logins },
  ];
  const namespaces = namespace
    ? new Set([namespace, ...secrets.map(({ metadata }) => metadata.namespace)])
    : [undefined];
  const listed = await Promise.all([...namespaces].map((one) => api.listMetadata({ kind: "Secret", namespace: one })));
  return listed.flat().flatMap((secret): Leftover[] => {
    const ref = refOf("Secret", idOf(secret.metadata));
    const isLeft = ({ id, stack: its }: Claim): boolean =>
      its === stack && !declared.overlapping(ref).some(({ value }) => value === id);
    const left = statesIn([secret], api.access.server, isLeft);
    if (left.length === 0) return [];
    const stays = mayDelete(ref, evidence).is !== "delete" || left.every(({ claim }) => claim.keep || claim.merge);
    const preview = async (): Promise<string[]> =>
      (await Promise.all(left.map(({ state }) => previewRelease(state, evidence, access)))).flat();
    const remove = async (): Promise<Fault[]> =>
      (await Promise.all(left.map(({ state }) => release(state, evidence, access, { report: warn })))).flat();
    return [{ ref, action: stays ? "released" : "pruned", preview, remove }];
  });
}

/** Stops at the first failure, and gives those that were removed. */
export async function prune({ inventory: { faults }, signal }: Input, leftovers: Leftover[]): Promise<Leftover[]> {
  const removed = new Set<Leftover>();
  await forEachAtOnce(leftovers, PRUNES_AT_ONCE, async (one) => {
    if (faults.length > 0) return;
    const own = signal?.aborted ? [new Interrupted()] : await one.remove();
    faults.push(...own);
    if (own.length === 0) removed.add(one);
  });
  return leftovers.filter((one) => removed.has(one));
}
