import type { Objects } from "../../kube/api.js";
import type { DataObject, ObjectRef } from "../../kube/objects.js";
import { Raced } from "../../kube/refusals.js";
import { asFault, Fault } from "../../schema/errors.js";
import type { WritePlan } from "./plan.js";

function asNew(secret: DataObject): DataObject {
  const { name, namespace, labels, annotations, ownerReferences } = secret.metadata;
  return { ...secret, metadata: { name, namespace, labels, annotations, ownerReferences } };
}

/** An immutable Secret can only be deleted and created. It is deleted only once the new one is known to be accepted. */
async function recreate(api: Objects, ref: ObjectRef, live: DataObject, next: DataObject): Promise<DataObject> {
  await api.create(ref, asNew(next), { dryRun: true }).catch((error: unknown) => {
    // Validation and admission come before the check for an existing name. A full quota counts as a refusal too:
    // the cluster frees quota only some time after a delete.
    if (!(error instanceof Raced)) throw error;
  });
  const failure = await api.remove(ref, live).then(() => undefined, asFault);
  // A delete whose answer was lost may have happened, so the create is tried whatever it said.
  try {
    return await api.create(ref, asNew(next));
  } catch (error) {
    if (error instanceof Raced) throw failure ?? error;
    const restored = await api.create(ref, asNew(live)).then(
      () => true,
      (again: unknown) => again instanceof Raced,
    );
    const { details } = asFault(error);
    throw restored
      ? error
      : new Fault({ ...details, cause: `${details.cause}, and the immutable Secret may now be missing` });
  }
}

/** Gives the Secret as it is afterwards. */
export async function applyPlan(
  api: Objects,
  ref: ObjectRef,
  live: DataObject | undefined,
  { action, next }: WritePlan,
): Promise<DataObject | undefined> {
  if (action === "none") return live;
  if (!live) return next && api.create(ref, next);
  if (!next) return api.remove(ref, live).then(() => undefined);
  return action === "recreate" ? recreate(api, ref, live, next) : api.replace(ref, next);
}
