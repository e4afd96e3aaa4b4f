// What becomes of a removed tenant's namespace.

import { type KubeApi, retryRaces } from "../kube/api.js";
import { entriesOf } from "../kube/managed-fields.js";
import { describe, type Kind, type KubeObject, type ObjectRef } from "../kube/objects.js";
import { Fault, listOf, unlessDenied } from "../schema/errors.js";
import { without } from "../schema/shapes.js";
import { readClaims, withClaims } from "./claims.js";
import { listIfServed, poll } from "./operator/objects.js";
import { controllerOf } from "./ownership.js";
import { sameMetadata } from "./plan.js";
import type { Proof, Spreading } from "./proof.js";
import type { Recorded } from "./reconciler.js";
import { releaseSecret, type Selects } from "./release.js";
import { chosenAmong } from "./selection.js";

const TERMINATION_MS = 300_000;
const CONTROLLER_MS = 30_000;
const NAME_LABEL = "kubernetes.io/metadata.name";
const NOTABLE: Kind[] = ["Deployment", "StatefulSet", "DaemonSet", "PersistentVolumeClaim", "Secret"];

async function withContents(api: KubeApi, ref: ObjectRef): Promise<string> {
  const namesOf = async (kind: Kind): Promise<string[]> => {
    const all = await api.listMetadata({ kind, namespace: ref.name }).catch(unlessDenied);
    if (!all) return [`any ${kind} (we may not list them)`];
    return all.length > 0 ? [`${kind} ${listOf(all.map(({ metadata }) => metadata.name))}`] : [];
  };
  const parts = (await Promise.all(NOTABLE.map(namesOf))).flat();
  return `${describe(ref)} with all that is in it${parts.length > 0 ? `: ${parts.join("; ")}` : ""}`;
}

/** A namespace in which the program still declares something stays, and keeps its claim for a later tenant. */
const goes = (live: KubeObject, selects: Selects, isDeclared: boolean): boolean =>
  !isDeclared && readClaims(live).claims.some((claim) => selects(claim) && !claim.keep);

function labelsOfTenant(live: KubeObject, selects: Selects, recorded: Recorded): string[] {
  const applied = entriesOf(live).filter(({ manager }) => manager.startsWith("pulumi-kubernetes"));
  const written = applied.flatMap(({ fieldsV1 }) =>
    Object.keys(fieldsV1?.["f:metadata"]?.["f:labels"] ?? {}).map((field) => field.slice(2)),
  );
  const keys = recorded.labels ?? (readClaims(live).claims.some(selects) ? written : []);
  return keys.filter((key) => key !== NAME_LABEL && live.metadata.labels?.[key] !== undefined);
}

/** What an owner still has in a namespace, for a host that cannot see its other declarations at a delete. */
export async function claimedIn(
  api: KubeApi,
  namespace: string,
  stack: string,
): Promise<{ isInUse: boolean; fanOuts: Spreading[] }> {
  const kinds: Kind[] = ["Secret", "SecretStore", "ExternalSecret", "PushSecret"];
  const objects = (await Promise.all(kinds.map((kind) => listIfServed(api, { kind, namespace })))).flat();
  const claims = objects.flatMap((object) =>
    readClaims(object).claims.flatMap((claim) =>
      claim.stack === stack ? { ...claim, name: object.metadata.name } : [],
    ),
  );
  return {
    isInUse: claims.some(({ selection }) => !selection || selection.namespaces.includes(namespace)),
    fanOuts: claims.flatMap(({ resource, name, selection }) =>
      selection ? { resource, secretName: name, selection } : [],
    ),
  };
}

/** For a preview: what `releaseNamespace` will do. Undefined where that is nothing. */
export async function describeOffboarding(
  api: KubeApi,
  ref: ObjectRef,
  selects: Selects,
  proof: Pick<Proof, "declares">,
  recorded: Recorded,
): Promise<string | undefined> {
  const live = proof.declares({ ...ref, kind: "NamespaceLabels" }) ? undefined : await api.get(ref);
  if (live && goes(live, selects, proof.declares(ref))) return `will delete ${await withContents(api, ref)}`;
  const labels = live ? labelsOfTenant(live, selects, recorded) : [];
  return labels.length > 0
    ? `will keep ${describe(ref)}, and take off its labels ${listOf(labels)} with the Secrets that they bring`
    : undefined;
}

/** Takes away the Secrets that came by labels which the namespace no longer has. The fan-outs ran while it still had them. */
async function leaveFanOuts(api: KubeApi, namespace: KubeObject, fanOuts: readonly Spreading[]): Promise<string[]> {
  const left: string[] = [];
  for (const { resource, secretName: name } of fanOuts.filter(
    ({ selection }) => chosenAmong([namespace], selection).length === 0,
  )) {
    const ref: ObjectRef = { kind: "Secret", namespace: namespace.metadata.name, name };
    const isOfFanOut: Selects = (claim) => claim.resource === resource;
    const claim = readClaims(await api.get(ref)).claims.find(isOfFanOut);
    if (!claim) continue;
    // ESO forgets a namespace in which its last pass failed, and would then leave its ExternalSecret there for good.
    const isFree = async (): Promise<boolean> => {
      if (!claim.externalSecret) return true;
      const source: ObjectRef = { ...ref, kind: "ExternalSecret", name: claim.externalSecret };
      const isThere = await retryRaces(async () => {
        const live = await api.get(source);
        if (live && controllerOf(live)?.kind === "ClusterExternalSecret" && !live.metadata.deletionTimestamp)
          await api.remove(source, live);
        return live !== undefined;
      });
      return !isThere && !controllerOf(await api.get(ref));
    };
    if (!(await poll(CONTROLLER_MS, isFree)))
      throw new Fault({
        kind: "unavailable",
        cause: `ESO has not let go of ${describe(ref)}`,
        fix: "Check that the controller runs",
      });
    await releaseSecret(api, ref, isOfFanOut);
    if (!claim.keep) left.push(name);
  }
  return left;
}

export async function releaseNamespace(
  api: KubeApi,
  ref: ObjectRef,
  selects: Selects,
  proof: Proof,
  recorded: Recorded,
): Promise<void> {
  const removed = await retryRaces(async () => {
    const live = await api.get(ref);
    const labels = live ? labelsOfTenant(live, selects, recorded) : [];
    if (!live || (!readClaims(live).claims.some(selects) && !recorded.labels?.length)) return undefined;
    proof.require(ref);
    // Another tenant, or the program itself, manages the namespace now.
    if (proof.declares({ ...ref, kind: "NamespaceLabels" })) return undefined;
    if (goes(live, selects, proof.declares(ref))) {
      if (live.metadata.deletionTimestamp) return live;
      const what = await withContents(api, ref);
      await api.remove(ref, live);
      await proof.report?.(`deleted ${what}.`);
      return live;
    }
    // One that is kept on purpose is no longer ours to delete, also for a later tenant of that name.
    const claims = readClaims(live).claims.filter((claim) => !(selects(claim) && claim.keep));
    const metadata = withClaims(
      { ...live.metadata, labels: without(live.metadata.labels, labels) },
      { created: true, claims },
    );
    if (!sameMetadata(live.metadata, metadata)) await api.replace(ref, { ...live, metadata });
    const secrets = await leaveFanOuts(api, { metadata }, proof.fanOuts ?? []);
    const taken = [
      labels.length > 0 && `its labels ${listOf(labels)}`,
      secrets.length > 0 && `the Secrets ${listOf(secrets)}`,
    ].filter(Boolean);
    await proof.report?.(`kept ${describe(ref)}${taken.length > 0 ? `, and took away ${taken.join(" and ")}` : ""}.`);
    return undefined;
  });
  if (!removed) return;
  if (await poll(TERMINATION_MS, async () => (await api.get(ref))?.metadata.uid !== removed.metadata.uid)) return;
  const fix = `See what holds it with \`kubectl describe namespace ${ref.name}\`, and run again`;
  throw new Fault({ kind: "unavailable", cause: "it is still being deleted after 5 minutes", fix });
}
