import * as pulumi from "@pulumi/pulumi";
import type { ManifestsSettings } from "../runtime/args/others.js";
import { type SecretStatus } from "../runtime/declarations/secrets.js";
import type { Store } from "../runtime/declarations/store.js";
import type { Engine, SyncedSecret } from "../runtime/engines/engine.js";
/** None of these is an Output: the files decide which resources there are. */
export interface ManifestsArgs extends ManifestsSettings {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
    /** Stores that the files name and do not hold. */
    stores?: Store[];
}
/** Makes resources of existing ESO YAML files, on either engine. Other kinds in the files are passed over. */
export declare class Manifests extends pulumi.ComponentResource {
    /** The stores that the files hold. */
    readonly stores: Store[];
    private readonly declared;
    constructor(name: string, { engine, stores, ...args }: ManifestsArgs, opts?: pulumi.ComponentResourceOptions);
    /** Every Secret of the files' ExternalSecrets, by "namespace/name". */
    get secrets(): pulumi.Output<Record<string, SecretStatus>>;
    /** One Secret's outputs. The namespace is needed only where the name is in several. */
    secret(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
}
