// `keepIn` beside rendered files: the run stores the values in the manager, and writes no Secret.

import { type DataObject, idOf, targetOf } from "../../kube/objects.js";
import { asFault, type Fault } from "../../schema/errors.js";
import type { Owner } from "../claims/claims.js";
import type { DirectContext } from "../run/context.js";
import type { Identity } from "../run/identity.js";
import { PLAIN_STATUS, type Planned, type Reconciler, type Recorded, type Status, willDo } from "../run/reconciler.js";
import type { Sourced } from "../sources/admission.js";
import { GeneratedValues } from "./ensure.js";
import { identitiesKeptBy } from "./inputs.js";
import { declaredUses } from "./slot.js";

export class KeptValuesReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly declares: Identity[];
  readonly hasWritten = false;
  private readonly values: GeneratedValues;
  private fault?: Fault;

  constructor(
    private readonly sourced: Sourced,
    private readonly context: DirectContext,
  ) {
    const { secret } = sourced;
    [this.id, this.resource, this.declares] = [idOf(targetOf(secret)), secret.resource, identitiesKeptBy(secret)];
    this.values = new GeneratedValues(sourced, declaredUses(secret), context);
  }

  async read(): Promise<void> {
    const { secret } = this.sourced;
    const live = secret.sharedAs ? Promise.resolve(undefined) : this.context.api.get<DataObject>(targetOf(secret));
    await this.values.read(live).catch((error: unknown) => {
      this.fault = asFault(error);
    });
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { values } = this;
    if (this.fault) throw this.fault;
    // The live Secret matters only while its value moves to the manager. From then on ESO writes it, and no claim follows.
    if (recorded?.made !== undefined && !values.home.isEmpty) values.see(undefined);
    values.checkNotLost(recorded?.made);
    if (values.pending) return willDo("write", values.pending);
    const status = { ...PLAIN_STATUS, made: values.recordIn(new Map()).version };
    return { status, ...(values.isUnstored(owner) && willDo("write", `its generated values to ${values.home.name}`)) };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    this.plan(owner, recorded);
    await this.values.ensure(owner);
    return this.plan(owner, recorded).status as Status;
  }
}
