import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { awsRoleSettings, PROVIDER_ARN } from "../core/backends/aws/role-schema.js";
import type { AwsRoleSettings } from "../runtime/args/others.js";
import { type AccountArgs, addServiceAccount, peer, type ServiceAccountRef, trusted } from "../runtime/identity.js";
import { parseArgs } from "../runtime/inputs.js";
import { honourOptions } from "../runtime/options.js";
import { after } from "../runtime/outputs.js";

type Settings = z.output<typeof awsRoleSettings>;

/** What a store takes as its `auth`. */
export interface AwsRoleAuth {
  /** The login with IRSA. */
  jwt: {
    /** The service account that may log in. */
    serviceAccountRef: ServiceAccountRef;
  };
}

export interface AwsRoleArgs extends AccountArgs, AwsRoleSettings {}

const policyOf = (Statement: object[]): string => JSON.stringify({ Version: "2012-10-17", Statement });

function trustPolicy({ oidcProviderArn, namespace, serviceAccount }: Settings): string {
  const issuer = PROVIDER_ARN.exec(oidcProviderArn)?.[3];
  const StringEquals = {
    [`${issuer}:sub`]: `system:serviceaccount:${namespace}:${serviceAccount}`,
    [`${issuer}:aud`]: "sts.amazonaws.com",
  };
  return policyOf([
    {
      Effect: "Allow",
      Principal: { Federated: oidcProviderArn },
      Action: "sts:AssumeRoleWithWebIdentity",
      Condition: { StringEquals },
    },
  ]);
}

function readPolicy({ oidcProviderArn, region, secrets = [], parameters = [], kmsKeyArns = [] }: Settings): string {
  const [, partition, account] = PROVIDER_ARN.exec(oidcProviderArn) ?? [];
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

/** Lets one service account read the named secrets and parameters with no key (IRSA). Needs `@pulumi/aws`. */
export class AwsRole extends pulumi.ComponentResource {
  /** The ARN of the IAM role. */
  readonly roleArn: pulumi.Output<string>;
  /** What the service account must carry. */
  readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
  /** For an `aws` store. */
  readonly auth: pulumi.Output<AwsRoleAuth>;

  constructor(name: string, { engine, ...args }: AwsRoleArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:AwsRole", name, {}, opts);
    const label = `AwsRole "${name}"`;
    honourOptions(this, label, args, opts);
    const { Role, RolePolicy } = peer(
      this,
      label,
      "@pulumi/aws",
      () => require("@pulumi/aws/iam") as typeof import("@pulumi/aws/iam/index.js"),
    );
    const own = parseArgs(this, label, awsRoleSettings, args);

    const role = new Role(
      `${name}-role`,
      { assumeRolePolicy: own.get(trustPolicy), permissionsBoundary: args.permissionsBoundary },
      { parent: this, dependsOn: own.checked },
    );
    const policy = new RolePolicy(`${name}-read`, { role: role.name, policy: own.get(readPolicy) }, { parent: this });

    const account = own.get(({ namespace, serviceAccount }) => trusted({ name: serviceAccount, namespace }));
    this.roleArn = role.arn;
    this.serviceAccountAnnotations = role.arn.apply(
      (arn): Record<string, string> => ({ "eks.amazonaws.com/role-arn": arn }),
    );
    const made = [policy, ...addServiceAccount(this, name, engine, account, this.serviceAccountAnnotations)];
    this.auth = after(
      made,
      account.apply((serviceAccountRef) => ({ jwt: { serviceAccountRef } })),
    );
    this.registerOutputs({});
  }
}
