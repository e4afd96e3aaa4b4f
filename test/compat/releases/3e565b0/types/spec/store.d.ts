import * as z from "zod";
import type { StoreKind, StoreRef } from "./external-secret.js";
import { labelSelector } from "./shapes.js";
/** The fields of ESO's store spec, other than its provider. */
export declare const storeSettings: {
    /** How a failed request to the manager is tried again. */
    retrySettings: z.ZodOptional<z.ZodObject<{
        maxRetries: z.ZodOptional<z.ZodInt>;
        retryInterval: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    /** The class of the controller that serves this store. @default the engine's `controllerClass` */
    controller: z.ZodOptional<z.ZodString>;
    /** How often the operator checks the store's login, in seconds. */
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
}
export declare function isNamedBy(store: DeclaredStore, ref: StoreRef): boolean;
/** A namespaced store reads credentials from its own namespace and no other. */
export declare function checkReferences({ provider, namespace }: DeclaredStore): void;
export declare function matchesSelector(selector: z.output<typeof labelSelector>, labels: Record<string, string>): boolean;
export {};
