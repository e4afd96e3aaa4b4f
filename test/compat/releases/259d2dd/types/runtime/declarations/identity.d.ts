import * as pulumi from "@pulumi/pulumi";
import type { DeclaredStore } from "../../core/schema/store.js";
import type { Engine } from "../engines/engine.js";
export interface AccountArgs {
    /** Creates the service account, with its annotations. Leave it out where a `Tenant` or you create it. */
    engine?: Engine;
}
/** A Kubernetes service account. */
export interface ServiceAccountRef {
    /** The service account's name. */
    name: string;
    /** Its namespace. */
    namespace: string;
}
export declare function addServiceAccount(parent: pulumi.ComponentResource, name: string, engine: Engine | undefined, account: pulumi.Output<ServiceAccountRef>, annotations: pulumi.Output<Record<string, string>>): pulumi.Resource[];
export declare function plainNames(secrets: string[]): string[];
/** A credential as the input of a dynamic resource, whose delete will need it. Empty where none is given. */
export declare const storedCredential: (text: string | undefined) => string;
/** The account, noted so that a store which logs in as it waits for the cloud to learn of the identity. */
export declare function trusted(account: ServiceAccountRef): ServiceAccountRef;
export declare function usesDeclaredIdentity({ provider, namespace }: DeclaredStore): boolean;
/** Loads a part of an optional peer. */
export declare function peer<T>(resource: pulumi.Resource, label: string, name: string, load: () => T): T;
