import * as z from "zod";
import { credential, oidcFields, tokenField } from "../../schema/references.js";
import { exactlyOne, onFirstUse, optionalUrl, text } from "../../schema/shapes.js";

const accessToken = z.strictObject({ secretRef: credential.meta({ description: "The access token." }) }).optional();

export const schema = onFirstUse(() =>
  z
    .strictObject({
      organization: text.meta({ description: "The organisation." }),
      project: text.meta({ description: "The environment's project." }),
      environment: text.meta({ description: "The environment." }),
      apiUrl: optionalUrl.meta({ description: "The API of ESC.", default: '"https://api.pulumi.com/api/esc"' }),
      auth: z
        .strictObject({
          ...tokenField,
          accessToken: accessToken.meta({ description: "ESO's form of `token`." }),
          oidcConfig: z
            .strictObject({
              organization: text.meta({ description: "The organisation that trusts the cluster." }),
              ...oidcFields,
            })
            .optional()
            .meta({ description: "Logs in as a service account, with no stored key." }),
        })
        .check(exactlyOne("token", "accessToken", "oidcConfig"))
        .optional()
        .meta({ description: "How to log in." }),
      accessToken: accessToken.meta({ description: "ESO's older form of `auth.token`." }),
    })
    .check(exactlyOne("auth", "accessToken"))
    // Every release of ESO takes the older form.
    .transform(({ auth, ...rest }): typeof rest & { auth?: typeof auth } =>
      auth?.token ? { ...rest, accessToken: { secretRef: auth.token } } : { ...rest, ...(auth && { auth }) },
    )
    .meta({ title: "PulumiEscProvider", description: "One environment of Pulumi ESC." }),
);

export type EscConfig = z.output<typeof schema>;
