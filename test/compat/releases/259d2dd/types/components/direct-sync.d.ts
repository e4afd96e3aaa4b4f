import type * as pulumi from "@pulumi/pulumi";
import type { ClusterArgs, DirectSettings } from "../runtime/args/engines.js";
import { Engine } from "../runtime/engines/engine.js";
export interface DirectSyncArgs extends ClusterArgs, DirectSettings {
}
/** The engine for clusters without External Secrets Operator: `pulumi up` reads the manager and writes the Secret. */
export declare class DirectSync extends Engine {
    constructor(name: string, args?: DirectSyncArgs, opts?: pulumi.ComponentResourceOptions);
}
