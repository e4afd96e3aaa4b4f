// What the cluster alone says of an object that we synced: for `refresh`, and for a resource that Pulumi skipped.

import type { KubeApi, Objects } from "../../kube/api.js";
import { dataKeysIn, entriesOf, FIELD_MANAGER } from "../../kube/managed-fields.js";
import type { DataObject, KubeObject, ManagedFields, ObjectRef } from "../../kube/objects.js";
import { defined } from "../../schema/shapes.js";
import { type ExternalSecretObject, getIfServed } from "../operator/objects.js";
import type { Recorded } from "../run/reconciler.js";
import { type Claim, type Generations, keptEntriesOf, type Owner, publicKeysOf, readClaims } from "./claims.js";

const isController = (manager: string): boolean => /^external-?secrets\b/.test(manager);

/** When someone else last wrote a field that the claim covers, if that was not before our own last write. */
function lastEdit(live: KubeObject, claim: Omit<Claim, keyof Owner>): string | undefined {
  const keys = new Set(claim.keys);
  const touches = (entry: ManagedFields): boolean =>
    entry.fieldsV1?.["f:spec"] !== undefined ||
    dataKeysIn(entry).some((key) => !claim.merge || keys.has(key)) ||
    (["labels", "annotations"] as const).some((part) =>
      claim[part]?.some((key) => entry.fieldsV1?.["f:metadata"]?.[`f:${part}`]?.[`f:${key}`]),
    );
  const entries = entriesOf(live).filter(({ subresource }) => !subresource);
  const ours = entries.find(({ manager }) => manager === FIELD_MANAGER)?.time ?? "";
  return entries
    .filter((entry) => entry.manager !== FIELD_MANAGER && !isController(entry.manager) && touches(entry))
    .map(({ time = "" }) => time)
    .filter((time) => time >= ours && time > (claim.made?.accepted ?? ""))
    .sort()
    .at(-1);
}

/** The same for the keys that hold generated values, which no run puts right. */
export const lastEditOfGenerated = (live: KubeObject | undefined, made: Generations): string | undefined =>
  live && lastEdit(live, { made, merge: true, keys: keptEntriesOf({ made }).flatMap(({ at }) => Object.values(at)) });

export function driftOf(live: DataObject | undefined, claimId: string): string | undefined {
  if (!live) return "it was deleted";
  const claim = readClaims(live).claims.find(({ id }) => id === claimId);
  if (!claim) return "it has lost its claim";
  const missing = [
    ...(claim.keys ?? []).filter((key) => live.data?.[key] === undefined),
    ...(["labels", "annotations"] as const).flatMap((part) =>
      (claim[part] ?? []).filter((key) => live.metadata[part]?.[key] === undefined),
    ),
  ];
  const edited = lastEdit(live, claim);
  const found = [
    ...(edited ? [`it was edited at ${edited}`] : []),
    ...(missing.length > 0 ? [`it lacks ${missing.length} of its keys, labels and annotations`] : []),
  ];
  return found.join(", and ") || undefined;
}

/** The object, and the Secret that it is or writes. */
async function readWithSecret(api: Objects, ref: ObjectRef): Promise<{ object?: KubeObject; secret?: DataObject }> {
  if (ref.kind === "Secret") return { secret: await api.get(ref) };
  const object = await getIfServed<ExternalSecretObject>(api, ref);
  if (ref.kind !== "ExternalSecret") return { object };
  return { object, secret: await api.get({ ...ref, kind: "Secret", name: object?.spec.target?.name ?? ref.name }) };
}

/** An object that has gone keeps its revision, so that the next `up` counts on from there. */
export async function refreshed(api: KubeApi, ref: ObjectRef, claimId: string, recorded: Recorded): Promise<Recorded> {
  if (ref.kind === "Namespace") return recorded;
  // On the operator engine, only a Secret that the program keeps has a digest.
  if (ref.kind === "ExternalSecret" && recorded.digest)
    return refreshed(api, { ...ref, kind: "Secret" }, claimId, recorded);
  const { object, secret } = await readWithSecret(api, ref);
  const { revision, uid, keys } = recorded;
  const hadSecret = uid !== undefined || (keys ? keys.length > 0 : revision > 0);
  const ofSecret = hadSecret ? driftOf(secret, claimId) : undefined;
  const ofTarget = ref.kind === "ExternalSecret" && ofSecret ? `as for its Secret, ${ofSecret}` : undefined;
  return defined({
    ...recorded,
    revision: ref.kind === "Secret" ? Math.max(readClaims(secret).revision ?? 0, revision) : revision,
    uid: uid === secret?.metadata.uid ? uid : undefined,
    keys,
    drift: ref.kind === "Secret" ? ofSecret : (driftOf(object, claimId) ?? ofTarget),
  });
}

/** The name and keys of the Secret, as its claim lists them. */
export async function claimedSecret(
  api: Objects,
  ref: ObjectRef,
  claimId: string,
): Promise<{ secretName: string; keys: string[] }> {
  const { secret } = await readWithSecret(api, ref);
  const claim = readClaims(secret).claims.find(({ id }) => id === claimId);
  return { secretName: secret?.metadata.name ?? ref.name, keys: publicKeysOf(claim ?? {}) };
}
