// Letting go of what a resource no longer declares.
import {
  claimedIn,
  claimOn,
  previewOffboarding,
  previewValues,
  release,
  releasePushes,
} from "../../../core/engine/stored.js";
import type { KubeApi } from "../../../core/kube/api.js";
import { refOf } from "../../../core/kube/objects.js";
import { asFault, Fault } from "../../../core/schema/errors.js";
import type { Proof } from "../../../core/sync/proof.js";
import type { Stores } from "../declaring.js";
import type { Diagnostics } from "../diagnostics.js";
import type { Run } from "../run.js";
import type { Drops } from "./drops.js";
import type { Held } from "./private.js";

const UNLESS = "It stays if this workspace still has a Secret, a store or a push of its own in it by then.";

export class Releases {
  constructor(
    private readonly run: Run,
    private readonly stores: Stores,
    private readonly drops: Drops,
  ) {}

  /** Throws if the provider now leads to another cluster than the one that holds the objects. */
  private async apiFor({ server, kind, objects, claimId }: Held): Promise<KubeApi> {
    const api = this.run.api();
    const [id] = Object.keys(objects);
    if (api.access.server === server || !id || (await claimOn(api, refOf(kind, id), claimId))) return api;
    const cause = `the provider leads to ${api.access.server}, but these objects were written to ${server}`;
    throw new Fault({ kind: "conflict", cause, fix: "Point it at that cluster, or drop the resource with `state rm`" });
  }

  /** Says what becomes of a namespace, which the plan's list of resources does not show. */
  async preview(held: Held, diagnostics: Diagnostics, staying: string[] = []): Promise<void> {
    const objects = Object.fromEntries(Object.entries(held.objects).filter(([id]) => !staying.includes(id)));
    if (Object.values(objects).some(({ made }) => made))
      diagnostics.warn(await previewValues(this.run.api(), { ...held, objects }));
    if (held.kind !== "Namespace") return;
    for (const line of await previewOffboarding(this.run.api(), held, this.drops))
      diagnostics.warn([`This ${line}.`], line.startsWith("will delete") ? UNLESS : undefined);
  }

  private async releaseOne(held: Held, isLast: boolean, diagnostics: Diagnostics): Promise<Fault[]> {
    const proof: Proof = { require: () => undefined, declares: (ref) => this.drops.declares(ref) };
    if (held.kind === "RemoteKey") {
      const stores = await Promise.all((held.stores ?? []).map((ref) => this.stores.find(ref)));
      await releasePushes(
        this.run.api,
        held,
        stores.flatMap(({ value }) => value ?? []),
        proof,
      );
      return [];
    }
    const api = isLast ? await this.apiFor(held) : this.run.api();
    if (held.kind !== "Namespace") return release(api, held, proof);
    // An apply does not call the resources that have no change, so their claims stand for them.
    const { isInUse, fanOuts } = await claimedIn(api, Object.keys(held.objects)[0] ?? "", this.run.stack);
    return release(api, held, {
      ...proof,
      declares: (ref) => proof.declares(ref) || (ref.kind === "Namespace" && isInUse),
      fanOuts,
      report: (text) => diagnostics.warn([`This ${text}`]),
    });
  }

  /** `staying` is undefined where the whole resource goes. */
  async release(all: Held[], diagnostics: Diagnostics, staying?: Held): Promise<{ left: Held[]; faults: Fault[] }> {
    const [left, faults] = [[] as Held[], [] as Fault[]];
    for (const held of all) {
      const own = await this.releaseOne(held, !staying, diagnostics).catch((error: unknown) => [asFault(error)]);
      if (own.length > 0) left.push(held);
      faults.push(...own);
    }
    return { left, faults };
  }
}
