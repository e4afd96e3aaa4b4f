import * as z from "zod";
import type { Path } from "./parse.js";
/** An object in the cluster that a store's configuration names. A class, so that any provider's can be found. */
export declare class Reference {
    readonly name: string;
    readonly namespace?: string;
    readonly key?: string;
    readonly audiences?: string[];
    readonly type?: "Secret" | "ConfigMap";
    constructor(fields: Reference);
}
/** A credential that the user gave as a value. Private, so that no serialiser or logger prints it. */
export declare class InlineCredential {
    #private;
    constructor(value: string);
    reveal(): string;
}
export declare const credentialValue: z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>;
export declare const secretKeyRef: z.ZodPipe<z.ZodObject<{
    key: z.ZodOptional<z.ZodString>;
    name: z.ZodString;
    namespace: z.ZodOptional<z.ZodString>;
}, z.core.$strict>, z.ZodTransform<Reference, {
    name: string;
    key?: string | undefined;
    namespace?: string | undefined;
}>>;
/** The credential itself, or the key of a Secret that holds it. */
export declare const credential: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
    key: z.ZodOptional<z.ZodString>;
    name: z.ZodString;
    namespace: z.ZodOptional<z.ZodString>;
}, z.core.$strict>, z.ZodTransform<Reference, {
    name: string;
    key?: string | undefined;
    namespace?: string | undefined;
}>>]>;
export type Credential = z.output<typeof credential>;
export declare const serviceAccountRef: z.ZodPipe<z.ZodObject<{
    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
    name: z.ZodString;
    namespace: z.ZodOptional<z.ZodString>;
}, z.core.$strict>, z.ZodTransform<Reference, {
    name: string;
    audiences?: string[] | undefined;
    namespace?: string | undefined;
}>>;
/** The certificate authority that signed a server's certificate. */
export declare const authority: {
    caBundle: z.ZodOptional<z.ZodPipe<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>, z.ZodTransform<string | undefined, string>>>;
    caProvider: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        type: z.ZodEnum<{
            Secret: "Secret";
            ConfigMap: "ConfigMap";
        }>;
        key: z.ZodString;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<Reference, {
        type: "Secret" | "ConfigMap";
        key: string;
        name: string;
        namespace?: string | undefined;
    }>>>;
};
/** Copies `config` with each reference and inline credential replaced. */
export declare function mapReferences(config: unknown, replace: (found: Credential, path: Path) => unknown, path?: Path): unknown;
export declare function findReferences(config: unknown): {
    found: Credential;
    path: Path;
}[];
/** Where the first credential that is given as a value stands. */
export declare function pathOfInlineCredential(config: unknown): Path | undefined;
/** The short form of a login with one token. */
export declare const tokenField: {
    token: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
        key: z.ZodOptional<z.ZodString>;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<Reference, {
        name: string;
        key?: string | undefined;
        namespace?: string | undefined;
    }>>]>>;
};
/** The fields of a login that trades a service account's token for the manager's own. */
export declare const oidcFields: {
    serviceAccountRef: z.ZodPipe<z.ZodObject<{
        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<Reference, {
        name: string;
        audiences?: string[] | undefined;
        namespace?: string | undefined;
    }>>;
    expirationSeconds: z.ZodOptional<z.ZodInt>;
};
