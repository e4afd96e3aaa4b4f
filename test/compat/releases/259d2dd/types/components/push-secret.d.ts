import * as pulumi from "@pulumi/pulumi";
import type { PushSecretSettings } from "../runtime/args/pushes.js";
import { type PushSource } from "../runtime/declarations/pushes.js";
import type { Store } from "../runtime/declarations/store.js";
export interface PushSecretArgs extends Omit<PushSecretSettings, "secret"> {
    /** Where the values are written, and with that, which engine writes them. */
    store: Store | Store[];
    /** The Secret to push: the component that declares it, or its name. */
    secret?: PushSource | pulumi.Input<string | undefined>;
}
/** Writes a Secret's keys, or values that the program has, into a secret manager. */
export declare class PushSecret extends pulumi.ComponentResource {
    constructor(name: string, args: PushSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
