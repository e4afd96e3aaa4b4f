import * as z from "zod";
import { authority, credential, credentialValue, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, defined, exactlyOne, httpUrl, stringMap, text } from "../../schema/shapes.js";

const passwordLogin = (mount: string) =>
  z.strictObject({ path: text.default(mount), username: text, secretRef: credential });

const auth = z
  .strictObject({
    /** A token, as a value. We never revoke it. */
    token: credentialValue.optional(),
    tokenSecretRef: credential.optional(),
    appRole: z
      .strictObject({
        path: text.default("approle"),
        roleId: text.optional(),
        roleRef: credential.optional(),
        /** The secret id, as a value. */
        secretId: credentialValue.optional(),
        secretRef: credential.optional(),
      })
      .check(exactlyOne("roleId", "roleRef"), exactlyOne("secretId", "secretRef"))
      .transform(({ secretId, secretRef, ...rest }) => ({ ...rest, secretRef: secretId ?? secretRef }))
      .optional(),
    kubernetes: z
      .strictObject({
        mountPath: text.default("kubernetes"),
        role: text,
        /** Both engines log in with a token of this account. @default the token of the pod that runs the engine */
        serviceAccountRef: serviceAccountRef.optional(),
        secretRef: credential.optional(),
      })
      .check(atMostOne("serviceAccountRef", "secretRef"))
      .optional(),
    jwt: z
      .strictObject({
        path: text.default("jwt"),
        role: z.string().optional(),
        secretRef: credential.optional(),
        kubernetesServiceAccountToken: z
          .strictObject({
            serviceAccountRef,
            /** @default ["vault"] */
            audiences: z.array(text).optional(),
            expirationSeconds: z.int().min(600).optional(),
          })
          .optional(),
      })
      .check(exactlyOne("secretRef", "kubernetesServiceAccountToken"))
      .optional(),
    cert: z
      .strictObject({
        /** @default "cert" */
        path: text.optional(),
        vaultRole: text.optional(),
        /** The PEM certificate. */
        clientCert: credential,
        /** Its PEM key. */
        secretRef: credential,
      })
      .optional(),
    userPass: passwordLogin("userpass").optional(),
    ldap: passwordLogin("ldap").optional(),
    /** Operator engine only. */
    iam: z.looseObject({}).optional(),
    /** Operator engine only. */
    gcp: z.looseObject({}).optional(),
    /** The Vault namespace to log in to. @default the store's */
    namespace: z.string().optional(),
  })
  .check(
    exactlyOne("token", "tokenSecretRef", "appRole", "kubernetes", "jwt", "cert", "userPass", "ldap", "iam", "gcp"),
  )
  .transform(({ token, tokenSecretRef, ...rest }) => defined({ ...rest, tokenSecretRef: token ?? tokenSecretRef }));

export const schema = z.strictObject({
  /** @example "https://vault.example.com:8200" */
  server: httpUrl,
  /** Where the KV engine is mounted. Without it, each key starts with its mount. */
  path: text.optional(),
  /** The KV engine's version. @default "v2" */
  version: z.enum(["v1", "v2"]).default("v2"),
  /** A Vault Enterprise or OpenBao namespace. */
  namespace: z.string().optional(),
  /** Leave it out only behind an agent that adds the token. */
  auth: auth.optional(),
  ...authority,
  /** A client certificate, for a listener that asks for one. */
  tls: z.strictObject({ certSecretRef: credential, keySecretRef: credential }).optional(),
  headers: stringMap.optional(),
  readYourWrites: z.boolean().optional(),
  forwardInconsistent: z.boolean().optional(),
  checkAndSet: z.strictObject({ required: z.boolean().optional() }).optional(),
});

export type VaultConfig = z.output<typeof schema>;
