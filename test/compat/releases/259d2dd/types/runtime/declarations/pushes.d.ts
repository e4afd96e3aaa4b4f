import * as pulumi from "@pulumi/pulumi";
import type { SyncedSecret } from "../engines/engine.js";
import type { Store } from "./store.js";
/** A Secret that the program declares. */
export interface PushSource extends Pick<SyncedSecret, "secretName"> {
    /** Where it has one. */
    readonly namespace?: pulumi.Output<string>;
    /** Unknown in a preview that will change the Secret. */
    readonly revision?: pulumi.Output<string>;
}
interface PushArgs {
    store: Store | Store[];
    secret?: PushSource | pulumi.Input<string | undefined>;
    namespace?: pulumi.Input<string | undefined>;
    values?: unknown;
}
export declare function declarePush(parent: pulumi.ComponentResource, name: string, label: string, args: PushArgs, kind: "PushSecret" | "ClusterPushSecret"): void;
export {};
