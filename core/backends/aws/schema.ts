import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, onFirstUse, stringMap, text } from "../../schema/shapes.js";

export const awsRegion = z
  .string()
  .regex(
    /^[a-z]{2,4}(-[a-z]+)+-\d+$/,
    because("it is not an AWS region", 'Write one such as "us-east-1" or "eu-central-1"'),
  );
export const roleArn = z
  .string()
  .regex(
    /^arn:aws[\w-]*:iam::\d{12}:role\/\S+$/,
    because("it is not a role's ARN", 'Write "arn:aws:iam::ACCOUNT:role/NAME"'),
  );

export const auth = onFirstUse(() =>
  z
    .strictObject({
      keys: z
        .strictObject({
          accessKeyId: credential.meta({ description: "The id of the access key." }),
          secretAccessKey: credential.meta({ description: "The secret of the access key." }),
          sessionToken: credential.optional().meta({ description: "The token of temporary credentials." }),
        })
        .optional()
        .meta({ description: "Static keys. Each is the value, or the key of a Secret that holds it." }),
      secretRef: z
        .strictObject({
          accessKeyIDSecretRef: credential.meta({ description: "The id of the access key." }),
          secretAccessKeySecretRef: credential.meta({ description: "The secret of the access key." }),
          sessionTokenSecretRef: credential.optional().meta({ description: "The token of temporary credentials." }),
        })
        .optional()
        .meta({ description: "ESO's full form of `keys`." }),
      jwt: z
        .strictObject({
          serviceAccountRef: serviceAccountRef.meta({
            description: "The service account whose token is exchanged for the role.",
          }),
        })
        .optional()
        .meta({
          description:
            "IRSA: the account's `eks.amazonaws.com/role-arn` annotation names the role. `AwsRole` gives this as its `auth`.",
        }),
    })
    .meta({ title: "AwsAuth" })
    .check(atMostOne("keys", "secretRef", "jwt"))
    .transform(({ keys, secretRef, jwt }) => {
      const given = keys && {
        accessKeyIDSecretRef: keys.accessKeyId,
        secretAccessKeySecretRef: keys.secretAccessKey,
        sessionTokenSecretRef: keys.sessionToken,
      };
      return defined({ secretRef: given ?? secretRef, jwt });
    }),
);

export const schema = onFirstUse(() =>
  z
    .strictObject({
      service: z
        .enum(["SecretsManager", "ParameterStore", "CertificateManager"])
        .default("SecretsManager")
        .meta({ description: 'The service to read from. "CertificateManager" is for the operator engine only.' }),
      region: awsRegion.meta({ description: 'The region of the secrets, such as "eu-west-1".' }),
      auth: auth
        .optional()
        .meta({ description: "How to log in.", default: "the SDK's default chain, of whatever runs the engine" }),
      role: roleArn
        .optional()
        .meta({ description: "A role that is assumed after the login and after `additionalRoles`." }),
      additionalRoles: z
        .array(roleArn)
        .optional()
        .meta({ description: "Roles that are assumed one after the other, before `role`." }),
      externalID: text.optional().meta({ description: "The external id that the trust policy of `role` asks for." }),
      sessionTags: z
        .array(
          z.strictObject({
            key: text.meta({ description: "The tag's name." }),
            value: z.string().meta({ description: "The tag's value." }),
          }),
        )
        .optional()
        .meta({ description: "Tags of the session in `role`." }),
      transitiveTagKeys: z
        .array(text)
        .optional()
        .meta({ description: "The session tags that pass on to roles assumed later." }),
      sessionTagsPolicy: z.enum(["None", "Simple", "Custom"]).optional().meta({
        description: 'Which session tags the controller adds by itself. Operator engine only, unless "None".',
      }),
      customSessionTags: stringMap
        .optional()
        .meta({ description: 'Further session tags, with `sessionTagsPolicy: "Custom"`.' }),
      prefix: z.string().optional().meta({ description: "Text to put before every remote key." }),
      secretsManager: z
        .looseObject({})
        .optional()
        .meta({ description: "How a PushSecret deletes: `forceDeleteWithoutRecovery`, or `recoveryWindowInDays`." }),
    })
    .meta({ title: "AwsProvider", description: "AWS Secrets Manager or Parameter Store." }),
);

export type AwsConfig = z.output<typeof schema>;

/** AWS throttles with a 400 and one of these codes. */
export const THROTTLING = /Throttl|TooManyRequests|TooManyUpdates|RequestLimitExceeded/;
