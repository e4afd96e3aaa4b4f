// Checks a block, and enters its declaration in the run.

import { setMaxListeners } from "node:events";
import { type Identity, inCluster, type Owner, type State } from "../../../core/engine/seam.js";
import { type Declaration, secretsIn, storesForRelease } from "../../../core/forms/declaration.js";
import { idOf, targetOf } from "../../../core/kube/objects.js";
import { invalid, within } from "../../../core/schema/errors.js";
import type { DeclaredSecret } from "../../../core/schema/external-secret.js";
import { cached } from "../../../core/schema/lazy.js";
import { parse, UNKNOWN, valueAt } from "../../../core/schema/parse.js";
import type { DeclaredPush } from "../../../core/schema/push-secret.js";
import { duration, durationMs } from "../../../core/schema/shapes.js";
import { type Declaring, declare, KINDS, labelOf, writeOnlyIn } from "../declaring.js";
import type { Attributes } from "../protocol/values.js";
import type { Run } from "../run.js";
import { RESOURCES } from "../schema/blocks.js";
import type { Call, Entered, Walk } from "./call.js";
import { allClaimed, type Claimed, type PrivateState } from "./private.js";

export const pushIn = ({ kind, value }: Declaration): DeclaredPush | undefined =>
  kind === "PushSecret" || kind === "ClusterPushSecret" ? value.push : undefined;

/** The key of a set's member in `secrets`. */
export const keyOfMember = ({ member = "", metadata }: DeclaredSecret): string =>
  member.replace(` ${metadata.namespace}`, "");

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

/** Finds what needs no cluster. */
async function validate({ type, config = {}, diagnostics }: Call, { run, stores }: Walk): Promise<Declaring> {
  for (const [step, time] of Object.entries(config.timeouts ?? {}))
    if (time !== UNKNOWN) parse(duration, time, ["timeouts", step]);
  const declaring = await declare(type, config, run, stores);
  const { value, isKnown, resource } = declaring;
  for (const { secret } of value?.kind === "SecretSet" ? value.value : [])
    diagnostics.places.set(secret.resource, ["secrets", keyOfMember(secret)]);
  // A plan checks it with the provider's whole configuration.
  if (value && !run.settings) within({ resource }, () => run.checkOffline?.(value, isKnown));
  return declaring;
}

/** Terraform validates a block again just before it plans it, and the plan finds all that this would. */
export async function validateCall(call: Call, walk: Walk): Promise<undefined> {
  const { type, config = {} } = call;
  for (const [name, { isWriteOnly }] of Object.entries(RESOURCES[type].shape.attributes))
    if (isWriteOnly) walk.writeOnly[name in config ? "add" : "delete"](`${labelOf(type, config)} ${name}`);
  if (!walk.run.isConfigured) await validate(call, walk);
}

/** The write-only attribute that `ignore_changes` has taken out of a plan's configuration. */
export function ignoredIn({ type, prior, config = {} }: Call, { writeOnly }: Walk): string | undefined {
  const isIgnored = (name: string): boolean =>
    config[name] === undefined && writeOnly.has(`${labelOf(type, config)} ${name}`);
  return prior && Object.keys(RESOURCES[type].shape.attributes).find(isIgnored);
}

export const timeoutOf = (
  attributes: Attributes | undefined,
  step: "create" | "update" | "delete",
): number | undefined => durationMs(String(valueAt(attributes, ["timeouts", step]) ?? ""));

async function enterAnew(call: Call, walk: Walk): Promise<Entered> {
  const { type, prior, config = {}, stored, diagnostics } = call;
  const { run, removals } = walk;
  const declaring = await validate(call, walk);
  const { value, isKnown, resource, identities } = declaring;
  if (!run.settings) return declaring;
  if (value) diagnostics.warn(within({ resource }, () => run.engine.check(value, isKnown)));
  if (KINDS[type].endsWith("SecretStore") && run.settings.engine === "direct") {
    if (writeOnlyIn(type, config).length === 0) return declaring;
    const cause =
      "on the direct engine a Secret cannot get a store's own credentials, as Terraform does not call a store that has no change";
    throw invalid(cause, "Put them into the provider's credentials", "credentials").at({ resource });
  }
  if (!value || !isKnown) {
    run.engine.declareUnknown(resource, identities);
    await removals.declare(identities, allClaimed(stored));
    return declaring;
  }
  adopt(value, new Set(stored.imported));
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  run.signal.addEventListener("abort", () => stopper.abort());
  if (run.signal.aborted) stopper.abort();
  const options = {
    now: stored.found?.at,
    timeoutMs: timeoutOf(config, prior ? "update" : "create"),
    signal: stopper.signal,
  };
  const sync = await within({ resource }, () => run.engine.declare(value, options));
  if (run.readsValues) await sync.read();
  await removals.declare(sync.identities, allClaimed(stored));
  return { ...declaring, sync, stop: () => stopper.abort() };
}

export function enter(call: Call, walk: Walk): Promise<Entered> {
  const { key } = call.stored;
  return cached(walk.entered, key, () =>
    enterAnew(call, walk).catch((error: unknown) => {
      walk.entered.delete(key);
      throw error;
    }),
  );
}

/** A workspace has the claims of its own name. An import also gives it those of the same owner's other workspaces. */
export function ownerOf(
  { resource, sync }: Entered,
  id: string,
  { imported }: PrivateState,
  { stack, owner }: Run,
): Owner {
  const inherits: Owner["inherits"] = (claim) =>
    claim.stack === stack || (imported !== undefined && claim.stack.split("@")[0] === owner);
  return { id, stack, resource, selection: sync?.settings.selection, inherits };
}

/** What a release of the declaration would take. A namespace only goes through the tenant's own claim. */
export function takenWith({ value, sync }: Entered): Identity[] {
  const deletesValues = value && pushIn(value)?.spec.deletionPolicy === "Delete";
  const taken = sync?.identities.filter(({ kind }) => kind !== "Namespace" && (kind !== "RemoteKey" || deletesValues));
  // The provider leads to one cluster, whose address may change.
  return taken?.map((one) => inCluster(one, undefined)) ?? [];
}

export function claimedOf(state: State, entered: Entered): Claimed {
  const { value, refs, lessorRefs, credential } = entered;
  const needsStores = value && storesForRelease(value).length > 0;
  const stores = !needsStores
    ? undefined
    : state.kind === "RemoteKey"
      ? refs
      : state.kind === "Secret"
        ? lessorRefs
        : undefined;
  return { ...state, identities: takenWith(entered), stores, credential };
}
