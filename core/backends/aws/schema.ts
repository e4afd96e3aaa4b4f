import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, stringMap, text } from "../../schema/shapes.js";

export const awsRegion = z
  .string()
  .regex(
    /^[a-z]{2,4}(-[a-z]+)+-\d+$/,
    because("it is not an AWS region", 'Write one such as "us-east-1" or "eu-central-1"'),
  );
const roleArn = z
  .string()
  .regex(
    /^arn:aws[\w-]*:iam::\d{12}:role\/\S+$/,
    because("it is not a role's ARN", 'Write "arn:aws:iam::ACCOUNT:role/NAME"'),
  );

const auth = z
  .strictObject({
    /** Static keys. Each is the value, or the key of a Secret that holds it. */
    keys: z
      .strictObject({ accessKeyId: credential, secretAccessKey: credential, sessionToken: credential.optional() })
      .optional(),
    secretRef: z
      .strictObject({
        accessKeyIDSecretRef: credential,
        secretAccessKeySecretRef: credential,
        sessionTokenSecretRef: credential.optional(),
      })
      .optional(),
    /** IRSA: the account's `eks.amazonaws.com/role-arn` annotation names the role. `AwsRole` gives this as its `auth`. */
    jwt: z.strictObject({ serviceAccountRef }).optional(),
  })
  .check(atMostOne("keys", "secretRef", "jwt"))
  .transform(({ keys, secretRef, jwt }) => {
    const given = keys && {
      accessKeyIDSecretRef: keys.accessKeyId,
      secretAccessKeySecretRef: keys.secretAccessKey,
      sessionTokenSecretRef: keys.sessionToken,
    };
    return defined({ secretRef: given ?? secretRef, jwt });
  });

export const schema = z.strictObject({
  /** "CertificateManager" is for the operator engine only. @default "SecretsManager" */
  service: z.enum(["SecretsManager", "ParameterStore", "CertificateManager"]).default("SecretsManager"),
  region: awsRegion,
  /** @default the SDK's default chain, of whatever runs the engine */
  auth: auth.optional(),
  /** Assumed after the login and after `additionalRoles`. */
  role: roleArn.optional(),
  additionalRoles: z.array(roleArn).optional(),
  externalID: text.optional(),
  sessionTags: z.array(z.strictObject({ key: text, value: z.string() })).optional(),
  transitiveTagKeys: z.array(text).optional(),
  /** Operator engine only, unless "None". */
  sessionTagsPolicy: z.enum(["None", "Simple", "Custom"]).optional(),
  customSessionTags: stringMap.optional(),
  /** Put before every key. */
  prefix: z.string().optional(),
  /** Concerns only PushSecrets. */
  secretsManager: z.looseObject({}).optional(),
});

export type AwsConfig = z.output<typeof schema>;
