// What can be said about a declaration before any value is read.

import { admits } from "../../backends/conditions.js";
import { backendOf } from "../../backends/stores.js";
import { Fault, invalid, operatorOnly, within } from "../../schema/errors.js";
import {
  type DataFromEntry,
  type DeclaredSecret,
  type ExternalSecretSpec,
  type RemoteRef,
  type StoreRef,
  storesUsedBy,
} from "../../schema/external-secret.js";
import { EACH_NAMESPACE } from "../../schema/namespaces.js";
import { fieldName, type Path } from "../../schema/parse.js";
import type { DeclaredPush } from "../../schema/push-secret.js";
import { type DeclaredStore, isNamedBy } from "../../schema/store.js";
import { type ClusterView, mustFind } from "./cluster.js";
import { isKnownGenerator } from "./generators.js";

/** A Secret with the stores that it may read. */
export interface Sourced {
  secret: DeclaredSecret;
  stores: readonly DeclaredStore[];
  /** It reads the values of its own `keepIn`. */
  keepsValues?: boolean;
}

/** A push with the stores that it may write to. */
export interface Pushing {
  push: DeclaredPush;
  stores: readonly DeclaredStore[];
}

/** Whatever uses stores from one namespace. */
type Placed = { secret: { metadata: { namespace: string } }; stores: readonly DeclaredStore[] };

/** The fields in use that only the controller can honour. */
export function operatorOnlyFields({ target, syncWindows, data = [], dataFrom = [] }: ExternalSecretSpec): Path[] {
  // ESO itself runs no generator for `data`.
  const generators = (list: "data" | "dataFrom", entries: Pick<DataFromEntry, "sourceRef">[]): Path[] =>
    entries.flatMap(({ sourceRef: { generatorRef } = {} }, index) =>
      generatorRef && (list === "data" || !isKnownGenerator(generatorRef.kind))
        ? [[list, index, "sourceRef", "generatorRef"]]
        : [],
    );
  const { metadata, templateFrom = [] } = target?.template ?? {};
  return [
    ...(syncWindows ? [["syncWindows"]] : []),
    ...(target?.manifest ? [["target", "manifest"]] : []),
    ...(metadata?.finalizers?.length ? [["target", "template", "metadata", "finalizers"]] : []),
    ...templateFrom.flatMap(({ target = "Data" }, index) =>
      /^(data|labels|annotations)$/i.test(target) ? [] : [["target", "template", "templateFrom", index, "target"]],
    ),
    ...generators("data", data),
    ...generators("dataFrom", dataFrom),
  ];
}

export function refuseOperatorOnly(spec: ExternalSecretSpec): void {
  const [path] = operatorOnlyFields(spec);
  if (path) throw operatorOnly(fieldName(path));
}

/** Of several SecretStores with one name, the one in the Secret's own namespace is meant. */
export function findStore({ secret, stores }: Placed, ref: StoreRef | undefined): DeclaredStore | undefined {
  const named = ref ? stores.filter((one) => isNamedBy(one, ref)) : [];
  return named.find(({ namespace }) => namespace === secret.metadata.namespace) ?? named[0];
}

export function storeNamed(sourced: Placed, ref: StoreRef | undefined): DeclaredStore {
  const store = findStore(sourced, ref);
  if (store) return store;
  throw invalid(
    `${ref?.kind ?? "SecretStore"} "${ref?.name}" is not among the declared stores`,
    "Declare it, and pass it as `store`",
  );
}

export interface RemoteUse {
  field: string;
  use: "read" | "extract";
  ref: RemoteRef;
  store: StoreRef | undefined;
}

export function remoteUses({ data = [], dataFrom = [], secretStoreRef }: ExternalSecretSpec): RemoteUse[] {
  const storeOf = (entry: { sourceRef?: { storeRef?: StoreRef } }): StoreRef | undefined =>
    entry.sourceRef?.storeRef ?? secretStoreRef;
  return [
    ...dataFrom.flatMap((entry, index): RemoteUse[] =>
      entry.extract ? [{ field: `dataFrom[${index}]`, use: "extract", ref: entry.extract, store: storeOf(entry) }] : [],
    ),
    ...data.map(
      (entry): RemoteUse => ({
        field: fieldName(["data", entry.secretKey]),
        use: "read",
        ref: entry.remoteRef,
        store: storeOf(entry),
      }),
    ),
  ];
}

/** A namespaced store serves its own namespace only. */
export function checkServes(store: DeclaredStore | undefined, namespace: string): void {
  if (store?.namespace === undefined || store.namespace === namespace) return;
  const cause = `${store.resource} serves only namespace "${store.namespace}"`;
  if (namespace === EACH_NAMESPACE) throw invalid(cause, "Use a ClusterSecretStore", "store");
  const fix = `Declare a SecretStore in "${namespace}", or use a ClusterSecretStore`;
  throw invalid(`${cause}, not "${namespace}"`, fix, "namespace");
}

/** Each store must serve the Secret's namespace, and each reference must make sense to its backend. */
export function checkSources(sourced: Sourced): void {
  const { secret } = sourced;
  for (const { ref } of storesUsedBy(secret)) checkServes(findStore(sourced, ref), secret.metadata.namespace);
  for (const { field, use, ref, store } of remoteUses(secret.spec)) {
    const declared = findStore(sourced, store);
    within({ field }, () => declared && backendOf(declared)?.checkRef?.(ref, use));
  }
}

/** The namespace is read only when a label selector has to decide, so that names and patterns need no right to it. */
export async function checkConditions(store: DeclaredStore, namespace: string, cluster: ClusterView): Promise<void> {
  if (admits(store, namespace)) return;
  const selectors = store.settings.conditions?.flatMap(({ namespaceSelector }) => namespaceSelector ?? []) ?? [];
  if (selectors.length > 0) {
    const { labels = {} } = (await mustFind(cluster, { kind: "Namespace", name: namespace })).metadata;
    if (admits(store, namespace, labels)) return;
  }
  throw new Fault({
    // A label may still be added in this run.
    kind: selectors.length > 0 ? "denied" : "invalid",
    field: "namespace",
    cause: `the conditions of ${store.resource} do not admit namespace "${namespace}"`,
    fix: "Add the namespace to them, or use another store",
  });
}
