import * as pulumi from "@pulumi/pulumi";
import type { AwsPodIdentitySettings } from "../runtime/args/others.js";
export interface AwsPodIdentityArgs extends AwsPodIdentitySettings {
}
/**
 * Lets the pods of one service account, ESO's controller or a job of `eso-sync`, read the named secrets and parameters
 * with no key (EKS Pod Identity). Their stores set no `auth`. Needs `@pulumi/aws`.
 */
export declare class AwsPodIdentity extends pulumi.ComponentResource {
    /** The ARN of the IAM role. */
    readonly roleArn: pulumi.Output<string>;
    constructor(name: string, args: AwsPodIdentityArgs, opts?: pulumi.ComponentResourceOptions);
}
