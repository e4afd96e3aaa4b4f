// One store on the operator engine, with the Secret that holds its credentials.

import { describe, idOf, refOf, refTo } from "../../kube/objects.js";
import { unlessDenied } from "../../schema/errors.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Claim, Owner } from "../claims/claims.js";
import type { Identity } from "../run/identity.js";
import {
  ObjectReconciler,
  PLAIN_STATUS,
  type Planned,
  type Reconciler,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { Holder } from "../secret/given-secret.js";
import { releaseSecret } from "../secret/release.js";
import { Applied, type OperatorContext } from "./applied.js";
import { storeManifest } from "./manifests.js";
import { type EsoObject, readiness } from "./objects.js";

import { otherStoresLike, sharesClient, sharingFault } from "./shared-client.js";

const classOf = ({ spec }: EsoObject): string | undefined => (spec as { controller?: string }).controller;
const isReady = (store: EsoObject | undefined): boolean => readiness(store)?.status === "True";

export class StoreReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  private readonly object: Applied<EsoObject>;
  private readonly holder?: Holder;

  constructor(
    private readonly store: DeclaredStore,
    private readonly around: OperatorContext,
  ) {
    const { manifest, credentials } = storeManifest(store, around);
    super(refTo(manifest), store, around);
    this.object = new Applied(manifest, around, store.adoptFrom);
    this.holder = credentials && new Holder(around.api, credentials, store);
    this.declares = [this.object.ref, ...(this.holder ? [this.holder.ref] : [])];
  }

  get hasWritten(): boolean {
    return this.object.hasWritten;
  }

  protected async readObjects(): Promise<void> {
    const [live] = await Promise.all([this.object.read(), this.holder?.read()]);
    // A store that is moving to another class is on its way out, and so may the others be.
    if (!live || (this.store.belongsToTenant && classOf(live) === classOf(this.object.manifest)))
      await this.checkSharing();
  }

  private async checkSharing(): Promise<void> {
    const { store, object } = this;
    if (!sharesClient(store)) return;
    const own = { name: store.resource, controller: classOf(object.manifest), belongsToTenant: store.belongsToTenant };
    const fault = sharingFault(own, await otherStoresLike(this.around.api, store));
    if (fault) throw fault;
  }

  private claimOf(owner: Owner): Claim {
    this.throwIfFaulty();
    this.object.checkOwner(owner, this.store.onExisting === "adopt");
    return { ...owner, credentials: this.holder && idOf(this.holder.ref) };
  }

  plan(owner: Owner): Planned {
    const { live, ref } = this.object;
    const reasons = [
      this.object.next(this.claimOf(owner)) && "its declaration",
      this.holder?.isStale(owner) && "its credentials",
      !isReady(live) && "it is not ready",
    ].filter(Boolean);
    const change = live ? willDo("update", `${describe(ref)}: ${reasons.join(", ")}`) : willDo("create", describe(ref));
    return { status: PLAIN_STATUS, ...(reasons.length > 0 && change) };
  }

  async apply(owner: Owner): Promise<Status> {
    const { api } = this.around;
    const { object, holder } = this;
    this.claimOf(owner);
    const [existed, formerHolder] = [object.live !== undefined, object.claim?.credentials];
    const writeStore = (): Promise<boolean> =>
      object.write(() => object.next(this.claimOf(owner), object.live !== undefined));
    // A new store comes first, so that no credentials are left behind if it is refused; a live one never lacks them.
    // Another may have been created at the same moment, and neither gets its credentials then.
    if (!existed) await writeStore().then(() => this.checkSharing());
    await holder?.apply(owner);
    if (existed || holder) await writeStore();

    // A store's status names no generation, so an old Ready is wiped. Without the right to, a new event is the proof.
    const isFresh =
      !existed || (await api.patchStatus(object.ref, { conditions: null }).then(() => true, unlessDenied));
    if (this.store.usesDeclaredIdentity) this.around.newLogins.add(this.store);
    await object.waitUntil(
      async (live) => isReady(live) && (isFresh || (await object.events.latest(live))?.isWarning === false),
      this.store.usesDeclaredIdentity,
    );

    if (formerHolder && formerHolder !== object.claim?.credentials) {
      await releaseSecret(api, refOf("Secret", formerHolder), ({ id }) => id === owner.id);
    }
    return PLAIN_STATUS;
  }
}
