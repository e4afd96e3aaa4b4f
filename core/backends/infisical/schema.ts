import * as z from "zod";
import { authority, credential, tokenField } from "../../schema/references.js";
import { atLeastOne, atMostOne, onFirstUse, optionalUrl, text } from "../../schema/shapes.js";

const identityId = credential.meta({ description: "The id of the machine identity." });
const ofCloud = (cloud: string) =>
  z
    .looseObject({})
    .optional()
    .meta({ description: `Logs in with ${cloud}, under ESO's own fields. Operator engine only.` });

/** Of several logins, ESO takes the first in this order. */
export const LOGINS = [
  "universalAuthCredentials",
  "azureAuthCredentials",
  "gcpIdTokenAuthCredentials",
  "gcpIamAuthCredentials",
  "jwtAuthCredentials",
  "ldapAuthCredentials",
  "ociAuthCredentials",
  "kubernetesAuthCredentials",
  "awsAuthCredentials",
  "tokenAuthCredentials",
] as const;

const auth = onFirstUse(() =>
  z
    .strictObject({
      ...tokenField,
      tokenAuthCredentials: z
        .strictObject({ accessToken: credential.meta({ description: "The access token." }) })
        .optional()
        .meta({ description: "ESO's form of `token`." }),
      universalAuthCredentials: z
        .strictObject({
          clientId: credential.meta({ description: "The client id." }),
          clientSecret: credential.meta({ description: "The client secret." }),
        })
        .optional()
        .meta({ description: "Logs in with a client id and secret." }),
      jwtAuthCredentials: z
        .strictObject({ identityId, jwt: credential.meta({ description: "The JWT." }) })
        .optional()
        .meta({ description: "Logs in with a JWT." }),
      ldapAuthCredentials: z
        .strictObject({
          identityId,
          ldapUsername: credential.meta({ description: "The user's name." }),
          ldapPassword: credential.meta({ description: "The password." }),
        })
        .optional()
        .meta({ description: "Logs in with a name and password of LDAP." }),
      kubernetesAuthCredentials: z
        .strictObject({
          identityId,
          serviceAccountTokenPath: credential
            .optional()
            .meta({ description: "The path of another token's file. Operator engine only." }),
        })
        .optional()
        .meta({ description: "Logs in with the token of the pod that runs the engine." }),
      awsAuthCredentials: ofCloud("AWS IAM"),
      azureAuthCredentials: ofCloud("an Azure identity"),
      gcpIamAuthCredentials: ofCloud("a Google key"),
      gcpIdTokenAuthCredentials: ofCloud("a Google identity"),
      ociAuthCredentials: ofCloud("an Oracle Cloud user"),
    })
    .check(atLeastOne("token", ...LOGINS), atMostOne("token", "tokenAuthCredentials"))
    .transform(({ token, ...rest }): typeof rest =>
      token ? { ...rest, tokenAuthCredentials: { accessToken: token } } : rest,
    ),
);

export const schema = onFirstUse(() =>
  z
    .strictObject({
      hostAPI: optionalUrl.meta({ description: "Infisical's API.", default: '"https://app.infisical.com/api"' }),
      auth: auth.meta({ description: "How the machine identity logs in." }),
      secretsScope: z
        .strictObject({
          projectSlug: text.meta({ description: "The project." }),
          environmentSlug: text.meta({ description: "The environment." }),
          organizationSlug: z.string().optional().meta({ description: "The sub-organisation to log in to." }),
          secretsPath: z.string().optional().meta({ description: "The folder in which keys start.", default: '"/"' }),
          recursive: z
            .boolean()
            .optional()
            .meta({ description: "Whether `find` goes into folders.", default: "false" }),
          expandSecretReferences: z
            .boolean()
            .optional()
            .meta({ description: "Whether Infisical fills in references to other secrets.", default: "true" }),
        })
        .meta({ description: "Where the secrets are." }),
      ...authority,
    })
    .meta({ title: "InfisicalProvider", description: "One environment of an Infisical project." }),
);

export type InfisicalConfig = z.output<typeof schema>;
