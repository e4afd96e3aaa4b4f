// Finds the first broken link between a manager and a Secret.

import { freshChances } from "../content/chance.js";
import { checkData, checkNames } from "../content/check.js";
import { type Content, makeContent } from "../content/content.js";
import type { DataObject } from "../kube/objects.js";
import { asFault, Fault } from "../schema/errors.js";
import { type DeclaredSecret, merges, targetName } from "../schema/external-secret.js";
import type { Sourced } from "../sync/admission.js";
import { Fetcher } from "../sync/direct/fetch.js";
import { Generation } from "../sync/direct/generation.js";
import { EventLog, fixFor } from "../sync/operator/events.js";
import { type EsoObject, readiness } from "../sync/operator/objects.js";
import { claimsFor, owningExternalSecret, typeFor } from "../sync/ownership.js";
import { untilAborted } from "./sync.js";
import type { Workspace } from "./workspace.js";

type Link = [name: string, test: () => Promise<string | undefined> | undefined];

/** Each link may give a note, and throws if it is broken. */
function linksOf(workspace: Workspace, secret: DeclaredSecret, inCluster: EsoObject | undefined): Link[] {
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
    if (await Generation.of(sourced.secret, cluster, logins)) return "its generators were found, and not run";
    content = makeContent(secret, fetched, freshChances());
    return undefined;
  };
  const target = async (): Promise<string | undefined> => {
    if (content) checkNames(content);
    if (content && !content.sourceless && !merges(secret)) checkData(content.type ?? "Opaque", content.data);
    const live = await workspace.settings
      .api()
      .get<DataObject>({ kind: "Secret", namespace, name: targetName(secret) });
    // In the cluster the controller writes, and it takes any Secret that has no other owner.
    const owner = { ...workspace.host.ownerOf(secret), ...(inCluster && { inherits: () => true }) };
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
  const controller = async (): Promise<undefined> => {
    if (readiness(inCluster)?.status === "True") return;
    const reason = (await new EventLog(workspace.settings.api(), namespace).latest(inCluster))?.message;
    const fix = reason ? fixFor(reason) : "Check that it runs, and that it serves this namespace and controller class";
    throw new Fault({
      kind: "unavailable",
      cause: reason ? `ESO reports: ${reason}` : "ESO has not looked at it",
      fix,
    });
  };
  const links: Link[] = [
    ["store", store],
    ["login", () => fetcher.verifyLogins().then(() => undefined)],
    ["remote key", remoteKey],
    ["target", target],
  ];
  return inCluster ? [...links, ["controller", controller]] : links;
}

export interface Diagnosis {
  resource: string;
  /** The links that hold, in order. */
  sound: { link: string; note?: string }[];
  broken?: { link: string; field?: string; cause: string; fix: string };
}

async function examine(resource: string, links: Link[]): Promise<Diagnosis> {
  const sound: Diagnosis["sound"] = [];
  for (const [link, test] of links) {
    try {
      sound.push({ link, note: await test() });
    } catch (error) {
      const { field, cause, fix } = asFault(error).details;
      return { resource, sound, broken: { link, field, cause, fix } };
    }
  }
  return { resource, sound };
}

/** `isLive` says that the objects were read from the cluster, where the controller runs them. */
export function diagnose(workspace: Workspace, isLive: boolean): Promise<Diagnosis[]> {
  return workspace.closing(async () =>
    workspace.forEach(await workspace.secrets(), (secret, { content }) => {
      const links = linksOf(workspace, secret, isLive ? (content as unknown as EsoObject) : undefined);
      return untilAborted(examine(secret.resource, links), workspace.host.signal);
    }),
  );
}
