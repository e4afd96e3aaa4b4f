// A Secret in which the controller finds what the program gave as values: credentials, or values to push.
import { fromText } from "../../content/go/bytes.js";
import { type Objects, retryRaces } from "../../kube/api.js";
import type { DataObject, ObjectRef } from "../../kube/objects.js";
import type { Owner } from "../claims/claims.js";
import type { GivenValues } from "../operator/manifests.js";
import { planWrite, type WritePlan } from "./plan.js";
import { applyPlan } from "./write.js";

export class GivenSecret {
  readonly ref: ObjectRef;
  live?: DataObject;

  constructor(
    private readonly api: Objects,
    private readonly given: GivenValues,
    private readonly user: { resource: string; onExisting?: string },
  ) {
    this.ref = { kind: "Secret", name: given.name, namespace: given.namespace };
  }

  async read(): Promise<void> {
    this.live = await this.api.get(this.ref);
  }

  private plan(owner: Owner): WritePlan {
    const { values, ...metadata } = this.given;
    const onExisting = this.user.onExisting === "adopt" ? "adopt" : "fail";
    const secret = { resource: this.user.resource, metadata, spec: {}, onExisting, keepOnDestroy: false } as const;
    const data = new Map([...values].map(([key, value]) => [key, fromText(value)]));
    return planWrite(
      { secret, live: this.live, owner },
      { content: { data, labels: new Map(), annotations: new Map(), sourceless: false } },
    );
  }

  isStale(owner: Owner): boolean {
    return this.plan(owner).action !== "none";
  }

  apply(owner: Owner): Promise<void> {
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.read();
      this.live = await applyPlan(this.api, this.ref, this.live, this.plan(owner));
    });
  }
}
