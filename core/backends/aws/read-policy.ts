// The IAM policy of an identity that may read the named secrets, and nothing else.
import type { ReadRights } from "./role-schema.js";

export const policyOf = (Statement: object[]): string => JSON.stringify({ Version: "2012-10-17", Statement });

/** `anyArn` gives the partition and the account. */
export function readPolicy(
  anyArn: string,
  { region, secrets = [], parameters = [], kmsKeyArns = [] }: ReadRights,
): string {
  const [, partition, , , account] = anyArn.split(":");
  const arn = (service: string, name: string, resource: string): string =>
    name.startsWith("arn:") ? name : `arn:${partition}:${service}:${region}:${account}:${resource}`;
  // Secrets Manager adds six random characters to each name.
  const secretArns = secrets.map((name) =>
    arn("secretsmanager", name, `secret:${name}${name.endsWith("*") ? "" : "-??????"}`),
  );
  const parameterArns = parameters.map((name) => arn("ssm", name, `parameter/${name.replace(/^\//, "")}`));
  const via = {
    StringEquals: {
      "kms:ViaService": ["secretsmanager", "ssm"].map((service) => `${service}.${region}.amazonaws.com`),
    },
  };
  const statements = [
    { Action: ["secretsmanager:GetSecretValue", "secretsmanager:DescribeSecret"], Resource: secretArns },
    { Action: ["ssm:GetParameter", "ssm:GetParameters", "ssm:ListTagsForResource"], Resource: parameterArns },
    // AWS checks a listing against the folder itself. On a single name, this would also give all that lies below it.
    {
      Action: ["ssm:GetParametersByPath"],
      Resource: parameterArns
        .filter((one) => one.endsWith("/*"))
        .flatMap((one) => [one.slice(0, -2), one.slice(0, -1), one]),
    },
    { Action: ["kms:Decrypt"], Resource: kmsKeyArns, Condition: via },
  ];
  return policyOf(
    statements.filter(({ Resource }) => Resource.length > 0).map((statement) => ({ Effect: "Allow", ...statement })),
  );
}
