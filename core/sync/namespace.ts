// A tenant's namespace carries a claim only if we created it, and only such a namespace is ever deleted.

import { isDeepStrictEqual } from "node:util";
import { retryRaces } from "../kube/api.js";
import { entriesOf, FIELD_MANAGER } from "../kube/managed-fields.js";
import { describe, type KubeObject, type ObjectRef } from "../kube/objects.js";
import { isOurs, type Owner, readClaims, withClaims } from "./claims.js";
import type { DirectContext } from "./context.js";
import { sameMetadata } from "./plan.js";
import {
  ObjectReconciler,
  PLAIN_STATUS,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "./reconciler.js";

/** Whether the API server's records show that something other than Pulumi's Kubernetes provider made the namespace. */
export function wasCreatedByOthers(namespace: KubeObject): boolean {
  return entriesOf(namespace).some(
    ({ manager, time, subresource, fieldsV1 }) =>
      !subresource &&
      manager !== FIELD_MANAGER &&
      !manager.startsWith("pulumi-kubernetes") &&
      (time === namespace.metadata.creationTimestamp ||
        fieldsV1?.["f:metadata"]?.["f:labels"]?.["f:kubernetes.io/metadata.name"] !== undefined),
  );
}

export interface DeclaredNamespace {
  /** How messages name the tenant. */
  resource: string;
  name: string;
  /** Whether the host's own Kubernetes provider has created it, and not found it. */
  isCreatedByUs: boolean;
  /** The keys of the labels that the tenant gives it. */
  labels: string[];
  /** It stays when the tenant goes. */
  keep?: boolean;
}

/** For a host that has no Kubernetes provider to write a namespace and a tenant's objects with. */
export interface WrittenNamespace extends Pick<DeclaredNamespace, "resource" | "name" | "keep"> {
  /** Undefined where the namespace is someone else's, and must exist. */
  labels?: Record<string, string>;
  /** In the order in which they are written. */
  objects: KubeObject[];
  onExisting?: "fail" | "adopt";
  adoptFrom?: string;
}

export class NamespaceReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: ObjectRef[];
  hasWritten = false;
  private live?: KubeObject;

  constructor(
    private readonly declared: DeclaredNamespace,
    private readonly around: Pick<DirectContext, "api" | "declarations">,
  ) {
    super({ kind: "Namespace", name: declared.name }, declared, around);
    this.declares = [this.ref, { ...this.ref, kind: "NamespaceLabels" }];
  }

  protected async readObjects(): Promise<void> {
    this.live = await this.around.api.get(this.ref);
  }

  /** Undefined when it needs no write. */
  private claimed(owner: Owner): KubeObject | undefined {
    this.throwIfFaulty();
    const { live } = this;
    const [former] = readClaims(live).claims;
    if (!live || !(former ? isOurs(owner, former) : this.declared.isCreatedByUs)) return undefined;
    const metadata = withClaims(live.metadata, { created: true, claims: [{ ...owner, keep: this.declared.keep }] });
    return sameMetadata(live.metadata, metadata) ? undefined : { ...live, metadata };
  }

  private get status(): Status {
    return { ...PLAIN_STATUS, labels: this.declared.labels.toSorted() };
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { status } = this;
    // State of an earlier release has no labels. On a namespace that we made, the API server's records tell them.
    const known = recorded?.labels ?? (readClaims(this.live).claims.length > 0 ? status.labels : []);
    const isUnrecorded = !isDeepStrictEqual(known, status.labels);
    return { status, isUnrecorded, ...(this.claimed(owner) && willDo("claim", describe(this.ref))) };
  }

  apply(owner: Owner): Promise<Status> {
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.readObjects();
      const next = this.claimed(owner);
      if (next) await this.around.api.replace(this.ref, next);
      this.hasWritten ||= next !== undefined;
      return this.status;
    });
  }
}
