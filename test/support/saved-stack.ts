// A stack that an earlier release left, with its live objects. RECORD=1 writes a fixture: do that only to add a new
// format beside the old ones.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kube } from "../lab/clients.js";
import type { Stack } from "./stack.js";

/** The API path of each list of objects, by its key in the fixture. */
type Lists = Record<string, string>;

const pathOf = (fixture: string) => join(__dirname, "..", "compat", fixture);

export async function record(stack: Stack, fixture: string, lists: Lists) {
  await stack.up();
  const saved = { state: JSON.parse(await stack.exported()) };
  for (const [key, path] of Object.entries(lists)) saved[key] = (await kube("GET", path)).items;
  const text = JSON.stringify(saved, (key, value) => (key === "sourcePosition" ? undefined : value), 1);
  writeFileSync(pathOf(fixture), `${text.replaceAll(process.env.LAB_KUBE_SERVER, "SERVER")}\n`);
}

export async function restore(stack: Stack, fixture: string, lists: Lists) {
  let text = readFileSync(pathOf(fixture), "utf8").replaceAll("SERVER", process.env.LAB_KUBE_SERVER);
  const objects = () =>
    Object.entries(lists).flatMap(([key, path]) => JSON.parse(text)[key].map((object) => ({ path, object })));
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
    // That write was recorded too, and the operator engine counts revisions by these records.
    await kube("PATCH", `${path}/${metadata.name}`, { metadata: { managedFields: metadata.managedFields } });
  }
  writeFileSync(join(stack.folder, "state.json"), JSON.stringify(JSON.parse(text).state));
  await stack.pulumi("stack", "import", "--file=state.json");
}
