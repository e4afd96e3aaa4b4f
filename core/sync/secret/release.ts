// Deletes what a claim covers of a Secret. Whatever another claim holds is left alone.

import { type Objects, retryRaces } from "../../kube/api.js";
import type { DataObject, ObjectRef } from "../../kube/objects.js";
import { without } from "../../schema/shapes.js";
import { type Claim, keptEntriesOf, readClaims, withClaims } from "../claims/claims.js";
import { conflict, owningExternalSecret } from "../claims/ownership.js";
import { ALLOW_ALL_DELETES } from "../claims/proof.js";
import { hasUnstored, releaseValues, saveUnstored } from "../generated/release.js";
import type { Recorded } from "../run/reconciler.js";

export type Selects = (claim: Claim) => boolean;

/** Gives the claims whose keys it has deleted. */
export function releaseSecret(
  api: Objects,
  ref: ObjectRef,
  selects: Selects,
  proof = ALLOW_ALL_DELETES,
  recorded?: Recorded,
): Promise<Claim[]> {
  return retryRaces(async () => {
    const live = await api.get<DataObject>(ref);
    const record = readClaims(live);
    const ours = record.claims.filter(selects);
    const isGenerated = recorded?.made !== undefined || ours.some((claim) => keptEntriesOf(claim).length > 0);
    const isReleased = (id: string): boolean =>
      ours.some((claim) => claim.id === id) || selects({ id, stack: "", resource: "" });
    if (live && ours.length > 0) {
      proof.require(ref);
      await saveUnstored(api, live, ours.filter(hasUnstored));
    }
    if (isGenerated && (!proof.declares(ref) || ours.some(({ merge }) => merge)))
      await releaseValues(api, ref, isReleased, proof);
    if (!live || ours.length === 0) return [];
    const others = record.claims.filter((claim) => !selects(claim));
    const heirs = proof.declares(ref) ? others.filter(({ waits, stack }) => waits && stack === ours[0]?.stack) : [];
    for (const heir of heirs.slice(0, 1))
      for (const part of ["keys", "hidden", "labels", "annotations"] as const)
        heir[part] = [...new Set([heir, ...ours].flatMap((claim) => claim[part] ?? []))].sort();
    // An ExternalSecret that has become the owner has taken the Secret over.
    const going = owningExternalSecret(live) === undefined ? ours.filter((claim) => !claim.keep) : [];
    const only = (part: "keys" | "labels" | "annotations"): string[] => {
      const shared = new Set(others.flatMap((claim) => claim[part] ?? []));
      return going.flatMap((claim) => claim[part] ?? []).filter((key) => !shared.has(key));
    };
    const data = without(live.data, only("keys"));
    const isSpent = record.created && going.length > 0 && others.length === 0 && Object.keys(data).length === 0;
    if (isSpent || going.some((claim) => !claim.merge)) {
      // A declaration that has found no value yet has written no claim. It takes this one over when it does.
      if (proof.declares(ref)) return [];
      await api.remove(ref, live);
      return going;
    }

    const changed = Object.keys(data).length < Object.keys(live.data ?? {}).length;
    if (changed && live.immutable) {
      throw conflict(
        "the Secret is immutable, so our keys cannot be taken out",
        "Set keepOnDestroy, and run once with that first",
      );
    }
    const { labels, annotations } = live.metadata;
    const metadata = withClaims(
      {
        ...live.metadata,
        labels: without(labels, only("labels")),
        annotations: without(annotations, only("annotations")),
      },
      { ...record, revision: (record.revision ?? 0) + Number(changed), claims: others },
      data,
    );
    await api.replace(ref, { ...live, metadata, data });
    return changed ? going : [];
  });
}

/** Marks the claim, and deletes nothing: another declaration of this run may yet take the object. */
export async function markRemoved(api: Objects, ref: ObjectRef, ownerId: string): Promise<void> {
  // On the operator engine, a generated value that the program keeps has a Secret and no ExternalSecret.
  if (ref.kind === "ExternalSecret" && !(await api.get(ref)))
    return markRemoved(api, { ...ref, kind: "Secret" }, ownerId);
  await retryRaces(async () => {
    const live = await api.get<DataObject>(ref);
    const record = readClaims(live);
    if (!live || !record.claims.some(({ id, retired }) => id === ownerId && !retired)) return;
    const claims = record.claims.map((claim) => (claim.id === ownerId ? { ...claim, retired: true } : claim));
    await api.replace(ref, { ...live, metadata: withClaims(live.metadata, { ...record, claims }, live.data) });
  });
}
