import type * as pulumi from "@pulumi/pulumi";
import type { SecretStoreSettings } from "../runtime/args/stores.js";
import type { Engine } from "../runtime/engine.js";
import { Store } from "../runtime/store.js";
export interface SecretStoreArgs extends SecretStoreSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
/** A store that serves one namespace. */
export declare class SecretStore extends Store {
    constructor(name: string, args: SecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
}
