import { type DeclaredSecret } from "../core/schema/external-secret.js";
import { type Selection } from "../core/schema/namespaces.js";
import type { DeclaredPush } from "../core/schema/push-secret.js";
/** One entry of the input `declared`, which the child of each component that syncs or pushes has. It holds no value. */
export interface Declaration {
    /** The name of the Secret that is written, or pushed. */
    name?: string;
    /** Missing for a ClusterExternalSecret and a ClusterPushSecret, which have `namespaces` and `namespaceSelectors`. */
    namespace?: string;
    /** The namespaces that it chooses by name. */
    namespaces?: string[];
    /** The labels by which it chooses them. */
    namespaceSelectors?: object[];
    /** The first store, by its name. */
    store?: string;
    /** The others, where entries name their own. */
    otherStores?: string[];
    /** The keys that it reads or pushes to. A `find` stands as its path and "*". */
    remoteKeys: string[];
    /** The kinds of its generators. */
    generators?: string[];
}
export declare function showSecret(secret: DeclaredSecret, selection?: Selection): Declaration;
export declare function showPush({ spec, metadata, values }: DeclaredPush, selection?: Selection): Declaration;
/** `isSecret` is for a declaration that was given a Pulumi secret, which may be one of these names. */
export declare function asInput(all: Declaration[] | undefined, isKnown: boolean, isSecret: boolean): unknown;
