// eso-sync has no state, so the claims in the cluster stand for it.

import {
  type Claim,
  endPushMarks,
  isOurs,
  keptEntriesOf,
  type Owner,
  readClaims,
  type State,
  sourceRefOf,
} from "../../core/engine/seam.js";
import type { KubeApi } from "../../core/kube/api.js";
import { idOf, type KubeObject } from "../../core/kube/objects.js";
import { unlessDenied } from "../../core/schema/errors.js";
import { cached } from "../../core/schema/lazy.js";
import { type DeclaredPush, remotesOf } from "../../core/schema/push-secret.js";

/** One state for each claim of this owner on these Secrets. */
export function statesIn(
  secrets: KubeObject[],
  server: string,
  isOwn: (claim: Claim) => boolean,
): { claim: Claim; secret: KubeObject; state: State }[] {
  return secrets.flatMap((secret) =>
    readClaims(secret)
      .claims.filter(isOwn)
      .map((claim) => {
        const made = keptEntriesOf(claim).length > 0 ? claim.made?.version : undefined;
        const objects = { [idOf(secret.metadata)]: { revision: 0, keys: claim.keys, made } };
        return { claim, secret, state: { kind: "Secret" as const, claimId: claim.id, server, objects } };
      }),
  );
}

/** The Secrets with generated values, from one listing of each namespace that is asked about. */
export class GeneratedBefore {
  private readonly byNamespace = new Map<string, Promise<Map<string, ReturnType<typeof statesIn>>>>();

  constructor(private readonly api: () => KubeApi) {}

  /** What the declaration had, under any name. Without the right to list Secrets, a value stays under its old name. */
  async of(namespace: string, owner: Owner): Promise<State[]> {
    const byResource = await cached(this.byNamespace, namespace, async () => {
      const secrets = (await this.api().listMetadata({ kind: "Secret", namespace }).catch(unlessDenied)) ?? [];
      const all = new Map<string, ReturnType<typeof statesIn>>();
      for (const one of statesIn(secrets, this.api().access.server, (claim) => keptEntriesOf(claim).length > 0))
        cached(all, one.claim.resource, () => []).push(one);
      return all;
    });
    return (byResource.get(owner.resource) ?? []).flatMap(({ claim, state }) => (isOurs(owner, claim) ? state : []));
  }

  /** Nothing else says that a push was removed. Call it only with all the pushes that the owner has. */
  async endOtherPushes(stack: string, pushes: DeclaredPush[]): Promise<void> {
    const all = (await Promise.all(this.byNamespace.values())).flatMap((byResource) => [...byResource.values()].flat());
    for (const secret of new Set(all.flatMap((one) => (one.claim.stack === stack ? one.secret : [])))) {
      const staying = pushes.flatMap((push) =>
        idOf(sourceRefOf(push)) === idOf(secret.metadata) ? remotesOf(push.spec) : [],
      );
      await endPushMarks(this.api(), secret, staying);
    }
  }
}
