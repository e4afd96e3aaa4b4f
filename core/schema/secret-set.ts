import * as z from "zod";
import { contentFields, type DeclarationContext, oneFormat, sharedFields, toDeclaredSecret } from "./declaration.js";
import { within } from "./errors.js";
import { type DeclaredSecret, storeRef } from "./external-secret.js";
import { atMostOne, defined, dictionary, namespaceName, text } from "./shapes.js";

const placeFields = {
  /** @default the namespace of a SecretStore */
  namespace: namespaceName.optional(),
  /** Writes a copy into each of these namespaces. */
  namespaces: z.array(namespaceName).optional(),
};
const onePlace = atMostOne("namespace", "namespaces");

const member = z
  .strictObject({
    ...placeFields,
    ...contentFields,
    /** Reads this Secret from another store than the set's. */
    store: storeRef.optional(),
  })
  .check(onePlace, oneFormat);

export const setDeclaration = z
  .strictObject({
    /** The Secrets by name. Each takes what an ExternalSecret takes, and overrides what the set says. */
    secrets: dictionary(text, member),
    ...placeFields,
    ...sharedFields,
  })
  .check(onePlace);

export function toDeclaredSecrets(
  { secrets, ...shared }: z.output<typeof setDeclaration>,
  around: Omit<DeclarationContext, "defaultName">,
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
      const resource = `${around.resource}, member "${defaultName}"${namespaces.length > 1 ? ` in "${namespace}"` : ""}`;
      const store = own.store ?? around.store;
      return within({ resource }, () =>
        toDeclaredSecret({ ...form, namespace }, { ...around, resource, defaultName, store }),
      );
    });
  });
}
