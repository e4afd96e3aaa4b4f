// Letting go of ESO's objects. A Secret that is to stay is freed from its ExternalSecret before that is deleted.

import { type KubeApi, retryRaces } from "../../kube/api.js";
import { FIELD_MANAGER } from "../../kube/managed-fields.js";
import { type DataObject, describe, idOf, type KubeObject, type ObjectRef, refOf } from "../../kube/objects.js";
import { Fault, listOf } from "../../schema/errors.js";
import { generatorUses, isPeriodic } from "../../schema/external-secret.js";
import { type Claim, readClaims } from "../claims/claims.js";
import { controllerOf, released } from "../claims/ownership.js";
import type { Proof } from "../claims/proof.js";
import { saveUnstored } from "../generated/release.js";
import type { Recorded } from "../run/reconciler.js";
import { sameMetadata } from "../secret/plan.js";
import { releaseSecret, type Selects } from "../secret/release.js";
import { detach } from "./hand-over.js";
import { type ExternalSecretObject, getIfServed, poll } from "./objects.js";
import { releaseGenerators } from "./release-generators.js";
import { stopReloading } from "./reloader.js";

const FINALIZER_MS = 10_000;

const isEsoFinalizer = (name: string): boolean => /\bexternal-?secrets\.io\//.test(name);

interface PushSecret extends KubeObject {
  spec: { deletionPolicy?: string; secretStoreRefs?: { name?: string; kind?: string }[] };
}

/** A PushSecret that deletes its remote values needs its store to do so, and ESO holds the store until then. */
async function checkNotPushedTo(api: KubeApi, store: ObjectRef): Promise<void> {
  const all = await api.list<PushSecret>({ kind: "PushSecret", namespace: store.namespace });
  const users = all.filter(
    ({ spec }) =>
      spec.deletionPolicy === "Delete" &&
      spec.secretStoreRefs?.some(
        ({ name = store.name, kind = "SecretStore" }) => name === store.name && kind === store.kind,
      ),
  );
  if (users.length === 0) return;
  const cause = `ESO holds it for PushSecret ${listOf(users.map(({ metadata }) => `"${idOf(metadata)}"`))}`;
  throw new Fault({ kind: "conflict", cause, fix: 'Delete that first, or set its deletionPolicy to "None"' });
}

export async function removeAndWait(api: KubeApi, ref: ObjectRef, selects: Selects): Promise<void> {
  const readOurs = async (): Promise<ExternalSecretObject | undefined> => {
    const live = await getIfServed<ExternalSecretObject>(api, ref);
    return readClaims(live).claims.some(selects) ? live : undefined;
  };
  await retryRaces(async () => {
    const live = await readOurs();
    if (live) await api.remove(ref, live);
  });
  if (await poll(FINALIZER_MS, async () => !(await readOurs()))) return;

  // No controller is there to take its own finalizers off. What they guard, we do ourselves.
  await retryRaces(async () => {
    const live = await readOurs();
    const finalizers = live?.metadata.finalizers?.filter((name) => !isEsoFinalizer(name)) ?? [];
    if (finalizers.length > 0) {
      throw new Fault({
        kind: "conflict",
        cause: `${describe(ref)} waits on ${listOf(finalizers)}`,
        fix: "Check what set that finalizer",
      });
    }
    if (live && ref.kind.endsWith("SecretStore")) await checkNotPushedTo(api, ref);
    if (live) await api.replace(ref, { ...live, metadata: { ...live.metadata, finalizers } });
  });
}

export async function releaseStore(api: KubeApi, ref: ObjectRef, selects: Selects, proof: Proof): Promise<void> {
  const claim = readClaims(await getIfServed(api, ref)).claims.find(selects);
  if (!claim) return;
  proof.require(ref);
  await removeAndWait(api, ref, selects);
  if (claim.credentials) await releaseSecret(api, refOf("Secret", claim.credentials), selects, proof);
}

export async function releaseExternalSecret(
  api: KubeApi,
  ref: ObjectRef,
  selects: Selects,
  proof: Proof,
  recorded?: Recorded,
): Promise<void> {
  const object = await getIfServed<ExternalSecretObject>(api, ref);
  const claim = readClaims(object).claims.find(selects);
  const target: ObjectRef = { ...ref, kind: "Secret", name: object?.spec.target?.name ?? ref.name };
  // A claim that names no ExternalSecret is that of a generated value, which the program keeps.
  const isOfThis = (one: Claim): boolean => selects(one) && (one.externalSecret ?? ref.name) === ref.name;
  if (!object) return void (await releaseSecret(api, target, isOfThis, proof, recorded));
  if (!claim)
    return void (await releaseSecret(
      api,
      { ...ref, kind: "Secret" },
      (one) => selects(one) && !one.externalSecret,
      proof,
    ));
  proof.require(target);

  const free = (isTied: (live: DataObject) => boolean): Promise<void> =>
    retryRaces(async () => {
      const live = await api.get<DataObject>(target);
      const metadata = live && isTied(live) && released(live.metadata);
      if (metadata && !sameMetadata(live.metadata, metadata)) await api.replace(target, { ...live, metadata });
    });
  const isOwned = (live: DataObject | undefined): boolean => controllerOf(live)?.uid === object.metadata.uid;
  const secret = await api.get<DataObject>(target);
  const stays =
    claim.keep ||
    claim.merge ||
    proof.declares(target) ||
    readClaims(secret).claims.some((one) => one.externalSecret !== ref.name);
  // What ESO has generated once is in no other place.
  const isOnlyCopy = generatorUses(object.spec).length > 0 && !isPeriodic(object.spec) && claim.stack !== FIELD_MANAGER;
  if (secret && isOnlyCopy)
    await saveUnstored(
      api,
      secret,
      readClaims(secret).claims.filter(({ id }) => id === claim.id),
    );
  if (stays && isOwned(secret)) {
    await detach(api, ref, claim);
    await free(isOwned);
  }
  await stopReloading(api, target, claim.reloads);
  await releaseGenerators(api, claim, ref.namespace, proof);
  await removeAndWait(api, ref, selects);

  // ESO puts a template's finalizers on the Secret, and never takes them off.
  const added = object.spec.target?.template?.metadata?.finalizers ?? [];
  await retryRaces(async () => {
    const live =
      added.length > 0 && !claim.keep && !proof.declares(target) ? await api.get<DataObject>(target) : undefined;
    const finalizers = live?.metadata.finalizers?.filter((name) => !added.includes(name));
    if (live && finalizers) await api.replace(target, { ...live, metadata: { ...live.metadata, finalizers } });
  });
  // The collector would delete it too, but only after `destroy` has ended.
  await retryRaces(async () => {
    const live = stays ? undefined : await api.get<DataObject>(target);
    if (live && isOwned(live)) await api.remove(target, live);
  });
  await releaseSecret(
    api,
    target,
    (one) => one.id === claim.id && (one.externalSecret ?? ref.name) === ref.name,
    proof,
  );
  // The controller labels a Secret again for as long as an ExternalSecret names it.
  if (!claim.merge)
    await free((live) => !controllerOf(live) && readClaims(live).claims.every((one) => !one.externalSecret));
}
