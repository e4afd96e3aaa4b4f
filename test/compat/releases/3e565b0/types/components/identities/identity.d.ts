import * as pulumi from "@pulumi/pulumi";
import type { Engine } from "../engine.js";
export declare const accountFields: {
    /** The namespace of the service account that may log in. */
    namespace: import("zod").ZodString;
    /** The service account that may log in. */
    serviceAccount: import("zod").ZodString;
};
export interface AccountArgs {
    /** Creates the service account, with its annotations. Leave it out where a `Tenant` or you create it. */
    engine?: Engine;
}
export interface ServiceAccountRef {
    name: string;
    namespace: string;
}
export declare function addServiceAccount(parent: pulumi.ComponentResource, name: string, engine: Engine | undefined, account: pulumi.Output<ServiceAccountRef>, annotations: pulumi.Output<Record<string, string>>): pulumi.Resource[];
/** Loads a part of an optional peer. */
export declare function peer<T>(resource: pulumi.Resource, label: string, name: string, load: () => T): T;
