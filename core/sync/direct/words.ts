// What a sync of one Secret will do, in words that are safe to print. Pure.

import { describe, targetOf } from "../../kube/objects.js";
import { listOf } from "../../schema/errors.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import { type Planned, willDo } from "../run/reconciler.js";
import type { WritePlan } from "../secret/plan.js";
import { namesOfWorkloads } from "../secret/restart.js";

/** For content that is not known before the write. */
export function describePending(secret: DeclaredSecret, exists: boolean, pending: string): Planned {
  const restart = secret.restart?.length && exists ? `, and restart ${namesOfWorkloads(secret)}` : "";
  return {
    ...willDo("write", `${describe(targetOf(secret))} with ${pending}${restart}`),
    differences: [`it would get ${pending}`],
  };
}

/** `home` is where its generated values have yet to be stored. */
export function describeWrite(secret: DeclaredSecret, exists: boolean, plan: WritePlan, home?: string): Planned {
  const [what, workloads] = [describe(targetOf(secret)), namesOfWorkloads(secret)];
  const isAbsent = !plan.next && secret.spec.target?.creationPolicy !== "None";
  const warning = isAbsent ? `no value was found, so there is no ${what}` : undefined;
  if (plan.action === "none" && home) return { warning, ...willDo("write", `its generated values to ${home}`) };
  if (plan.action === "none") return { warning, ...(plan.restarts && willDo("restart", workloads)) };
  const changes = [
    listOf(plan.changes, 40) || "metadata only",
    ...(home ? [`with its generated values kept in ${home}`] : []),
    ...(plan.restarts ? [`and restart ${workloads}`] : []),
  ];
  const differences = [...plan.changes, ...(plan.otherChanges ?? [])];
  if (!exists && differences.length === 0) differences.push("it does not exist");
  return { ...willDo(plan.action, `${what}: ${changes.join(", ")}`), differences, keys: plan.keys, warning };
}
