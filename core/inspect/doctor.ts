// Finds the first broken link between a manager and a Secret.

import { freshChances } from "../content/chance.js";
import { checkData, checkNames } from "../content/check.js";
import { type Content, makeContent } from "../content/content.js";
import type { Engine } from "../engine/engine.js";
import type { Sync } from "../engine/sync.js";
import type { Declaration } from "../forms/declaration.js";
import { Unverifiable } from "../generators/generator.js";
import type { KubeApi } from "../kube/api.js";
import { type DataObject, idOf, targetOf } from "../kube/objects.js";
import { MAY_NOT } from "../kube/refusals.js";
import { asFault, Fault, within } from "../schema/errors.js";
import { type DeclaredSecret, merges, targetName } from "../schema/external-secret.js";
import type { DeclaredPush } from "../schema/push-secret.js";
import type { Owner } from "../sync/claims/claims.js";
import { claimsFor, owningExternalSecret, typeFor } from "../sync/claims/ownership.js";
import { Fetcher } from "../sync/direct/fetch.js";
import { findUses } from "../sync/direct/generation.js";
import { fixFor } from "../sync/operator/events.js";
import type { EsoObject } from "../sync/operator/objects.js";
import type { Sourced } from "../sync/sources/admission.js";
import { checkForDirect } from "../sync/sources/generators.js";
import { troubleOf } from "./eso.js";

/** The declarations under examination, as a host has them. */
export interface Examined {
  api(): KubeApi;
  engine: Engine;
  ownerOf(declared: DeclaredSecret | DeclaredPush): Owner;
  secrets(): Promise<{ value: DeclaredSecret }[]>;
  declarationOf(secret: DeclaredSecret): Promise<{ value: [Sourced] }>;
  declarationOfPush(push: DeclaredPush): Promise<Declaration>;
}

type Link = [name: string, test: () => Promise<string | undefined> | undefined];

function controllerOf(workspace: Examined, object: EsoObject): Link {
  const test = async (): Promise<undefined> => {
    const trouble = await troubleOf(workspace.api(), object);
    if (!trouble) return;
    const fix = trouble.isReported
      ? fixFor(trouble.reason)
      : "Check that it runs, and that it serves this namespace and controller class";
    throw new Fault({
      kind: "unavailable",
      cause: `${trouble.isReported ? "ESO reports: " : ""}${trouble.reason}`,
      fix,
    });
  };
  return ["controller", test];
}

/** ESO runs pushes that the direct engine cannot, so in the cluster only its own word counts. */
function linksOfPush(workspace: Examined, push: DeclaredPush, inCluster: EsoObject | undefined): Link[] {
  if (inCluster) return [controllerOf(workspace, inCluster)];
  let sync: Sync;
  const store = async (): Promise<undefined> => {
    sync = await workspace.engine.declare(await workspace.declarationOfPush(push));
  };
  const remoteKey = async (): Promise<string | undefined> => {
    const [step] = (await sync.prepare({ owner: workspace.ownerOf(push) })).plan().steps;
    const { kind, field } = step?.fault?.details ?? {};
    const source = idOf({ ...push.metadata, name: push.spec.selector.secret?.name ?? "" });
    const isDeclared = (await workspace.secrets()).some(({ value }) => idOf(targetOf(value)) === source);
    if (kind === "missing" && field === "secret" && isDeclared) return "not read, as its Secret does not exist yet";
    if (step?.fault) throw step.fault;
    return step?.change && `it would ${step.change}`;
  };
  return [
    ["store", store],
    ["source and remote key", remoteKey],
  ];
}

/** Each link may give a note, and throws if it is broken. */
function linksOf(workspace: Examined, secret: DeclaredSecret, inCluster: EsoObject | undefined): Link[] {
  const { name, namespace } = secret.metadata;
  const { logins, cluster } = workspace.engine;
  let sourced: Sourced;
  let fetcher: Fetcher;
  let content: Content | undefined;

  const store = async (): Promise<undefined> => {
    [sourced] = (await workspace.declarationOf(secret)).value;
    fetcher = new Fetcher(sourced, logins, cluster);
    await fetcher.admit();
  };
  const remoteKey = async (): Promise<string | undefined> => {
    if ((await fetcher.effects()).length > 0) return "not read, as that would mint a new key";
    const fetched = await fetcher.fetch();
    const uses = await findUses(sourced.secret, cluster);
    for (const { field, declared } of uses) within({ field }, () => checkForDirect(declared));
    for (const { declared } of uses) await logins.verify(declared, namespace);
    if (uses.length > 0) return "its generators were checked, and have generated nothing";
    content = makeContent(secret, fetched, freshChances());
    return [...fetcher.warnings, ...(content.sourceless ? ["nothing was found"] : [])].join("; ") || undefined;
  };
  const target = async (): Promise<string | undefined> => {
    if (content) checkNames(content);
    if (content && !content.sourceless && !merges(secret)) checkData(content.type ?? "Opaque", content.data);
    const live = await workspace.api().get<DataObject>({ kind: "Secret", namespace, name: targetName(secret) });
    // In the cluster the controller writes, and it takes any Secret that has no other owner.
    const owner = { ...workspace.ownerOf(secret), ...(inCluster && { inherits: () => true }) };
    const ownExternalSecret = owningExternalSecret(live) === name ? name : undefined;
    const keys = [...(content?.data.keys() ?? [])];
    claimsFor({
      secret: inCluster ? { ...secret, onExisting: "adopt" } : secret,
      live,
      owner,
      keys,
      ownExternalSecret,
    });
    typeFor(content?.type, live);
    return live ? undefined : "it does not exist yet";
  };
  const links: Link[] = [
    ["store", store],
    ["login", () => fetcher.verifyLogins().then(() => undefined)],
    ["remote key", remoteKey],
    ["target", target],
  ];
  return inCluster ? [...links, controllerOf(workspace, inCluster)] : links;
}

export interface Diagnosis {
  resource: string;
  /** The links that hold, in order. */
  sound: { link: string; note?: string }[];
  broken?: { link: string; field?: string; cause: string; fix: string };
  /** The link that we may not look at, which may well be sound. */
  unseen?: Diagnosis["broken"];
}

async function examine(resource: string, links: Link[]): Promise<Diagnosis> {
  const sound: Diagnosis["sound"] = [];
  for (const [link, test] of links) {
    try {
      sound.push({ link, note: await test() });
    } catch (error) {
      const { field, cause, fix } = asFault(error).details;
      return {
        resource,
        sound,
        [error instanceof Unverifiable || cause.includes(MAY_NOT) ? "unseen" : "broken"]: { link, field, cause, fix },
      };
    }
  }
  return { resource, sound };
}

/** `inCluster` is its object, where that was read from the cluster and the controller runs it. */
export const diagnoseSecret = (examined: Examined, secret: DeclaredSecret, inCluster?: EsoObject): Promise<Diagnosis> =>
  examine(secret.resource, linksOf(examined, secret, inCluster));

export const diagnosePush = (examined: Examined, push: DeclaredPush, inCluster?: EsoObject): Promise<Diagnosis> =>
  examine(push.resource, linksOfPush(examined, push, inCluster));
