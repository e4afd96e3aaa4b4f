// Plan, apply, refresh and destroy, for every resource alike.

import { isDeepStrictEqual } from "node:util";
import { type Declaration, secretsIn } from "../../../core/engine/declaration.js";
import { previewOf, warningsOfSync } from "../../../core/engine/preview.js";
import { chosenAmong, refresh, refsTakenWith } from "../../../core/engine/stored.js";
import { faultsOf, type IsOwnClaim, type Sync } from "../../../core/engine/sync.js";
import { idOf, type KubeObject, keyOfRef, targetOf } from "../../../core/kube/objects.js";
import { digestOf } from "../../../core/schema/digest.js";
import { asFault, invalid, listOf, summarize, within } from "../../../core/schema/errors.js";
import { cached } from "../../../core/schema/lazy.js";
import type { DeclaredPush } from "../../../core/schema/push-secret.js";
import type { Owner } from "../../../core/sync/claims.js";
import { type Declaring, declare, hasWriteOnly, KINDS, type Stores } from "../declaring.js";
import type { Diagnostics } from "../diagnostics.js";
import { type Attributes, compact } from "../protocol/values.js";
import type { Run } from "../run.js";
import { RESOURCES, type ResourceType } from "../schema/blocks.js";
import { Drops } from "./drops.js";
import { declaredOutputs, syncedOutputs, unknownOutputs } from "./outputs.js";
import { allHeld, type Held, lasting, newId, type Private } from "./private.js";
import { Releases } from "./releases.js";
import { checkReplacement, faultsOfTainted, namesIn } from "./replacements.js";

const MAY_RESOLVE = "`apply` will fail here, unless the same apply creates what is missing.";

export interface Call {
  type: ResourceType;
  prior?: Attributes;
  config?: Attributes;
  own: Private;
  diagnostics: Diagnostics;
}

export interface Result {
  state?: Attributes;
  own?: Private;
}

interface Prepared extends Declaring {
  /** Undefined while something is not known, and for a store on the direct engine. */
  sync?: Sync;
}

const pushIn = ({ kind, value }: Declaration): DeclaredPush | undefined =>
  kind === "PushSecret" || kind === "ClusterPushSecret" ? value.push : undefined;

/** What was imported is adopted, and nothing else. */
function adopt(declaration: Declaration, imported: ReadonlySet<string>): void {
  const { kind, value } = declaration;
  for (const { secret } of secretsIn(declaration)) {
    const ids = [
      idOf(targetOf(secret)),
      idOf(secret.metadata),
      kind === "ClusterExternalSecret" && (value.name ?? secret.metadata.name),
    ];
    if (secret.onExisting === "fail" && ids.some((id) => id && imported.has(id))) secret.onExisting = "adopt";
  }
  if ("provider" in value && imported.has(idOf(value))) value.onExisting = "adopt";
  const push = pushIn(declaration);
  if (push && imported.has(kind === "PushSecret" ? idOf(push.metadata) : push.metadata.name)) push.onExisting = "adopt";
}

export class Lifecycle {
  private readonly drops: Drops;
  private readonly releases: Releases;
  /** The namespaces that this plan creates or labels, as they will be. */
  private readonly namespaces: KubeObject[] = [];
  /** By key. A replacement is planned twice, and each apply follows a plan of its own process. */
  private readonly prepared = new Map<string, Promise<Prepared>>();
  /** By `successor`: what a resource had, between its delete and the create that replaces it. */
  private readonly replaced = new Map<string, Private>();

  constructor(
    private readonly run: Run,
    private readonly stores: Stores,
  ) {
    this.drops = new Drops(run);
    this.releases = new Releases(run, stores, this.drops);
  }

  /** Finds what needs no cluster. */
  async validate({ type, config = {}, diagnostics }: Omit<Call, "own">): Promise<Declaring> {
    const declaring = await declare(type, config, this.run, this.stores);
    for (const { secret } of declaring.value?.kind === "SecretSet" ? declaring.value.value : [])
      diagnostics.places.set(secret.resource, [
        "secrets",
        secret.member?.replace(` ${secret.metadata.namespace}`, "") ?? "",
      ]);
    const { value, isKnown, resource } = declaring;
    // A plan checks it with the provider's whole configuration.
    if (value && !this.run.settings) within({ resource }, () => this.run.checkOffline?.(value, isKnown));
    return declaring;
  }

  private async prepare(call: Call): Promise<Prepared> {
    const { type, config = {}, own, diagnostics } = call;
    const { run } = this;
    const declaring = await this.validate(call);
    const { value, isKnown, resource } = declaring;
    if (!run.settings || !value) return declaring;
    diagnostics.warn(within({ resource }, () => run.engine.check(value, isKnown)));
    if (KINDS[type].endsWith("SecretStore") && run.settings.engine === "direct") {
      if (!hasWriteOnly(type, config)) return declaring;
      const cause =
        "on the direct engine a Secret cannot get a write-only credential, as Terraform does not call a store that has no change";
      throw invalid(cause, "Put it into the provider's credentials, and name it with credential").at({ resource });
    }
    if (!isKnown) return declaring;
    const imported = new Set(own.imported);
    adopt(value, imported);
    const recallClaims = async (): Promise<IsOwnClaim> => (_, id) => imported.has(id);
    const sync = await within({ resource }, () => run.engine.declare(value, { recallClaims }));
    await this.drops.declare(sync.declares, allHeld(own));
    await sync.read();
    for (const { objects } of allHeld(own)) await sync.succeed(objects);
    return { ...declaring, sync };
  }

  private ownerOf({ resource, sync }: Prepared, id: string, own: Private): Owner {
    const [{ stack }, earlier] = [this.run, new Set(allHeld(own).map(({ claimId }) => claimId))];
    const inherits: Owner["inherits"] = (claim) => claim.stack === stack || earlier.has(claim.id);
    return { id, stack, resource, selection: sync?.settings.selection, inherits };
  }

  /** The create of a replacement is told nothing of what its delete had. */
  private withReplaced(call: Call, successor: string): Call {
    const { held, former } = (call.prior ? undefined : this.replaced.get(successor)) ?? call.own;
    return { ...call, own: { ...lasting(call.own), held, former } };
  }

  async plan(given: Call): Promise<Result> {
    const { type, prior, config, diagnostics } = given;
    if (!config) {
      for (const held of this.run.settings ? allHeld(given.own) : []) {
        await this.drops.drop(held);
        await this.releases.preview(held, diagnostics);
      }
      return { own: { ...lasting(given.own), isDestroyed: true } };
    }
    const inputs = compact(RESOURCES[type].shape, config, true) as Attributes;
    const successor = digestOf([type, inputs]);
    const call = this.withReplaced(given, successor);
    const { own } = call;
    const blank: Prepared = { resource: type, refs: [], isKnown: false };
    // Terraform makes an ordinary plan before that of a destroy, which must need no manager.
    const prepared = this.run.command().isDestroy
      ? blank
      : await cached(this.prepared, own.key, () => this.prepare(call)).catch((error: unknown) => {
          if (!asFault(error).mayResolveLater) throw error;
          this.prepared.delete(own.key);
          diagnostics.warn([asFault(error).message], MAY_RESOLVE);
          return blank;
        });
    const declared = { ...inputs, ...declaredOutputs(type, config, prepared) };
    const changes = await this.describe(call, prepared);
    const isSame = (name: string): boolean => isDeepStrictEqual(prior?.[name], declared[name]);
    const names = Object.entries(RESOURCES[type].shape.attributes).flatMap(([name, { field }]) =>
      field || name in declared ? name : [],
    );
    if (prior && !changes && names.every(isSame)) return { state: prior, own };
    const state = { ...declared, ...unknownOutputs(type) };
    if (prior) return { state, own };
    const willHave = prepared.sync && namesIn({ ...declared, ...syncedOutputs(type, prepared) });
    return { state, own: { ...own, successor, names: willHave } };
  }

  /** Tells the user what the apply would do. Says whether that is anything. */
  private async describe({ own, prior, diagnostics }: Call, prepared: Prepared): Promise<boolean> {
    const { sync, resource, isKnown, value } = prepared;
    const kept = new Set(sync?.declares.map(keyOfRef));
    for (const held of isKnown && this.run.settings ? allHeld(own) : []) {
      await this.drops.drop(held, kept);
      await this.releases.preview(held, diagnostics, sync?.ids);
    }
    if (!sync) return !isKnown || !this.run.settings || allHeld(own).length > 0;
    // Under create_before_destroy the apply is not told the old claims, so no replacement's plan may count on them.
    const known = prior ? own : { key: own.key };
    const owner = this.ownerOf(prepared, known.held?.claimId ?? "", known);
    let plan = sync.plan(owner, own.held);
    if (await sync.recallClaims()) plan = sync.plan(owner, own.held);
    if (!prior) within({ resource }, () => checkReplacement(own, sync, plan));
    const { changes, warnings, tolerated, faults } = previewOf(sync, plan, resource, own.held);
    diagnostics.warn(changes.map((line, index) => (index === 0 ? `${resource} ${line}` : line)));
    diagnostics.warn(warnings);
    // A set's member that fails must not keep the others from being synced, unless it collides with another block.
    const doubtful = tolerated.filter(({ kind }) => kind !== "conflict");
    diagnostics.warn(doubtful.length > 0 ? summarize(doubtful).split("\n") : [], MAY_RESOLVE);
    diagnostics.failAll([...faults, ...tolerated.filter(({ kind }) => kind === "conflict")]);
    if (plan.changes && value?.kind === "Namespace" && "objects" in value.value)
      this.namespaces.push({ metadata: value.value });
    const { selection } = sync.settings;
    const gainsNamespace = selection !== undefined && chosenAmong(this.namespaces, selection).length > 0;
    return (
      plan.changes || gainsNamespace || !prior || Boolean(own.former?.length) || own.held?.kind !== sync.settings.kind
    );
  }

  async apply(given: Call): Promise<Result> {
    const { type, prior, config, diagnostics } = given;
    if (!config) return this.delete(given);
    const inputs = compact(RESOURCES[type].shape, config, true) as Attributes;
    const call = this.withReplaced(given, digestOf([type, inputs]));
    const prepared = await cached(this.prepared, call.own.key, () => this.prepare(call));
    const { sync, resource } = prepared;
    const { own, isWritten } = sync
      ? await this.write(call, prepared, sync)
      : { own: { key: call.own.key, former: allHeld(call.own) }, isWritten: true };
    if (!isWritten && !prior && allHeld(own).length === 0) return {};
    if (!diagnostics.hasErrors) {
      const { left, faults } = await this.releases.release(own.former ?? [], diagnostics, own.held);
      own.former = left;
      // ESO may hold a store for a push that changes engines later in this apply.
      if (KINDS[type].endsWith("SecretStore"))
        diagnostics.warn(
          faults.map(({ message }) => message),
          `The next apply tries ${resource} again.`,
        );
      else diagnostics.failAll(faults);
    }
    return {
      state: { ...inputs, ...declaredOutputs(type, config, prepared), ...syncedOutputs(type, prepared, prior) },
      own,
    };
  }

  private async write(
    { own, prior, diagnostics }: Call,
    prepared: Prepared,
    sync: Sync,
  ): Promise<{ own: Private; isWritten: boolean }> {
    const { value, refs } = prepared;
    const [{ held }, { kind }] = [own, sync.settings];
    const drops = (): boolean =>
      sync.plan(this.ownerOf(prepared, held?.claimId ?? "", own), held).steps.some((step) => step.drops);
    // What goes is released by its claim's id, so what stays must then have another.
    const claimId = prior && held?.kind === kind && (sync.settings.isSet || !drops()) ? held.claimId : newId();
    const { state, steps, error } = await sync.apply(this.ownerOf(prepared, claimId, own), held);
    diagnostics.warn(warningsOfSync(sync));
    if (error)
      diagnostics.failAll(
        faultsOf(steps).length > 0 ? faultsOf(steps) : [invalid(error.replace(/\.$/, ""), "Apply again")],
      );
    if (!state) return { own, isWritten: false };

    const objects = Object.fromEntries(sync.ids.map((id) => [id, state.objects[id] ?? { revision: 0 }]));
    const deletes = value && pushIn(value)?.spec.deletionPolicy === "Delete";
    const remote = deletes ? Object.values(objects).flatMap(({ pushed = [] }) => pushed.flatMap(refsTakenWith)) : [];
    const inCluster = sync.declares.filter((ref) => ref.kind !== "Namespace" && ref.kind !== "RemoteKey");
    const now: Held = {
      claimId,
      kind,
      server: state.server,
      objects,
      refs: [...new Set([...inCluster, ...remote].map(keyOfRef))],
      stores: deletes && kind === "RemoteKey" ? refs : undefined,
    };
    const declared = new Set(sync.declares.map(keyOfRef));
    const former = allHeld(own).flatMap((one): Held[] => {
      const left = Object.entries(one.objects).filter(([id]) => one.claimId !== claimId || !(id in objects));
      return left.length > 0
        ? [{ ...one, objects: Object.fromEntries(left), refs: one.refs.filter((what) => !declared.has(what)) }]
        : [];
    });
    return { own: { key: own.key, held: now, former, imported: error ? own.imported : undefined }, isWritten: true };
  }

  /** A replacement deletes nothing: its create takes the claims over, and releases what it no longer declares. */
  private async delete({ prior, own, diagnostics }: Call): Promise<Result> {
    if (!own.isDestroyed) {
      // After an error with no state, Terraform keeps the old state and its private data.
      diagnostics.failAll(faultsOfTainted(own, prior));
      if (own.successor) this.replaced.set(own.successor, own);
      return {};
    }
    const { faults } = await this.releases.release(allHeld(own), diagnostics);
    diagnostics.failAll(faults);
    return faults.length > 0 ? { state: prior, own: lasting(own) } : {};
  }

  /** Asks only the cluster. What has gone stays in state, so that a lost made value is not taken for a new one. */
  async refresh({ prior, own, diagnostics }: Call): Promise<Result> {
    const { held } = own;
    const isAsked = this.run.settings && !this.run.command().isDestroy;
    if (!held || held.kind === "RemoteKey" || !isAsked) return { state: prior, own };
    const { objects, notices, faults } = await refresh(this.run.api(), held);
    diagnostics.failAll(faults);
    diagnostics.warn(notices.slice(0, 20));
    const drifted = Object.entries(objects).flatMap(([id, { drift }]) => (drift ? `${id}: ${drift}` : []));
    return { state: { ...prior, drift: listOf(drifted, 5) || undefined }, own: { ...own, held: { ...held, objects } } };
  }
}
