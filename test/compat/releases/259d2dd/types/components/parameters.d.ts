import * as pulumi from "@pulumi/pulumi";
import type { ParametersSettings, ReferenceOptions } from "../runtime/args/others.js";
import type { RemoteRef } from "../runtime/args/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
export interface ParametersArgs extends ParametersSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
}
declare const isReference: unique symbol;
/** A leaf of a document that is read when the Secret is synced. */
export type DocumentReference = {
    readonly [isReference]: true;
};
/** One Secret that holds a JSON document, of which some leaves come from Secrets, ConfigMaps and stores. */
export declare class Parameters extends pulumi.ComponentResource implements SyncedSecret {
    /** Resolves once the Secret exists, so whatever uses it waits for it. */
    readonly secretName: pulumi.Output<string>;
    /** The names of the keys that it writes, sorted. */
    readonly keys: pulumi.Output<string[]>;
    /** Changes when the content does. Put it in a pod annotation to roll a Deployment. */
    readonly revision: pulumi.Output<string>;
    /** A reference to one key of a Secret. */
    static secretKey(secret: pulumi.Input<string>, key: pulumi.Input<string>, options?: ReferenceOptions): DocumentReference;
    /** ESO cannot read a ConfigMap, so on both engines it is read by `pulumi up`. */
    static configMapKey(configMap: pulumi.Input<string>, key: pulumi.Input<string>, options?: ReferenceOptions): DocumentReference;
    /** A reference to a remote key of a store. */
    static remote(store: Store, remote: RemoteRef, options?: ReferenceOptions): DocumentReference;
    constructor(name: string, { engine, ...form }: ParametersArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
