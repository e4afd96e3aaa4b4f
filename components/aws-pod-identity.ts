import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { policyOf, readPolicy } from "../core/backends/aws/read-policy.js";
import { awsPodIdentitySettings, CLUSTER_ARN } from "../core/backends/aws/role-schema.js";
import type { AwsPodIdentitySettings } from "../runtime/args/others.js";
import { peer } from "../runtime/declarations/identity.js";
import { after } from "../runtime/inputs/outputs.js";
import { beginComponent } from "../runtime/inputs/resource-options.js";
import { parseArgs } from "../runtime/inputs/unwrap.js";

export interface AwsPodIdentityArgs extends AwsPodIdentitySettings {}

/** Without the conditions, an association in any cluster of the account could use the role. */
function trustPolicy({ clusterArn, namespace, serviceAccount }: z.output<typeof awsPodIdentitySettings>): string {
  const StringEquals = {
    "aws:RequestTag/eks-cluster-arn": clusterArn,
    "aws:RequestTag/kubernetes-namespace": namespace,
    "aws:RequestTag/kubernetes-service-account": serviceAccount,
  };
  const Action = ["sts:AssumeRole", "sts:TagSession"];
  return policyOf([
    { Effect: "Allow", Principal: { Service: "pods.eks.amazonaws.com" }, Action, Condition: { StringEquals } },
  ]);
}

/**
 * Lets the pods of one service account, ESO's controller or a job of `eso-sync`, read the named secrets and parameters
 * with no key (EKS Pod Identity). Their stores set no `auth`. Needs `@pulumi/aws`.
 */
export class AwsPodIdentity extends pulumi.ComponentResource {
  /** The ARN of the IAM role. */
  readonly roleArn: pulumi.Output<string>;

  constructor(name: string, args: AwsPodIdentityArgs, opts?: pulumi.ComponentResourceOptions) {
    super("external-secrets:index:AwsPodIdentity", name, {}, opts);
    const label = beginComponent(this, "AwsPodIdentity", name, args, opts);
    const { Role, RolePolicy, PodIdentityAssociation } = peer(this, label, "@pulumi/aws", () => ({
      ...(require("@pulumi/aws/iam") as typeof import("@pulumi/aws/iam/index.js")),
      PodIdentityAssociation: (require("@pulumi/aws/eks") as typeof import("@pulumi/aws/eks/index.js"))
        .PodIdentityAssociation,
    }));
    const own = parseArgs(this, label, awsPodIdentitySettings, args);

    const role = new Role(
      `${name}-role`,
      { assumeRolePolicy: own.get(trustPolicy), permissionsBoundary: args.permissionsBoundary },
      { parent: this, dependsOn: own.checked },
    );
    const policy = new RolePolicy(
      `${name}-read`,
      { role: role.name, policy: own.get((settings) => readPolicy(settings.clusterArn, settings)) },
      { parent: this },
    );
    const association = new PodIdentityAssociation(
      `${name}-association`,
      {
        clusterName: own.get(({ clusterArn }) => CLUSTER_ARN.exec(clusterArn)?.[1] ?? ""),
        namespace: args.namespace,
        serviceAccount: args.serviceAccount,
        roleArn: role.arn,
      },
      // EKS allows one association for each service account.
      { parent: this, dependsOn: policy, deleteBeforeReplace: true },
    );
    this.roleArn = after([association], role.arn);
    this.registerOutputs({});
  }
}
