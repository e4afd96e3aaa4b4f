import type * as pulumi from "@pulumi/pulumi";
import type { ClusterSecretStoreSettings } from "../runtime/args/stores.js";
import type { Engine } from "../runtime/engine.js";
import { Store } from "../runtime/store.js";
export interface ClusterSecretStoreArgs extends ClusterSecretStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
/** A store that serves every namespace which its conditions admit. */
export declare class ClusterSecretStore extends Store {
    constructor(name: string, args: ClusterSecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
}
