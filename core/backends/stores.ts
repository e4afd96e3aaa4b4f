// The schema of a store, put together from the registry of backends.

import * as z from "zod";
import { invalid, quote } from "../schema/errors.js";
import { adoptFrom } from "../schema/external-secret.js";
import { OTHER_PROVIDERS } from "../schema/other-providers.js";
import { suggest } from "../schema/parse.js";
import { annotations, defined, labels, namespaceName, objectName, refuse } from "../schema/shapes.js";
import { conditions, type DeclaredStore, limits, storeSettings } from "../schema/store.js";
import type { Backend } from "./backend.js";
import * as registry from "./registry.js";

const backends = new Map(Object.entries(registry) as [string, Backend<unknown>][]);

const passedOn = z.looseObject({}).optional();

const shape: Record<string, z.ZodType> = Object.fromEntries([
  ...[...backends].map(([name, { schema }]) => [name, schema.optional().meta({ wasUntyped: name in OTHER_PROVIDERS })]),
  ...Object.entries(OTHER_PROVIDERS)
    .filter(([name]) => !backends.has(name))
    .map(([name, manager]) => [
      name,
      passedOn.meta({ description: `${manager}, under ESO's own fields. Operator engine only.` }),
    ]),
]);

/** A provider that we have no backend for is passed on as it stands. */
export const provider = z
  .object({
    ...shape,
    other: z.record(z.string(), passedOn).optional().meta({
      description: "A provider that is newer than this package, by ESO's name for it. Operator engine only.",
      example: '{ newManager: { url: "https://example.com" } }',
    }),
  })
  .catchall(passedOn)
  .meta({ title: "StoreProvider", isClosed: true })
  .transform(({ other, ...given }, context): DeclaredStore["provider"] => {
    const [only, ...others] = Object.entries(defined({ ...other, ...given }));
    if (only && others.length === 0) return { name: only[0], config: only[1] };
    refuse(context, [], "it must name exactly one secret manager", `Set one of: ${[...backends.keys()].join(", ")}`);
    return z.NEVER;
  });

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

/** The `spec` of one of ESO's store objects. */
export const storeSpec = z.strictObject({ provider, conditions: conditions.optional(), ...storeSettings });

export const isKnownProvider = (name: string): boolean => Object.hasOwn(shape, name);

export const backendOf = ({ provider }: DeclaredStore): Backend<unknown> | undefined => backends.get(provider.name);

/** The backend, once it is known that the direct engine can read this store. */
export function directBackend(store: DeclaredStore): Backend<unknown> {
  const backend = backendOf(store);
  if (!backend) {
    const names = [...backends.keys()];
    const meant = suggest(store.provider.name, names);
    const fix = meant ? `Write "${meant}" if you meant that` : "Use one of those, or the operator engine";
    throw invalid(
      `the direct engine has no backend ${quote(store.provider.name)}, only ${names.join(", ")}`,
      fix,
      "provider",
    );
  }
  backend.checkDirect?.(store.provider.config);
  return backend;
}
