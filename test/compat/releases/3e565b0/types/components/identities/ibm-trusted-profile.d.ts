import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { type Inputs } from "../inputs.js";
import { type ServiceAccountRef } from "./identity.js";
declare const schema: z.ZodObject<{
    instanceId: z.ZodString;
    secretGroups: z.ZodOptional<z.ZodArray<z.ZodString>>;
    iamEndpoint: z.ZodOptional<z.ZodString>;
    namespace: z.ZodString;
    serviceAccount: z.ZodString;
    name: z.ZodOptional<z.ZodString>;
    clusterCrn: z.ZodString;
    clusterType: z.ZodOptional<z.ZodEnum<{
        kubernetes: "kubernetes";
        openshift: "openshift";
    }>>;
}, z.core.$strict>;
declare const apiKeyField: z.ZodObject<{
    apiKey: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export interface IbmTrustedProfileArgs extends Inputs<z.input<typeof schema> & z.input<typeof apiKeyField>> {
}
/** Lets one service account of one cluster read IBM Cloud Secrets Manager with no key. */
export declare class IbmTrustedProfile extends pulumi.ComponentResource {
    /** The id of the trusted profile. */
    readonly profileId: pulumi.Output<string>;
    /** For an `ibm` store. Resolves once the login works. */
    readonly auth: pulumi.Output<{
        trustedProfile: {
            name: string;
            serviceAccountRef: ServiceAccountRef;
        };
    }>;
    constructor(name: string, { apiKey, ...args }: IbmTrustedProfileArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
