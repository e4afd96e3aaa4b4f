// What becomes of a removed tenant's namespace.

import { type KubeApi, type Objects, retryRaces } from "../../kube/api.js";
import { entriesOf } from "../../kube/managed-fields.js";
import { describe, type Kind, type KubeObject, type ObjectRef } from "../../kube/objects.js";
import { Fault, listOf } from "../../schema/errors.js";
import { without } from "../../schema/shapes.js";
import { readClaims, withClaims } from "../claims/claims.js";
import { controllerOf } from "../claims/ownership.js";
import type { Proof, Spreading } from "../claims/proof.js";
import { listIfServed, poll } from "../operator/objects.js";
import type { Recorded } from "../run/reconciler.js";
import { keyOfRun, noteRun } from "../run/record.js";
import { refOfText } from "../run/state.js";
import { sameMetadata } from "../secret/plan.js";
import { releaseSecret, type Selects } from "../secret/release.js";
import { chosenAmong } from "../sources/selection.js";
import { foreignContentsOf } from "./contents.js";

const TERMINATION_MS = 300_000;
const CONTROLLER_MS = 30_000;
const NAME_LABEL = "kubernetes.io/metadata.name";

/** A namespace in which the program still declares something stays, and keeps its claim for a later tenant. */
async function fateOf(
  api: KubeApi,
  live: KubeObject,
  selects: Selects,
  isDeclared: boolean,
  ofHost?: string[],
): Promise<{ isDeleted: boolean; what: string }> {
  const ref: ObjectRef = { kind: "Namespace", name: live.metadata.name };
  const claim = readClaims(live).claims.find((one) => selects(one) && !one.keep);
  if (isDeclared || !claim) return { isDeleted: false, what: describe(ref) };
  const contents = (await foreignContentsOf(api, ref.name, claim.stack, ofHost)).join("; ");
  if (contents === "") return { isDeleted: true, what: `${describe(ref)}, which holds nothing else` };
  return { isDeleted: claim.takesContents === true, what: `${describe(ref)} with all that is in it: ${contents}` };
}

/** Deletes those of a tenant's objects that carry the claim, last first: its rights go before the guard that bounds them. */
export async function removeObjects(api: Objects, objects: string[], selects: Selects): Promise<void> {
  for (const ref of objects.map(refOfText).reverse()) {
    await retryRaces(async () => {
      const live = await api.get(ref);
      if (live && readClaims(live).claims.some(selects)) await api.remove(ref, live);
    });
  }
}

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
  ofHost?: string[],
): Promise<string | undefined> {
  const live = proof.declares({ ...ref, kind: "NamespaceLabels" }) ? undefined : await api.get(ref);
  if (!live) return undefined;
  const { isDeleted, what } = await fateOf(api, live, selects, proof.declares(ref), ofHost);
  if (isDeleted) return `will delete ${what}`;
  const labels = labelsOfTenant(live, selects, recorded);
  const taken = labels.length > 0 ? `, and take off its labels ${listOf(labels)} with the Secrets that they bring` : "";
  return taken || readClaims(live).claims.some(selects) ? `will keep ${what}${taken}` : undefined;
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
        cause: `ESO has not finished with ${describe(ref)}`,
        fix: "Check that the controller runs",
      });
    await releaseSecret(api, ref, isOfFanOut);
    await noteRun(api, namespace.metadata.name, { key: keyOfRun(claim.id) });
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
  await removeObjects(api, recorded.keys ?? [], selects);
  const removed = await retryRaces(async () => {
    const live = await api.get(ref);
    const labels = live ? labelsOfTenant(live, selects, recorded) : [];
    if (!live || (!readClaims(live).claims.some(selects) && !recorded.labels?.length)) return undefined;
    proof.require(ref);
    // Another tenant, or the program itself, manages the namespace now.
    if (proof.declares({ ...ref, kind: "NamespaceLabels" })) return undefined;
    if (live.metadata.deletionTimestamp) return live;
    const { isDeleted, what } = await fateOf(api, live, selects, proof.declares(ref));
    if (isDeleted) {
      await api.remove(ref, live);
      await proof.report(`deleted ${what}.`);
      return live;
    }
    // One that is kept on purpose is no longer ours to delete, also for a later tenant of that name.
    const claims = readClaims(live).claims.filter((claim) => !(selects(claim) && claim.keep));
    const metadata = withClaims(
      { ...live.metadata, labels: without(live.metadata.labels, labels) },
      { created: true, claims },
    );
    if (!sameMetadata(live.metadata, metadata)) await api.replace(ref, { ...live, metadata });
    const secrets = await leaveFanOuts(api, { metadata }, proof.fanOuts);
    const taken = [
      labels.length > 0 && `its labels ${listOf(labels)}`,
      secrets.length > 0 && `the Secrets ${listOf(secrets)}`,
    ].filter(Boolean);
    await proof.report(`kept ${what}${taken.length > 0 ? `, and took away ${taken.join(" and ")}` : ""}.`);
    return undefined;
  });
  if (!removed) return;
  if (await poll(TERMINATION_MS, async () => (await api.get(ref))?.metadata.uid !== removed.metadata.uid)) return;
  const fix = `See what holds it with \`kubectl describe namespace ${ref.name}\`, and run again`;
  throw new Fault({ kind: "unavailable", cause: "it is still being deleted after 5 minutes", fix });
}
