import { putKv } from "../lab/clients.js";
import type { Layout } from "../programs/lifecycle.js";
import { listSecrets, newNamespace } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

export const FIRST = { db: { secrets: "db" }, set: { secrets: ["a", "b"] } };

/** The UID of each synced Secret, by name. */
export async function uidsIn(ns: string): Promise<Record<string, string>> {
  const synced = (await listSecrets(ns)).filter(({ data }) => data?.a !== undefined);
  return Object.fromEntries(synced.map(({ metadata }) => [metadata.name, metadata.uid]));
}

/** A stack with `db` and the set `{a, b}`, or with what `first` says. `edit` changes the program, from `first`. */
export async function deployed(first: Partial<Layout> = {}) {
  const [ns, stack] = [await newNamespace(), await Stack.create()];
  await putKv(`${ns}/v`, { a: `canary-${ns}` });
  const edit = (changes: Partial<Layout> = {}) =>
    stack.use("lifecycle.layout", { ns, resources: FIRST, ...first, ...changes });
  await edit().up();
  return { ns, stack, edit, before: await uidsIn(ns), uids: () => uidsIn(ns) };
}
