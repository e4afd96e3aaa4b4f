// A Secret that holds the values which a program gives, for a store to log in with.

import { describe } from "../../kube/objects.js";
import { type Owner, readClaims } from "../claims/claims.js";
import type { GivenValues } from "../operator/manifests.js";
import type { DirectContext } from "../run/context.js";
import type { Identity } from "../run/identity.js";
import { ObjectReconciler, type Planned, type Reconciler, type Status, willDo } from "../run/reconciler.js";
import { GivenSecret } from "./given-secret.js";

export interface DeclaredCredentials {
  resource: string;
  given: GivenValues;
  onExisting?: "fail" | "adopt";
  adoptFrom?: string;
}

export class CredentialsReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  hasWritten = false;
  private readonly givenSecret: GivenSecret;

  constructor(
    private readonly declared: DeclaredCredentials,
    context: Pick<DirectContext, "api" | "graph">,
  ) {
    const givenSecret = new GivenSecret(context.api, declared.given, declared);
    super(givenSecret.ref, declared, context);
    [this.givenSecret, this.declares] = [givenSecret, [givenSecret.ref]];
  }

  protected readObjects(): Promise<void> {
    return this.givenSecret.read();
  }

  private get status(): Status {
    const { live } = this.givenSecret;
    return {
      revision: readClaims(live).revision ?? 0,
      uid: live?.metadata.uid,
      keys: [...this.declared.given.values.keys()].sort(),
    };
  }

  plan(owner: Owner): Planned {
    this.throwIfFaulty();
    const { givenSecret } = this;
    return givenSecret.isStale(owner)
      ? willDo(givenSecret.live ? "update" : "create", describe(this.ref))
      : { status: this.status };
  }

  async apply(owner: Owner): Promise<Status> {
    this.throwIfFaulty();
    await this.givenSecret.apply(owner);
    this.hasWritten = true;
    return this.status;
  }
}
