import * as pulumi from "@pulumi/pulumi";
import type { AwsRoleSettings } from "../runtime/args/others.js";
import { type AccountArgs, type ServiceAccountRef } from "../runtime/declarations/identity.js";
/** What a store takes as its `auth`. */
export interface AwsRoleAuth {
    /** The login with IRSA. */
    jwt: {
        /** The service account that may log in. */
        serviceAccountRef: ServiceAccountRef;
    };
}
export interface AwsRoleArgs extends AccountArgs, AwsRoleSettings {
}
/** Lets one service account read the named secrets and parameters with no key (IRSA). Needs `@pulumi/aws`. */
export declare class AwsRole extends pulumi.ComponentResource {
    /** The ARN of the IAM role. */
    readonly roleArn: pulumi.Output<string>;
    /** What the service account must carry. */
    readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
    /** For an `aws` store. */
    readonly auth: pulumi.Output<AwsRoleAuth>;
    constructor(name: string, { engine, ...args }: AwsRoleArgs, opts?: pulumi.ComponentResourceOptions);
}
