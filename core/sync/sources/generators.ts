// The schemas of generators, put together from their registry.

import * as z from "zod";
import type { Generator } from "../../generators/generator.js";
import { GIVEN, isGiven } from "../../generators/given.js";
import * as registry from "../../generators/registry.js";
import { describe } from "../../kube/objects.js";
import { NotServed } from "../../kube/refusals.js";
import { Fault, invalid, listOf, quote, translating } from "../../schema/errors.js";
import { asksForRefreshes, type DeclaredSecret, type GeneratorRef } from "../../schema/external-secret.js";
import { generatedSettings, settingsAmong } from "../../schema/generated.js";
import type { DeclaredGenerator, GeneratorKind } from "../../schema/generator.js";
import { parse, valueAt } from "../../schema/parse.js";
import { atMostOne, text } from "../../schema/shapes.js";
import type { ClusterView } from "./cluster.js";

const generators = new Map(Object.entries(registry) as [string, Generator<unknown>][]);

export const CLUSTER_GENERATOR = "ClusterGenerator" as GeneratorKind;

/** The default `refreshInterval` of `generate`. The shortest of the clouds' tokens lasts an hour. */
export const TOKEN_REFRESH = "30m";

export const isKnownGenerator = (kind: string): boolean =>
  generators.has(kind) || kind === CLUSTER_GENERATOR || isGiven({ kind });

export function generatorOf({ kind }: Pick<DeclaredGenerator, "kind">): Generator<unknown> {
  const generator = isGiven({ kind }) ? (GIVEN[kind] as Generator<unknown>) : generators.get(kind);
  if (generator) return generator;
  const cause = `the direct engine has no generator ${quote(kind)}, only ${listOf([...generators.keys()])}`;
  throw invalid(cause, "Use one of those, or the operator engine");
}

const shape = Object.fromEntries([...generators.values()].map(({ field, schema }) => [field, schema.optional()]));

export const generate = z
  .strictObject({
    ...shape,
    version: z.union([z.int(), text]).optional().meta({
      description:
        "Raising it generates the values again. A text counts as raised when it is new. By itself, it is that of each `generatorRef`.",
      default: "1",
    }),
    ...generatedSettings.shape,
    pullSecret: z
      .union([z.boolean(), text, z.array(text).min(1)])
      .optional()
      .meta({
        description: "Makes an image pull secret of a registry's token, for these hosts. `true` takes the token's own.",
      }),
  })
  .check(atMostOne(...Object.keys(shape)))
  .meta({ title: "Generate" })
  .transform(({ version, pullSecret, ...given }) => {
    const specs = given as Record<string, unknown>;
    const [kind, { field = "" } = {}] = [...generators].find(([, one]) => specs[one.field] !== undefined) ?? [];
    return { kind, spec: specs[field], version: version?.toString(), settings: settingsAmong(given), pullSecret };
  });

export const generatorObjectOf = ({ kind, name }: GeneratorRef, namespace: string): DeclaredGenerator["ref"] => ({
  kind: kind as GeneratorKind,
  name,
  namespace: kind === CLUSTER_GENERATOR ? undefined : namespace,
});

/** One of ESO's generator objects, given its `spec`. */
export function toDeclaredGenerator(ref: DeclaredGenerator["ref"], given: unknown): DeclaredGenerator {
  const kind = ref.kind === CLUSTER_GENERATOR ? parse(text, valueAt(given, ["kind"]), ["spec", "kind"]) : ref.kind;
  const { field, schema } = generatorOf({ kind });
  const path = ref.kind === CLUSTER_GENERATOR ? ["generator", `${field}Spec`] : [];
  return { ref, kind, spec: parse(schema, valueAt(given, path) ?? {}, ["spec", ...path]) };
}

/** The `spec` of its object, where `spec` is the generator's own as ESO takes it. */
export const objectSpecOf = (declared: DeclaredGenerator, spec: unknown): unknown =>
  declared.ref.kind === CLUSTER_GENERATOR
    ? { kind: declared.kind, generator: { [`${generatorOf(declared).field}Spec`]: spec } }
    : spec;

export function checkForDirect(declared: DeclaredGenerator): void {
  generatorOf(declared).checkDirect?.(declared.spec);
}

/** Among those declared with the Secret, else in the cluster. */
export async function findGenerator(
  secret: Pick<DeclaredSecret, "resource" | "generators"> & { metadata: { namespace: string } },
  named: GeneratorRef,
  cluster: ClusterView,
): Promise<DeclaredGenerator> {
  const ref = generatorObjectOf(named, secret.metadata.namespace);
  const declared = secret.generators?.find((one) => one.ref.kind === ref.kind && one.ref.name === ref.name);
  if (declared) return declared;
  const object = await cluster.lookUp(ref).catch((error: unknown) => {
    if (!(error instanceof NotServed)) throw error;
  });
  const place = { resource: secret.resource };
  if (object) {
    return translating(
      () => toDeclaredGenerator(ref, (object as { spec?: unknown }).spec),
      ({ details }) =>
        new Fault({ ...details, ...place, field: [describe(ref), details.field].filter(Boolean).join(", ") }),
    );
  }
  const fix = "Create it first, correct its name, or declare it with `generate`";
  throw new Fault({ kind: "missing", cause: `${describe(ref)} does not exist`, fix });
}

/** A webhook's answer may be a token. It is one where the declaration asks for refreshes, as ESO then asks again. */
export function lifetimeIn({ spec }: DeclaredSecret, declared: DeclaredGenerator): Generator<unknown>["lifetime"] {
  const { lifetime, isLocal } = generatorOf(declared);
  return lifetime === "kept" && !isLocal && asksForRefreshes(spec) ? "token" : lifetime;
}
