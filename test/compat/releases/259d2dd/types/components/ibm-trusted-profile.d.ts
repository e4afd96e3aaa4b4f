import * as pulumi from "@pulumi/pulumi";
import type { IbmProfileLogin, IbmProfileSettings } from "../runtime/args/others.js";
import { type ServiceAccountRef } from "../runtime/declarations/identity.js";
/** What a store takes as its `auth`. */
export interface IbmTrustedProfileAuth {
    /** The login with the profile. */
    trustedProfile: {
        /** The profile's name. */
        name: string;
        /** The service account that may log in. */
        serviceAccountRef: ServiceAccountRef;
    };
}
export interface IbmTrustedProfileArgs extends IbmProfileSettings, IbmProfileLogin {
}
/** Lets one service account of one cluster read IBM Cloud Secrets Manager with no key. */
export declare class IbmTrustedProfile extends pulumi.ComponentResource {
    /** The id of the trusted profile. */
    readonly profileId: pulumi.Output<string>;
    /** For an `ibm` store. Resolves once the login works. */
    readonly auth: pulumi.Output<IbmTrustedProfileAuth>;
    constructor(name: string, { apiKey, ...args }: IbmTrustedProfileArgs, opts?: pulumi.ComponentResourceOptions);
}
