import * as pulumi from "@pulumi/pulumi";
import type { TenantSettings } from "../runtime/args/others.js";
import type { SecretSetMember } from "../runtime/args/secrets.js";
import type { StoreProvider } from "../runtime/args/stores.js";
import { type ServiceAccountRef } from "../runtime/declarations/identity.js";
import { Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
import type { ClusterSecretStore } from "./cluster-secret-store.js";
import { SecretSet } from "./secret-set.js";
export interface TenantArgs extends TenantSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
    /** False uses a namespace that exists. One that we create goes with the tenant, unless `onRemoval` keeps it or the program still declares something in it. @default true */
    createNamespace?: boolean;
    /** The tenant's own secret manager and login. A function is given the tenant's service account. */
    provider?: pulumi.Input<StoreProvider> | ((account: pulumi.Output<ServiceAccountRef>) => pulumi.Input<StoreProvider>);
    /** A shared store, beside `provider` or in its place. The namespace is given the labels that its `namespaceSelector` asks for. */
    sharedStore?: ClusterSecretStore;
    /** Several shared stores, each treated as `sharedStore` is. */
    sharedStores?: ClusterSecretStore[];
    /** The tenant's Secrets by name, as in a `SecretSet`. */
    secrets?: pulumi.Input<Record<string, pulumi.Input<SecretSetMember>>>;
}
/** A team's namespace with its own identity, store, Secrets and guard rails. */
export declare class Tenant extends pulumi.ComponentResource {
    /** Resolves once the namespace exists. */
    readonly namespace: pulumi.Output<string>;
    /** The tenant's own service account. */
    readonly serviceAccount: pulumi.Output<ServiceAccountRef>;
    /** The tenant's own store, or without `provider` the first shared one. */
    readonly store: Store;
    /** The tenant's Secrets. */
    readonly secrets: SecretSet;
    constructor(name: string, args: TenantArgs, opts?: pulumi.ComponentResourceOptions);
}
