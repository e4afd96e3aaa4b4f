// One of ESO's objects: claimed, written and waited for.

import { type KubeApi, retryRaces } from "../../kube/api.js";
import { editsOfSpec } from "../../kube/managed-fields.js";
import { describe, type ObjectRef, refTo } from "../../kube/objects.js";
import { NotServed } from "../../kube/refusals.js";
import { digestOf } from "../../schema/digest.js";
import { Fault } from "../../schema/errors.js";
import { isPlainObject, without } from "../../schema/shapes.js";
import { type DeclaredStore, NEW_IDENTITY_MS, NEW_IDENTITY_RETRY_MS } from "../../schema/store.js";
import { type Claim, isOurs, type Owner, readClaims, withClaims } from "../claims/claims.js";
import { claimedElsewhere, conflict } from "../claims/ownership.js";
import type { DirectContext } from "../run/context.js";
import { sameMetadata } from "../secret/plan.js";
import { isNamespaceGone } from "../sources/selection.js";
import { EventLog, fixFor, withoutValues } from "./events.js";
import { orphaned, parentClaimOf } from "./hand-over.js";
import { forgetRelease, type HelmRelease, helmReleaseOf, withoutHelm } from "./helm.js";
import type { Installation } from "./manifests.js";
import { type EsoObject, poll, readiness } from "./objects.js";

export interface OperatorContext extends Installation, DirectContext {
  api: KubeApi;
  timeoutMs: number;
  /** ESO may be installed by this same run, so missing CRDs are no error yet. */
  mayBeInstalling: boolean;
  /** The stores that this run wrote, and whose identity the cloud may not know yet. */
  newLogins: Set<DeclaredStore>;
  signal?: AbortSignal;
  /** Puts a task off until the engine is closed. */
  afterRun(task: () => Promise<void>): void;
}

export const RETRY = "pulumi-external-secrets/retry";
/** A failure must last this long to count: the controller's caches may lag behind what we just wrote. */
const GRACE_MS = 3000;
/** Kubernetes drops the events of an object that has had many. */
const SILENT_GRACE_MS = 15_000;

/** The API server fills in defaults, so the live spec may hold more than we sent. */
export function covers(live: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    const items = Array.isArray(live) ? live : [];
    return items.length === wanted.length && wanted.every((item, index) => covers(items[index], item));
  }
  if (!isPlainObject(wanted)) return live === wanted || wanted === undefined;
  return isPlainObject(live) && Object.entries(wanted).every(([key, item]) => covers(live[key], item));
}

export class Applied<T extends EsoObject> {
  readonly ref: ObjectRef;
  readonly events: EventLog;
  live?: T;
  hasWritten = false;
  private parentClaim?: Claim;
  private helm?: HelmRelease;

  constructor(
    readonly manifest: T,
    private readonly context: OperatorContext,
    private readonly adoptFrom?: string,
  ) {
    this.ref = refTo(manifest);
    this.events = new EventLog(context.api, this.ref.namespace);
  }

  async read(): Promise<T | undefined> {
    this.live = await this.context.api.get<T>(this.ref).catch((error: unknown) => {
      if (!(error instanceof NotServed)) throw error;
      if (this.context.mayBeInstalling) return undefined;
      throw new Fault({ ...error.details, kind: "invalid", field: "engine.install" });
    });
    this.helm = await helmReleaseOf(this.context.api, this.ref, this.live, this.adoptFrom);
    if (this.live && this.helm) this.live.metadata = withoutHelm(this.live.metadata);
    return this.live;
  }

  /** Call it after `read`, for a kind that a ClusterExternalSecret can make. */
  async findParent(): Promise<void> {
    this.parentClaim = await parentClaimOf(this.context.cluster.lookUp, this.live);
  }

  get claim(): Claim | undefined {
    return readClaims(this.live).claims[0] ?? this.parentClaim;
  }

  /** Whether the controller has been given all that is declared, by whatever owner. */
  get isAsDeclared(): boolean {
    const { live, manifest } = this;
    return covers(live?.spec, manifest.spec) && covers(live?.metadata.annotations ?? {}, manifest.metadata.annotations);
  }

  checkOwner(owner: Owner, mayAdopt: boolean): void {
    const { live, claim, ref } = this;
    if (live && claim && !isOurs(owner, claim)) throw claimedElsewhere(ref.kind, live.metadata, claim);
    if (live && !claim && !mayAdopt && !this.helm) {
      throw conflict(
        `${describe(ref)} exists, and this program did not make it`,
        'Set onExisting to "adopt" to take it over, or choose another name',
        "onExisting",
      );
    }
  }

  /** Undefined when the live object is as wanted. */
  next(claim: Claim, retry = false): T | undefined {
    const { live, manifest } = this;
    const { labels = {}, annotations = {} } = manifest.metadata;
    const previous = this.claim;
    const declaration = digestOf(manifest.spec);
    // Our write takes out what others have added. Where their value is ours too, they stay on record, and need no second write.
    const edits = editsOfSpec(live);
    const overwritten = edits.every((edit) => previous?.overwritten?.includes(edit)) ? previous?.overwritten : edits;
    const metadata = withClaims(
      {
        ...manifest.metadata,
        ...(live && this.parentClaim ? orphaned(live, claim) : live?.metadata),
        labels: { ...without(live?.metadata.labels, previous?.labels ?? []), ...labels },
        annotations: {
          ...without(live?.metadata.annotations, previous?.annotations ?? []),
          ...annotations,
          // The controller backs off for minutes after failures; any new annotation has it try at once.
          ...(retry && { [RETRY]: new Date().toISOString() }),
        },
      },
      {
        claims: [
          { ...claim, labels: Object.keys(labels), annotations: Object.keys(annotations), declaration, overwritten },
        ],
      },
    );
    return live && sameMetadata(live.metadata, metadata) && covers(live.spec, manifest.spec)
      ? undefined
      : { ...manifest, metadata };
  }

  /** Waits out CRDs that are not served yet and a webhook that is not serving yet. Says whether it wrote. */
  async write(decide: () => T | undefined): Promise<boolean> {
    const { api, timeoutMs } = this.context;
    let notServed: NotServed | undefined;
    const attempt = async (isRetry: boolean): Promise<{ wrote: boolean }> => {
      if (isRetry) await this.read();
      const next = decide();
      if (!next) return { wrote: isRetry };
      await this.events.mark(this.live);
      if (this.helm) await forgetRelease(api, this.helm);
      this.live = await (this.live ? api.replace(this.ref, next) : api.create(this.ref, next));
      this.hasWritten = true;
      return { wrote: true };
    };
    const outcome = await poll(timeoutMs, () =>
      retryRaces(attempt).catch((error: unknown) => {
        if (!(error instanceof NotServed)) throw error;
        notServed = error;
        return undefined;
      }),
    );
    if (!outcome) throw notServed;
    return outcome.wrote;
  }

  /** For an object that ESO makes from one of the whole cluster. */
  async waitUntilCreated(isCurrent: () => boolean): Promise<void> {
    const isOver = async (): Promise<boolean> =>
      (await this.read()) ? isCurrent() : isNamespaceGone(this.context.api, this.ref.namespace);
    if (await poll(this.context.timeoutMs, isOver)) return;
    const fix = `Check that the controller runs, and that it processes Cluster${this.ref.kind}s`;
    throw new Fault({ kind: "unavailable", cause: `ESO did not make ${describe(this.ref)} in time`, fix });
  }

  /** Has the controller look at the object now. */
  async wake(): Promise<void> {
    await this.read();
    await this.write(() => {
      const annotations = { ...this.live?.metadata.annotations, [RETRY]: new Date().toISOString() };
      return this.live && { ...this.live, metadata: { ...this.live.metadata, annotations } };
    });
  }

  /** Throws ESO's own reason once the object has failed for good. */
  async waitUntil(isDone: (live: T) => boolean | Promise<boolean>, hasNewLogin = false): Promise<void> {
    const patienceMs = hasNewLogin ? NEW_IDENTITY_MS : 0;
    const began = Date.now();
    let woken = began;
    const what = describe(this.ref);
    let failingSince: number | undefined;
    const done = await poll(this.context.timeoutMs + patienceMs, async () => {
      const live = await this.read();
      if (!live)
        throw new Fault({ kind: "missing", cause: `${what} was deleted while we waited for it`, fix: "Try again" });
      if (await isDone(live)) return true;
      failingSince = readiness(live)?.status === "False" ? (failingSince ?? Date.now()) : undefined;
      const failedFor = Date.now() - (failingSince ?? Infinity);
      if (failedFor < GRACE_MS) return false;
      if (Date.now() - began < patienceMs) {
        if (Date.now() - woken < NEW_IDENTITY_RETRY_MS) return false;
        woken = Date.now();
        return this.wake().then(() => false);
      }
      const evenOld = failedFor > SILENT_GRACE_MS;
      const event = await this.events.latest(live, { evenOld });
      if (!event?.isWarning && !evenOld) return false;
      const reason = event?.isWarning ? event.message : withoutValues(readiness(live)?.message ?? "");
      throw new Fault({ kind: "unavailable", cause: `ESO reports for ${what}: ${reason}`, fix: fixFor(reason) });
    });
    if (done) return;
    const event = await this.events.latest(this.live, { evenOld: true });
    throw new Fault({
      kind: "unavailable",
      cause: `ESO did not make ${what} ready within ${this.context.timeoutMs / 1000} s${event?.isWarning ? `; its last event is: ${event.message}` : ""}`,
      fix: "Check that the controller runs, and that it serves this namespace and controller class",
    });
  }
}
