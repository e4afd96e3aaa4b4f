// What a user declares for Secrets and pushes: the forms of core/schema, with the generators and backends of the registries.

import * as z from "zod";
import { declareGiven } from "../generators/given.js";
import {
  contentFields,
  type DeclarationContext,
  oneFormat,
  secretDeclaration,
  toDeclaredSecret,
} from "../schema/declaration.js";
import { digestOf } from "../schema/digest.js";
import { invalid } from "../schema/errors.js";
import { type DeclaredSecret, generatorUses, merges, targetName } from "../schema/external-secret.js";
import { dockerConfigTemplate, goLiteral } from "../schema/formats.js";
import { needlessSettings } from "../schema/generated.js";
import { EACH_NAMESPACE, type FanOut, selectionFields, selectionOf } from "../schema/namespaces.js";
import { PLACEHOLDER } from "../schema/parse.js";
import { type clusterPushDeclaration, type pushDeclaration, toDeclaredPush } from "../schema/push-secret.js";
import { setDeclaration, setMember } from "../schema/secret-set.js";
import { atLeastOne, dictionary, objectName, onFirstUse, secretKey, stemOf } from "../schema/shapes.js";
import type { DeclaredStore } from "../schema/store.js";
import { generatesKeptValue } from "../sync/generated/slot.js";
import { layoutFor } from "../sync/push/rules.js";
import { CLUSTER_GENERATOR, generate, generatorObjectOf, generatorOf, lifetimeIn } from "../sync/sources/generators.js";
import type { DeclaredPushes } from "./declaration.js";

export { certainKeys, expectedKeys } from "../sync/generated/inputs.js";

const generated = {
  generate: generate.optional().meta({
    description:
      "Generates the values, in place of reading them. A password is generated once, and a token before it expires.",
    example: "{ password: { length: 32 }, version: 1 }",
  }),
};

export const secretSettings = secretDeclaration.safeExtend({
  ...generated,
  values: dictionary(secretKey, z.string()).optional().meta({
    description:
      "Values of the program itself, by key. They stand beside the keys of `dataFrom`, and templates see them.",
    isSecret: true,
  }),
  writeOnce: z.boolean().optional().meta({
    description:
      "Keeps each of `values` as it was first written, like a generated value, until `generate.version` is raised.",
    default: "false",
  }),
});
export const setSettings = setDeclaration(setMember.safeExtend(generated).meta({ title: "SecretSetMember" }));
export const fanOutSettings = onFirstUse(() =>
  z
    .strictObject({
      ...selectionFields,
      clusterExternalSecretName: objectName.optional().meta({
        description: "The name of ESO's object, for taking over one that exists.",
        default: "that of each ExternalSecret",
      }),
      ...contentFields,
      ...generated,
    })
    .check(atLeastOne(...Object.keys(selectionFields)), oneFormat),
);

type Form = z.output<typeof secretSettings>;

function asPullSecret({ generate, template, type }: Form, kind: string): Pick<Form, "template" | "type"> {
  const { pullSecret, spec } = generate ?? {};
  if (!pullSecret) return { template, type };
  const refuse = (cause: string, fix: string): never => {
    throw invalid(cause, fix, "generate.pullSecret");
  };
  const { registryOf = () => refuse("this generator gives no login to a registry", "Remove it") } = generatorOf({
    kind,
  });
  const own = registryOf(spec);
  const servers =
    pullSecret === true
      ? [own ?? refuse("the token does not say which registry it is for", "Give the registry's host")]
      : [pullSecret].flat().map(goLiteral);
  const logins = servers.map((server) => ({ server, username: ".username", password: ".password" }));
  return {
    type: type ?? "kubernetes.io/dockerconfigjson",
    template: { ...template, data: { ...template?.data, ".dockerconfigjson": dockerConfigTemplate(logins) } },
  };
}

export function toSecret({ values, writeOnce, ...form }: Form, context: DeclarationContext): DeclaredSecret {
  if (writeOnce && !values) throw invalid("there are no values to write once", "Set values, or remove it", "writeOnce");
  if (!values) return withGenerator(form, context);
  const given = declareGiven(values, writeOnce === true, form.namespace ?? context.storeNamespace ?? "");
  const generatorRef = { kind: given.kind, name: given.ref.name };
  const secret = withGenerator(
    { ...form, dataFrom: [...(form.dataFrom ?? []), { sourceRef: { generatorRef } }] },
    context,
  );
  return { ...secret, generators: [...(secret.generators ?? []), given] };
}

function withGenerator(form: Form, context: DeclarationContext): DeclaredSecret {
  const { kind, spec, version, pullSecret, settings } = form.generate ?? {};
  if (kind === undefined) {
    const secret = toDeclaredSecret(form, context);
    if (form.generate && (pullSecret || generatorUses(secret.spec).length === 0))
      throw invalid("it names no generator", "Set one, such as password", "generate");
    return { ...secret, version, generated: settings };
  }
  const sourceRef = { generatorRef: { kind, name: "generated" } };
  const secret = toDeclaredSecret(
    { ...form, ...asPullSecret(form, kind), dataFrom: [...(form.dataFrom ?? []), { sourceRef }] },
    context,
  );
  // Its name follows from the Secret's, which is known only now.
  const { ref } = generatorUses(secret.spec).at(-1) as ReturnType<typeof generatorUses>[number];
  const mark = merges(secret) ? `-${digestOf(context.resource, 8)}` : "";
  ref.name = `${stemOf(targetName(secret), 200)}${mark}-generated`;
  if (secret.metadata.namespace === EACH_NAMESPACE) ref.kind = CLUSTER_GENERATOR;
  const declared = { ref: generatorObjectOf(ref, secret.metadata.namespace), kind, spec, isInline: true };
  if (settings && lifetimeIn(secret, declared) !== "kept") throw needlessSettings(settings);
  return { ...secret, version, generated: settings, generators: [declared] };
}

export function toFanOut(form: z.output<typeof fanOutSettings>, context: DeclarationContext): FanOut<DeclaredSecret> {
  const each = toSecret({ ...form, namespace: EACH_NAMESPACE }, context);
  const name = form.clusterExternalSecretName;
  const isShared = generatesKeptValue(each) || (each.generated?.keepIn ?? each.generated?.backingNamespace);
  return {
    name,
    selection: selectionOf(form),
    each: isShared ? { ...each, sharedAs: name ?? targetName(each) } : each,
  };
}

type PushForm = z.output<typeof pushDeclaration> | z.output<typeof clusterPushDeclaration>;

/** `stores` is empty while none is known. */
export function toPushes(
  kind: "PushSecret" | "ClusterPushSecret",
  form: PushForm,
  context: Omit<DeclarationContext, "store">,
  stores: DeclaredStore[],
): DeclaredPushes {
  const refs = new Map(stores.map(({ name, kind }) => [`${kind} ${name}`, { name, kind }]));
  const isCluster = kind === "ClusterPushSecret";
  const push = toDeclaredPush(form, {
    ...context,
    stores: refs.size > 0 ? [...refs.values()] : [{ name: PLACEHOLDER }],
    namespace: isCluster ? EACH_NAMESPACE : context.storeNamespace,
    ...layoutFor(stores[0]),
  });
  return {
    push,
    stores,
    selection: isCluster ? selectionOf(form as z.output<typeof clusterPushDeclaration>) : undefined,
  };
}
