// The annotation that says who has claimed an object. It holds names and counters, and no hash of any value.
import * as z from "zod";
import { FIELD_MANAGER, injectedKeys, isManagerOf, keysWrittenBy } from "../../kube/managed-fields.js";
import { type DataObject, idOf, type Metadata } from "../../kube/objects.js";
import { jsonOf } from "../../net/http.js";
import { Fault } from "../../schema/errors.js";
import { defined, labelSelector } from "../../schema/shapes.js";

export const CLAIMS_ANNOTATION = "pulumi-external-secrets/claims";
/** Format 2 adds `unlisted`. */
const FORMAT = 2;
/** All annotations of an object share 256 KiB. */
const MOST_KEY_BYTES = 128 * 1024;

const names = z.array(z.string()).optional();

/** Where the values of one generator are in the Secret. */
const generatedEntry = z.object({
  /** Of the stored value. Of the generator, for a token and for a value that is stored nowhere. */
  id: z.string(),
  /** The name of the stored value. */
  name: z.string().optional(),
  /** The value was generated from nothing, and has not been rotated. */
  isFirst: z.boolean().optional(),
  /** For each of the generator's keys, the Secret's key that holds its value as it stands. */
  at: z.record(z.string(), z.string()),
  /** Some of its values are only inside what a template made. */
  partial: z.boolean().optional(),
  /** The template uses none of its values, so nothing is lost with them. */
  unused: z.boolean().optional(),
  /** Of a token: a digest of its spec, when it expires, and from when a run renews it. */
  spec: z.string().optional(),
  expires: z.number().optional(),
  renew: z.number().optional(),
  /** When it was asked for, if it may end sooner than we can tell. It is then also renewed at the refresh interval. */
  asked: z.number().optional(),
  /** Of a token that Vault has leased: how long one term is, and the end of the login that it cannot outlast. */
  lease: z
    .object({ id: z.string(), server: z.string(), seconds: z.number(), endsBy: z.number().optional() })
    .optional(),
  /** The `generatorRef` whose login can end that lease. */
  lessor: z.object({ kind: z.string(), name: z.string() }).optional(),
  /** Of a partial token: its random id in the token Secret. */
  storedAs: z.string().optional(),
});

export type GeneratedEntry = z.output<typeof generatedEntry>;

export const storedClaim = z.object({
  /** The host's id for the declaration. It survives a rename of the stack, and differs after a replacement. */
  id: z.string(),
  stack: z.string(),
  resource: z.string(),
  /** Set where it claims single keys and not the whole Secret. */
  merge: z.boolean().optional(),
  keys: names,
  /**
   * Why it holds more keys than `keys` lists: there are too many, or a template made them from a value. They are then
   * the keys that the API server records us as having written, other than those of other claims and of `allBut`.
   */
  unlisted: z.enum(["many", "hidden"]).optional(),
  allBut: names,
  labels: names,
  annotations: names,
  keep: z.boolean().optional(),
  /** On a namespace: it is deleted with whatever it holds. */
  takesContents: z.boolean().optional(),
  /** It merges, and its source has given no key yet. It gets the keys of a claim of its stack that goes, as it may be that one renamed. */
  waits: z.boolean().optional(),
  /** It has left its SecretSet, and goes at the end of the run unless another declaration takes it. */
  retired: z.boolean().optional(),
  /** The ExternalSecret that writes it, on the operator engine. */
  externalSecret: z.string().optional(),
  /** The Secret that holds the credentials of a store, on the operator engine. */
  credentials: z.string().optional(),
  /** A digest of the declaration, where only a change of that may cause a read. */
  declaration: z.string().optional(),
  replay: z
    .object({
      time: z.number(),
      seal: z.string().optional(),
      print: z.string().optional(),
      salt: z.string().optional(),
    })
    .optional(),
  /** On one of ESO's objects: the edits of its spec by others that we have written over. */
  overwritten: names,
  /** The stores that it was last written from, for `eso-sync status`. */
  store: z.string().optional(),
  /** The remote keys that it reads, each by all its names, and its searches. The writer also records its runs. */
  reads: z
    .object({
      keys: z.array(z.array(z.string())),
      finds: z.array(z.object({ path: z.string().optional(), regexp: z.string().optional() })).optional(),
    })
    .optional(),
  /** What generators have made. */
  made: z
    .object({
      version: z.string(),
      /** The versions before it, where they are not all numbers and so have no order. */
      past: names,
      /** When the newest of its values was generated. */
      since: z.number().optional(),
      /** When `rotateAfter` makes the oldest of them due. */
      rotates: z.number().optional(),
      /** A digest of the templates that a partial entry went into. */
      layout: z.string().optional(),
      /** The time of the last edit by hand that the user has accepted. */
      accepted: z.string().optional(),
      /** The key of the manager that keeps the values. */
      keptIn: z.string().optional(),
      /** The "namespace/name" of the backing Secret, where a fan-out shares one. */
      backing: z.string().optional(),
      entries: z.array(generatedEntry).optional(),
    })
    .optional(),
  /** The revision for which workloads are still to be restarted. */
  restart: z.string().optional(),
  /** On a PushSecret: the run that changed it has not synced the Secrets which read what it pushes. */
  owesReaders: z.boolean().optional(),
  /** The workloads that we have asked Reloader to restart, on the operator engine. */
  reloads: names,
  /** The generators that are declared with an ExternalSecret, each as "Kind/name". */
  generators: names,
  /** How a fan-out chose the namespace. Only a host that cannot see its other declarations at a delete writes it. */
  selection: z.object({ namespaces: z.array(z.string()), selectors: z.array(labelSelector) }).optional(),
});

const record = z.object({
  format: z.number(),
  /** The object that it was written on. A copy elsewhere claims nothing. */
  on: z.string(),
  revision: z.number().optional(),
  /** The Secret is there only because of our claims, and goes with the last of its keys. */
  created: z.boolean().optional(),
  /** When the data was last written, as of `revision`. Operator engine only. */
  stamp: z.string().optional(),
  /** When the direct engine last changed the data, after the Secret was created. */
  changed: z.string().optional(),
  claims: z.array(storedClaim),
});

type StoredClaim = z.output<typeof storedClaim>;

/** In memory `keys` is complete. */
export interface Claim extends Omit<StoredClaim, "unlisted" | "allBut"> {
  /** Those of `keys` that may hold a value. */
  hidden?: string[];
}

/** What a claim records of generated values and tokens. */
export type Generations = NonNullable<Claim["made"]>;

/** A token can be asked for again. */
export const keptEntriesOf = ({ made }: Pick<Claim, "made">): GeneratedEntry[] =>
  made?.entries?.filter(({ spec, unused }) => !spec && !unused) ?? [];

export interface ClaimRecord extends Omit<z.output<typeof record>, "format" | "on" | "claims"> {
  claims: Claim[];
}

export interface Owner extends Pick<Claim, "id" | "stack" | "resource" | "selection"> {
  /** Whether another's claim may be taken over. @default those of the same stack, which is what a rename leaves */
  inherits?(claim: Claim): boolean;
  /** For a comparison or a rehearsal, which treats a Secret as its own whoever has it. */
  takesAll?: boolean;
}

export const isOurs = (owner: Owner, claim: Claim): boolean =>
  claim.id === owner.id || (owner.inherits?.(claim) ?? claim.stack === owner.stack);

/**
 * Whether `adoptFrom` names the claim's owner. The first parts of a Pulumi stack's name, where they are left out, are
 * those of the adopting stack. "eso-sync" by itself names all its owners, and a name without "@" each of its workspaces.
 */
export function isAdopted({ stack }: Claim, adoptFrom: string | undefined, by: Owner): boolean {
  if (adoptFrom === undefined) return false;
  const own = by.stack.startsWith("stack ") ? by.stack.slice("stack ".length).split("/") : [];
  const named = adoptFrom.split("/");
  const full = [...own.slice(0, -named.length), ...named].join("/");
  return (
    stack === adoptFrom ||
    stack.startsWith(`${adoptFrom}@`) ||
    stack === `stack ${full}` ||
    (adoptFrom === "eso-sync" && stack.startsWith(adoptFrom))
  );
}

export const nameOfClaim = ({ resource, stack }: Claim): string => `${resource} of ${stack}`;

const writesFor =
  ({ externalSecret }: Claim) =>
  (manager: string): boolean =>
    externalSecret === undefined ? manager === FIELD_MANAGER : isManagerOf(externalSecret, manager);

function withAllKeys({ unlisted, allBut = [], ...one }: StoredClaim, all: StoredClaim[], secret: DataObject): Claim {
  if (!unlisted) return one;
  const taken = new Set([...allBut, ...injectedKeys(secret), ...all.flatMap(({ keys = [] }) => keys)]);
  const candidates = one.merge ? [...keysWrittenBy(secret, writesFor(one))] : Object.keys(secret.data ?? {});
  const rest = candidates.filter((key) => !taken.has(key));
  return { ...one, keys: [...(one.keys ?? []), ...rest].sort(), hidden: unlisted === "hidden" ? rest : undefined };
}

const areTooMany = (keys: string[] = []): boolean => JSON.stringify(keys).length > MOST_KEY_BYTES;

/** Whether the annotation leaves some of the claim's keys out. */
export const isUnlisted = ({ keys, hidden }: Pick<Claim, "keys" | "hidden">): boolean =>
  Boolean(hidden?.length) || areTooMany(keys);

export function publicKeysOf({ keys = [], hidden }: Pick<Claim, "keys" | "hidden">): string[] {
  const secret = new Set(hidden);
  return keys.filter((key) => !secret.has(key));
}

function toStored(one: Claim, all: Claim[], secret: DataObject): StoredClaim {
  if (!isUnlisted(one)) return one;
  const claimed = new Set(all.flatMap(({ keys = [] }) => keys));
  const written = one.merge ? [...keysWrittenBy(secret, writesFor(one))] : [];
  const listed = publicKeysOf(one);
  return {
    ...one,
    keys: areTooMany(listed) ? [] : listed,
    unlisted: one.hidden?.length ? "hidden" : "many",
    allBut: written.filter((key) => secret.data?.[key] !== undefined && !claimed.has(key)).sort(),
  };
}

/** A damaged record claims nothing, so the object counts as someone else's. */
export function readClaims(object: DataObject | undefined): ClaimRecord {
  const written = object?.metadata.annotations?.[CLAIMS_ANNOTATION];
  const raw = written === undefined ? undefined : jsonOf<{ format?: number }>(written);
  if (!object || !raw) return { claims: [] };
  if (Number(raw.format) > FORMAT) {
    const cause = `"${idOf(object.metadata)}" was claimed by a newer release of pulumi-external-secrets`;
    throw new Fault({ kind: "conflict", cause, fix: "Upgrade the package" });
  }
  const { data } = record.safeParse(raw);
  if (data?.on !== idOf(object.metadata)) return { claims: [] };
  return { ...data, claims: data.claims.map((one) => withAllKeys(one, data.claims, object)) };
}

const FIELDS = Object.keys(storedClaim.shape) as (keyof StoredClaim)[];

const isSet = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;

function canonical(one: StoredClaim): StoredClaim {
  const ordered: Record<string, unknown> = {};
  for (const field of FIELDS) if (isSet(one[field])) ordered[field] = one[field];
  // Parsing puts the nested fields in their order too.
  if (one.made) ordered.made = storedClaim.shape.made.parse(one.made);
  return ordered as StoredClaim;
}

/** The same record always gives the same text, and one without claims gives none. `data` is the Secret's after the write. */
export function withClaims(
  metadata: Metadata,
  { revision, created, stamp, changed, claims }: ClaimRecord,
  data?: DataObject["data"],
): Metadata {
  const sorted = claims
    .map((one) => canonical(toStored(one, claims, { metadata, data })))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const textIn = (format: number): string =>
    JSON.stringify({
      format,
      on: idOf(metadata),
      revision,
      created: created || undefined,
      stamp,
      changed,
      claims: sorted,
    });
  // A new number alone is not worth a write.
  const written = metadata.annotations?.[CLAIMS_ANNOTATION];
  const text = written && written === textIn(1) ? written : textIn(FORMAT);
  const annotations = defined({ ...metadata.annotations, [CLAIMS_ANNOTATION]: claims.length > 0 ? text : undefined });
  return { ...metadata, annotations: annotations as Record<string, string> };
}
