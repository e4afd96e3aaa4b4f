import * as z from "zod";
import { authority, credential, credentialValue, serviceAccountRef } from "../../schema/references.js";
import {
  atLeastOne,
  atMostOne,
  because,
  defined,
  exactlyOne,
  httpUrl,
  onFirstUse,
  stringMap,
  text,
} from "../../schema/shapes.js";

const passwordLogin = (mount: string) =>
  z.strictObject({
    path: text.default(mount).meta({ description: "Where the auth method is mounted." }),
    username: text.meta({ description: "The user's name." }),
    secretRef: credential.meta({ description: "The password, or the key of a Secret that holds it." }),
  });

/** Of several logins, ESO takes the first in this order. */
const LOGINS = ["tokenSecretRef", "appRole", "kubernetes", "ldap", "userPass", "jwt", "cert", "iam", "gcp"] as const;

const auth = onFirstUse(() =>
  z
    .strictObject({
      token: credentialValue.optional().meta({ description: "A token, as a value. We never revoke it." }),
      tokenSecretRef: credential
        .optional()
        .meta({ description: "A token, or the key of a Secret that holds it. We never revoke it." }),
      appRole: z
        .strictObject({
          path: text.default("approle").meta({ description: "Where the auth method is mounted." }),
          roleId: z
            .string()
            .transform((id) => id || undefined)
            .optional()
            .meta({ description: "The role id, as a value." }),
          roleRef: credential.optional().meta({ description: "The key of a Secret that holds the role id." }),
          secretId: credentialValue.optional().meta({ description: "The secret id, as a value." }),
          secretRef: credential.optional().meta({ description: "The key of a Secret that holds the secret id." }),
        })
        .check(exactlyOne("roleId", "roleRef"), exactlyOne("secretId", "secretRef"))
        .transform(({ secretId, secretRef, ...rest }) => ({ ...rest, secretRef: secretId ?? secretRef }))
        .optional()
        .meta({ description: "Logs in with a role id and a secret id." }),
      kubernetes: z
        .strictObject({
          mountPath: text.default("kubernetes").meta({ description: "Where the auth method is mounted." }),
          role: text.meta({ description: "The role to log in to." }),
          serviceAccountRef: serviceAccountRef.optional().meta({
            description: "The service account whose token both engines log in with.",
            default: "the token of the pod that runs the engine",
          }),
          secretRef: credential
            .optional()
            .meta({ description: "A service account's token, in place of `serviceAccountRef`." }),
        })
        .check(atMostOne("serviceAccountRef", "secretRef"))
        .optional()
        .meta({ description: "Logs in with a service account's token, which Vault checks with the cluster." }),
      jwt: z
        .strictObject({
          path: text.default("jwt").meta({ description: "Where the auth method is mounted." }),
          role: z.string().optional().meta({ description: "The role to log in to." }),
          secretRef: credential.optional().meta({ description: "The JWT, or the key of a Secret that holds it." }),
          kubernetesServiceAccountToken: z
            .strictObject({
              serviceAccountRef: serviceAccountRef.meta({ description: "The service account." }),
              audiences: z
                .array(text)
                .optional()
                .meta({ description: "The audiences of the token.", default: '["vault"]' }),
              expirationSeconds: z
                .int()
                .min(600)
                .optional()
                .meta({ description: "How long the token lasts.", default: "600" }),
            })
            .optional()
            .meta({ description: "Takes a new token of a service account for the JWT." }),
        })
        .check(exactlyOne("secretRef", "kubernetesServiceAccountToken"))
        .optional()
        .meta({ description: "Logs in with a JWT, such as an OIDC token." }),
      cert: z
        .strictObject({
          path: text.optional().meta({ description: "Where the auth method is mounted.", default: '"cert"' }),
          vaultRole: text
            .optional()
            .meta({ description: "The certificate role to log in to.", default: "any that matches" }),
          clientCert: credential.meta({ description: "The PEM certificate." }),
          secretRef: credential.meta({ description: "Its PEM key." }),
        })
        .optional()
        .meta({ description: "Logs in with a client certificate." }),
      userPass: passwordLogin("userpass").optional().meta({ description: "Logs in with a user's name and password." }),
      ldap: passwordLogin("ldap").optional().meta({ description: "Logs in with a name and password of LDAP." }),
      iam: z
        .looseObject({})
        .optional()
        .meta({ description: "Logs in with AWS IAM, under ESO's own fields. Operator engine only." }),
      gcp: z
        .looseObject({})
        .optional()
        .meta({ description: "Logs in with a Google identity, under ESO's own fields. Operator engine only." }),
      namespace: z
        .string()
        .optional()
        .meta({ description: "The Vault namespace to log in to.", default: "the store's" }),
    })
    .check(atMostOne("token", "tokenSecretRef"), atLeastOne("token", ...LOGINS))
    .transform(({ token, ...rest }) => {
      const given = { ...rest, tokenSecretRef: token ?? rest.tokenSecretRef };
      const unused = LOGINS.filter((login) => given[login]).slice(1);
      return defined<Partial<typeof given>>({
        ...given,
        ...Object.fromEntries(unused.map((login) => [login, undefined])),
      });
    }),
);

export const schema = onFirstUse(() =>
  z
    .strictObject({
      server: httpUrl.meta({ description: "Vault's address.", example: '"https://vault.example.com:8200"' }),
      path: text
        .optional()
        .meta({ description: "Where the KV engine is mounted. Without it, each key starts with its mount." }),
      version: z.enum(["v1", "v2"]).default("v2").meta({ description: "The KV engine's version." }),
      namespace: z.string().optional().meta({ description: "A Vault Enterprise or OpenBao namespace." }),
      auth: auth.optional().meta({
        description:
          "How to log in. Of several logins, the first of these counts: token, appRole, kubernetes, ldap, userPass, jwt, cert, iam, gcp. Leave it out only behind an agent that adds the token.",
      }),
      ...authority,
      tls: z
        .strictObject({
          certSecretRef: credential.meta({ description: "The PEM certificate." }),
          keySecretRef: credential.meta({ description: "Its PEM key." }),
        })
        .partial()
        .refine(
          ({ certSecretRef, keySecretRef }) => !certSecretRef === !keySecretRef,
          because("it needs both the certificate and its key", "Set both, or neither"),
        )
        .optional()
        .meta({ description: "A client certificate, for a listener that asks for one." }),
      headers: stringMap.optional().meta({ description: "Sent with every request." }),
      readYourWrites: z
        .boolean()
        .optional()
        .meta({ description: "Vault Enterprise: has the controller wait until a replica has its own writes." }),
      forwardInconsistent: z.boolean().optional().meta({
        description: "Vault Enterprise: has a replica that is behind forward the controller's request to the leader.",
      }),
      checkAndSet: z
        .strictObject({
          required: z
            .boolean()
            .optional()
            .meta({ description: "Whether each write must name the version that it replaces." }),
        })
        .optional()
        .meta({ description: "Check-and-set for the controller's pushes to KV 2. The direct engine always uses it." }),
    })
    .meta({ title: "VaultProvider", description: "The KV engine of HashiCorp Vault." }),
);

export type VaultConfig = z.output<typeof schema>;
