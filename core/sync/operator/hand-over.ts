// Taking a Secret away from an ExternalSecret of ours, so that nothing deletes it when that goes.

import { setTimeout as sleep } from "node:timers/promises";
import { type Objects, retryRaces } from "../../kube/api.js";
import type { DataObject, KubeObject, Metadata, ObjectRef } from "../../kube/objects.js";
import { unlessDenied } from "../../schema/errors.js";
import { type Claim, isOurs, type Owner, readClaims, withClaims } from "../claims/claims.js";
import { controllerOf, ESO_LABEL, owningExternalSecret } from "../claims/ownership.js";
import { type ExternalSecretObject, getIfServed, poll, readiness } from "./objects.js";
import { releaseGenerators } from "./release-generators.js";

const ACKNOWLEDGE_MS = 5000;
/** For an ExternalSecret that was failing before, whose status cannot show that it has stopped. */
const SETTLE_MS = 2000;
/** ESO reads after any edit, even when it is to write nothing, and a read may mint a key and void the Secret's. */
const NO_SOURCE = {
  secretStoreRef: { name: "stopped-by-pulumi-external-secrets" },
  dataFrom: [{ extract: { key: "none" } }],
};

export interface Writer {
  name: string;
  ref: ObjectRef;
  claim: Claim;
  /** Nobody has claimed it, and the declaration adopts it. */
  isAdopted?: boolean;
}

export const isOurWriter = (owner: Owner, writer: Writer | undefined): writer is Writer =>
  writer !== undefined && (writer.isAdopted === true || isOurs(owner, writer.claim));

/** An object that a ClusterExternalSecret made has no claim of its own, and goes by that one's. */
export async function parentClaimOf(
  get: (ref: ObjectRef) => Promise<KubeObject | undefined>,
  object: KubeObject | undefined,
): Promise<Claim | undefined> {
  const parent = controllerOf(object);
  if (parent?.kind !== "ClusterExternalSecret") return undefined;
  return readClaims(await get({ kind: parent.kind, name: parent.name }).catch(unlessDenied)).claims[0];
}

/** Its metadata as an object of its own with this claim, which its ClusterExternalSecret neither writes nor deletes. */
export function orphaned({ metadata }: KubeObject, claim: Claim): Metadata {
  const ownerReferences = metadata.ownerReferences?.filter(({ controller }) => !controller);
  const { labels: _labels, annotations: _annotations, generators: _generators, ...own } = claim;
  return withClaims({ ...metadata, ownerReferences }, { claims: [own] });
}

/** The ExternalSecret that writes the whole Secret, if this package made it or it is the one that `adopts` names. Costs no request for other Secrets. */
export async function findWriter(
  api: Objects,
  live: DataObject | undefined,
  adopts?: string,
): Promise<Writer | undefined> {
  const owner = owningExternalSecret(live);
  if (!live || (owner === undefined && !live.metadata.labels?.[ESO_LABEL])) return undefined;
  const name = owner ?? live.metadata.name;
  const ref: ObjectRef = { kind: "ExternalSecret", namespace: live.metadata.namespace, name };
  const object = await getIfServed(api, ref).catch(unlessDenied);
  const claim = readClaims(object).claims[0] ?? (await parentClaimOf((parent) => api.get(parent), object));
  if (!claim && object && name === adopts)
    return { name, ref, claim: { id: "", stack: "", resource: "" }, isAdopted: true };
  return claim && { name, ref, claim };
}

/** Stops the controller from reading the manager, and from writing or deleting the Secret. The caller then removes the owner reference. */
export async function detach(api: Objects, ref: ObjectRef, claim: Claim): Promise<void> {
  const stopped = await retryRaces(async () => {
    const live = await getIfServed<ExternalSecretObject>(api, ref);
    if (!live || live.spec.target?.creationPolicy === "None") return false;
    const target = { ...live.spec.target, creationPolicy: "None", deletionPolicy: "Retain" } as const;
    const metadata = controllerOf(live)?.kind === "ClusterExternalSecret" ? orphaned(live, claim) : live.metadata;
    return api.replace(ref, { ...live, metadata, spec: { target, ...NO_SOURCE } });
  });
  if (!stopped) return;
  // A reconcile that began before the edit could put the owner reference back. A controller that is down begins none.
  if (readiness(stopped)?.status === "False") return sleep(SETTLE_MS);
  await poll(ACKNOWLEDGE_MS, async () => {
    const live = await getIfServed(api, ref);
    return !live || readiness(live)?.status === "False";
  });
}

/** Call it only once the Secret has lost its owner reference. */
export async function removeStopped(api: Objects, { ref, claim }: Writer): Promise<void> {
  await releaseGenerators(api, claim, ref.namespace);
  await retryRaces(async () => {
    const live = await getIfServed<ExternalSecretObject>(api, ref);
    if (live?.spec.target?.creationPolicy === "None") await api.remove(ref, live);
  });
}
