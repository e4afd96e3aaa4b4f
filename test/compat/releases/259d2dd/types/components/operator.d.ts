import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import type { ClusterArgs, OperatorSettings } from "../runtime/args/engines.js";
import { Engine } from "../runtime/engines/engine.js";
/** Gives the arguments to install a chart with. */
export type ChartTransform = (args: k8s.helm.v4.ChartArgs) => k8s.helm.v4.ChartArgs;
export interface OperatorArgs extends ClusterArgs, OperatorSettings {
    /**
     * Changes a chart's arguments before it is installed.
     * @example { chart: (args) => ({ ...args, verify: true }) }
     */
    transform?: {
        /** For ESO's chart. */
        chart?: ChartTransform;
        /** For Reloader's chart. */
        reloaderChart?: ChartTransform;
    };
}
/** The engine that runs External Secrets Operator: it installs the chart, attaches to one, or renders manifests. */
export declare class Operator extends Engine {
    /** Where ESO runs. */
    readonly namespace: pulumi.Output<string>;
    /** The controller's service account. */
    readonly serviceAccountName: pulumi.Output<string>;
    /** ESO's chart, when this engine installs it into a cluster. */
    readonly chart?: k8s.helm.v4.Chart;
    /** Reloader's chart, when this engine installs it into a cluster. */
    readonly reloaderChart?: k8s.helm.v4.Chart;
    constructor(name: string, args?: OperatorArgs, opts?: pulumi.ComponentResourceOptions);
}
