// What an owner without state wrote and no longer declares. The claims in the cluster are its only record.

import { Interrupted } from "../content/go/budget.js";
import { describe, idOf, type ObjectRef, refOf, targetOf } from "../kube/objects.js";
import { forEachAtOnce } from "../net/pool.js";
import { asFault } from "../schema/errors.js";
import type { DeclaredSecret } from "../schema/external-secret.js";
import { type Claim, keptEntriesOf, readClaims } from "../sync/claims.js";
import { describeValuesAfter } from "../sync/generated/release.js";
import { releaseSecret } from "../sync/release.js";
import type { Workspace } from "./workspace.js";

const PRUNES_AT_ONCE = 16;

export interface Leftover {
  ref: ObjectRef;
  /** "released" where the Secret stays: it is kept, or others write to it too. */
  action: "pruned" | "released";
  /** Says what becomes of its generated values. */
  describeValues(): Promise<string | undefined>;
  remove(): Promise<void>;
}

/**
 * Looks in every namespace, or with `namespace` in that and in those of the input. A run with any error proves nothing
 * about what is still declared, so it has no leftovers.
 */
export async function leftoversOf(workspace: Workspace, stack: string, namespace?: string): Promise<Leftover[]> {
  if (workspace.inventory.faults.length > 0) return [];
  const [api, secrets] = [workspace.settings.api(), (await workspace.secrets()).map(({ value }) => value)];
  const placeOf = (secret: DeclaredSecret): string => idOf(targetOf(secret));
  const targets = new Set(secrets.map(placeOf));
  const declared = new Set(secrets.map((secret) => `${placeOf(secret)} ${workspace.host.ownerOf(secret).id}`));

  const namespaces = namespace
    ? new Set([namespace, ...secrets.map(({ metadata }) => metadata.namespace)])
    : [undefined];
  const listed = await Promise.all([...namespaces].map((one) => api.listMetadata({ kind: "Secret", namespace: one })));
  return listed.flat().flatMap((object): Leftover[] => {
    const ref = refOf("Secret", idOf(object.metadata));
    const isLeft = (claim: Claim): boolean => claim.stack === stack && !declared.has(`${idOf(ref)} ${claim.id}`);
    const left = readClaims(object).claims.filter(isLeft);
    if (left.length === 0) return [];
    const proof = { require: () => undefined, declares: () => targets.has(idOf(ref)) };
    const stays = proof.declares() || left.every(({ keep, merge }) => keep || merge);
    const describeValues = async (): Promise<string | undefined> =>
      left.some((claim) => keptEntriesOf(claim).length > 0)
        ? describeValuesAfter(
            api,
            ref,
            left.map(({ id }) => id),
          )
        : undefined;
    return [
      {
        ref,
        action: stays ? "released" : "pruned",
        describeValues,
        remove: () => releaseSecret(api, ref, isLeft, proof),
      },
    ];
  });
}

/** Stops at the first failure, and gives those that were removed. */
export async function prune({ inventory: { faults }, host }: Workspace, leftovers: Leftover[]): Promise<Leftover[]> {
  const removed = new Set<Leftover>();
  await forEachAtOnce(leftovers, PRUNES_AT_ONCE, async (one) => {
    if (faults.length > 0) return;
    if (host.signal?.aborted) return void faults.push(new Interrupted());
    await one.remove().then(
      () => removed.add(one),
      (error: unknown) => faults.push(asFault(error).at({ resource: describe(one.ref) })),
    );
  });
  return leftovers.filter((one) => removed.has(one));
}
