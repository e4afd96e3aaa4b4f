import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import type { Engine, SyncedSecret } from "./engine.js";
import { type Store } from "./store.js";
declare const schema: z.ZodObject<{
    files: z.ZodArray<z.ZodString>;
    namespace: z.ZodDefault<z.ZodString>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        merge: "merge";
        fail: "fail";
        adopt: "adopt";
    }>>;
}, z.core.$strict>;
/** None of these is an Output: the files decide which resources there are. */
export interface ManifestsArgs extends z.input<typeof schema> {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
    /** Stores that the files name and do not hold. */
    stores?: Store[];
}
/** Makes resources of existing ESO YAML files, on either engine. Other kinds in the files are passed over. */
export declare class Manifests extends pulumi.ComponentResource {
    /** The stores that the files hold. */
    readonly stores: Store[];
    private readonly declared;
    constructor(name: string, { engine, stores, ...args }: ManifestsArgs, opts?: pulumi.ComponentResourceOptions);
    /** One Secret's outputs. The namespace is needed only where the name is in several. */
    secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
}
export {};
