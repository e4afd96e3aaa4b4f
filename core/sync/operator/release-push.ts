// Letting go of a PushSecret or a ClusterPushSecret. ESO deletes the remote values, where that is asked for.

import { type KubeApi, retryRaces } from "../../kube/api.js";
import { describe, type ObjectRef } from "../../kube/objects.js";
import { Fault } from "../../schema/errors.js";
import { remotesOf, valuesSecretNameOf } from "../../schema/push-secret.js";
import { readClaims } from "../claims/claims.js";
import { controllerOf } from "../claims/ownership.js";
import type { Proof } from "../claims/proof.js";
import { identityOfPlace } from "../push/rules.js";
import type { Recorded } from "../run/reconciler.js";
import { releaseSecret, type Selects } from "../secret/release.js";
import { EventLog } from "./events.js";
import { getIfServed, poll } from "./objects.js";
import { type PushObject, pushSpecOf } from "./push-reconciler.js";
import { removeAndWait } from "./release.js";

const DELETE_MS = 60_000;

async function removePush(
  api: KubeApi,
  ref: ObjectRef,
  selects: Selects,
  proof: Proof,
  { pushed = [] }: Recorded,
): Promise<void> {
  const object = await getIfServed<PushObject>(api, ref);
  if (!object || !readClaims(object).claims.some(selects)) return;
  proof.require(ref);
  const workers = async (): Promise<PushObject[]> => {
    if (ref.kind === "PushSecret") return [await api.get<PushObject>(ref)].flatMap((one) => one ?? []);
    const all = await api.list<PushObject>({ kind: "PushSecret" }, { fieldSelector: `metadata.name=${ref.name}` });
    return all.filter((one) => controllerOf(one)?.uid === object.metadata.uid);
  };
  const waitFor = async (isDone: (all: PushObject[]) => boolean): Promise<void> => {
    if (await poll(DELETE_MS, async () => isDone(await workers()))) return;
    const [stuck] = await workers();
    const event = await new EventLog(api, stuck?.metadata.namespace).latest(stuck);
    const cause = `ESO has not finished with ${describe(ref)}${event?.isWarning ? `: ${event.message}` : ""}`;
    throw new Fault({
      kind: "unavailable",
      cause,
      fix: "Check that the controller runs and can reach the manager, and try again",
    });
  };

  const spec = pushSpecOf(object);
  const deletes = spec.deletionPolicy === "Delete";
  const spares =
    deletes &&
    remotesOf(spec).some((remote) =>
      proof.declares({ ...identityOfPlace(remote), path: pushed.find(({ key }) => key === remote.key)?.path }),
    );
  if (spares) {
    const none = { deletionPolicy: "None" };
    await api.patch(ref, { spec: ref.kind === "PushSecret" ? none : { pushSecretSpec: none } });
    await waitFor((all) => all.every((one) => pushSpecOf(one).deletionPolicy === "None"));
  }
  if (deletes && !spares && ref.kind === "PushSecret") {
    // Its finalizer stands for the remote delete, so only the controller may take it off.
    await retryRaces(async () => {
      for (const live of await workers()) await api.remove(ref, live);
    });
  } else await removeAndWait(api, ref, selects);
  // The store must outlast them.
  await waitFor((all) => all.length === 0);
}

export async function releasePush(
  api: KubeApi,
  ref: ObjectRef,
  selects: Selects,
  proof: Proof,
  recorded: Recorded,
): Promise<void> {
  await removePush(api, ref, selects, proof, recorded);
  if (ref.kind === "PushSecret")
    await releaseSecret(api, { ...ref, kind: "Secret", name: valuesSecretNameOf(ref.name) }, selects, proof);
}
