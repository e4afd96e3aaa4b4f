// Decides what one Secret should become. Pure.

import { checkData, checkNames } from "../content/check.js";
import type { Content } from "../content/content.js";
import { type DataObject, dataOf, idOf, type Metadata } from "../kube/objects.js";
import { type DeclaredSecret, merges, outlivesDeclaration, targetName } from "../schema/external-secret.js";
import { CLAIMS_ANNOTATION, type Claim, readClaims, withClaims, without } from "./claims.js";
import type { StableContent } from "./direct/replay.js";
import { claimsFor, conflict, nothingToMergeInto, type Request, released, typeFor } from "./ownership.js";

export interface Wanted extends StableContent {
  declaration?: string;
}

export interface Plan {
  action: "none" | "create" | "update" | "recreate" | "delete";
  /** The names of the keys that differ, each after "+", "~" or "-". Safe to print. */
  changes: string[];
  contentChanges: boolean;
  /** What the Secret will be. Undefined when there will be none. */
  next?: DataObject;
  revision: number;
  keys: string[];
}

export function keyChanges(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  return keys.sort().map((key) => `${!before.has(key) ? "+" : after.has(key) ? "~" : "-"}${key}`);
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
    data: only(dataOf(live), claim.merge ? claim.keys : Object.keys(live.data ?? {})),
    labels: only(entriesOf(live.metadata.labels), claim.labels),
    annotations: only(entriesOf(live.metadata.annotations), claim.annotations),
    sourceless: false,
  };
  return { content, replay: claim.replay, declaration: claim.declaration };
}

/** `lastRevision` keeps the count rising when the Secret, and its own count with it, was deleted. */
export function planWrite(
  request: Omit<Request, "keys">,
  { content, replay, declaration }: Wanted,
  lastRevision = 0,
): Plan {
  const { secret, live, owner } = request;
  const { creationPolicy, deletionPolicy = "Retain", immutable } = secret.spec.target ?? {};
  const place = { name: targetName(secret), namespace: secret.metadata.namespace };
  const keys = [...content.data.keys()].sort();
  const before = dataOf(live);
  const untouched: Plan = {
    action: "none",
    changes: [],
    contentChanges: false,
    next: live,
    revision: lastRevision,
    keys,
  };
  if (creationPolicy === "None") return { ...untouched, keys: [] };
  const { record, inherited, others } = claimsFor({ ...request, keys });
  const revision = Math.max(record.revision ?? 0, lastRevision);

  if (content.sourceless && deletionPolicy === "Retain") return { ...untouched, revision, keys: [...before.keys()] };
  if (content.sourceless && deletionPolicy === "Delete") {
    if (creationPolicy === "Orphan" || merges(secret))
      throw conflict("only the owner of a Secret may delete it", 'Use creationPolicy "Owner"');
    if (!live) return { ...untouched, keys: [] };
    return {
      action: "delete",
      changes: keyChanges(before, new Map()),
      contentChanges: true,
      revision: revision + 1,
      keys: [],
    };
  }
  if (!live && creationPolicy === "Merge") throw nothingToMergeInto(place);

  const merging = merges(secret);
  const formerly = (part: "keys" | "labels" | "annotations"): string[] =>
    inherited.flatMap((claim) => claim[part] ?? []);
  const dropped = new Set(formerly("keys"));
  const after = new Map([...(merging ? [...before].filter(([key]) => !dropped.has(key)) : []), ...content.data]);
  const type = typeFor(content.type, live);
  checkNames(content);
  checkData(type, after);

  const changes = keyChanges(before, after);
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
    labels: [...content.labels.keys()].sort(),
    annotations: Object.keys(annotations).sort(),
    keep: outlivesDeclaration(secret),
    declaration,
    replay,
  };
  const created = merging && (!live || record.created || record.claims.some((one) => !one.merge));
  const metadata = withClaims(
    {
      ...base,
      labels: { ...without(base.labels, formerly("labels")), ...Object.fromEntries(content.labels) },
      annotations: { ...without(base.annotations, formerly("annotations")), ...annotations },
    },
    { revision: nextRevision, created, stamp: merging ? record.stamp : undefined, claims: [...others, claim] },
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
    data: Object.fromEntries([...after].map(([key, value]) => [key, btoa(value)])),
  };
  const same =
    live &&
    !contentChanges &&
    sameMetadata(live.metadata, metadata) &&
    Boolean(live.immutable) === Boolean(next.immutable);
  const action = !live ? "create" : recreate ? "recreate" : same ? "none" : "update";
  return { action, changes, contentChanges, next, revision: nextRevision, keys };
}

/** Names only. Labels and annotations that others added are no difference. */
export function differences(secret: DeclaredSecret, content: Content, live: DataObject | undefined): string[] {
  const { creationPolicy, deletionPolicy = "Retain" } = secret.spec.target ?? {};
  if (creationPolicy === "None" || (content.sourceless && deletionPolicy === "Retain")) return [];
  const before = dataOf(live);
  const formerly = new Set(
    readClaims(live).claims.flatMap((claim) => (claim.resource === secret.resource ? (claim.keys ?? []) : [])),
  );
  const data = keyChanges(
    before,
    new Map([...(merges(secret) ? [...before].filter(([key]) => !formerly.has(key)) : []), ...content.data]),
  );
  if (!live) return data.length > 0 || deletionPolicy === "Delete" ? data : ["it does not exist"];
  const metadata = (["labels", "annotations"] as const).flatMap((part) =>
    keyChanges(entriesOf(live.metadata[part]), content[part]).flatMap((change) =>
      change[0] === "-" ? [] : [`${part} ${change}`],
    ),
  );
  const type = content.type !== undefined && content.type !== live.type ? ["type"] : [];
  return [...data, ...metadata, ...type, ...(secret.spec.target?.immutable && !live.immutable ? ["immutable"] : [])];
}
