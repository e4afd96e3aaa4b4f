import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import { secretDeclaration } from "../spec/declaration.js";
import type { SyncedSecret } from "./engine.js";
import type { Inputs } from "./inputs.js";
import { type WithStores } from "./secrets.js";
import type { Store } from "./store.js";
export interface ExternalSecretArgs extends Inputs<WithStores<z.input<typeof secretDeclaration>>> {
    /** Where the values are read, and with that, which engine syncs them. */
    store: Store;
}
/** One Kubernetes Secret whose values come from a secret manager. */
export declare class ExternalSecret extends pulumi.ComponentResource implements SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that it writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
    constructor(name: string, args: ExternalSecretArgs, opts?: pulumi.ComponentResourceOptions);
}
