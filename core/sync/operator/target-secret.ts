// The Secret that an ExternalSecret of ours writes. The controller writes its data, and we keep the same claims on it
// as the direct engine does.

import { setTimeout as sleep } from "node:timers/promises";
import { hiddenKeysAmong } from "../../content/key-names.js";
import { type KubeApi, retryRaces } from "../../kube/api.js";
import { entriesOf, FIELD_MANAGER, injectedKeys, isManagerOf, keysWrittenBy } from "../../kube/managed-fields.js";
import { type DataObject, dataOf, type ObjectRef, targetOf } from "../../kube/objects.js";
import {
  type DeclaredSecret,
  declaredKeys,
  merges,
  outlivesDeclaration,
  syncsOnce,
} from "../../schema/external-secret.js";
import { without } from "../../schema/shapes.js";
import {
  type Claim,
  type Generations,
  isOurs,
  type Owner,
  publicKeysOf,
  readClaims,
  withClaims,
} from "../claims/claims.js";
import {
  claimsFor,
  controllerOf,
  nothingToMergeInto,
  owningExternalSecret,
  released,
  typeFor,
} from "../claims/ownership.js";
import type { Recorded, Status } from "../run/reconciler.js";
import { keyChanges, sameMetadata } from "../secret/plan.js";
import { payRestart, restartOwed } from "../secret/restart.js";
import type { Applied } from "./applied.js";
import { detach, findWriter, type Writer } from "./hand-over.js";
import type { ExternalSecretObject } from "./objects.js";

/** The API server records the time of a write to the second. */
const CLOCK_TICK_MS = 1050;

/** When someone else last wrote the data. */
function writtenAt(secret: DataObject | undefined): string {
  const writers = entriesOf(secret).filter(
    ({ manager, fieldsV1 }) => manager !== FIELD_MANAGER && fieldsV1?.["f:data"],
  );
  const times = writers.map(({ time }) => time).sort();
  return times.at(-1) ?? "";
}

/** Changes whenever someone else writes the data, and needs no hash of it. */
const stampOf = (secret: DataObject): string => `${secret.metadata.uid} ${writtenAt(secret)}`;

export class TargetSecret {
  readonly ref: ObjectRef;
  /** False where the ExternalSecret writes no Secret. */
  readonly isWritten: boolean;
  live?: DataObject;
  hasWritten = false;
  private writer?: Writer;

  constructor(
    private readonly declared: DeclaredSecret,
    private readonly externalSecret: Applied<ExternalSecretObject>,
    private readonly api: KubeApi,
    /** Its claim then says which stored values ESO has written, and changes only after a sync. */
    private readonly isKeptInManager = false,
  ) {
    this.ref = targetOf(declared);
    this.isWritten = declared.spec.target?.creationPolicy !== "None" && !declared.spec.target?.manifest;
  }

  async read(): Promise<DataObject | undefined> {
    this.live = this.isWritten ? await this.api.get<DataObject>(this.ref) : undefined;
    return this.live;
  }

  async findWriter(): Promise<void> {
    this.writer = await findWriter(this.api, this.live);
  }

  claimOf(owner: Owner): Claim {
    return { ...owner, merge: merges(this.declared), keep: outlivesDeclaration(this.declared) };
  }

  private writtenKeys(): { keys: string[]; hidden: string[] } {
    const { declared, live } = this;
    const present = Object.keys(without(live?.data, injectedKeys(live)));
    const keys = merges(declared) ? this.mergedKeys(present) : present;
    return { keys: keys.sort(), hidden: hiddenKeysAmong(keys, declared.spec) };
  }

  private mergedKeys(present: string[]): string[] {
    const { keys, complete } = declaredKeys(this.declared.spec);
    const written = keysWrittenBy(this.live, (manager) => isManagerOf(this.externalSecret.ref.name, manager));
    // After a change of engine, the controller is not the writer of a key that already had the right value.
    const previous = readClaims(this.live).claims.filter(({ resource }) => resource === this.declared.resource);
    const carried = new Set(complete ? [] : previous.flatMap((claim) => claim.keys ?? []));
    return [...new Set([...keys, ...present.filter((key) => written.has(key) || carried.has(key))])];
  }

  keys(): string[] {
    return publicKeysOf(this.writtenKeys());
  }

  /** The names of the keys that the declaration adds and removes, as far as they show without reading a value. */
  keyChanges(): string[] {
    const { keys, complete } = declaredKeys(this.declared.spec);
    const named = (names: string[]): Map<string, string> => new Map(names.map((name) => [name, ""]));
    const wasHidden = new Set(readClaims(this.live).claims.flatMap(({ hidden = [] }) => hidden));
    const before =
      merges(this.declared) || !complete
        ? this.keys().filter((key) => this.live?.data?.[key] !== undefined && keys.includes(key))
        : this.keys();
    return keyChanges(named(before), named(keys), (key) => wasHidden.has(key));
  }

  /** The Secret with our claim on it. Throws if it is not ours to claim. */
  claimed(
    owner: Owner,
    recorded?: Recorded,
    {
      isNewContent,
      made,
      ...count
    }: { revision?: number; stamp?: string; isNewContent?: boolean; made?: Generations } = {},
  ): DataObject | undefined {
    const { declared: secret, live, externalSecret, writer } = this;
    const { name } = externalSecret.ref;
    const isPreviousWriter = writer !== undefined && isOurs(owner, writer.claim);
    const isOwner = owningExternalSecret(live) === name && externalSecret.live !== undefined;
    const ownExternalSecret = isPreviousWriter ? writer.name : isOwner ? name : undefined;
    const isKnown = live !== undefined && recorded?.uid === live.metadata.uid;
    const written = this.writtenKeys();
    const { record, inherited, others } = claimsFor({
      secret,
      live,
      owner,
      keys: written.keys,
      isKnown,
      ownExternalSecret,
    });
    typeFor(secret.spec.target?.template?.type, live);
    if (!live) return undefined;
    const claim = {
      ...this.claimOf(owner),
      ...written,
      externalSecret: name,
      waits:
        merges(secret) && written.keys.length === 0 && (secret.spec.target?.deletionPolicy ?? "Retain") === "Retain",
      restart: restartOwed(secret, inherited, isNewContent ? count.revision : undefined),
      made:
        made ??
        (this.isKeptInManager
          ? inherited[0]?.made
          : secret.version === undefined
            ? undefined
            : { version: secret.version }),
    };
    const created = claim.merge && (record.created || record.claims.some((one) => !one.merge));
    const next = { ...record, created, ...count, claims: [...others, claim] };
    return { ...live, metadata: withClaims(live.metadata, next, live.data) };
  }

  /** Whether the controller has written the data since the last `up`. */
  wasRewritten(): boolean {
    const { stamp, claims } = readClaims(this.live);
    return !this.live || (stamp === undefined ? claims.length === 0 : stamp !== stampOf(this.live));
  }

  owesRestart(): boolean {
    return restartOwed(this.declared, readClaims(this.live).claims) !== undefined;
  }

  /** ESO repairs a Secret that it does not own only when it next reads the manager. */
  mayNeedRepair(): boolean {
    const { live, declared } = this;
    if (!live || declared.spec.target?.creationPolicy !== "Orphan" || syncsOnce(declared.spec)) return false;
    const claimed = readClaims(live).claims.flatMap(({ keys = [] }) => keys);
    return this.wasRewritten() || claimed.some((key) => live.data?.[key] === undefined);
  }

  status(recorded?: Recorded): Status {
    const revision = readClaims(this.live).revision ?? recorded?.revision ?? 0;
    return { revision, keys: this.keys(), uid: merges(this.declared) ? undefined : this.live?.metadata.uid };
  }

  private change(edit: () => DataObject | undefined | Promise<DataObject | undefined>): Promise<void> {
    return retryRaces(async (isRetry) => {
      if (isRetry) await this.read();
      const next = await edit();
      if (!next || (this.live && sameMetadata(this.live.metadata, next.metadata))) return;
      this.live = await (this.live ? this.api.replace(this.ref, next) : this.api.create(this.ref, next));
      this.hasWritten = true;
    });
  }

  /** Clears the way for the controller, which neither creates a Secret to merge into nor takes one from another owner. */
  prepare(owner: Owner, recorded?: Recorded): Promise<void> {
    return this.change(async () => {
      const { live, declared, externalSecret, ref } = this;
      const { name } = externalSecret.ref;
      const claimed = this.claimed(owner, recorded);
      if (!live || !claimed) {
        if (!merges(declared) || !this.isWritten) return undefined;
        if (declared.spec.target?.creationPolicy === "Merge") throw nothingToMergeInto(ref);
        const claims = [{ ...this.claimOf(owner), externalSecret: name }];
        const metadata = withClaims({ name: ref.name, namespace: ref.namespace }, { created: true, claims });
        return { metadata, type: declared.spec.target?.template?.type };
      }
      const previous = this.writer?.name === name ? undefined : this.writer;
      if (previous) await detach(this.api, previous.ref, previous.claim);
      // Claims of ours move now, so that a failed sync cannot leave the Secret to an old declaration's delete.
      const base = readClaims(live).claims.some((claim) => isOurs(owner, claim)) ? claimed : live;
      const hasRival =
        previous !== undefined || (!merges(declared) && controllerOf(live) && owningExternalSecret(live) !== name);
      return hasRival ? { ...base, metadata: released(base.metadata) } : base;
    });
  }

  /** Call it before the controller syncs, and the result afterwards: that claims the Secret, counts its revision, and restarts what uses it. */
  startCounting(): (owner: Owner, recorded?: Recorded, made?: Generations) => Promise<void> {
    const [before, wasRewritten] = [dataOf(this.live), this.wasRewritten()];
    const wasInUse = this.live !== undefined;
    const wasRotated = wasRewritten && readClaims(this.live).stamp !== undefined;
    return async (owner, recorded, made) => {
      if (!this.live) return;
      const { stamp, revision = 0 } = readClaims(this.live);
      if (stamp !== stampOf(this.live)) {
        // A further write within the same second would not show in the stamp.
        await sleep(CLOCK_TICK_MS);
        await this.read();
      }
      // The ExternalSecret is ours by now, so the Secret that it wrote is too.
      const known = { revision: 0, uid: this.live?.metadata.uid };
      await this.change(() => {
        const differs = keyChanges(before, dataOf(this.live)).length > 0;
        return this.claimed(owner, known, {
          revision: Math.max(revision, recorded?.revision ?? 0) + Number(wasRewritten || differs),
          isNewContent: wasRotated || (differs && (wasInUse || Boolean(recorded?.revision))),
          stamp: this.live && stampOf(this.live),
          made,
        });
      });
      this.live = await payRestart(this.api, this.declared, this.live, {
        ownerId: owner.id,
        writtenAt: writtenAt(this.live),
      });
    };
  }
}
