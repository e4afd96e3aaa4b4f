// The schema of a store's `provider`, put together from the registry.
import * as z from "zod";
import type { Backend } from "../backends/backend.js";
import * as registry from "../backends/registry.js";
import { invalid, listOf, quote } from "../schema/errors.js";
import { suggest } from "../schema/parse.js";
import { defined, refuse } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";

const backends = new Map(Object.entries(registry) as [string, Backend<unknown>][]);

type Shape = { [Name in keyof typeof registry]: z.ZodOptional<(typeof registry)[Name]["schema"]> };
const shape = Object.fromEntries([...backends].map(([name, { schema }]) => [name, schema.optional()])) as Shape;

/** Any other provider of ESO is passed on as it stands. */
export const provider = z
  .object(shape)
  .catchall(z.looseObject({}).optional())
  .transform((given, context): DeclaredStore["provider"] => {
    const [only, ...others] = Object.entries(defined(given));
    if (only && others.length === 0) return { name: only[0], config: only[1] };
    refuse(context, [], "it must name exactly one secret manager", `Set one of: ${[...backends.keys()].join(", ")}`);
    return z.NEVER;
  });

export type ProviderInput = z.input<z.ZodObject<Shape>>;

export const backendOf = ({ provider }: DeclaredStore): Backend<unknown> | undefined => backends.get(provider.name);

/** The backend, once it is known that the direct engine can read this store. */
export function directBackend(store: DeclaredStore): Backend<unknown> {
  const backend = backendOf(store);
  if (!backend) {
    const names = [...backends.keys()];
    const meant = suggest(store.provider.name, names);
    const fix = meant ? `Write "${meant}" if you meant that` : "Use one of those, or the operator engine";
    throw invalid(
      `the direct engine has no backend ${quote(store.provider.name)}, only ${listOf(names)}`,
      fix,
      "provider",
    );
  }
  backend.checkDirect?.(store.provider.config);
  return backend;
}
