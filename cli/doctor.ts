import { freshChances } from "../core/content/chance.js";
import { checkData, checkNames } from "../core/content/check.js";
import { type Content, makeContent } from "../core/content/content.js";
import { Workspace } from "../core/engine/workspace.js";
import { connectTo } from "../core/kube/api.js";
import type { DataObject } from "../core/kube/objects.js";
import { foundInCluster } from "../core/manifests/documents.js";
import type { Inventory } from "../core/manifests/inventory.js";
import { asFault, Fault } from "../core/schema/errors.js";
import { type DeclaredSecret, merges, targetName } from "../core/schema/external-secret.js";
import type { Sourced } from "../core/sync/admission.js";
import { Fetcher } from "../core/sync/direct/fetch.js";
import { Generation } from "../core/sync/direct/generation.js";
import { EventLog, fixFor } from "../core/sync/operator/events.js";
import { type EsoObject, readiness } from "../core/sync/operator/objects.js";
import { claimsFor, owningExternalSecret, typeFor } from "../core/sync/ownership.js";
import { ERROR, FINE, type Flags, finish, print, printJson, type Run } from "./command.js";
import { accessOf, defaultNamespace, newInventory, readInput } from "./input.js";
import { ownerOf } from "./owners.js";
import { asErrors, asJson } from "./report.js";

type Link = [name: string, test: () => Promise<string | undefined> | undefined];

async function readCluster(flags: Flags): Promise<Inventory> {
  const inventory = newInventory(flags);
  const namespace = flags.allNamespaces ? undefined : defaultNamespace(flags);
  for (const object of await connectTo(accessOf(flags), flags.requestTimeout).list({
    kind: "ExternalSecret",
    namespace,
  })) {
    inventory.add(foundInCluster(object));
  }
  if (inventory.secrets.length === 0)
    console.error(`warning: there is no ExternalSecret in ${namespace ?? "the cluster"}`);
  return inventory;
}

/** Each link may give a note, and throws if it is broken. */
function linksOf(workspace: Workspace, secret: DeclaredSecret, inCluster: EsoObject | undefined, flags: Flags): Link[] {
  const { name, namespace } = secret.metadata;
  let sourced: Sourced;
  let fetcher: Fetcher;
  let content: Content | undefined;

  const store = async (): Promise<undefined> => {
    sourced = await workspace.sourcesOf(secret);
    fetcher = new Fetcher(sourced, workspace.logins, workspace.cluster);
    await fetcher.admit();
  };
  const remoteKey = async (): Promise<string | undefined> => {
    if ((await fetcher.effects()).length > 0) return "not read, as that would mint a new key";
    const fetched = await fetcher.fetch();
    if (await Generation.of(sourced.secret, workspace.cluster, workspace.logins))
      return "its generators were found, and not run";
    content = makeContent(secret, fetched, freshChances());
    return undefined;
  };
  const target = async (): Promise<string | undefined> => {
    if (content) checkNames(content);
    if (content && !content.sourceless && !merges(secret)) checkData(content.type ?? "Opaque", content.data);
    const live = await workspace.api().get<DataObject>({ kind: "Secret", namespace, name: targetName(secret) });
    // In the cluster the controller writes, and it takes any Secret that has no other owner.
    const owner = inCluster ? { ...ownerOf(secret), inherits: () => true } : ownerOf(secret, flags);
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
    const reason = (await new EventLog(workspace.api(), namespace).latest(inCluster))?.message;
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

interface Diagnosis {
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

const asLines = ({ resource, sound, broken }: Diagnosis): string[] => [
  resource,
  ...sound.map(({ link, note }) => `  ok      ${link}${note ? `: ${note}` : ""}`),
  ...(broken
    ? [`  BROKEN  ${broken.link}: ${broken.field ? `${broken.field}: ` : ""}${broken.cause}`, `  fix     ${broken.fix}`]
    : []),
];

export const doctor: Run = async (flags) => {
  const isOfFiles = Boolean(flags.filename ?? flags.kustomize);
  const inventory = await (isOfFiles ? readInput(flags, { mayBeEmpty: true }) : readCluster(flags));
  const workspace = new Workspace(flags, inventory);
  await workspace.spreadFanOuts();
  const objects = new Map(
    inventory.secrets.map(({ value, found }) => [
      value,
      isOfFiles ? undefined : (found.content as unknown as EsoObject),
    ]),
  );
  const secrets = await workspace.loggingOut(() =>
    workspace.forEach(inventory.secrets, (secret) =>
      workspace.untilStopped(examine(secret.resource, linksOf(workspace, secret, objects.get(secret), flags))),
    ),
  );
  const broken = secrets.filter((one) => one.broken).length;
  const summary = { sound: secrets.length - broken, broken, failed: inventory.faults.length };
  if (flags.output) printJson({ summary, secrets, findings: asErrors(inventory.faults).map(asJson) });
  else print(secrets.flatMap(asLines));
  return finish(inventory.faults, broken === 0 ? FINE : ERROR);
};
