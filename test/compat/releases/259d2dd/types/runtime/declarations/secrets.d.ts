import * as pulumi from "@pulumi/pulumi";
import type * as z from "zod";
import type { DeclarationContext } from "../../core/schema/declaration.js";
import { type DeclaredSecret } from "../../core/schema/external-secret.js";
import type { SyncedSecret } from "../engines/engine.js";
import { type Declaring } from "./declare.js";
export interface DeclaringSecrets<S extends z.ZodType> extends Declaring<S> {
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
    /** Resolves once Pulumi is done with every Secret. */
    done: pulumi.Output<unknown>;
    /** By "namespace/name". */
    all(): pulumi.Output<Record<string, SecretStatus>>;
    /** The namespace is needed only where the name is in several. */
    named(name: pulumi.Input<string>, namespace?: pulumi.Input<string>): SyncedSecret;
    one(pick: (secrets: DeclaredSecret[]) => pulumi.Input<number>): SyncedSecret & {
        namespace: pulumi.Output<string>;
    };
}
export declare function declareSecrets<S extends z.ZodType>(declaring: DeclaringSecrets<S>): DeclaredSecrets;
