// Notes what an apply did in the record of each namespace that it reaches.

import type { Objects } from "../kube/api.js";
import { idOf, refOf } from "../kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../net/pool.js";
import type { Fault } from "../schema/errors.js";
import { cached } from "../schema/lazy.js";
import { failureOf, keyOfRun, type LastRun, noteRun } from "../sync/run/record.js";
import type { Step } from "./step.js";

export interface Recording extends Pick<LastRun, "stack" | "schedule"> {
  /** What tells this run's record from those of others. */
  id: string;
  steps: Step[];
  /** The faults that belong to no step. They are noted in each namespace. */
  faults?: Fault[];
  /** The "namespace/name" of Secrets that should be there although this run did not see to them. */
  expected?: string[];
  /** The namespaces that an earlier run reached. */
  before?: string[];
}

export const namespacesOf = (ids: string[]): string[] => [
  ...new Set(ids.flatMap((id) => refOf("Secret", id).namespace ?? [])),
];

/** False where a record is not as it should be. */
export async function recordRun(api: Objects, recording: Recording): Promise<boolean> {
  const { id, stack, schedule, steps, faults = [], expected = [], before = [] } = recording;
  const all = new Map<string, { run: Omit<LastRun, "ended">; isActive: boolean }>();
  const at = (namespace = "") =>
    cached(all, namespace, () => ({
      run: { stack, schedule, secrets: [], failures: faults.map((fault) => failureOf(fault)) },
      isActive: faults.length > 0,
    }));
  for (const { id, secret, status, change, fault } of steps) {
    const own = at(refOf("Secret", id).namespace);
    own.isActive ||= change !== undefined || fault !== undefined;
    if (fault) own.run.failures.push(failureOf(fault, secret && idOf(secret)));
    if (secret?.merges) own.run.merges = true;
    if (secret && (status?.uid || (secret.merges && status?.keys.length))) own.run.secrets.push(secret.name);
  }
  for (const { namespace, name } of expected.map((one) => refOf("Secret", one))) at(namespace).run.secrets.push(name);
  for (const namespace of faults.length > 0 ? before : []) at(namespace);
  for (const { run } of all.values()) run.secrets = [...new Set(run.secrets)].sort();
  let isWhole = true;
  await forEachAtOnce(new Set([...all.keys(), ...before].filter(Boolean)), BATCH_WIDTH, async (namespace) => {
    if (!(await noteRun(api, namespace, { key: keyOfRun(id), ...all.get(namespace) }))) isWhole = false;
  });
  return isWhole;
}
