import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { Engine } from "./engine.js";
import { type Inputs } from "./inputs.js";
declare const schema: z.ZodObject<{
    kubeconfig: z.ZodOptional<z.ZodString>;
    context: z.ZodOptional<z.ZodString>;
    requestTimeout: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export interface DirectSyncArgs extends Inputs<z.input<typeof schema>> {
}
/** The engine for clusters without External Secrets Operator: `pulumi up` reads the manager and writes the Secret. */
export declare class DirectSync extends Engine {
    constructor(name: string, args?: DirectSyncArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
