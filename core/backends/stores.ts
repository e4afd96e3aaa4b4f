// The schema of a store, put together from the registry of backends.

import * as z from "zod";
import { invalid, quote } from "../schema/errors.js";
import { OTHER_PROVIDERS } from "../schema/other-providers.js";
import { suggest } from "../schema/parse.js";
import { defined, refuse } from "../schema/shapes.js";
import { conditions, type DeclaredStore, storeSettings } from "../schema/store.js";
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
