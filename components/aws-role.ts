import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { policyOf, readPolicy } from "../core/backends/aws/read-policy.js";
import { awsRoleSettings, PROVIDER_ARN } from "../core/backends/aws/role-schema.js";
import type { AwsRoleSettings } from "../runtime/args/others.js";
import {
  type AccountArgs,
  addServiceAccount,
  peer,
  type ServiceAccountRef,
  trusted,
} from "../runtime/declarations/identity.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";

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

function trustPolicy({ oidcProviderArn, namespace, serviceAccount }: Settings): string {
  const issuer = PROVIDER_ARN.exec(oidcProviderArn)?.[1];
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
    const label = beginComponent(this, "AwsRole", name, args, opts);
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
    const policy = new RolePolicy(
      `${name}-read`,
      { role: role.name, policy: own.get((settings) => readPolicy(settings.oidcProviderArn, settings)) },
      { parent: this },
    );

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
