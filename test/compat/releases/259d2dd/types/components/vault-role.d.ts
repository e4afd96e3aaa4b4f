import * as pulumi from "@pulumi/pulumi";
import type { VaultRoleLogin, VaultRoleSettings } from "../runtime/args/others.js";
import { type AccountArgs, type ServiceAccountRef } from "../runtime/declarations/identity.js";
/** What a store takes as its `auth`. */
export interface VaultRoleAuth {
    /** The login with the role. */
    kubernetes: {
        /** Where the auth method is mounted. */
        mountPath: string;
        /** The role's name. */
        role: string;
        /** The service account that may log in. */
        serviceAccountRef: ServiceAccountRef;
    };
}
export interface VaultRoleArgs extends AccountArgs, VaultRoleSettings, VaultRoleLogin {
}
/** Lets one service account read some folders of Vault's KV engine, through Vault's Kubernetes login. */
export declare class VaultRole extends pulumi.ComponentResource {
    /** For a `vault` store. Resolves once the login works. */
    readonly auth: pulumi.Output<VaultRoleAuth>;
    constructor(name: string, { engine, token, ...args }: VaultRoleArgs, opts?: pulumi.ComponentResourceOptions);
}
