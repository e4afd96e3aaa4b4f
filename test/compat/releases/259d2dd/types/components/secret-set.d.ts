import * as pulumi from "@pulumi/pulumi";
import type { SecretSetSettings } from "../runtime/args/secrets.js";
import { type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
export interface SecretSetArgs extends SecretSetSettings {
    /** Where the values are read, and with that, which engine syncs them. */
    store?: Store;
    /** In place of `store`, where all values are generated. */
    engine?: Engine;
}
/** Many Secrets, or one Secret in many namespaces, synced together and much faster than one by one. */
export declare class SecretSet extends pulumi.ComponentResource {
    private readonly declared;
    private readonly everything;
    constructor(name: string, args: SecretSetArgs, opts?: pulumi.ComponentResourceOptions);
    /** Every Secret by "namespace/name". At preview it is unknown if any one changes; `secret()` is not. */
    get secrets(): pulumi.Output<Record<string, SecretStatus>>;
    /** One Secret's outputs. The namespace is needed only where the name is in several. */
    secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
}
