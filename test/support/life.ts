import { kube, vault } from "../lab/clients.js";
import type { Life } from "../programs/life.js";
import { getSecret, newNamespace } from "./cluster.js";
import { Stack } from "./stack.js";

/** A new namespace and a stack. `edit` changes the program, from what `first` gives. */
export async function living(first: (ns: string) => Partial<Life>, namespace?: string) {
  const [ns, stack] = [namespace ?? (await newNamespace()), await Stack.create()];
  return { ns, stack, edit: (changes: Partial<Life> = {}) => stack.use("life.life", { ns, ...first(ns), ...changes }) };
}

/** The fields and the version of a key in Vault. */
export async function inVault(key: string) {
  const { data, metadata } = (await vault("GET", `secret/data/${key}`))?.data ?? {};
  return data && { ...data, version: metadata.version };
}

export const uidOf = async (ns: string, name: string) => (await getSecret(ns, name))?.metadata.uid;

export const label = (name: string, labels: object) =>
  kube("PATCH", `/api/v1/namespaces/${name}`, { metadata: { labels } });
