import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { type Inputs } from "../inputs.js";
import { type AccountArgs, type ServiceAccountRef } from "./identity.js";
declare const schema: z.ZodObject<{
    region: z.ZodString;
    secrets: z.ZodOptional<z.ZodArray<z.ZodString>>;
    parameters: z.ZodOptional<z.ZodArray<z.ZodString>>;
    kmsKeyArns: z.ZodOptional<z.ZodArray<z.ZodString>>;
    permissionsBoundary: z.ZodOptional<z.ZodString>;
    namespace: z.ZodString;
    serviceAccount: z.ZodString;
    oidcProviderArn: z.ZodString;
}, z.core.$strict>;
export interface AwsRoleArgs extends AccountArgs, Inputs<z.input<typeof schema>> {
}
/** Lets one service account read the named secrets and parameters with no key (IRSA). Needs `@pulumi/aws`. */
export declare class AwsRole extends pulumi.ComponentResource {
    /** The ARN of the IAM role. */
    readonly roleArn: pulumi.Output<string>;
    /** What the service account must carry. */
    readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
    /** For an `aws` store. */
    readonly auth: pulumi.Output<{
        jwt: {
            serviceAccountRef: ServiceAccountRef;
        };
    }>;
    constructor(name: string, { engine, ...args }: AwsRoleArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
