// Who may write a Secret. Both engines ask here, so `onExisting` means the same on both.
import { hiddenKeysAmong } from "../../content/key-names.js";
import { FIELD_MANAGER, injectedKeys } from "../../kube/managed-fields.js";
import { type DataObject, idOf, type Metadata, type OwnerReference } from "../../kube/objects.js";
import { Fault, listOf, quote } from "../../schema/errors.js";
import { type DeclaredSecret, merges } from "../../schema/external-secret.js";
import { without } from "../../schema/shapes.js";
import {
  CLAIMS_ANNOTATION,
  type Claim,
  type ClaimRecord,
  isOurs,
  isUnlisted,
  nameOfClaim,
  type Owner,
  publicKeysOf,
  readClaims,
} from "./claims.js";

export const ESO_LABEL = "reconcile.external-secrets.io/managed";
const ESO_LABELS = [ESO_LABEL, "reconcile.external-secrets.io/created-by"];
/** Each of these holds the old values, or a hash of them. */
const TELLTALES = ["reconcile.external-secrets.io/data-hash", "kubectl.kubernetes.io/last-applied-configuration"];

/** Stands for the keys that a claim does not list. Only one merging declaration of a Secret may have such keys. */
export const UNLISTED_KEYS = "keys that are too many to list, or made from a value,";

export const conflict = (cause: string, fix: string, field?: string): Fault =>
  new Fault({ kind: "conflict", cause, fix, field });

export function nothingToMergeInto(place: { name: string; namespace?: string }): Fault {
  return new Fault({
    kind: "missing",
    field: "creationPolicy",
    cause: `Secret "${idOf(place)}" does not exist, and "Merge" does not create it`,
    fix: 'Create it first, or use "CreateOrMerge"',
  });
}

export const controllerOf = (live: DataObject | undefined): OwnerReference | undefined =>
  live?.metadata.ownerReferences?.find((owner) => owner.controller);

export function owningExternalSecret(live: DataObject | undefined): string | undefined {
  const controller = controllerOf(live);
  return controller?.kind === "ExternalSecret" ? controller.name : undefined;
}

/** The metadata without what ties the Secret to its previous writer. */
export function released(metadata: Metadata): Metadata {
  return {
    ...metadata,
    ownerReferences: metadata.ownerReferences?.filter((owner) => !owner.controller),
    labels: without(metadata.labels, ESO_LABELS),
    annotations: without(metadata.annotations, TELLTALES),
  };
}

function nameOfOwner(live: DataObject): string {
  const { annotations = {}, labels = {}, managedFields = [] } = live.metadata;
  const controller = controllerOf(live);
  const release = annotations["meta.helm.sh/release-name"];
  if (controller) return `${controller.kind} "${controller.name}"`;
  if (release) return `Helm release "${release}"`;
  const manager = labels["app.kubernetes.io/managed-by"] ?? managedFields[0]?.manager;
  return manager === FIELD_MANAGER ? "a declaration that was removed" : manager ? `"${manager}"` : "an unknown writer";
}

/** The object carries the claim of a resource that is not known to be of this stack. */
export class ClaimedElsewhere extends Fault {}

export function claimedElsewhere(kind: string, { namespace, name }: Metadata, claim: Claim, what = "it"): Fault {
  const release = `kubectl annotate ${kind.toLowerCase()} ${name}${namespace ? ` -n ${namespace}` : ""} ${CLAIMS_ANNOTATION}-`;
  return new ClaimedElsewhere({
    kind: "conflict",
    cause: `${kind} "${idOf({ namespace, name })}" is declared twice: ${nameOfClaim(claim)} has claimed ${what}`,
    fix: `Remove one declaration. To move it here, set adoptFrom to ${quote(claim.stack.replace(/^stack /, ""))}${claim.stack.startsWith("eso-sync") ? ", or with eso-sync pass --on-existing adopt (under one --owner, a renamed manifest needs no flag)" : ""}; or run \`${release}\` and set onExisting`,
  });
}

export interface Request {
  secret: DeclaredSecret;
  live: DataObject | undefined;
  owner: Owner;
  keys: readonly string[];
  /** Set where the direct engine will not list all of `keys` in its claim. */
  unlisted?: boolean;
  /** The Secret is known to be ours although it may have lost its claim. */
  isKnown?: boolean;
  /** An ExternalSecret of ours, which may own the Secret. */
  ownExternalSecret?: string;
  /** The keys that the run's other merges into the Secret declare. */
  takenOver?: ReadonlySet<string>;
}

export interface ClaimsFor {
  record: ClaimRecord;
  /** The claims that this declaration continues. */
  inherited: Claim[];
  /** The claims that stay beside it. */
  others: Claim[];
}

/** Throws if the Secret is not this declaration's to write. */
export function claimsFor({ secret, live, owner, keys, unlisted, ...request }: Request): ClaimsFor {
  const { isKnown, ownExternalSecret, takenOver } = request;
  const record = readClaims(live);
  if (!live) return { record, inherited: [], others: [] };
  const id = idOf(live.metadata);
  if (live.metadata.deletionTimestamp)
    throw conflict(`Secret "${id}" is being deleted`, "Wait until its finalizers are done");
  const merging = merges(secret);
  const wanted = new Set(keys);
  const overlap = (claim: Claim): string[] => (claim.keys ?? []).filter((key) => wanted.has(key));
  // Unlisted keys are known only by their writer, which is the same for all claims of the direct engine.
  const isAmbiguous = (claim: Claim): boolean => Boolean(unlisted) && !claim.externalSecret && isUnlisted(claim);

  for (const claim of record.claims.filter((one) => !isOurs(owner, one))) {
    if (!merging || !claim.merge) throw claimedElsewhere("Secret", live.metadata, claim);
    if (overlap(claim).length === 0 && !isAmbiguous(claim)) continue;
    const shared = listOf(publicKeysOf({ ...claim, keys: overlap(claim) }));
    throw claimedElsewhere("Secret", live.metadata, claim, shared || UNLISTED_KEYS);
  }
  const externalSecret = owningExternalSecret(live);
  if (externalSecret !== undefined && externalSecret !== ownExternalSecret) {
    const fix = `Free it first: set its deletionPolicy to "Retain", then run \`kubectl delete externalsecret ${externalSecret} -n ${live.metadata.namespace} --cascade=orphan\``;
    throw conflict(
      `Secret "${id}" is owned by ExternalSecret "${externalSecret}", whose controller would undo each write`,
      fix,
    );
  }
  if (merging) {
    const continues = (claim: Claim): boolean => claim.id === owner.id || isAmbiguous(claim);
    // A key that moves to another declaration waits for it under a claim of its own, so that it is never absent.
    const moves = (key: string): boolean => takenOver?.has(key) === true && !wanted.has(key);
    const continued = record.claims.filter(continues);
    const inherited = continued.map((claim) => ({ ...claim, keys: claim.keys?.filter((key) => !moves(key)) }));
    const moving = continued.flatMap(({ id, stack, resource, keys = [], made }): Claim[] =>
      keys.some(moves) ? [{ id: `${id} moving`, stack, resource, merge: true, keys: keys.filter(moves), made }] : [],
    );
    const yielded = (claim: Claim): Claim => ({
      ...claim,
      merge: true,
      keys: claim.keys?.filter((key) => !wanted.has(key)),
      hidden: claim.hidden?.filter((key) => !wanted.has(key)),
    });
    // A claim that has given up all its keys goes now: after a killed run, no resource is left to delete it.
    const isSpent = ({ keys = [], labels = [], annotations = [] }: Claim): boolean =>
      keys.length > 0 && keys.every((key) => wanted.has(key)) && labels.length + annotations.length === 0;
    const others = record.claims.filter((claim) => !continues(claim) && !isSpent(claim));
    return { record, inherited, others: [...others.map(yielded), ...moving] };
  }

  const claimed = new Set([...record.claims.flatMap((claim) => claim.keys ?? []), ...injectedKeys(live)]);
  const foreign = Object.keys(live.data ?? {}).filter((key) => !claimed.has(key));
  const isWhollyOurs = record.claims.some((claim) => !claim.merge) || (record.created && foreign.length === 0);
  const lostItsClaim = record.claims.length === 0 && (isKnown || ownExternalSecret !== undefined);
  if (!isWhollyOurs && !lostItsClaim && secret.onExisting !== "adopt") {
    // An earlier run of this declaration may have made them from a value.
    const hidden = hiddenKeysAmong(foreign, secret.spec);
    const shown = publicKeysOf({ keys: foreign, hidden });
    throw conflict(
      `Secret "${id}" exists and belongs to ${nameOfOwner(live)}${shown.length > 0 ? `; its keys are ${listOf(shown)}` : ""}`,
      'Set onExisting to "adopt" to replace its content, or onExisting to "merge" to write only our keys',
      "onExisting",
    );
  }
  return { record, inherited: record.claims, others: [] };
}

/** Kubernetes lets no one change a Secret's type, and replacing the Secret is not ours to decide. */
export function typeFor(declared: string | undefined, live: DataObject | undefined): string {
  const type = declared ?? live?.type ?? "Opaque";
  if (!live || type === (live.type ?? "Opaque")) return type;
  const cause = `Secret "${idOf(live.metadata)}" has type ${live.type}, and Kubernetes cannot change it to ${type}`;
  throw conflict(cause, "Give the new Secret another name, or delete the old one yourself", "type");
}
