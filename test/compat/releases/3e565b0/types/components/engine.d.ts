import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
export declare const clusterFields: {
    /**
     * A kubeconfig's path, or its text. The text is kept in state as a Pulumi secret.
     * @default $KUBECONFIG, then ~/.kube/config, then the pod's service account
     */
    kubeconfig: z.ZodOptional<z.ZodString>;
    /** @default the kubeconfig's current context */
    context: z.ZodOptional<z.ZodString>;
    /** How long one request to the cluster may take. @default "15s" */
    requestTimeout: z.ZodOptional<z.ZodString>;
};
/** What is known of a Secret once it is in the cluster. */
export interface SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that this declaration writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
}
/** Makes declarations true: a `DirectSync` or an `Operator`. */
export declare abstract class Engine extends pulumi.ComponentResource {
    /** Keeps other components from passing for an engine. */
    private readonly isEngine;
}
