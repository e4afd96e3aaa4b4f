import * as z from "zod";
import type { Path } from "./parse.js";
import { because, isPlainObject, namespaceName, objectName, secretKey } from "./shapes.js";

/** An object in the cluster that a store's configuration names. A class, so that any provider's can be found. */
export class Reference {
  declare readonly name: string;
  declare readonly namespace?: string;
  declare readonly key?: string;
  declare readonly audiences?: string[];
  declare readonly type?: "Secret" | "ConfigMap";

  constructor(fields: Reference) {
    Object.assign(this, fields);
  }
}

/** One that names a service account. */
export class AccountReference extends Reference {}

/** A credential that the user gave as a value. Private, so that no serialiser or logger prints it. */
export class InlineCredential {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
  }

  reveal(): string {
    return this.#value;
  }
}

const place = {
  name: objectName.meta({ description: "The object's name." }),
  namespace: namespaceName.optional().meta({
    description: "The object's namespace. Only a cluster store may name another than its own.",
    default: "the namespace of the Secret being synced",
  }),
};
const toReference = (fields: Reference): Reference => new Reference(fields);

export const credentialValue = z
  .string()
  .min(1)
  .transform((value) => new InlineCredential(value))
  .meta({ isSecret: true });

export const secretKeyRef = z
  .strictObject({
    ...place,
    key: secretKey
      .optional()
      .meta({ description: "The key that holds the credential. Only a login with a default key may leave it out." }),
  })
  .transform(toReference)
  .meta({ title: "SecretKeyRef" });

/** The credential itself, or the key of a Secret that holds it. */
export const credential = z.union([credentialValue, secretKeyRef]);
export type Credential = z.output<typeof credential>;

export const serviceAccountRef = z
  .strictObject({
    ...place,
    audiences: z.array(z.string()).optional().meta({ description: "Further audiences of the token." }),
  })
  .transform((fields): Reference => new AccountReference(fields))
  .meta({ title: "ServiceAccountSelector" });

/** The certificate authority that signed a server's certificate. */
export const authority = {
  caBundle: z
    .string()
    .transform((pem) => (pem.includes("-----BEGIN") ? Buffer.from(pem).toString("base64") : pem.replace(/\s/g, "")))
    .refine(
      (encoded) => /^([A-Za-z0-9+/]{2,}=*)?$/.test(encoded),
      because("it holds no certificate", "Give the PEM text of the authority, or its base64"),
    )
    .transform((encoded) => encoded || undefined)
    .optional()
    .meta({ description: "PEM text, or its base64 as ESO takes it." }),
  caProvider: z
    .strictObject({
      ...place,
      type: z.enum(["Secret", "ConfigMap"]).meta({ description: "The kind of the object." }),
      key: secretKey.meta({ description: "The key that holds the PEM text." }),
    })
    .meta({ title: "CaProvider" })
    .transform(toReference)
    .optional()
    .meta({ description: "A Secret or ConfigMap that holds the PEM text." }),
};

/** Copies `config` with each reference and inline credential replaced. */
export function mapReferences(
  config: unknown,
  replace: (found: Credential, path: Path) => unknown,
  path: Path = [],
): unknown {
  if (config instanceof Reference || config instanceof InlineCredential) return replace(config, path);
  if (Array.isArray(config)) return config.map((item, index) => mapReferences(item, replace, [...path, index]));
  if (!isPlainObject(config)) return config;
  const entries = Object.entries(config).map(([key, item]) => [key, mapReferences(item, replace, [...path, key])]);
  return Object.fromEntries(entries);
}

export function findReferences(config: unknown): { found: Credential; path: Path }[] {
  const all: { found: Credential; path: Path }[] = [];
  mapReferences(config, (found, path) => all.push({ found, path }));
  return all;
}

/** Where the first credential that is given as a value stands. */
export function pathOfInlineCredential(config: unknown): Path | undefined {
  return findReferences(config).find(({ found }) => found instanceof InlineCredential)?.path;
}

/** The short form of a login with one token. */
export const tokenField = {
  token: credential.optional().meta({ description: "The token, or the key of a Secret that holds it." }),
};

/** The fields of a login that trades a service account's token for the manager's own. */
export const oidcFields = {
  serviceAccountRef: serviceAccountRef.meta({ description: "The service account whose token logs in." }),
  expirationSeconds: z.int().optional().meta({ description: "How long that token lasts.", default: "600" }),
};
