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
import { GivenSecret } from "../secret/given-secret.js";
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
  private readonly givenSecret?: GivenSecret;

  constructor(
    private readonly store: DeclaredStore,
    private readonly context: OperatorContext,
  ) {
    const { manifest, credentials } = storeManifest(store, context);
    super(refTo(manifest), store, context);
    this.object = new Applied(manifest, context, store.adoptFrom);
    this.givenSecret = credentials && new GivenSecret(context.api, credentials, store);
    this.declares = [this.object.ref, ...(this.givenSecret ? [this.givenSecret.ref] : [])];
  }

  get hasWritten(): boolean {
    return this.object.hasWritten;
  }

  protected async readObjects(): Promise<void> {
    const [live] = await Promise.all([this.object.read(), this.givenSecret?.read()]);
    // A store that is moving to another class is on its way out, and so may the others be.
    if (!live || (this.store.belongsToTenant && classOf(live) === classOf(this.object.manifest)))
      await this.checkSharing();
  }

  private async checkSharing(): Promise<void> {
    const { store, object } = this;
    if (!sharesClient(store)) return;
    const own = { name: store.resource, controller: classOf(object.manifest), belongsToTenant: store.belongsToTenant };
    const fault = sharingFault(own, await otherStoresLike(this.context.api, store));
    if (fault) throw fault;
  }

  private claimOf(owner: Owner): Claim {
    this.throwIfFaulty();
    this.object.checkOwner(owner, this.store.onExisting === "adopt");
    return { ...owner, credentials: this.givenSecret && idOf(this.givenSecret.ref) };
  }

  plan(owner: Owner): Planned {
    const { live, ref } = this.object;
    const reasons = [
      this.object.next(this.claimOf(owner)) && "its declaration",
      this.givenSecret?.isStale(owner) && "its credentials",
      !isReady(live) && "it is not ready",
    ].filter(Boolean);
    const change = live ? willDo("update", `${describe(ref)}: ${reasons.join(", ")}`) : willDo("create", describe(ref));
    return { status: PLAIN_STATUS, ...(reasons.length > 0 && change) };
  }

  async apply(owner: Owner): Promise<Status> {
    const { api } = this.context;
    const { object, givenSecret } = this;
    this.claimOf(owner);
    const [existed, previousCredentials] = [object.live !== undefined, object.claim?.credentials];
    const writeStore = (): Promise<boolean> =>
      object.write(() => object.next(this.claimOf(owner), object.live !== undefined));
    // A new store comes first, so that no credentials are left behind if it is refused; a live one never lacks them.
    // Another may have been created at the same moment, and neither gets its credentials then.
    if (!existed) await writeStore().then(() => this.checkSharing());
    await givenSecret?.apply(owner);
    if (existed || givenSecret) await writeStore();

    // A store's status names no generation, so an old Ready is wiped. Without the right to, a new event is the proof.
    const isFresh =
      !existed || (await api.patchStatus(object.ref, { conditions: null }).then(() => true, unlessDenied));
    if (this.store.usesDeclaredIdentity) this.context.newLogins.add(this.store);
    await object.waitUntil(
      async (live) => isReady(live) && (isFresh || (await object.events.latest(live))?.isWarning === false),
      this.store.usesDeclaredIdentity,
    );

    if (previousCredentials && previousCredentials !== object.claim?.credentials) {
      await releaseSecret(api, refOf("Secret", previousCredentials), ({ id }) => id === owner.id);
    }
    return PLAIN_STATUS;
  }
}
