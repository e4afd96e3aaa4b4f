import * as pulumi from "@pulumi/pulumi";
import type { GcpIdentitySettings } from "../runtime/args/others.js";
import { type AccountArgs, type ServiceAccountRef } from "../runtime/declarations/identity.js";
/** What a store takes as its `auth`. */
export interface GcpIdentityAuth {
    /** The login with Workload Identity. */
    workloadIdentity: {
        /** The service account that may log in. */
        serviceAccountRef: ServiceAccountRef;
        /** The cluster's name. */
        clusterName: string;
        /** Its region or zone. */
        clusterLocation: string;
        /** Its project. */
        clusterProjectID: string;
    };
}
export interface GcpIdentityArgs extends AccountArgs, GcpIdentitySettings {
    /** The ids of the secrets that may be read. Each must exist, and is one IAM binding. */
    secrets: string[];
}
/** Lets one service account of a GKE cluster read the named secrets with no key. Needs `@pulumi/gcp`. */
export declare class GcpIdentity extends pulumi.ComponentResource {
    /** The IAM principal of the service account, for further grants. */
    readonly member: pulumi.Output<string>;
    /** For a `gcpsm` store. */
    readonly auth: pulumi.Output<GcpIdentityAuth>;
    constructor(name: string, { engine, secrets, ...args }: GcpIdentityArgs, opts?: pulumi.ComponentResourceOptions);
}
