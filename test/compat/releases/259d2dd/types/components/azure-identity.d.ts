import * as pulumi from "@pulumi/pulumi";
import type { AzureIdentitySettings } from "../runtime/args/others.js";
import { type AccountArgs, type ServiceAccountRef } from "../runtime/declarations/identity.js";
/** What a store takes as its `auth`. */
export interface AzureIdentityAuth {
    /** The login with a workload identity. */
    workloadIdentity: {
        /** The service account that may log in. */
        serviceAccountRef: ServiceAccountRef;
    };
}
export interface AzureIdentityArgs extends AccountArgs, AzureIdentitySettings {
    /** The keys that may be read, as a store takes them: "name", "cert/name" or "key/name". Each is one role assignment. */
    secrets: string[];
}
/** Lets one service account read the named objects of a key vault with no key. Needs `@pulumi/azure-native`. */
export declare class AzureIdentity extends pulumi.ComponentResource {
    /** The client id of the managed identity. */
    readonly clientId: pulumi.Output<string>;
    /** What the service account must carry. */
    readonly serviceAccountAnnotations: pulumi.Output<Record<string, string>>;
    /** For an `azurekv` store. */
    readonly auth: pulumi.Output<AzureIdentityAuth>;
    constructor(name: string, { engine, secrets, ...args }: AzureIdentityArgs, opts?: pulumi.ComponentResourceOptions);
}
