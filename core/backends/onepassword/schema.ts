import * as z from "zod";
import { credential, tokenField } from "../../schema/references.js";
import { because, dictionary, duration, exactlyOne, httpUrl, onFirstUse, text } from "../../schema/shapes.js";

export const connectSchema = onFirstUse(() =>
  z
    .strictObject({
      connectHost: httpUrl.meta({ description: "The Connect server.", example: '"https://connect.example.com"' }),
      vaults: dictionary(text, z.int())
        .refine((vaults) => Object.keys(vaults).length > 0, because("it names no vault", "Add one, as in { shop: 1 }"))
        .refine(
          (vaults) => new Set(Object.values(vaults)).size === Object.keys(vaults).length,
          because("two vaults have one place in the order", "Give each its own number"),
        )
        .meta({
          description: "Each vault's name or id, and its place in the order of search.",
          example: "{ shop: 1 }",
        }),
      auth: z
        .strictObject({
          ...tokenField,
          secretRef: z
            .strictObject({ connectTokenSecretRef: credential.meta({ description: "The Connect token." }) })
            .optional()
            .meta({ description: "ESO's form of `token`." }),
        })
        .check(exactlyOne("token", "secretRef"))
        .transform(({ token, secretRef }) => ({ secretRef: secretRef ?? { connectTokenSecretRef: token ?? z.NEVER } }))
        .meta({ description: "A token of the Connect server." }),
    })
    .meta({ title: "OnePasswordProvider", description: "1Password, through a Connect server." }),
);

export const sdkSchema = onFirstUse(() =>
  z
    .strictObject({
      vault: text.optional().meta({ description: "The vault's name or id." }),
      environment: text.optional().meta({ description: "The id of a 1Password Environment, in place of a vault." }),
      auth: z
        .strictObject({
          ...tokenField,
          serviceAccountSecretRef: credential.optional().meta({ description: "ESO's form of `token`." }),
        })
        .check(exactlyOne("token", "serviceAccountSecretRef"))
        .transform(({ token, serviceAccountSecretRef }) => ({
          serviceAccountSecretRef: serviceAccountSecretRef ?? token ?? z.NEVER,
        }))
        .meta({ description: "The token of a 1Password service account." }),
      integrationInfo: z
        .strictObject({
          name: z.string().optional().meta({ description: "The client's name." }),
          version: z.string().optional().meta({ description: "Its version." }),
        })
        .optional()
        .meta({ description: "How 1Password's logs name this client." }),
      cache: z
        .strictObject({
          ttl: duration.optional().meta({ description: "How long a value is kept.", default: '"5m"' }),
          maxSize: z.int().optional().meta({ description: "How many are kept.", default: "100" }),
        })
        .optional()
        .meta({
          description: "Has the controller keep what it read. The direct engine reads each item once in a run.",
        }),
    })
    .check(exactlyOne("vault", "environment"))
    .meta({ title: "OnePasswordSdkProvider", description: "1Password, with a service account and no Connect server." }),
);

const tags = z.array(z.string()).optional();
export const connectMetadata = z.strictObject({ tags, vault: text.optional() });
export const sdkMetadata = z.strictObject({ tags, fieldType: z.string().optional() });

export type ConnectConfig = z.output<typeof connectSchema>;
export type SdkConfig = z.output<typeof sdkSchema>;
export type PushMetadata = z.output<typeof connectMetadata> & z.output<typeof sdkMetadata>;
