import type * as pulumi from "@pulumi/pulumi";
import type { ExistingStoreSettings, SecretStoreSettings } from "../runtime/args/stores.js";
import { Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
export interface SecretStoreArgs extends SecretStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
export interface ExistingStoreArgs extends ExistingStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
/** A store that serves one namespace. */
export declare class SecretStore extends Store {
    constructor(name: string, args: SecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
    /** Names a store that another stack keeps in the cluster. It is never written or deleted from here. */
    static existing(name: string, args: ExistingStoreArgs, opts?: pulumi.ComponentResourceOptions): SecretStore;
}
