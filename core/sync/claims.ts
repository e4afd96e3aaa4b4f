// The annotation that says who has claimed an object. It holds names and counters, and no hash of any value.
import { createHash } from "node:crypto";
import * as z from "zod";
import { idOf, type KubeObject, type Metadata } from "../kube/objects.js";
import { jsonOf } from "../net/http.js";
import { Fault } from "../schema/errors.js";
import { defined } from "../schema/shapes.js";

export const CLAIMS_ANNOTATION = "pulumi-external-secrets/claims";
const FORMAT = 1;

const names = z.array(z.string()).optional();

const claim = z.object({
  /** The Pulumi resource's id: it survives a rename of the stack, and differs after a replacement. */
  id: z.string(),
  stack: z.string(),
  resource: z.string(),
  /** Set where it claims single keys and not the whole Secret. */
  merge: z.boolean().optional(),
  keys: names,
  labels: names,
  annotations: names,
  keep: z.boolean().optional(),
  /** It has left its SecretSet, and goes at the end of the run unless another declaration takes it. */
  retired: z.boolean().optional(),
  /** The ExternalSecret that writes it, on the operator engine. */
  externalSecret: z.string().optional(),
  /** The Secret that holds the credentials of a store, on the operator engine. */
  credentials: z.string().optional(),
  /** A digest of the declaration, where only a change of that may cause a read. */
  declaration: z.string().optional(),
  replay: z.object({ time: z.number(), seal: z.string().optional(), salt: z.string().optional() }).optional(),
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
  claims: z.array(claim),
});

export type Claim = z.output<typeof claim>;
export type ClaimRecord = Omit<z.output<typeof record>, "format" | "on">;

export interface Owner extends Pick<Claim, "id" | "stack" | "resource"> {
  /** Whether another's claim may be taken over. @default those of the same stack, which is what a rename leaves */
  inherits?(claim: Claim): boolean;
}

export const isOurs = (owner: Owner, claim: Claim): boolean =>
  claim.id === owner.id || (owner.inherits?.(claim) ?? claim.stack === owner.stack);

export const nameOfClaim = ({ resource, stack }: Claim): string => `${resource} of ${stack}`;

/** A damaged record claims nothing, so the object counts as someone else's. */
export function readClaims(object: KubeObject | undefined): ClaimRecord {
  const written = object?.metadata.annotations?.[CLAIMS_ANNOTATION];
  const raw = written === undefined ? undefined : jsonOf<{ format?: number }>(written);
  if (!object || !raw) return { claims: [] };
  if (Number(raw.format) > FORMAT) {
    const cause = `"${idOf(object.metadata)}" was claimed by a newer release of pulumi-external-secrets`;
    throw new Fault({ kind: "conflict", cause, fix: "Upgrade the package" });
  }
  const { data } = record.safeParse(raw);
  return data?.on === idOf(object.metadata) ? data : { claims: [] };
}

function canonical(one: Claim): Claim {
  const isSet = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  const fields = Object.keys(claim.shape).map((field) => [field, one[field as keyof Claim]] as const);
  return Object.fromEntries(fields.filter(([, value]) => isSet(value))) as Claim;
}

/** The same record always gives the same text, and one without claims gives none. */
export function withClaims(metadata: Metadata, { revision, created, stamp, claims }: ClaimRecord): Metadata {
  const sorted = claims.map(canonical).sort((a, b) => (a.id < b.id ? -1 : 1));
  const text = JSON.stringify({
    format: FORMAT,
    on: idOf(metadata),
    revision,
    created: created || undefined,
    stamp,
    claims: sorted,
  });
  const annotations = defined({ ...metadata.annotations, [CLAIMS_ANNOTATION]: claims.length > 0 ? text : undefined });
  return { ...metadata, annotations: annotations as Record<string, string> };
}

export function without(entries: Record<string, string> | undefined, keys: readonly string[]): Record<string, string> {
  const dropped = new Set(keys);
  return Object.fromEntries(Object.entries(entries ?? {}).filter(([key]) => !dropped.has(key)));
}

/** For declarations and names only, never for values. */
export const digestOf = (value: unknown, length = 22): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, length);
