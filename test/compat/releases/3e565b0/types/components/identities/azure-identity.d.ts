import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { type Inputs } from "../inputs.js";
import { type AccountArgs, type ServiceAccountRef } from "./identity.js";
declare const schema: z.ZodObject<{
    vaultId: z.ZodString;
    namespace: z.ZodString;
    serviceAccount: z.ZodString;
    resourceGroupName: z.ZodString;
    location: z.ZodOptional<z.ZodString>;
    oidcIssuerUrl: z.ZodString;
}, z.core.$strict>;
export interface AzureIdentityArgs extends AccountArgs, Inputs<z.input<typeof schema>> {
    /** The keys that may be read, as a store takes them: "name", "cert/name" or "key/name". Each is one role assignment. */
    secrets: string[];
}
/** Lets one service account read the named objects of a key vault with no key. Needs `@pulumi/azure-native`. */
export declare class AzureIdentity extends pulumi.ComponentResource {
    /** The client id of the managed identity. */
    readonly clientId: pulumi.Output<string>;
    /** What the service account must carry. */
    readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
    /** For an `azurekv` store. Leave that store's `tenantId` out: ESO refuses one beside the annotation. */
    readonly auth: pulumi.Output<{
        workloadIdentity: {
            serviceAccountRef: ServiceAccountRef;
        };
    }>;
    constructor(name: string, { engine, secrets, ...args }: AzureIdentityArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
