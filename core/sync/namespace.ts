// A tenant's namespace carries a claim only if we created it, and only such a namespace is ever deleted.
import { type KubeApi, retryRaces } from "../kube/api.js";
import { entriesOf, FIELD_MANAGER } from "../kube/managed-fields.js";
import { describe, type KubeObject, type ObjectRef } from "../kube/objects.js";
import { Fault } from "../schema/errors.js";
import { isOurs, type Owner, readClaims, withClaims } from "./claims.js";
import type { DirectContext } from "./direct/secret-reconciler.js";
import { poll } from "./operator/objects.js";
import { sameMetadata } from "./plan.js";
import type { Proof } from "./proof.js";
import { ObjectReconciler, PLAIN_STATUS, type Planned, type Reconciler, type Status, willDo } from "./reconciler.js";
import type { Selects } from "./release.js";

const TERMINATION_MS = 300_000;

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
    this.declares = [this.ref];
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
    const metadata = withClaims(live.metadata, { created: true, claims: [owner] });
    return sameMetadata(live.metadata, metadata) ? undefined : { ...live, metadata };
  }

  plan(owner: Owner): Planned {
    return { status: PLAIN_STATUS, ...(this.claimed(owner) && willDo("claim", describe(this.ref))) };
  }

  apply(owner: Owner): Promise<Status> {
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.read();
      const next = this.claimed(owner);
      if (next) await this.around.api.replace(this.ref, next);
      this.hasWritten ||= next !== undefined;
      return PLAIN_STATUS;
    });
  }
}

/** A namespace in which the program still declares something stays, and keeps its claim for a later tenant. */
export async function releaseNamespace(api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof): Promise<void> {
  const removed = await retryRaces(async () => {
    const live = await api.get(ref);
    if (!live || !readClaims(live).claims.some(selects)) return undefined;
    proof.require(ref);
    if (proof.declares(ref)) return undefined;
    if (!live.metadata.deletionTimestamp) await api.remove(ref, live);
    return live;
  });
  if (!removed) return;
  if (await poll(TERMINATION_MS, async () => (await api.get(ref))?.metadata.uid !== removed.metadata.uid)) return;
  const fix = `See what holds it with \`kubectl describe namespace ${ref.name}\`, and run Pulumi again`;
  throw new Fault({ kind: "unavailable", cause: "it is still being deleted after 5 minutes", fix });
}
