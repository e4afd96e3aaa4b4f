import { type DeclaredSecret } from "../../core/schema/external-secret.js";
import { type Selection } from "../../core/schema/namespaces.js";
import { type DeclaredPush } from "../../core/schema/push-secret.js";
/**
 * One entry of the input `declared`, which the child of each component that syncs or pushes has. It stands for up to
 * 200 Secrets that have the same namespace and stores, and holds no value.
 */
export interface Declaration {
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
    /** The keys that are read or pushed to, by the Secret's name. A `find` stands as its path and "*", and a name that a preview does not know starts with "not-yet-known". */
    remoteKeys: Record<string, string[]>;
    /** The kinds of its generators. */
    generators?: string[];
}
export declare function showSecret(secret: DeclaredSecret, selection?: Selection): Declaration;
export declare function showPush({ spec, metadata, values }: DeclaredPush, selection?: Selection): Declaration;
/** `isSecret` is for a declaration that was given a Pulumi secret, which may be one of these names. */
export declare function asInput(all: Declaration[] | undefined, isKnown: boolean, isSecret: boolean): unknown;
