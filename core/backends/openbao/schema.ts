import * as z from "zod";
import { authority, credential, tokenField } from "../../schema/references.js";
import { atMostOne, exactlyOne, httpUrl, onFirstUse, text } from "../../schema/shapes.js";

const mountedAt = (path: string) =>
  text.optional().meta({ description: "Where the auth method is mounted.", default: `"${path}"` });

export const schema = onFirstUse(() =>
  z
    .strictObject({
      server: httpUrl.meta({ description: "OpenBao's address.", example: '"https://bao.example.com:8200"' }),
      path: text.optional().meta({ description: "Where the KV engine is mounted.", default: '"kv"' }),
      version: z.enum(["v1", "v2"]).optional().meta({ description: "The KV engine's version.", default: '"v2"' }),
      namespace: z.string().optional().meta({ description: "An OpenBao namespace." }),
      auth: z
        .strictObject({
          ...tokenField,
          tokenSecretRef: credential.optional().meta({ description: "ESO's form of `token`." }),
          appRole: z
            .strictObject({
              path: mountedAt("approle"),
              roleId: text.optional().meta({ description: "The role id, as a value." }),
              roleRef: credential.optional().meta({ description: "The key of a Secret that holds the role id." }),
              secretRef: credential.meta({ description: "The secret id, or the key of a Secret that holds it." }),
            })
            .check(exactlyOne("roleId", "roleRef"))
            .optional()
            .meta({ description: "Logs in with a role id and a secret id." }),
          userPass: z
            .strictObject({
              path: mountedAt("userpass"),
              username: text.meta({ description: "The user's name." }),
              secretRef: credential.meta({ description: "The password, or the key of a Secret that holds it." }),
            })
            .optional()
            .meta({ description: "Logs in with a user's name and password." }),
          namespace: z.string().optional().meta({ description: "The namespace to log in to.", default: "the store's" }),
        })
        .check(exactlyOne("token", "tokenSecretRef", "appRole", "userPass"))
        .transform(({ token, ...rest }): typeof rest => (token ? { ...rest, tokenSecretRef: token } : rest))
        .optional()
        .meta({ description: "How to log in. Leave it out only behind an agent that adds the token." }),
      ...authority,
    })
    .check(atMostOne("caBundle", "caProvider"))
    .meta({
      title: "OpenBaoProvider",
      description: "The KV engine of OpenBao, read-only. A `vault` store can push to it.",
    }),
);

export type OpenBaoConfig = z.output<typeof schema>;
