import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import type { DeclarationContext } from "../core/schema/declaration.js";
import { type DeclaredSecret } from "../core/schema/external-secret.js";
import type { Engine, SyncedSecret } from "./engine.js";
import { Store } from "./store.js";
export interface Declaring<S extends z.ZodType> {
    parent: pulumi.ComponentResource;
    name: string;
    label: string;
    /** Without one, each entry names its own. */
    store: Store | undefined;
    /** @default the store's */
    engine?: Engine;
    /** Stores that entries name by name. */
    otherStores?: Store[];
    form: unknown;
    schema: S;
    toSecrets(form: z.output<S>, around: Omit<DeclarationContext, "defaultName">): DeclaredSecret[];
    isSet?: boolean;
}
/** One Secret of a set, once it is synced. */
export interface SecretStatus {
    /** The Secret's name. */
    secretName: string;
    /** The names of the keys that its declaration writes, sorted. */
    keys: string[];
    /** Changes when the content does. */
    revision: string;
}
export interface DeclaredSecrets {
    /** By "namespace/name". */
    all(): pulumi.Output<Record<string, SecretStatus>>;
    /** The namespace is needed only where the name is in several. */
    named(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
    one(pick: (secrets: DeclaredSecret[]) => pulumi.Input<number>): SyncedSecret;
}
export declare function declareSecrets<S extends z.ZodType>(declaring: Declaring<S>): DeclaredSecrets;
