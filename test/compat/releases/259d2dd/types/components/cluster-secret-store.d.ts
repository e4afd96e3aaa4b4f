import type * as pulumi from "@pulumi/pulumi";
import type { ClusterSecretStoreSettings, ExistingClusterStoreSettings } from "../runtime/args/stores.js";
import { Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
export interface ClusterSecretStoreArgs extends ClusterSecretStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
export interface ExistingClusterStoreArgs extends ExistingClusterStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
/** A store that serves every namespace which its conditions admit. */
export declare class ClusterSecretStore extends Store {
    constructor(name: string, args: ClusterSecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
    /** Names a store that another stack keeps in the cluster. It is never written or deleted from here. */
    static existing(name: string, args: ExistingClusterStoreArgs, opts?: pulumi.ComponentResourceOptions): ClusterSecretStore;
}
