import * as pulumi from "@pulumi/pulumi";
import type { ExternalSecretSettings } from "../runtime/args/secrets.js";
import { type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
export interface ExternalSecretArgs extends ExternalSecretSettings {
    /** Where the values are read, and with that, which engine syncs them. */
    store?: Store;
    /** In place of `store`, where all values are generated. */
    engine?: Engine;
}
/** One Kubernetes Secret whose values come from a secret manager, or from a generator. */
export declare class ExternalSecret extends pulumi.ComponentResource implements SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that it writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
    /** The Secret's namespace, once it exists. */
    readonly namespace: pulumi.Output<string>;
    /** The Secret's name and namespace, as a Kubernetes resource gives them. */
    readonly metadata: pulumi.Output<{
        /** The Secret's name. */
        name: string;
        /** Its namespace. */
        namespace: string;
    }>;
    /** Its name, keys and revision in one. It resolves only once the Secret is synced. */
    readonly status: pulumi.Output<SecretStatus>;
    constructor(name: string, args: ExternalSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
