import * as z from "zod";
import { type StoreRef } from "./external-secret.js";
import { InlineCredential } from "./references.js";
export declare const PUSH_API_VERSION = "external-secrets.io/v1alpha1";
declare const pushEntry: z.ZodObject<{
    match: z.ZodObject<{
        secretKey: z.ZodOptional<z.ZodString>;
        remoteRef: z.ZodObject<{
            remoteKey: z.ZodString;
            property: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>;
    }, z.core.$strict>;
    metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    conversionStrategy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        ReverseUnicode: "ReverseUnicode";
    }>>;
}, z.core.$strict>;
export declare const pushSecretSpec: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    updatePolicy: z.ZodOptional<z.ZodEnum<{
        Replace: "Replace";
        IfNotExists: "IfNotExists";
    }>>;
    deletionPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Delete: "Delete";
    }>>;
    template: z.ZodOptional<z.ZodObject<{
        type: z.ZodOptional<z.ZodString>;
        engineVersion: z.ZodOptional<z.ZodEnum<{
            v2: "v2";
        }>>;
        metadata: z.ZodOptional<z.ZodObject<{
            labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            finalizers: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        mergePolicy: z.ZodOptional<z.ZodEnum<{
            Replace: "Replace";
            Merge: "Merge";
        }>>;
        data: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        templateFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
            configMap: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            secret: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            literal: z.ZodOptional<z.ZodString>;
            target: z.ZodOptional<z.ZodString>;
            valuesDecodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
    dataTo: z.ZodOptional<z.ZodArray<z.ZodObject<{}, z.core.$loose>>>;
    secretStoreRefs: z.ZodArray<z.ZodObject<{
        name: z.ZodOptional<z.ZodString>;
        kind: z.ZodOptional<z.ZodEnum<{
            SecretStore: "SecretStore";
            ClusterSecretStore: "ClusterSecretStore";
        }>>;
        labelSelector: z.ZodOptional<z.ZodObject<{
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
    selector: z.ZodObject<{
        secret: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            selector: z.ZodOptional<z.ZodObject<{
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
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>;
    data: z.ZodOptional<z.ZodArray<z.ZodObject<{
        match: z.ZodObject<{
            secretKey: z.ZodOptional<z.ZodString>;
            remoteRef: z.ZodObject<{
                remoteKey: z.ZodString;
                property: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>;
        }, z.core.$strict>;
        metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            ReverseUnicode: "ReverseUnicode";
        }>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export type PushEntry = z.output<typeof pushEntry>;
export type PushSecretSpec = z.output<typeof pushSecretSpec>;
/** One Secret to push: what both engines and the command line take. */
export interface DeclaredPush {
    /** How messages name it. */
    resource: string;
    metadata: {
        name: string;
        namespace: string;
    };
    spec: PushSecretSpec;
    /** Values of the program's own, in place of the Secret that the spec names. */
    values?: Record<string, InlineCredential>;
    onExisting: "fail" | "adopt";
    adoptFrom?: string;
    /** Its namespace, where a ClusterPushSecret has chosen that. */
    chosen?: string;
    /** Set in a preview, where the same run will write the Secret first. */
    isSourcePending?: boolean;
}
export declare const pushDeclaration: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    updatePolicy: z.ZodOptional<z.ZodEnum<{
        Replace: "Replace";
        IfNotExists: "IfNotExists";
    }>>;
    deletionPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Delete: "Delete";
    }>>;
    template: z.ZodOptional<z.ZodObject<{
        type: z.ZodOptional<z.ZodString>;
        engineVersion: z.ZodOptional<z.ZodEnum<{
            v2: "v2";
        }>>;
        metadata: z.ZodOptional<z.ZodObject<{
            labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            finalizers: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        mergePolicy: z.ZodOptional<z.ZodEnum<{
            Replace: "Replace";
            Merge: "Merge";
        }>>;
        data: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        templateFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
            configMap: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            secret: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            literal: z.ZodOptional<z.ZodString>;
            target: z.ZodOptional<z.ZodString>;
            valuesDecodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
    dataTo: z.ZodOptional<z.ZodArray<z.ZodObject<{}, z.core.$loose>>>;
    name: z.ZodOptional<z.ZodString>;
    secret: z.ZodOptional<z.ZodString>;
    selector: z.ZodOptional<z.ZodObject<{
        secret: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            selector: z.ZodOptional<z.ZodObject<{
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
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    data: z.ZodOptional<z.ZodUnion<readonly [z.ZodType<Record<string, {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, Record<string, string | {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, Record<string, string | {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>>>, z.ZodArray<z.ZodObject<{
        match: z.ZodObject<{
            secretKey: z.ZodOptional<z.ZodString>;
            remoteRef: z.ZodObject<{
                remoteKey: z.ZodString;
                property: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>;
        }, z.core.$strict>;
        metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            ReverseUnicode: "ReverseUnicode";
        }>>;
    }, z.core.$strict>>]>>;
    key: z.ZodOptional<z.ZodString>;
    metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        adopt: "adopt";
    }>>;
    adoptFrom: z.ZodOptional<z.ZodString>;
    namespace: z.ZodOptional<z.ZodString>;
    values: z.ZodOptional<z.ZodType<Record<string, InlineCredential>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, InlineCredential>, Record<string, string>>>>;
}, z.core.$strict>;
export declare const clusterPushDeclaration: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    updatePolicy: z.ZodOptional<z.ZodEnum<{
        Replace: "Replace";
        IfNotExists: "IfNotExists";
    }>>;
    deletionPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Delete: "Delete";
    }>>;
    template: z.ZodOptional<z.ZodObject<{
        type: z.ZodOptional<z.ZodString>;
        engineVersion: z.ZodOptional<z.ZodEnum<{
            v2: "v2";
        }>>;
        metadata: z.ZodOptional<z.ZodObject<{
            labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
            finalizers: z.ZodOptional<z.ZodArray<z.ZodString>>;
        }, z.core.$strict>>;
        mergePolicy: z.ZodOptional<z.ZodEnum<{
            Replace: "Replace";
            Merge: "Merge";
        }>>;
        data: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        templateFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
            configMap: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            secret: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                items: z.ZodArray<z.ZodObject<{
                    key: z.ZodString;
                    templateAs: z.ZodOptional<z.ZodEnum<{
                        Values: "Values";
                        KeysAndValues: "KeysAndValues";
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            literal: z.ZodOptional<z.ZodString>;
            target: z.ZodOptional<z.ZodString>;
            valuesDecodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
    dataTo: z.ZodOptional<z.ZodArray<z.ZodObject<{}, z.core.$loose>>>;
    name: z.ZodOptional<z.ZodString>;
    secret: z.ZodOptional<z.ZodString>;
    selector: z.ZodOptional<z.ZodObject<{
        secret: z.ZodOptional<z.ZodObject<{
            name: z.ZodOptional<z.ZodString>;
            selector: z.ZodOptional<z.ZodObject<{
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
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    data: z.ZodOptional<z.ZodUnion<readonly [z.ZodType<Record<string, {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, Record<string, string | {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>, Record<string, string | {
        key: string;
        property?: string | undefined;
        metadata?: Record<string, unknown> | undefined;
    }>>>, z.ZodArray<z.ZodObject<{
        match: z.ZodObject<{
            secretKey: z.ZodOptional<z.ZodString>;
            remoteRef: z.ZodObject<{
                remoteKey: z.ZodString;
                property: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>;
        }, z.core.$strict>;
        metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            ReverseUnicode: "ReverseUnicode";
        }>>;
    }, z.core.$strict>>]>>;
    key: z.ZodOptional<z.ZodString>;
    metadata: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        adopt: "adopt";
    }>>;
    adoptFrom: z.ZodOptional<z.ZodString>;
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
    namespaceSelectors: z.ZodOptional<z.ZodArray<z.ZodObject<{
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
    }, z.core.$strict>>>;
    namespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
}, z.core.$strict>;
export interface PushContext {
    resource: string;
    defaultName: string;
    stores: StoreRef[];
    namespace?: string;
    /** The property under which a value of this name goes. Undefined where the manager has none. */
    propertyFor(name: string): string | undefined;
    defaultMetadata?: Record<string, unknown>;
}
type PushForm = z.output<typeof pushDeclaration>;
/** The Secret in which the operator engine keeps `values`. */
export declare const holderNameOf: (name: string) => string;
export declare function toDeclaredPush(form: PushForm, around: PushContext): DeclaredPush;
export declare const namedStores: ({ secretStoreRefs }: PushSecretSpec) => StoreRef[];
/** A remote key, or one property of it. */
export interface PushedPlace {
    key: string;
    property?: string;
}
export declare const remotesOf: ({ data }: PushSecretSpec) => PushedPlace[];
export {};
