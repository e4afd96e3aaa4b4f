import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { Engine } from "../engine.js";
import { type Inputs } from "../inputs.js";
import { operatorSettings } from "./settings.js";
declare const cluster: z.ZodObject<{
    kubeconfig: z.ZodOptional<z.ZodString>;
    context: z.ZodOptional<z.ZodString>;
    requestTimeout: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
type Given = z.input<typeof operatorSettings>;
type Transform = (args: k8s.helm.v4.ChartArgs) => k8s.helm.v4.ChartArgs;
/** These decide which resources there are, so they cannot be Outputs themselves. */
declare const STRUCTURAL: readonly ["install", "createNamespace", "reloader", "render"];
type Structural = (typeof STRUCTURAL)[number];
type Plain<T> = {
    [K in keyof T]: Inputs<T[K]>;
};
export interface OperatorArgs extends Inputs<z.input<typeof cluster> & Omit<Given, Structural>>, Plain<Pick<Given, Structural>> {
    /**
     * Changes a chart's arguments before it is installed.
     * @example { chart: (args) => ({ ...args, verify: true }) }
     */
    transform?: {
        /** For ESO's chart. */
        chart?: Transform;
        /** For Reloader's chart. */
        reloaderChart?: Transform;
    };
}
/** The engine that runs External Secrets Operator: it installs the chart, attaches to one, or renders manifests. */
export declare class Operator extends Engine {
    /** Where ESO runs. */
    readonly namespace: pulumi.Output<string>;
    /** The controller's service account. */
    readonly serviceAccountName: pulumi.Output<string>;
    /** Set when this engine installs it into a cluster. */
    readonly chart?: k8s.helm.v4.Chart;
    /** Set when this engine installs it into a cluster. */
    readonly reloaderChart?: k8s.helm.v4.Chart;
    constructor(name: string, args?: OperatorArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
