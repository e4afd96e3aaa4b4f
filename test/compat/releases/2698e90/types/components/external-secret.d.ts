import * as pulumi from "@pulumi/pulumi";
import type { ExternalSecretSettings } from "../runtime/args/secrets.js";
import type { SyncedSecret } from "../runtime/engine.js";
import type { Store } from "../runtime/store.js";
export interface ExternalSecretArgs extends ExternalSecretSettings {
    /** Where the values are read, and with that, which engine syncs them. */
    store: Store;
}
/** One Kubernetes Secret whose values come from a secret manager. */
export declare class ExternalSecret extends pulumi.ComponentResource implements SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that it writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
    constructor(name: string, args: ExternalSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
