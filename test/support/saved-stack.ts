// A stack that an earlier release left, with its live objects. RECORD=1 writes a fixture from the build that
// LAB_PACKAGE names: do that only to add a new one beside the old.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kube } from "../lab/clients.js";
import { withoutController } from "../lab/operator.js";
import type { Workspace } from "../terraform/workspace.js";

/** A Pulumi stack, or a Terraform workspace. */
interface Stack {
  up(): Promise<unknown>;
  exported(flag: string): Promise<string>;
  imported(state: string): Promise<unknown>;
}

/** The API path of each list of objects, by its key in the fixture. */
type Lists = Record<string, string>;

interface Options {
  /** What differs from one lab to the next, by the word that stands for it in the fixture. */
  places?: Record<string, string>;
  /** Gives what else the fixture holds. */
  more?(): object;
}

const pathOf = (fixture: string) => join(__dirname, "..", "compat", fixture);
const placesOf = ({ places }: Options) => Object.entries({ SERVER: process.env.LAB_KUBE_SERVER, ...places });

async function record(stack: Stack, fixture: string, lists: Lists, options: Options) {
  await stack.up();
  const saved = { state: JSON.parse(await stack.exported("--show-secrets")), ...options.more?.() };
  for (const [key, path] of Object.entries(lists)) saved[key] = (await kube("GET", path)).items;
  const isLocal = (key: string) => key === "sourcePosition" || key === "stackTrace";
  let text = JSON.stringify(saved, (key, value) => (isLocal(key) ? undefined : value), 1);
  for (const [word, place] of placesOf(options)) text = text.replaceAll(place, word);
  writeFileSync(pathOf(fixture), `${text}\n`);
  return saved;
}

async function restore(stack: Stack, fixture: string, lists: Lists, options: Options) {
  let text = readFileSync(pathOf(fixture), "utf8");
  for (const [word, place] of placesOf(options)) text = text.replaceAll(word, place);
  const objects = () =>
    Object.entries(lists).flatMap(([key, path]) =>
      JSON.parse(text)[key].map((object) => ({ path: path.split("?")[0], object })),
    );
  const versions = new Map<string, string>();

  // The server chooses the UIDs, so owners and claims can be put back only once every object exists.
  for (const { path, object } of objects()) {
    const { name, uid } = object.metadata;
    const { metadata } = await kube("POST", path, { ...object, metadata: { name } });
    text = text.replaceAll(uid, metadata.uid);
    versions.set(metadata.uid, metadata.resourceVersion);
  }
  for (const { path, object } of objects()) {
    const metadata = { ...object.metadata, resourceVersion: versions.get(object.metadata.uid) };
    await kube("PUT", `${path}/${metadata.name}`, { ...object, metadata });
    // That write was recorded too, and the operator engine counts revisions by these records. `[{}]` clears them.
    await kube("PATCH", `${path}/${metadata.name}`, { metadata: { managedFields: metadata.managedFields ?? [{}] } });
    // Without its status, ESO would take an ExternalSecret for a new one, and run its generators.
    if (object.spec?.refreshPolicy === "CreatedOnce")
      await kube("PATCH", `${path}/${metadata.name}/status`, { status: object.status });
  }
  const saved = JSON.parse(text);
  await stack.imported(JSON.stringify(saved.state));
  return saved;
}

/** Puts the fixture's state and objects in place, and gives the fixture. */
export function openSaved(stack: Stack, fixture: string, lists: Lists, options: Options = {}) {
  if (process.env.RECORD) return record(stack, fixture, lists, options);
  const restoring = () => restore(stack, fixture, lists, options);
  // The controller must see its objects only once they are whole.
  return lists.externalSecrets ? withoutController(restoring) : restoring();
}

/** The private data in the clear, so that the fixture can be given this lab's addresses and UIDs. */
const recoded = (state: string, code: (value) => unknown) =>
  JSON.parse(state, (key, value) => (key === "private" ? code(value) : value));

export const savedWorkspace = (workspace: Workspace): Stack => ({
  up: () => workspace.apply(),
  exported: async () => JSON.stringify(recoded(workspace.read("terraform.tfstate"), (text) => JSON.parse(atob(text)))),
  imported: async (state: string) =>
    workspace.write(JSON.stringify(recoded(state, (own) => btoa(JSON.stringify(own)))), "terraform.tfstate"),
});
