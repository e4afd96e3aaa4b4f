// What becomes of generated values when a claim on their Secret is released.

import { isDeepStrictEqual } from "node:util";
import type { Values } from "../../content/keys.js";
import type { Objects } from "../../kube/api.js";
import { type DataObject, dataOf, describe, type ObjectRef } from "../../kube/objects.js";
import { defined } from "../../schema/shapes.js";
import { type Claim, keptEntriesOf } from "../claims/claims.js";
import type { Proof } from "../claims/proof.js";
import { Backing, backingOfSecret } from "./backing.js";
import type { Copy } from "./value.js";

/** Only what a later declaration needs of the claim. */
export const savedCopy = (
  { id, stack, resource, merge, keys = [], made, replay, externalSecret }: Claim,
  data: Values,
): Copy => ({
  claim: defined({ id, stack, resource, merge, keys, made, replay, externalSecret }),
  data: new Map([...data].filter(([key]) => keys.includes(key))),
});

/** Call it before the claims' keys are deleted. A value that no run has stored yet is saved with the text around it. */
export async function saveUnstored(
  api: Objects,
  live: DataObject,
  claims: Claim[],
  backing = new Backing(api, backingOfSecret(live.metadata)),
): Promise<void> {
  for (const claim of claims) {
    const copy = savedCopy(claim, dataOf(live));
    const isSaved = (): boolean => backing.copies.some(({ data }) => isDeepStrictEqual(data, copy.data));
    await backing.update(async () => (isSaved() || copy.data.size === 0 ? undefined : { copy }));
  }
}

export const hasUnstored = (claim: Claim): boolean => keptEntriesOf(claim).some(({ name }) => name === undefined);

const goesWith =
  (claimIds: string[]) =>
  ({ deletedWith }: { deletedWith?: string }): boolean =>
    deletedWith !== undefined && claimIds.includes(deletedWith);

/** Says what releasing these claims on the Secret would do to its generated values. Undefined where it has no backing Secret. */
export async function describeValuesAfter(
  api: Objects,
  ref: ObjectRef,
  claimIds: string[],
): Promise<string | undefined> {
  const backing = new Backing(api, backingOfSecret(ref));
  await backing.load();
  const all = [...backing.values, ...backing.copies];
  if (all.length === 0) return undefined;
  return all.some(goesWith(claimIds))
    ? `the generated values of ${describe(ref)} are deleted with it from ${backing.name}, as generate.onRemoval asks`
    : `the generated values of ${describe(ref)} stay in ${backing.name}, from which a later declaration gets them again`;
}

/** Deletes the values whose declarations asked for that. */
export function releaseValues(
  api: Objects,
  ref: ObjectRef,
  isReleased: (claimId: string) => boolean,
  proof: Proof,
): Promise<void> {
  const backing = new Backing(api, backingOfSecret(ref));
  const goes = ({ deletedWith }: { deletedWith?: string }): boolean =>
    deletedWith !== undefined && isReleased(deletedWith);
  return backing.change(() => {
    const { values, copies } = backing;
    if (![...values, ...copies].some(goes)) return undefined;
    proof.require(ref);
    return { values: values.filter((one) => !goes(one)), copies: copies.filter((one) => !goes(one)) };
  });
}
