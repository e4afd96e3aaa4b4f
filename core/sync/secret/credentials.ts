// A Secret that holds the values which a program gives, for a store to log in with.

import { describe } from "../../kube/objects.js";
import { type Owner, readClaims } from "../claims/claims.js";
import type { Held } from "../operator/manifests.js";
import type { DirectContext } from "../run/context.js";
import type { Identity } from "../run/identity.js";
import { ObjectReconciler, type Planned, type Reconciler, type Status, willDo } from "../run/reconciler.js";
import { Holder } from "./given-secret.js";

export interface DeclaredCredentials {
  resource: string;
  held: Held;
  onExisting?: "fail" | "adopt";
  adoptFrom?: string;
}

export class CredentialsReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  hasWritten = false;
  private readonly holder: Holder;

  constructor(
    private readonly declared: DeclaredCredentials,
    around: Pick<DirectContext, "api" | "graph">,
  ) {
    const holder = new Holder(around.api, declared.held, declared);
    super(holder.ref, declared, around);
    [this.holder, this.declares] = [holder, [holder.ref]];
  }

  protected readObjects(): Promise<void> {
    return this.holder.read();
  }

  private get status(): Status {
    const { live } = this.holder;
    return {
      revision: readClaims(live).revision ?? 0,
      uid: live?.metadata.uid,
      keys: [...this.declared.held.values.keys()].sort(),
    };
  }

  plan(owner: Owner): Planned {
    this.throwIfFaulty();
    const { holder } = this;
    return holder.isStale(owner)
      ? willDo(holder.live ? "update" : "create", describe(this.ref))
      : { status: this.status };
  }

  async apply(owner: Owner): Promise<Status> {
    this.throwIfFaulty();
    await this.holder.apply(owner);
    this.hasWritten = true;
    return this.status;
  }
}
