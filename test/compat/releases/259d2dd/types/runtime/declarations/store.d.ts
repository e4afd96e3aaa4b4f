import * as pulumi from "@pulumi/pulumi";
import type { StoreKind } from "../../core/schema/external-secret.js";
import { Engine } from "../engines/engine.js";
/** A secret manager and a way to log in to it: a `SecretStore` or a `ClusterSecretStore`. */
export declare abstract class Store extends pulumi.ComponentResource {
    /** As an ExternalSecret refers to it. */
    readonly kind: StoreKind;
    /** The engine of every Secret that reads from this store. */
    readonly engine: Engine;
    /** The store's name in the cluster. Resolves once the store can be used. */
    readonly name: pulumi.Output<string>;
    protected constructor(kind: StoreKind, name: string, args: {
        engine: Engine;
        name?: pulumi.Input<string | undefined>;
    }, opts?: pulumi.ComponentResourceOptions);
}
