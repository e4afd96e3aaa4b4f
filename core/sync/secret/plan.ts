// Decides what one Secret should become. It reads nothing but the clock.

import { checkData, checkNames } from "../../content/check.js";
import type { Content } from "../../content/content.js";
import { HIDDEN_KEY } from "../../content/key-names.js";
import { injectedKeys } from "../../kube/managed-fields.js";
import { type DataObject, dataOf, idOf, type Metadata } from "../../kube/objects.js";
import { merges, outlivesDeclaration, storeNamesOf, targetName } from "../../schema/external-secret.js";
import { without } from "../../schema/shapes.js";
import { CLAIMS_ANNOTATION, type Claim, isOurs, isUnlisted, publicKeysOf, withClaims } from "../claims/claims.js";
import { claimsFor, conflict, nothingToMergeInto, type Request, released, typeFor } from "../claims/ownership.js";
import type { StableContent } from "../direct/replay.js";
import { restartOwed } from "./restart.js";

export interface Wanted extends StableContent {
  declaration?: string;
  made?: Claim["made"];
  reads?: Claim["reads"];
}

export interface WritePlan {
  action: "none" | "create" | "update" | "recreate" | "delete";
  /** The names of the keys that differ, each after "+", "~" or "-". Safe to print. */
  changes: string[];
  /** The same for our labels and annotations, and "immutable" if it becomes so. */
  otherChanges?: string[];

  contentChanges: boolean;
  /** What the Secret will be. Undefined when there will be none. */
  next?: DataObject;
  revision: number;
  /** Without those that may hold a value. */
  keys: string[];
  /** Whether workloads are to be restarted, for this change or for one that a run left half done. */
  restarts?: boolean;
}

export function keyChanges(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
  isHidden: (key: string) => boolean = () => false,
): string[] {
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  return keys
    .sort()
    .map((key) => `${!before.has(key) ? "+" : after.has(key) ? "~" : "-"}${isHidden(key) ? HIDDEN_KEY : key}`);
}

/** A key that goes may have been made from the value before, even where a claim of format 1 lists it. */
function hiddenTest(content: Content, claims: Claim[]): (key: string) => boolean {
  const hidden = new Set([...(content.hiddenKeys ?? []), ...claims.flatMap((claim) => claim.hidden ?? [])]);
  return (key) => hidden.has(key) || (hidden.size > 0 && !content.data.has(key));
}

/** The live keys that a write leaves alone: all of other writers for a merge, else only what admission added. */
function keysThatStay(merging: boolean, live: DataObject | undefined, previous: Claim[]): [string, string][] {
  const removed = new Set(previous.flatMap((claim) => claim.keys ?? []));
  const injected = new Set(previous.length > 0 ? injectedKeys(live) : []);
  return [...dataOf(live)].filter(([key]) => !removed.has(key) && (merging || injected.has(key)));
}

const entriesOf = (record: Record<string, string> | undefined): Map<string, string> =>
  new Map(Object.entries(record ?? {}));

export function sameMetadata(a: Metadata, b: Metadata): boolean {
  const same = (part: "labels" | "annotations"): boolean =>
    keyChanges(entriesOf(a[part]), entriesOf(b[part])).length === 0;
  return same("labels") && same("annotations") && a.ownerReferences?.length === b.ownerReferences?.length;
}

/** What a claim holds now, as content to write again. */
export function wantedAsClaimed(live: DataObject, claim: Claim): Wanted {
  const only = (entries: Map<string, string>, keys: string[] = []): Map<string, string> =>
    new Map(keys.flatMap((key) => (entries.has(key) ? [[key, entries.get(key) ?? ""]] : [])));
  const content = {
    data: only(dataOf(live), claim.merge ? claim.keys : Object.keys(without(live.data, injectedKeys(live)))),
    hiddenKeys: new Set(claim.hidden),
    labels: only(entriesOf(live.metadata.labels), claim.labels),
    annotations: only(entriesOf(live.metadata.annotations), claim.annotations),
    sourceless: false,
  };
  return { content, replay: claim.replay, declaration: claim.declaration, made: claim.made, reads: claim.reads };
}

/** `lastRevision` keeps the count rising when the Secret, and its own count with it, was deleted. */
export function planWrite(
  request: Omit<Request, "keys">,
  { content, replay, declaration, made, reads }: Wanted,
  lastRevision = 0,
): WritePlan {
  const { secret, live, owner } = request;
  const { creationPolicy, deletionPolicy = "Retain", immutable } = secret.spec.target ?? {};
  const place = { name: targetName(secret), namespace: secret.metadata.namespace };
  const keys = [...content.data.keys()].sort();
  const hidden = keys.filter((key) => content.hiddenKeys?.has(key));
  const publicKeys = publicKeysOf({ keys, hidden });
  const before = dataOf(live);
  const untouched: WritePlan = {
    action: "none",
    changes: [],
    contentChanges: false,
    next: live,
    revision: lastRevision,
    keys: publicKeys,
  };
  if (creationPolicy === "None") return { ...untouched, keys: [] };
  const { record, inherited, others } = claimsFor({ ...request, keys, unlisted: isUnlisted({ keys, hidden }) });
  const isHidden = hiddenTest(content, record.claims);
  const revision = Math.max(record.revision ?? 0, lastRevision);

  if (content.sourceless && deletionPolicy === "Retain") {
    const kept = { ...untouched, revision, keys: [...before.keys()].filter((key) => !isHidden(key)) };
    // The data stays. But the claim may be that of this declaration under an earlier name, whose delete is still to come.
    const [previousClaim] = record.claims.filter((claim) => isOurs(owner, claim));
    if (!live || !previousClaim || record.claims.some(({ id, retired }) => id === owner.id && !retired)) return kept;
    const own = merges(secret) ? inherited[0] : previousClaim;
    const claim: Claim = {
      ...(own ?? { merge: true, waits: true }),
      ...owner,
      keep: outlivesDeclaration(secret),
      retired: undefined,
    };
    if (claim.externalSecret) return kept;
    const metadata = withClaims(live.metadata, { ...record, claims: [...others, claim] }, live.data);
    return { ...kept, action: "update", next: { ...live, metadata } };
  }
  if (content.sourceless && deletionPolicy === "Delete") {
    if (creationPolicy === "Orphan" || merges(secret))
      throw conflict("only the owner of a Secret may delete it", 'Use creationPolicy "Owner"');
    if (!live) return { ...untouched, keys: [] };
    return {
      action: "delete",
      changes: keyChanges(before, new Map(), isHidden),
      contentChanges: true,
      revision: revision + 1,
      keys: [],
    };
  }
  if (!live && creationPolicy === "Merge") throw nothingToMergeInto(place);

  const merging = merges(secret);
  const previously = (part: "labels" | "annotations"): string[] => inherited.flatMap((claim) => claim[part] ?? []);
  const after = new Map([...keysThatStay(merging, live, inherited), ...content.data]);
  const type = typeFor(content.type, live);
  checkNames(content);
  checkData(type, after);

  const changes = keyChanges(before, after, isHidden);
  const contentChanges = !live || changes.length > 0;
  const nextRevision = contentChanges ? revision + 1 : revision || 1;
  const base: Metadata = !live
    ? place
    : merging && request.ownExternalSecret === undefined
      ? live.metadata
      : released(live.metadata);
  const annotations = without(Object.fromEntries(content.annotations), [CLAIMS_ANNOTATION]);
  const claim: Claim = {
    ...owner,
    merge: merging,
    keys,
    hidden,
    labels: [...content.labels.keys()].sort(),
    annotations: Object.keys(annotations).sort(),
    keep: outlivesDeclaration(secret),
    declaration,
    replay,
    made,
    // A change of this alone is not worth a write.
    store: contentChanges || inherited[0]?.id !== owner.id ? storeNamesOf(secret) : inherited[0].store,
    reads: contentChanges || inherited[0]?.id !== owner.id || inherited[0].reads ? reads : undefined,
    restart: restartOwed(secret, inherited, contentChanges && (live ?? lastRevision) ? nextRevision : undefined),
  };
  const created = merging && (!live || record.created || record.claims.some((one) => !one.merge));
  const data = Object.fromEntries([...after].map(([key, value]) => [key, btoa(value)]));
  const metadata = withClaims(
    {
      ...base,
      labels: { ...without(base.labels, previously("labels")), ...Object.fromEntries(content.labels) },
      annotations: { ...without(base.annotations, previously("annotations")), ...annotations },
    },
    {
      revision: nextRevision,
      created,
      stamp: merging ? record.stamp : undefined,
      changed: live && contentChanges ? new Date().toISOString() : record.changed,
      claims: [...others, claim],
    },
    data,
  );

  const recreate = Boolean(live?.immutable) && changes.length > 0;
  if (recreate && (merging || live?.metadata.finalizers?.length)) {
    const why = merging ? "is not wholly ours" : "has finalizers";
    throw conflict(
      `Secret "${idOf(place)}" is immutable and ${why}, so it cannot be replaced`,
      "Delete it yourself, or use another name",
    );
  }
  const next: DataObject = {
    apiVersion: "v1",
    kind: "Secret",
    metadata,
    type,
    immutable: immutable || (!recreate && live?.immutable) || undefined,
    data,
  };
  const same =
    live &&
    !contentChanges &&
    sameMetadata(live.metadata, metadata) &&
    Boolean(live.immutable) === Boolean(next.immutable);
  const action = !live ? "create" : recreate ? "recreate" : same ? "none" : "update";
  const changesOf = (part: "labels" | "annotations"): string[] => {
    const ours = [...entriesOf(live?.metadata[part])].filter(
      ([key]) => content[part].has(key) || previously(part).includes(key),
    );
    const isHiddenName = (key: string): boolean =>
      content.hiddenKeys?.has(key) || (!content[part].has(key) && isHidden(key));
    return keyChanges(new Map(ours), content[part], isHiddenName).map((change) => `${part} ${change}`);
  };
  return {
    action,
    changes,
    otherChanges: live && [
      ...changesOf("labels"),
      ...changesOf("annotations"),
      ...(immutable && !live.immutable ? ["immutable"] : []),
    ],
    contentChanges,
    next,
    revision: nextRevision,
    keys: publicKeys,
    restarts: claim.restart !== undefined,
  };
}
