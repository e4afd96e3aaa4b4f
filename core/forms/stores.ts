// What a user declares for a store, and how it becomes one.

import * as z from "zod";
import { provider } from "../backends/stores.js";
import { adoptFrom, type StoreKind } from "../schema/external-secret.js";
import { parse } from "../schema/parse.js";
import { annotations, defined, labels, namespaceName, objectName } from "../schema/shapes.js";
import { conditions, type DeclaredStore, limits, storeSettings } from "../schema/store.js";

const storeFields = {
  name: objectName.optional().meta({ description: "The store's name in the cluster.", default: "the resource's name" }),
  provider: provider.meta({ description: "One secret manager, and the way to log in to it." }),
  limits: limits.optional().meta({
    description:
      "Bounds what the direct engine asks of the manager. The operator has its own: see `concurrency` there.",
  }),
  onExisting: z.enum(["fail", "adopt"]).optional().meta({
    description: "What the operator engine does with a store of this name that this program did not make.",
    default: '"fail"',
  }),
  adoptFrom,
  labels: labels.optional().meta({ description: "Labels of the store object, on the operator engine." }),
  annotations: annotations.optional().meta({ description: "Annotations of the store object, on the operator engine." }),
  ...storeSettings,
};

export const secretStoreSettings = z.strictObject({
  namespace: namespaceName.meta({
    description: "The one namespace that the store serves, and reads its credentials from.",
  }),
  ...storeFields,
});

export const clusterSecretStoreSettings = z.strictObject({
  conditions: conditions
    .optional()
    .meta({ description: "The namespaces that may use the store: those that meet any one condition.", default: "all" }),
  ...storeFields,
});

const existingFields = {
  name: objectName.optional().meta({ description: "The store's name in the cluster.", default: "the resource's name" }),
};

export const existingStoreSettings = z.strictObject({
  namespace: namespaceName.meta({ description: "The store's namespace." }),
  ...existingFields,
});
export const existingClusterStoreSettings = z.strictObject(existingFields);

type StoreForm = z.output<typeof clusterSecretStoreSettings> & { namespace?: string };

/** The provider of a store that exists, until it is read. */
export const UNREAD = { name: "not known", config: {} };

export const STORE_FORMS = {
  SecretStore: { own: secretStoreSettings, existing: existingStoreSettings },
  ClusterSecretStore: { own: clusterSecretStoreSettings, existing: existingClusterStoreSettings },
};

export function toStore(
  kind: StoreKind,
  resource: string,
  defaultName: string,
  given: Partial<StoreForm>,
): DeclaredStore {
  const { name, provider = UNREAD, limits, onExisting, adoptFrom, namespace, labels, annotations, ...settings } = given;
  const own = { provider, limits, onExisting, adoptFrom, namespace, labels, annotations, settings: defined(settings) };
  return { resource, kind, name: name ?? parse(objectName, defaultName, ["name"]), ...own };
}
