import * as z from "zod";
import type { StoreKind, StoreRef } from "./external-secret.js";
import { type Path } from "./parse.js";
import { labelSelector } from "./shapes.js";
/** The fields of ESO's store spec, other than its provider. */
export declare const storeSettings: {
    retrySettings: z.ZodOptional<z.ZodObject<{
        maxRetries: z.ZodOptional<z.ZodInt>;
        retryInterval: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    controller: z.ZodOptional<z.ZodString>;
    refreshInterval: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodString]>>;
};
export declare const conditions: z.ZodArray<z.ZodObject<{
    namespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
    namespaceRegexes: z.ZodOptional<z.ZodArray<z.ZodString>>;
    namespaceSelector: z.ZodOptional<z.ZodObject<{
        matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
            key: z.ZodString;
            operator: z.ZodEnum<{
                In: "In";
                NotIn: "NotIn";
                Exists: "Exists";
                DoesNotExist: "DoesNotExist";
            }>;
            values: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
}, z.core.$strict>>;
export declare const limits: z.ZodObject<{
    concurrency: z.ZodOptional<z.ZodInt>;
    requestsPerSecond: z.ZodOptional<z.ZodNumber>;
    timeout: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
declare const settings: z.ZodObject<{
    conditions: z.ZodOptional<z.ZodArray<z.ZodObject<{
        namespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
        namespaceRegexes: z.ZodOptional<z.ZodArray<z.ZodString>>;
        namespaceSelector: z.ZodOptional<z.ZodObject<{
            matchLabels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            matchExpressions: z.ZodOptional<z.ZodArray<z.ZodObject<{
                key: z.ZodString;
                operator: z.ZodEnum<{
                    In: "In";
                    NotIn: "NotIn";
                    Exists: "Exists";
                    DoesNotExist: "DoesNotExist";
                }>;
                values: z.ZodOptional<z.ZodArray<z.ZodString>>;
            }, z.core.$strict>>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
    retrySettings: z.ZodOptional<z.ZodObject<{
        maxRetries: z.ZodOptional<z.ZodInt>;
        retryInterval: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    controller: z.ZodOptional<z.ZodString>;
    refreshInterval: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodString]>>;
}, z.core.$strict>;
export type Limits = z.output<typeof limits>;
export type StoreSettings = z.output<typeof settings>;
/** A store as both engines and the command line take it. */
export interface DeclaredStore {
    /** How messages name it. */
    resource: string;
    kind: StoreKind;
    name: string;
    /** Set for a SecretStore only. */
    namespace?: string;
    /** The provider's name, and its configuration under ESO's field names. */
    provider: {
        name: string;
        config: unknown;
    };
    settings: StoreSettings;
    limits?: Limits;
    /** Of the store object itself. */
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    onExisting?: "fail" | "adopt";
    adoptFrom?: string;
    /** It logs in with an identity that the same program makes, such as an `AwsRole`. */
    usesDeclaredIdentity?: boolean;
}
/** A cloud can refuse a new identity for minutes, even after it has once let it in. So long is it tried again. */
export declare const NEW_IDENTITY_MS = 180000;
export declare const NEW_IDENTITY_RETRY_MS = 5000;
export declare function isNamedBy(store: DeclaredStore, ref: StoreRef): boolean;
/** A namespaced store reads credentials from its own namespace and no other. */
export declare function checkReferences({ provider, namespace }: DeclaredStore): void;
/** ESO resolves most of a cluster store's references beside each Secret, but not the ones in `part`. */
export declare function requireNamespaces(store: DeclaredStore, part: unknown, at: Path): void;
export declare function matchesSelector(selector: z.output<typeof labelSelector>, labels: Record<string, string>): boolean;
export {};
