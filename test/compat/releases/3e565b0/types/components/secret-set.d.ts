import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { setDeclaration } from "../spec/secret-set.js";
import type { SyncedSecret } from "./engine.js";
import type { Inputs } from "./inputs.js";
import { type SecretStatus, type WithStores } from "./secrets.js";
import type { Store } from "./store.js";
export interface SecretSetArgs extends Inputs<WithStores<z.input<typeof setDeclaration>>> {
    /** Where the values are read, and with that, which engine syncs them. */
    store: Store;
}
/** Many Secrets, or one Secret in many namespaces, synced as one fast unit. */
export declare class SecretSet extends pulumi.ComponentResource {
    private readonly declared;
    private readonly everything;
    constructor(name: string, args: SecretSetArgs, opts?: pulumi.ComponentResourceOptions);
    /** Every Secret by "namespace/name". At preview it is unknown if any one changes; `secret()` is not. */
    get secrets(): pulumi.Output<Record<string, SecretStatus>>;
    /** One Secret's outputs. The namespace is needed only where the name is in several. */
    secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
}
