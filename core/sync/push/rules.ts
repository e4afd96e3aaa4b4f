// What can be said about a push before anything is read, on either engine.

import type { PushRules } from "../../backends/backend.js";
import { backendOf } from "../../backends/stores.js";
import { stepsOf } from "../../content/path/set.js";
import { digestOf } from "../../schema/digest.js";
import { invalid, operatorOnly, quote, within } from "../../schema/errors.js";
import { EACH_NAMESPACE } from "../../schema/namespaces.js";
import { fieldName, type Path, parse } from "../../schema/parse.js";
import {
  type DeclaredPush,
  namedStores,
  type PushContext,
  type PushEntry,
  type PushedPlace,
  type PushSecretSpec,
  remotesOf,
} from "../../schema/push-secret.js";
import { InlineCredential, mapReferences } from "../../schema/references.js";
import { defined } from "../../schema/shapes.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Identity } from "../run/identity.js";
import { checkServes, findStore, type Pushing, storeNamed } from "../sources/admission.js";

export const rulesOf = (store: DeclaredStore | undefined): PushRules | undefined =>
  store && backendOf(store)?.pushRules?.(store.provider.config);

export const storesOf = ({ push, stores }: Pushing): DeclaredStore[] =>
  namedStores(push.spec).map((ref) => storeNamed({ secret: push, stores }, ref));

/** How the short form is laid out for this store's manager. One that we have no backend for is taken to have fields. */
export function layoutFor(store: DeclaredStore | undefined): Pick<PushContext, "propertyFor" | "defaultMetadata"> {
  const { properties, defaultMetadata } = rulesOf(store) ?? {};
  const escaped = (name: string): string => name.replace(/\.|^(?=-?\d+$)/g, "\\$&");
  return {
    propertyFor: (name) => (properties === "none" ? undefined : properties === "paths" ? escaped(name) : name),
    defaultMetadata,
  };
}

export const fieldOfEntry = ({ match }: PushEntry): string =>
  match.secretKey ? fieldName(["data", match.secretKey]) : "key";

/** The entry's own settings for the manager, as the direct engine takes them. */
export function metadataOf({ metadata }: PushEntry, rules: PushRules): unknown {
  if (metadata === undefined) return undefined;
  if (!rules.metadata) throw operatorOnly("metadata");
  return parse(rules.metadata, metadata.spec ?? (metadata.kind ? {} : metadata), ["metadata"]);
}

/** The fields in use that only the controller can honour. */
export function operatorOnlyPushFields({ selector, secretStoreRefs, dataTo }: PushSecretSpec): Path[] {
  return [
    ...(selector.generatorRef ? [["selector", "generatorRef"]] : []),
    ...(selector.secret && !selector.secret.name ? [["selector", "secret", "selector"]] : []),
    ...secretStoreRefs.flatMap(({ name }, index) => (name ? [] : [["secretStoreRefs", index, "labelSelector"]])),
    ...(dataTo ? [["dataTo"]] : []),
  ];
}

function checkEntry(entry: PushEntry, rules: PushRules, { spec }: DeclaredPush, engine: "direct" | "operator"): void {
  const { property, remoteKey } = entry.match.remoteRef;
  rules.check?.(entry.match, engine);
  if (engine === "direct") metadataOf(entry, rules);
  if (!property) return;
  if (rules.properties === "none")
    throw invalid(`the manager has no properties, so this would replace all of ${quote(remoteKey)}`, "Remove property");
  if (rules.properties !== "paths") return;
  if (engine === "direct") stepsOf(property);
  else if (spec.deletionPolicy === "Delete") {
    const cause = `ESO would delete all of ${quote(remoteKey)} with this one property`;
    throw invalid(cause, 'Use deletionPolicy "None", a key of its own, or the direct engine');
  }
}

export function checkServed(pushing: Pushing): void {
  const { namespace } = pushing.push.metadata;
  // Each namespace of a ClusterPushSecret may have a store of its own, under one name.
  if (namespace !== EACH_NAMESPACE) for (const store of storesOf(pushing)) checkServes(store, namespace);
}

export function checkPush({ push, stores }: Pushing, engine: "direct" | "operator"): void {
  const [path] = engine === "direct" ? operatorOnlyPushFields(push.spec) : [];
  if (path) throw operatorOnly(fieldName(path));
  for (const ref of namedStores(push.spec)) {
    const store = findStore({ secret: push, stores }, ref);
    const rules = rulesOf(store);
    // ESO's fake keeps what is pushed in the controller's memory.
    if (store && !rules && backendOf(store) && (engine === "direct" || store.provider.name !== "fake"))
      throw invalid(
        `${store.resource} is read-only: nothing can be pushed to ${quote(store.provider.name)}`,
        "Use another store",
        "store",
      );
    for (const entry of rules ? (push.spec.data ?? []) : [])
      within({ field: fieldOfEntry(entry) }, () => checkEntry(entry, rules as PushRules, push, engine));
  }
}

/** It names no server, as a new address may lead to the same manager. `id` is the manager's own for the key. */
export function identityOfPlace({ key, property }: PushedPlace, store?: DeclaredStore, id?: string): Identity {
  const path = rulesOf(store)?.pathOf?.(key);
  return defined({
    kind: "RemoteKey",
    name: key,
    parts: property ? [property] : undefined,
    path: path && digestOf([store?.provider.name, path], 12),
    instance: id && digestOf(id, 12),
  });
}

/** Each place in each store. */
export const identitiesOfPush = (pushing: Pushing): Identity[] =>
  namedStores(pushing.push.spec).flatMap((ref) =>
    remotesOf(pushing.push.spec).map((place) =>
      identityOfPlace(place, findStore({ secret: pushing.push, stores: pushing.stores }, ref)),
    ),
  );

/** A remote key belongs to its manager, whichever store leads there. A store's references resolve in `namespace`. */
export function placeOf(store: DeclaredStore, key: string, namespace: string): string {
  const { name, config } = store.provider;
  const spelt = (): unknown =>
    mapReferences(config, (found) =>
      found instanceof InlineCredential
        ? found.reveal()
        : { ...found, namespace: store.namespace ?? found.namespace ?? namespace },
    );
  // It may hold a credential, so it never leaves memory.
  return `${name} ${rulesOf(store)?.addressOf?.(key) ?? JSON.stringify([spelt(), key])}`;
}

/** What is left of a key's name in any spelling that a store allows. */
export const groupOf = (store: DeclaredStore, key: string): string =>
  `${store.provider.name} ${key.split("/").at(-1)?.toLowerCase()}`;
