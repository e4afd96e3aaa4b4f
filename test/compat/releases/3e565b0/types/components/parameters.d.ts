import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import type { remoteRef } from "../spec/external-secret.js";
import { type referenceOptions } from "../spec/parameters.js";
import type { Engine, SyncedSecret } from "./engine.js";
import { type Inputs } from "./inputs.js";
import { type Store } from "./store.js";
declare const schema: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    refreshPolicy: z.ZodOptional<z.ZodEnum<{
        Periodic: "Periodic";
        OnChange: "OnChange";
        CreatedOnce: "CreatedOnce";
    }>>;
    syncWindows: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            allow: "allow";
            deny: "deny";
        }>;
        windows: z.ZodArray<z.ZodObject<{
            schedule: z.ZodString;
            duration: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    immutable: z.ZodOptional<z.ZodBoolean>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        merge: "merge";
        fail: "fail";
        adopt: "adopt";
    }>>;
    keepOnDestroy: z.ZodOptional<z.ZodBoolean>;
    reload: z.ZodOptional<z.ZodBoolean>;
    forceSync: z.ZodOptional<z.ZodString>;
    from: z.ZodOptional<z.ZodArray<z.ZodObject<{
        as: z.ZodOptional<z.ZodEnum<{
            string: "string";
            json: "json";
        }>>;
        optional: z.ZodOptional<z.ZodBoolean>;
        key: z.ZodOptional<z.ZodString>;
        secret: z.ZodOptional<z.ZodString>;
        configMap: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>>;
    document: z.ZodOptional<z.ZodCustom<Record<string, unknown>, Record<string, unknown>>>;
    onConflict: z.ZodOptional<z.ZodEnum<{
        error: "error";
        last: "last";
    }>>;
    namespace: z.ZodString;
    name: z.ZodOptional<z.ZodString>;
    key: z.ZodDefault<z.ZodString>;
}, z.core.$strict>;
export interface ParametersArgs extends Inputs<z.input<typeof schema>> {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
export type ReferenceOptions = Inputs<z.input<typeof referenceOptions>>;
declare const isReference: unique symbol;
/** A leaf of a document that is read when the Secret is synced. */
export type DocumentReference = {
    readonly [isReference]: true;
};
/** One Secret that holds a JSON document, of which some leaves come from Secrets, ConfigMaps and stores. */
export declare class Parameters extends pulumi.ComponentResource implements SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that it writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
    /** A reference to one key of a Secret. */
    static secretKey(secret: pulumi.Input<string>, key: pulumi.Input<string>, options?: ReferenceOptions): DocumentReference;
    /** ESO cannot read a ConfigMap, so on both engines it is read by `pulumi up`. */
    static configMapKey(configMap: pulumi.Input<string>, key: pulumi.Input<string>, options?: ReferenceOptions): DocumentReference;
    /** A reference to a remote key of a store. */
    static remote(store: Store, remote: Inputs<z.input<typeof remoteRef>>, options?: ReferenceOptions): DocumentReference;
    constructor(name: string, { engine, ...form }: ParametersArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
