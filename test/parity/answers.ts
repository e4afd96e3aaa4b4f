import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "../support/cluster.js";
import type { Case } from "./cases.js";
import { NAMESPACE } from "./world.js";

export const recordingOf = (release: string) => join(__dirname, `recording-${release}.json`);
export const readRecording = (release: string) => JSON.parse(readFileSync(recordingOf(release), "utf8"));

/** It changes with the case, so an edited case has no recorded answer. */
export const nameOf = (one: Case) =>
  `case-${createHash("sha256").update(JSON.stringify(one)).digest("hex").slice(0, 12)}`;

export function manifestsOf(one: Case) {
  const metadata = { name: nameOf(one), namespace: NAMESPACE };
  return [
    ...(one.existing ? [{ apiVersion: "v1", kind: "Secret", metadata, data: encode(one.existing) }] : []),
    {
      apiVersion: "external-secrets.io/v1",
      kind: "ExternalSecret",
      metadata: { ...metadata, ...one.metadata },
      spec: one.spec,
    },
  ];
}

/** When Vault made a key, which differs from one lab to the next. */
const VAULT_TIME = /(?<="created_time":"|^)20\d\d-\d\d-\d\dT[\d:]+\.\d{4,}Z/g;

/** Type, keys, bytes, labels and annotations, with one character for each byte and without ESO's bookkeeping. */
export function answerOf(secret) {
  if (!secret) return "no Secret";
  const own = (entries = {}) =>
    Object.entries(entries)
      .filter(([key]) => !/^(reconcile\.external-secrets\.io|kubectl\.kubernetes\.io)\//.test(key))
      .sort();
  const data = Object.entries(secret.data ?? {}).map(([key, value]) => [
    key,
    atob(value ?? "").replace(VAULT_TIME, "TIME"),
  ]);
  const [labels, annotations] = [own(secret.metadata.labels), own(secret.metadata.annotations)];
  return {
    type: secret.type ?? "Opaque",
    data: data.sort(([a], [b]) => (a < b ? -1 : 1)),
    ...(secret.immutable && { immutable: true }),
    ...(labels.length > 0 && { labels }),
    ...(annotations.length > 0 && { annotations }),
  };
}
