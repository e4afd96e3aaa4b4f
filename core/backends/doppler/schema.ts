import * as z from "zod";
import { credential, oidcFields, tokenField } from "../../schema/references.js";
import { exactlyOne, onFirstUse, text } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      project: z.string().optional().meta({ description: "The project.", default: "that of a service token" }),
      config: z.string().optional().meta({ description: "The config.", default: "that of a service token" }),
      auth: z
        .strictObject({
          ...tokenField,
          secretRef: z
            .strictObject({ dopplerToken: credential.meta({ description: "The token." }) })
            .optional()
            .meta({ description: "ESO's form of `token`." }),
          oidcConfig: z
            .strictObject({ identity: text.meta({ description: "The id of the identity in Doppler." }), ...oidcFields })
            .optional()
            .meta({ description: "Logs in as a service account, with no stored key." }),
        })
        .check(exactlyOne("token", "secretRef", "oidcConfig"))
        .transform(({ token, ...rest }): typeof rest => (token ? { secretRef: { dopplerToken: token } } : rest))
        .meta({ description: "How to log in." }),
      nameTransformer: z
        .enum(["upper-camel", "camel", "lower-snake", "tf-var", "dotnet-env", "lower-kebab"])
        .optional()
        .meta({ description: "Has Doppler rewrite the names that `find` gives." }),
      format: z
        .enum(["json", "dotnet-json", "env", "yaml", "docker"])
        .optional()
        .meta({ description: "Has `find` give the whole config as one file, under the key `DOPPLER_SECRETS_FILE`." }),
    })
    .meta({ title: "DopplerProvider", description: "One config of Doppler." }),
);

export type DopplerConfig = z.output<typeof schema>;
