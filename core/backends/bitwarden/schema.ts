import * as z from "zod";
import { authority, credential, tokenField } from "../../schema/references.js";
import { exactlyOne, onFirstUse, optionalUrl } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      organizationID: z.string().meta({ description: "The organisation's id." }),
      projectID: z
        .string()
        .meta({ description: "The project in which names are looked up, and pushed values are made." }),
      auth: z
        .strictObject({
          ...tokenField,
          secretRef: z
            .strictObject({ credentials: credential.meta({ description: "The access token." }) })
            .optional()
            .meta({ description: "ESO's form of `token`." }),
        })
        .check(exactlyOne("token", "secretRef"))
        .transform(({ token, secretRef }) => ({ secretRef: secretRef ?? { credentials: token ?? z.NEVER } }))
        .meta({ description: "The access token of a machine account." }),
      apiURL: optionalUrl.meta({ description: "Bitwarden's API.", default: '"https://api.bitwarden.com"' }),
      identityURL: optionalUrl.meta({
        description: "Its identity service.",
        default: '"https://identity.bitwarden.com"',
      }),
      bitwardenServerSDKURL: optionalUrl.meta({
        description:
          "The bitwarden-sdk-server, which the controller needs. `caBundle` or `caProvider` is its authority.",
      }),
      ...authority,
    })
    .meta({ title: "BitwardenProvider", description: "Bitwarden Secrets Manager." }),
);

export const pushMetadata = z.strictObject({ note: z.string().optional() });

export type BitwardenConfig = z.output<typeof schema>;
