// Writes a namespace and the plain objects of its tenant, each with a claim.

import { isDeepStrictEqual } from "node:util";
import { retryRaces } from "../../kube/api.js";
import { describe, type KubeObject, type ObjectRef, refTo } from "../../kube/objects.js";
import { Fault, listOf } from "../../schema/errors.js";
import { without } from "../../schema/shapes.js";
import { isOurs, type Owner, readClaims, withClaims } from "../claims/claims.js";
import { claimedElsewhere, conflict } from "../claims/ownership.js";
import { covers } from "../operator/applied.js";
import type { DirectContext } from "../run/context.js";
import type { Identity } from "../run/identity.js";
import {
  ObjectReconciler,
  type Planned,
  type Reconciler,
  type Recorded,
  type Status,
  willDo,
} from "../run/reconciler.js";
import { textOfRef } from "../run/state.js";
import { sameMetadata } from "../secret/plan.js";
import type { DeclaredNamespace } from "./namespace.js";
import { removeObjects } from "./offboarding.js";

export class TenantReconciler extends ObjectReconciler implements Reconciler {
  readonly declares: Identity[];
  hasWritten = false;
  /** The namespace, and then its objects. */
  private readonly refs: ObjectRef[];
  private lives: (KubeObject | undefined)[] = [];

  constructor(
    private readonly declared: DeclaredNamespace,
    private readonly context: Pick<DirectContext, "api" | "graph">,
  ) {
    super({ kind: "Namespace", name: declared.name }, declared, context);
    this.refs = [this.ref, ...(declared.objects ?? []).map(refTo)];
    this.declares = [{ ...this.ref, kind: "NamespaceLabels" }, ...this.refs];
  }

  protected async readObjects(): Promise<void> {
    this.lives = await Promise.all(this.refs.map((ref) => this.context.api.get(ref)));
  }

  private get status(): Status {
    const labels = Object.keys(this.declared.labels ?? {}).sort();
    return { revision: 1, keys: this.refs.slice(1).map(textOfRef), labels };
  }

  /** Only a namespace that we create gets a claim, and so only such a one is ever deleted. */
  private nextNamespace(owner: Owner, recorded?: Recorded): KubeObject | undefined {
    const [[live], { name, labels, onRemoval, writtenByHost }] = [this.lives, this.declared];
    const claims = [{ ...owner, keep: onRemoval === "keep" || !labels, takesContents: onRemoval === "delete" }];
    if (writtenByHost) {
      const [previous] = readClaims(live).claims;
      if (!live || !(previous ? isOurs(owner, previous) : writtenByHost.isCreated)) return undefined;
      const metadata = withClaims(live.metadata, { created: true, claims });
      return sameMetadata(live.metadata, metadata) ? undefined : { ...live, metadata };
    }
    if (!live && !labels)
      throw new Fault({ kind: "missing", cause: `${describe(this.ref)} does not exist`, fix: "Create it first" });
    if (live?.metadata.deletionTimestamp)
      throw conflict(`${describe(this.ref)} is being deleted`, "Wait until it is gone");
    const isOwn = !live || readClaims(live).claims.some((claim) => isOurs(owner, claim));
    const labelled = {
      name,
      ...live?.metadata,
      labels: { ...without(live?.metadata.labels, recorded?.labels ?? []), ...labels },
    };
    const metadata = isOwn ? withClaims(labelled, { created: true, claims }) : labelled;
    return live && sameMetadata(live.metadata, metadata)
      ? undefined
      : { apiVersion: "v1", kind: "Namespace", ...live, metadata };
  }

  private nextObject(owner: Owner, wanted: KubeObject, live: KubeObject | undefined): KubeObject | undefined {
    const [[claim], ref] = [readClaims(live).claims, refTo(wanted)];
    if (live && claim && !isOurs(owner, claim)) throw claimedElsewhere(ref.kind, live.metadata, claim);
    if (live && !claim && this.declared.onExisting !== "adopt")
      throw conflict(
        `${describe(ref)} exists, and this program did not make it`,
        'Set onExisting to "adopt" to take it over',
        "onExisting",
      );
    const {
      metadata: { annotations = {}, ...place },
      ...body
    } = wanted;
    const metadata = withClaims(
      {
        ...place,
        ...live?.metadata,
        annotations: { ...without(live?.metadata.annotations, claim?.annotations ?? []), ...annotations },
      },
      { claims: [{ ...owner, annotations: Object.keys(annotations) }] },
    );
    return live && sameMetadata(live.metadata, metadata) && covers(live, body)
      ? undefined
      : { ...live, ...body, metadata };
  }

  /** For each of `refs`, what to write. Undefined where it is as declared. */
  private next(owner: Owner, recorded?: Recorded): (KubeObject | undefined)[] {
    this.throwIfFaulty();
    const objects = (this.declared.objects ?? []).map((one, index) =>
      this.nextObject(owner, one, this.lives[index + 1]),
    );
    return [this.nextNamespace(owner, recorded), ...objects];
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { status } = this;
    const stale = this.next(owner, recorded).flatMap((one) => (one ? describe(refTo(one)) : []));
    const isUnrecorded = !isDeepStrictEqual(
      [recorded?.keys ?? [], recorded?.labels ?? []],
      [status.keys, status.labels],
    );
    return {
      status,
      isUnrecorded,
      ...(stale.length > 0 &&
        willDo(this.declared.writtenByHost ? "claim" : this.lives[0] ? "update" : "create", listOf(stale))),
    };
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const [{ api }, { status }] = [this.context, this];
    await retryRaces(async (isRetry) => {
      if (isRetry) await this.readObjects();
      for (const [index, next] of this.next(owner, recorded).entries()) {
        if (!next) continue;
        this.hasWritten = true;
        await (this.lives[index] ? api.replace(refTo(next), next) : api.create(refTo(next), next));
      }
    });
    const removed = recorded?.keys?.filter((key) => !status.keys.includes(key)) ?? [];
    await removeObjects(api, removed, (claim) => isOurs(owner, claim));
    return status;
  }
}
