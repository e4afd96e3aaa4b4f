import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { tenantSettings } from "../spec/tenant.js";
import type { Engine } from "./engine.js";
import { type ServiceAccountRef } from "./identities/identity.js";
import { type Inputs } from "./inputs.js";
import { SecretSet, type SecretSetArgs } from "./secret-set.js";
import { type ClusterSecretStore, type SecretStoreArgs, type Store } from "./store.js";
type Provider = SecretStoreArgs["provider"];
export interface TenantArgs extends Inputs<z.input<typeof tenantSettings>> {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
    /** False uses a namespace that exists. One that we create goes with the tenant. @default true */
    createNamespace?: boolean;
    /** The tenant's own secret manager and login. A function is given the tenant's service account. */
    provider?: Provider | ((account: pulumi.Output<ServiceAccountRef>) => Provider);
    /** In place of `provider`: a shared store. The namespace is given the labels that its `namespaceSelector` asks for. */
    sharedStore?: ClusterSecretStore;
    /** The tenant's Secrets by name, as in a `SecretSet`. */
    secrets?: SecretSetArgs["secrets"];
}
/** A team's namespace with its own identity, store, Secrets and guard rails. */
export declare class Tenant extends pulumi.ComponentResource {
    /** Resolves once the namespace exists. */
    readonly namespace: pulumi.Output<string>;
    /** The tenant's own service account. */
    readonly serviceAccount: pulumi.Output<ServiceAccountRef>;
    /** The tenant's own store, or the shared one. */
    readonly store: Store;
    /** The tenant's Secrets. */
    readonly secrets: SecretSet;
    constructor(name: string, args: TenantArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
