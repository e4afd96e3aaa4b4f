// One call of Terraform's about one resource, and what the calls of one walk share.

import type { Sync } from "../../../core/engine/seam.js";
import type { KubeObject } from "../../../core/kube/objects.js";
import { type Declaring, Stores } from "../declaring.js";
import type { Diagnostics } from "../diagnostics.js";
import type { Attributes } from "../protocol/values.js";
import type { Run } from "../run.js";
import type { ResourceType } from "../schema/blocks.js";
import type { PrivateState } from "./private.js";
import { Removals } from "./removals.js";

export interface Call {
  type: ResourceType;
  prior?: Attributes;
  config?: Attributes;
  /** Set in an apply that is no delete. */
  planned?: Attributes;
  stored: PrivateState;
  diagnostics: Diagnostics;
}

export interface Result {
  state?: Attributes;
  stored?: PrivateState;
}

/** Terraform walks its graph once to validate, once to plan and once to apply. */
export class Walk {
  readonly stores: Stores;
  readonly removals: Removals;
  /** By `key`. A replacement is planned twice, and each apply follows a plan of the same walk. */
  readonly entered = new Map<string, Promise<Entered>>();
  /** The namespaces that this plan creates or labels, as they will be. */
  readonly namespaces: KubeObject[] = [];
  /** What resources had whose delete has come, and whose create is to follow. */
  readonly replaced: PrivateState[] = [];

  constructor(
    readonly run: Run,
    /** The write-only attributes that blocks have, each with its block's name. Only validation sees one that is ignored. */
    readonly writeOnly: Set<string>,
  ) {
    this.stores = new Stores(run);
    this.removals = new Removals(run);
  }
}

/** A block that the run knows of. */
export interface Entered extends Declaring {
  /** Undefined while something is not known, and for a store on the direct engine. */
  sync?: Sync;
  /** Stops its work. */
  stop?(): void;
}
