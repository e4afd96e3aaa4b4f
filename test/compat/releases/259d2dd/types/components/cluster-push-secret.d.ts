import * as pulumi from "@pulumi/pulumi";
import type { ClusterPushSecretSettings } from "../runtime/args/pushes.js";
import { type PushSource } from "../runtime/declarations/pushes.js";
import type { Store } from "../runtime/declarations/store.js";
export interface ClusterPushSecretArgs extends Omit<ClusterPushSecretSettings, "secret"> {
    /** Where the values are written. Of SecretStores with one name, each namespace uses its own. */
    store: Store | Store[];
    /** The Secret to push: the component that declares it, or its name. */
    secret?: PushSource | pulumi.Input<string | undefined>;
}
/** Pushes the Secret of one name from every namespace that has a label, or is in a list. */
export declare class ClusterPushSecret extends pulumi.ComponentResource {
    constructor(name: string, args: ClusterPushSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
