// One Secret on the operator engine. The controller writes its data; we keep the same record on it as the direct engine.
import { setTimeout as sleep } from "node:timers/promises";
import { FIELD_MANAGER, retryRaces } from "../../kube/api.js";
import { type DataObject, dataOf, describe, idOf, type ObjectRef } from "../../kube/objects.js";
import { asFault, type Fault, listOf } from "../../schema/errors.js";
import {
  type DeclaredSecret,
  declaredKeys,
  merges,
  outlivesDeclaration,
  syncsOnce,
  targetName,
} from "../../schema/external-secret.js";
import { type Claim, isOurs, type Owner, readClaims, withClaims } from "../claims.js";
import { claimsFor, controllerOf, nothingToMergeInto, owningExternalSecret, released, typeFor } from "../ownership.js";
import { keyChanges, sameMetadata } from "../plan.js";
import type { Planned, Reconciler, Recorded, Status } from "../reconciler.js";
import { Applied, type OperatorContext } from "./applied.js";
import { detach, findWriter, type Writer } from "./hand-over.js";
import { externalSecretManifest, FORCE_SYNC } from "./manifests.js";
import { type ExternalSecretObject, isSynced, readiness } from "./objects.js";

/** The API server records the time of a write to the second. */
const CLOCK_TICK_MS = 1050;

/** Changes whenever someone else writes the data, and needs no hash of it. */
function stampOf({ metadata }: DataObject): string {
  const writers = (metadata.managedFields ?? []).filter(
    ({ manager, fieldsV1 }) => manager !== FIELD_MANAGER && fieldsV1?.["f:data"],
  );
  const times = writers.map(({ time }) => time).sort();
  return `${metadata.uid} ${times.at(-1) ?? ""}`;
}

export class ExternalSecretReconciler implements Reconciler {
  readonly id: string;
  readonly resource: string;
  readonly waitsForController = true;
  private readonly object: Applied<ExternalSecretObject>;
  private readonly target: ObjectRef;
  private readonly checkUnique: () => void;
  private live?: DataObject;
  private writer?: Writer;
  private fault?: Fault;

  constructor(
    private readonly secret: DeclaredSecret,
    private readonly around: OperatorContext,
  ) {
    const manifest = externalSecretManifest(secret);
    // We create the Secret ourselves, so this works on releases of ESO that lack the policy.
    if (manifest.spec.target?.creationPolicy === "CreateOrMerge") manifest.spec.target.creationPolicy = "Merge";
    this.object = new Applied(manifest, around);
    this.target = { kind: "Secret", namespace: secret.metadata.namespace, name: targetName(secret) };
    this.id = idOf(this.object.ref);
    this.resource = secret.resource;
    const keys = merges(secret) ? declaredKeys(secret.spec).keys : undefined;
    this.checkUnique = around.declarations.add(around.api.access.server, describe(this.target), {
      resource: secret.resource,
      keys,
    });
  }

  get hasWritten(): boolean {
    return this.object.hasWritten;
  }

  private get writesSecret(): boolean {
    return this.secret.spec.target?.creationPolicy !== "None" && !this.secret.spec.target?.manifest;
  }

  private async readSecret(): Promise<DataObject | undefined> {
    this.live = this.writesSecret ? await this.around.api.get<DataObject>(this.target) : undefined;
    return this.live;
  }

  async read(): Promise<void> {
    try {
      await Promise.all([this.object.read(), this.readSecret()]);
      this.writer = await findWriter(this.around.api, this.live);
    } catch (error) {
      this.fault = asFault(error);
    }
  }

  private keys(): string[] {
    const present = Object.keys(this.live?.data ?? {});
    if (!merges(this.secret)) return present.sort();
    const manager = this.live?.metadata.managedFields?.find((one) =>
      one.manager.endsWith(`.io/${this.object.ref.name}`),
    );
    const written = present.filter((key) => manager?.fieldsV1?.["f:data"]?.[`f:${key}`]);
    return [...new Set([...declaredKeys(this.secret.spec).keys, ...written])].sort();
  }

  private claimOf(owner: Owner): Claim {
    return { ...owner, merge: merges(this.secret), keep: outlivesDeclaration(this.secret) };
  }

  /** The Secret with our claim on it. Throws if it is not ours to claim. */
  private claimed(
    owner: Owner,
    recorded: Recorded | undefined,
    count: { revision?: number; stamp?: string } = {},
  ): DataObject | undefined {
    const { secret, live, object, writer } = this;
    this.checkUnique();
    if (this.fault) throw this.fault;
    object.checkOwner(owner, secret.onExisting === "adopt");
    const isFormerWriter = writer !== undefined && isOurs(owner, writer.claim);
    const isOwner = owningExternalSecret(live) === object.ref.name && object.live !== undefined;
    const ownExternalSecret = isFormerWriter ? writer.name : isOwner ? object.ref.name : undefined;
    const isKnown = live !== undefined && recorded?.uid === live.metadata.uid;
    const { record, others } = claimsFor({ secret, live, owner, keys: this.keys(), isKnown, ownExternalSecret });
    typeFor(secret.spec.target?.template?.type, live);
    const claim = { ...this.claimOf(owner), keys: this.keys(), externalSecret: object.ref.name };
    const created = claim.merge && (record.created || record.claims.some((one) => !one.merge));
    return (
      live && {
        ...live,
        metadata: withClaims(live.metadata, { ...record, created, ...count, claims: [...others, claim] }),
      }
    );
  }

  /** Whether the controller has written the data since the last `up`. */
  private hasMoved(): boolean {
    const { stamp, claims } = readClaims(this.live);
    return !this.live || (stamp === undefined ? claims.length === 0 : stamp !== stampOf(this.live));
  }

  private isSynced(object: ExternalSecretObject | undefined): boolean {
    return syncsOnce(this.secret.spec) ? readiness(object)?.status === "True" : isSynced(object);
  }

  /** Ready does not always mean that there is a Secret: nothing may have been found. */
  private expectsSecret(): boolean {
    const { reason, message = "" } = readiness(this.object.live) ?? {};
    return this.writesSecret && reason !== "SecretDeleted" && !/retain/i.test(message);
  }

  private status(recorded?: Recorded): Status {
    const revision = readClaims(this.live).revision ?? recorded?.revision ?? 0;
    return { revision, keys: this.keys(), uid: merges(this.secret) ? undefined : this.live?.metadata.uid };
  }

  plan(owner: Owner, recorded?: Recorded): Planned {
    const { live, object } = this;
    const claimed = this.claimed(owner, recorded);
    const what = describe(object.ref);
    const { keys, complete } = declaredKeys(this.secret.spec);
    const named = (names: string[]): Map<string, string> => new Map(names.map((name) => [name, ""]));
    const before =
      merges(this.secret) || !complete
        ? this.keys().filter((key) => live?.data?.[key] !== undefined && keys.includes(key))
        : this.keys();
    const shown = listOf(keyChanges(named(before), named(keys)), 40);
    if (object.next(this.claimOf(owner))) {
      return {
        change: `${object.live ? "update" : "create"} ${what}${shown && `: ${shown}`} (ESO reads the values, so a preview cannot compare them)`,
      };
    }
    if (!this.isSynced(object.live) || (!live && this.expectsSecret()))
      return { change: `wait for ${what}, which is not synced` };
    if (live && this.hasMoved())
      return { change: `count a new revision of ${describe(this.target)}, which ESO has rewritten` };
    const isClaimed = !live || !claimed || sameMetadata(live.metadata, claimed.metadata);
    return { status: this.status(recorded), change: isClaimed ? undefined : `claim ${describe(this.target)}` };
  }

  private change(edit: () => DataObject | undefined | Promise<DataObject | undefined>): Promise<void> {
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.readSecret();
      const next = await edit();
      if (!next || (this.live && sameMetadata(this.live.metadata, next.metadata))) return;
      const { api } = this.around;
      this.live = await (this.live ? api.replace(this.target, next) : api.create(this.target, next));
      this.object.hasWritten = true;
    });
  }

  /** Clears the way for the controller, which neither creates a Secret to merge into nor takes one from another owner. */
  private async prepared(owner: Owner, recorded?: Recorded): Promise<DataObject | undefined> {
    const { live, secret, object, target } = this;
    const claimed = this.claimed(owner, recorded);
    if (!live || !claimed) {
      if (!merges(secret) || !this.writesSecret) return undefined;
      if (secret.spec.target?.creationPolicy === "Merge") throw nothingToMergeInto(target);
      const claims = [{ ...this.claimOf(owner), externalSecret: object.ref.name }];
      const metadata = withClaims({ name: target.name, namespace: target.namespace }, { created: true, claims });
      return { metadata, type: secret.spec.target?.template?.type };
    }
    const former = this.writer?.name === object.ref.name ? undefined : this.writer;
    if (former) await detach(this.around.api, { ...object.ref, name: former.name });
    // Claims of ours move now, so that a failed sync cannot leave the Secret to an old declaration's delete.
    const base = readClaims(live).claims.some((claim) => isOurs(owner, claim)) ? claimed : live;
    const hasRival =
      former !== undefined || (!merges(secret) && controllerOf(live) && owningExternalSecret(live) !== object.ref.name);
    return hasRival ? { ...base, metadata: released(base.metadata) } : base;
  }

  async apply(owner: Owner, recorded?: Recorded): Promise<Status> {
    const { object, secret } = this;
    const [before, hadMoved, was] = [dataOf(this.live), this.hasMoved(), object.live];
    await this.change(() => this.prepared(owner, recorded));

    const isStuck = was !== undefined && (!this.isSynced(was) || (!this.live && this.expectsSecret()));
    const wrote = await object.write(() => {
      object.checkOwner(owner, secret.onExisting === "adopt");
      return object.next(this.claimOf(owner), isStuck);
    });
    const isOnce = syncsOnce(secret.spec);
    if (was && isOnce && was.metadata.annotations?.[FORCE_SYNC] !== secret.forceSync) {
      await this.around.api.patchStatus(object.ref, { syncedResourceVersion: null, conditions: null });
    }
    const stale = wrote && !isOnce ? was?.status?.syncedResourceVersion : undefined;
    await object.waitUntil(
      async (live) =>
        this.isSynced(live) &&
        live.status?.syncedResourceVersion !== stale &&
        (!!(await this.readSecret()) || !this.expectsSecret()),
    );
    if (!this.live) return this.status(recorded);

    const { stamp, revision = 0 } = readClaims(this.live);
    if (stamp !== stampOf(this.live)) {
      // A further write within the same second would not show in the stamp.
      await sleep(CLOCK_TICK_MS);
      await this.readSecret();
    }
    // The ExternalSecret is ours by now, so the Secret that it wrote is too.
    const known = { revision: 0, uid: this.live?.metadata.uid };
    await this.change(() => {
      const moved = hadMoved || keyChanges(before, dataOf(this.live)).length > 0;
      return this.claimed(owner, known, {
        revision: Math.max(revision, recorded?.revision ?? 0) + Number(moved),
        stamp: this.live && stampOf(this.live),
      });
    });
    return this.status(recorded);
  }
}
