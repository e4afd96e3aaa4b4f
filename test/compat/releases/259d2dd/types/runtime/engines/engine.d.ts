import * as pulumi from "@pulumi/pulumi";
/** What is known of a Secret once it is in the cluster. */
export interface SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that this declaration writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
}
/** Syncs what is declared: a `DirectSync` or an `Operator`. */
export declare abstract class Engine extends pulumi.ComponentResource {
    /** Keeps other components from passing for an engine. */
    private readonly isEngine;
}
