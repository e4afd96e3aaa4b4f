import * as pulumi from "@pulumi/pulumi";
import type { ClusterExternalSecretSettings } from "../runtime/args/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine } from "../runtime/engines/engine.js";
export interface ClusterExternalSecretArgs extends ClusterExternalSecretSettings {
    /** A ClusterSecretStore: where the values are read, and with that, which engine syncs them. */
    store?: Store;
    /** In place of `store`, where all values are generated. */
    engine?: Engine;
}
/** One Secret in every namespace that has a label, or is in a list. */
export declare class ClusterExternalSecret extends pulumi.ComponentResource {
    /** Resolves once the Secret exists in each namespace. */
    readonly secretName: pulumi.Output<string>;
    /** The namespaces that were chosen in this run, sorted. Empty under mocks, and where files are rendered. */
    readonly namespaces: pulumi.Output<string[]>;
    constructor(name: string, args: ClusterExternalSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
