// What `AwsRole` and `AwsPodIdentity` take.
import * as z from "zod";
import { accountFields } from "../../schema/account.js";
import { because, onFirstUse } from "../../schema/shapes.js";
import { awsRegion } from "./schema.js";

export const PROVIDER_ARN = /^arn:aws[\w-]*:iam::\d{12}:oidc-provider\/([\w./-]+)$/;
export const CLUSTER_ARN = /^arn:aws[\w-]*:eks:[\w-]+:\d{12}:cluster\/([\w-]+)$/;

/** Nothing that a policy would read as a wildcard or a variable, but for one "*" at the end. */
const names = z.array(
  z
    .string()
    .regex(
      /^(arn:aws[\w:-]+:)?[\w/+=.@!-]+\*?$/,
      because("it is not a name, a prefix or an ARN", 'Use "*" only at the end of a prefix'),
    ),
);

const rights = {
  ...accountFields,
  region: awsRegion.meta({ description: "Where the secrets and parameters are." }),
  secrets: names
    .optional()
    .meta({ description: 'Secrets of Secrets Manager: names, prefixes that end in "*", or ARNs.' }),
  parameters: names
    .optional()
    .meta({ description: 'Parameters of Parameter Store: names, prefixes that end in "*", or ARNs.' }),
  kmsKeyArns: z
    .array(z.string().regex(/^arn:aws[\w-]*:kms:[\w:/-]+$/, because("it is not a key's ARN", "Give the whole ARN")))
    .optional()
    .meta({
      description: "Your own KMS keys that encrypt them. The role can decrypt only through the two services.",
    }),
  permissionsBoundary: z
    .string()
    .optional()
    .meta({ description: "The ARN of the policy that bounds the role's rights." }),
};

export type ReadRights = z.output<z.ZodObject<typeof rights>>;

const readsSomething = z.refine<ReadRights>(
  ({ secrets = [], parameters = [] }) => secrets.length + parameters.length > 0,
  {
    path: ["secrets"],
    ...because("the role could read nothing", "Name secrets or parameters"),
  },
);

export const awsRoleSettings = onFirstUse(() =>
  z
    .strictObject({
      oidcProviderArn: z
        .string()
        .regex(
          PROVIDER_ARN,
          because("it is not an OIDC provider's ARN", 'Write "arn:aws:iam::ACCOUNT:oidc-provider/ISSUER"'),
        )
        .meta({ description: "The ARN of the IAM OIDC provider for the cluster." }),
      ...rights,
    })
    .check(readsSomething),
);

export const awsPodIdentitySettings = onFirstUse(() =>
  z
    .strictObject({
      clusterArn: z
        .string()
        .regex(
          CLUSTER_ARN,
          because("it is not an EKS cluster's ARN", 'Write "arn:aws:eks:REGION:ACCOUNT:cluster/NAME"'),
        )
        .meta({ description: "The cluster, which must have the add-on eks-pod-identity-agent." }),
      ...rights,
    })
    .check(readsSomething),
);
