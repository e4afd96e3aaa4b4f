import * as z from "zod";
import { contentFields, type DeclarationContext, oneFormat, sharedFields } from "./declaration.js";
import { within } from "./errors.js";
import { type DeclaredSecret, storeRef } from "./external-secret.js";
import { atMostOne, defined, dictionary, namespaceName, text } from "./shapes.js";

const placeFields = {
  namespace: namespaceName
    .optional()
    .meta({ description: "The namespace to write into.", default: "the namespace of a SecretStore" }),
  namespaces: z.array(namespaceName).optional().meta({ description: "Writes a copy into each of these namespaces." }),
};
const onePlace = atMostOne("namespace", "namespaces");

export const setMember = z
  .strictObject({
    ...placeFields,
    ...contentFields,
    store: storeRef.optional().meta({ description: "Reads this Secret from another store than the set's." }),
  })
  .check(onePlace, oneFormat);

const sharedByMembers = z.strictObject({ ...placeFields, ...sharedFields });

/** `member` is `setMember`, with the fields that the layers above add to it. */
export const setDeclaration = <Member extends z.ZodType>(member: Member) =>
  z
    .strictObject({
      secrets: dictionary(text, member).meta({
        description: "The Secrets by name. Each takes what an ExternalSecret takes, and overrides what the set says.",
      }),
      ...sharedByMembers.shape,
    })
    .check(onePlace);

export function toDeclaredSecrets<Member extends z.output<typeof setMember>>(
  { secrets, ...shared }: z.output<typeof sharedByMembers> & { secrets: Record<string, Member> },
  context: Omit<DeclarationContext, "defaultName">,
  toSecret: (form: Member, context: DeclarationContext) => DeclaredSecret,
): DeclaredSecret[] {
  return Object.entries(secrets).flatMap(([defaultName, own]) => {
    const { namespace, namespaces = [namespace] } = (own.namespace ?? own.namespaces) ? own : shared;
    const form = {
      ...shared,
      ...defined(own),
      labels: { ...shared.labels, ...own.labels },
      annotations: { ...shared.annotations, ...own.annotations },
    };
    return [...new Set(namespaces)].map((namespace) => {
      const resource = `${context.resource}, member "${defaultName}"${namespaces.length > 1 ? ` in "${namespace}"` : ""}`;
      const store = own.store ?? context.store;
      const secret = within({ resource }, () =>
        toSecret({ ...form, namespace }, { ...context, resource, defaultName, store }),
      );
      return { ...secret, member: namespaces.length > 1 ? `${defaultName} ${namespace}` : defaultName };
    });
  });
}
