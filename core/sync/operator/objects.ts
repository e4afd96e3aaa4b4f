// ESO's objects as the cluster holds them.
import { setTimeout as sleep } from "node:timers/promises";
import type { KubeApi, Objects } from "../../kube/api.js";
import type { Collection, KubeObject, ObjectRef } from "../../kube/objects.js";
import { NotServed } from "../../kube/refusals.js";
import type { ExternalSecretSpec } from "../../schema/external-secret.js";

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
}

export interface EsoObject<Spec = object> extends KubeObject {
  spec: Spec;
  status?: { conditions?: Condition[]; syncedResourceVersion?: string; refreshTime?: string | null };
}

export type ExternalSecretObject = EsoObject<ExternalSecretSpec>;

export const readiness = (object: EsoObject | undefined): Condition | undefined =>
  object?.status?.conditions?.find(({ type }) => type === "Ready");

/** After an edit, Ready still describes the old generation; this field starts with the one that was synced. */
export const isSynced = (object: EsoObject | undefined): boolean =>
  readiness(object)?.status === "True" &&
  object?.status?.syncedResourceVersion?.split("-")[0] === String(object?.metadata.generation);

/** A cluster without ESO's CRDs has none of its objects. */
export function getIfServed<T extends EsoObject>(api: Objects, ref: ObjectRef): Promise<T | undefined> {
  return api.get<T>(ref).catch((error: unknown) => {
    if (error instanceof NotServed) return undefined;
    throw error;
  });
}

export function listIfServed<T extends EsoObject>(api: KubeApi, of: Collection): Promise<T[]> {
  return api.list<T>(of).catch((error: unknown) => {
    if (error instanceof NotServed) return [];
    throw error;
  });
}

/** Asks until there is an answer. Undefined when the time is up. */
export async function poll<T>(timeoutMs: number, ask: () => Promise<T | undefined | false>): Promise<T | undefined> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 1000)) {
    const answer = await ask();
    if (answer !== undefined && answer !== false) return answer;
    if (Date.now() > deadline) return undefined;
    await sleep(pause);
  }
}
