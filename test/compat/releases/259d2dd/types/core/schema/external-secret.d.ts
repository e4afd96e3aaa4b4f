import * as z from "zod";
import type { DeclaredGenerator } from "./generator.js";
import type { Workload } from "./workloads.js";
export declare const API_VERSION = "external-secrets.io/v1";
export declare const storeKind: z.ZodEnum<{
    SecretStore: "SecretStore";
    ClusterSecretStore: "ClusterSecretStore";
}>;
export declare const storeRef: z.ZodObject<{
    name: z.ZodString;
    kind: z.ZodOptional<z.ZodEnum<{
        SecretStore: "SecretStore";
        ClusterSecretStore: "ClusterSecretStore";
    }>>;
}, z.core.$strict>;
export declare const remoteRef: z.ZodObject<{
    conversionStrategy: z.ZodOptional<z.ZodEnum<{
        Default: "Default";
        Unicode: "Unicode";
    }>>;
    decodingStrategy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Base64: "Base64";
        Base64URL: "Base64URL";
        Auto: "Auto";
    }>>;
    nullBytePolicy: z.ZodOptional<z.ZodEnum<{
        Ignore: "Ignore";
        Fail: "Fail";
    }>>;
    key: z.ZodString;
    property: z.ZodOptional<z.ZodString>;
    version: z.ZodOptional<z.ZodString>;
    metadataPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Fetch: "Fetch";
    }>>;
}, z.core.$strict>;
declare const find: z.ZodObject<{
    conversionStrategy: z.ZodOptional<z.ZodEnum<{
        Default: "Default";
        Unicode: "Unicode";
    }>>;
    decodingStrategy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Base64: "Base64";
        Base64URL: "Base64URL";
        Auto: "Auto";
    }>>;
    nullBytePolicy: z.ZodOptional<z.ZodEnum<{
        Ignore: "Ignore";
        Fail: "Fail";
    }>>;
    path: z.ZodOptional<z.ZodString>;
    name: z.ZodOptional<z.ZodObject<{
        regexp: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    tags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
}, z.core.$strict>;
declare const rewrite: z.ZodObject<{
    regexp: z.ZodOptional<z.ZodObject<{
        source: z.ZodString;
        target: z.ZodString;
    }, z.core.$strict>>;
    transform: z.ZodOptional<z.ZodObject<{
        template: z.ZodString;
    }, z.core.$strict>>;
    merge: z.ZodOptional<z.ZodObject<{
        into: z.ZodOptional<z.ZodString>;
        priority: z.ZodOptional<z.ZodArray<z.ZodString>>;
        priorityPolicy: z.ZodOptional<z.ZodEnum<{
            Strict: "Strict";
            IgnoreNotFound: "IgnoreNotFound";
        }>>;
        conflictPolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Error: "Error";
        }>>;
        strategy: z.ZodOptional<z.ZodEnum<{
            Extract: "Extract";
            JSON: "JSON";
        }>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const generatorRef: z.ZodObject<{
    apiVersion: z.ZodOptional<z.ZodString>;
    kind: z.ZodString;
    name: z.ZodString;
}, z.core.$strict>;
/** Not ESO's: it is taken out of the spec. */
export declare const optionalField: {
    optional: z.ZodOptional<z.ZodBoolean>;
};
export declare const dataEntry: z.ZodObject<{
    secretKey: z.ZodString;
    remoteRef: z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        key: z.ZodString;
        property: z.ZodOptional<z.ZodString>;
        version: z.ZodOptional<z.ZodString>;
        metadataPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Fetch: "Fetch";
        }>>;
    }, z.core.$strict>;
    sourceRef: z.ZodOptional<z.ZodObject<{
        storeRef: z.ZodOptional<z.ZodObject<{
            name: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                SecretStore: "SecretStore";
                ClusterSecretStore: "ClusterSecretStore";
            }>>;
        }, z.core.$strict>>;
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const dataFromFields: {
    extract: z.ZodOptional<z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        key: z.ZodString;
        property: z.ZodOptional<z.ZodString>;
        version: z.ZodOptional<z.ZodString>;
        metadataPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Fetch: "Fetch";
        }>>;
    }, z.core.$strict>>;
    find: z.ZodOptional<z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        path: z.ZodOptional<z.ZodString>;
        name: z.ZodOptional<z.ZodObject<{
            regexp: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        tags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>>;
    rewrite: z.ZodOptional<z.ZodArray<z.ZodObject<{
        regexp: z.ZodOptional<z.ZodObject<{
            source: z.ZodString;
            target: z.ZodString;
        }, z.core.$strict>>;
        transform: z.ZodOptional<z.ZodObject<{
            template: z.ZodString;
        }, z.core.$strict>>;
        merge: z.ZodOptional<z.ZodObject<{
            into: z.ZodOptional<z.ZodString>;
            priority: z.ZodOptional<z.ZodArray<z.ZodString>>;
            priorityPolicy: z.ZodOptional<z.ZodEnum<{
                Strict: "Strict";
                IgnoreNotFound: "IgnoreNotFound";
            }>>;
            conflictPolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Error: "Error";
            }>>;
            strategy: z.ZodOptional<z.ZodEnum<{
                Extract: "Extract";
                JSON: "JSON";
            }>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
    sourceRef: z.ZodOptional<z.ZodObject<{
        storeRef: z.ZodOptional<z.ZodObject<{
            name: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                SecretStore: "SecretStore";
                ClusterSecretStore: "ClusterSecretStore";
            }>>;
        }, z.core.$strict>>;
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
};
declare const dataFromEntry: z.ZodObject<{
    extract: z.ZodOptional<z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        key: z.ZodString;
        property: z.ZodOptional<z.ZodString>;
        version: z.ZodOptional<z.ZodString>;
        metadataPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Fetch: "Fetch";
        }>>;
    }, z.core.$strict>>;
    find: z.ZodOptional<z.ZodObject<{
        conversionStrategy: z.ZodOptional<z.ZodEnum<{
            Default: "Default";
            Unicode: "Unicode";
        }>>;
        decodingStrategy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Base64: "Base64";
            Base64URL: "Base64URL";
            Auto: "Auto";
        }>>;
        nullBytePolicy: z.ZodOptional<z.ZodEnum<{
            Ignore: "Ignore";
            Fail: "Fail";
        }>>;
        path: z.ZodOptional<z.ZodString>;
        name: z.ZodOptional<z.ZodObject<{
            regexp: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        tags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    }, z.core.$strict>>;
    rewrite: z.ZodOptional<z.ZodArray<z.ZodObject<{
        regexp: z.ZodOptional<z.ZodObject<{
            source: z.ZodString;
            target: z.ZodString;
        }, z.core.$strict>>;
        transform: z.ZodOptional<z.ZodObject<{
            template: z.ZodString;
        }, z.core.$strict>>;
        merge: z.ZodOptional<z.ZodObject<{
            into: z.ZodOptional<z.ZodString>;
            priority: z.ZodOptional<z.ZodArray<z.ZodString>>;
            priorityPolicy: z.ZodOptional<z.ZodEnum<{
                Strict: "Strict";
                IgnoreNotFound: "IgnoreNotFound";
            }>>;
            conflictPolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Error: "Error";
            }>>;
            strategy: z.ZodOptional<z.ZodEnum<{
                Extract: "Extract";
                JSON: "JSON";
            }>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
    sourceRef: z.ZodOptional<z.ZodObject<{
        storeRef: z.ZodOptional<z.ZodObject<{
            name: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                SecretStore: "SecretStore";
                ClusterSecretStore: "ClusterSecretStore";
            }>>;
        }, z.core.$strict>>;
        generatorRef: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodOptional<z.ZodString>;
            kind: z.ZodString;
            name: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
declare const templateFrom: z.ZodObject<{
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
}, z.core.$strict>;
export declare const secretType: z.ZodString;
export declare const template: z.ZodObject<{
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
}, z.core.$strict>;
export declare const target: z.ZodObject<{
    name: z.ZodOptional<z.ZodString>;
    creationPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Merge: "Merge";
        Owner: "Owner";
        Orphan: "Orphan";
        CreateOrMerge: "CreateOrMerge";
    }>>;
    deletionPolicy: z.ZodOptional<z.ZodEnum<{
        Merge: "Merge";
        Retain: "Retain";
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
    immutable: z.ZodOptional<z.ZodBoolean>;
    manifest: z.ZodOptional<z.ZodObject<{
        apiVersion: z.ZodString;
        kind: z.ZodString;
    }, z.core.$strict>>;
}, z.core.$strict>;
export declare const schedule: {
    refreshInterval: z.ZodOptional<z.ZodString>;
    refreshPolicy: z.ZodOptional<z.ZodEnum<{
        Periodic: "Periodic";
        OnChange: "OnChange";
        CreatedOnce: "CreatedOnce";
    }>>;
    syncWindows: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            allow: "allow";
            deny: "deny";
        }>;
        windows: z.ZodArray<z.ZodObject<{
            schedule: z.ZodString;
            duration: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
};
/** What the CRD accepts, and the controller would run. */
export declare const externalSecretSpec: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    refreshPolicy: z.ZodOptional<z.ZodEnum<{
        Periodic: "Periodic";
        OnChange: "OnChange";
        CreatedOnce: "CreatedOnce";
    }>>;
    syncWindows: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            allow: "allow";
            deny: "deny";
        }>;
        windows: z.ZodArray<z.ZodObject<{
            schedule: z.ZodString;
            duration: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    secretStoreRef: z.ZodOptional<z.ZodObject<{
        name: z.ZodString;
        kind: z.ZodOptional<z.ZodEnum<{
            SecretStore: "SecretStore";
            ClusterSecretStore: "ClusterSecretStore";
        }>>;
    }, z.core.$strict>>;
    target: z.ZodOptional<z.ZodObject<{
        name: z.ZodOptional<z.ZodString>;
        creationPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Merge: "Merge";
            Owner: "Owner";
            Orphan: "Orphan";
            CreateOrMerge: "CreateOrMerge";
        }>>;
        deletionPolicy: z.ZodOptional<z.ZodEnum<{
            Merge: "Merge";
            Retain: "Retain";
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
        immutable: z.ZodOptional<z.ZodBoolean>;
        manifest: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodString;
            kind: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    data: z.ZodOptional<z.ZodArray<z.ZodObject<{
        secretKey: z.ZodString;
        remoteRef: z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            key: z.ZodString;
            property: z.ZodOptional<z.ZodString>;
            version: z.ZodOptional<z.ZodString>;
            metadataPolicy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Fetch: "Fetch";
            }>>;
        }, z.core.$strict>;
        sourceRef: z.ZodOptional<z.ZodObject<{
            storeRef: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
            generatorRef: z.ZodOptional<z.ZodObject<{
                apiVersion: z.ZodOptional<z.ZodString>;
                kind: z.ZodString;
                name: z.ZodString;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
    dataFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
        extract: z.ZodOptional<z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            key: z.ZodString;
            property: z.ZodOptional<z.ZodString>;
            version: z.ZodOptional<z.ZodString>;
            metadataPolicy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Fetch: "Fetch";
            }>>;
        }, z.core.$strict>>;
        find: z.ZodOptional<z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            path: z.ZodOptional<z.ZodString>;
            name: z.ZodOptional<z.ZodObject<{
                regexp: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
            tags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        }, z.core.$strict>>;
        rewrite: z.ZodOptional<z.ZodArray<z.ZodObject<{
            regexp: z.ZodOptional<z.ZodObject<{
                source: z.ZodString;
                target: z.ZodString;
            }, z.core.$strict>>;
            transform: z.ZodOptional<z.ZodObject<{
                template: z.ZodString;
            }, z.core.$strict>>;
            merge: z.ZodOptional<z.ZodObject<{
                into: z.ZodOptional<z.ZodString>;
                priority: z.ZodOptional<z.ZodArray<z.ZodString>>;
                priorityPolicy: z.ZodOptional<z.ZodEnum<{
                    Strict: "Strict";
                    IgnoreNotFound: "IgnoreNotFound";
                }>>;
                conflictPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Error: "Error";
                }>>;
                strategy: z.ZodOptional<z.ZodEnum<{
                    Extract: "Extract";
                    JSON: "JSON";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>>>;
        sourceRef: z.ZodOptional<z.ZodObject<{
            storeRef: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
            generatorRef: z.ZodOptional<z.ZodObject<{
                apiVersion: z.ZodOptional<z.ZodString>;
                kind: z.ZodString;
                name: z.ZodString;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
/** What ESO's webhook refuses of a spec that its CRD accepts. */
export declare function checkAsWebhook(spec: ExternalSecretSpec, context: z.core.$RefinementCtx): void;
export declare const admittedSpec: z.ZodObject<{
    refreshInterval: z.ZodOptional<z.ZodString>;
    refreshPolicy: z.ZodOptional<z.ZodEnum<{
        Periodic: "Periodic";
        OnChange: "OnChange";
        CreatedOnce: "CreatedOnce";
    }>>;
    syncWindows: z.ZodOptional<z.ZodObject<{
        kind: z.ZodEnum<{
            allow: "allow";
            deny: "deny";
        }>;
        windows: z.ZodArray<z.ZodObject<{
            schedule: z.ZodString;
            duration: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    secretStoreRef: z.ZodOptional<z.ZodObject<{
        name: z.ZodString;
        kind: z.ZodOptional<z.ZodEnum<{
            SecretStore: "SecretStore";
            ClusterSecretStore: "ClusterSecretStore";
        }>>;
    }, z.core.$strict>>;
    target: z.ZodOptional<z.ZodObject<{
        name: z.ZodOptional<z.ZodString>;
        creationPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Merge: "Merge";
            Owner: "Owner";
            Orphan: "Orphan";
            CreateOrMerge: "CreateOrMerge";
        }>>;
        deletionPolicy: z.ZodOptional<z.ZodEnum<{
            Merge: "Merge";
            Retain: "Retain";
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
        immutable: z.ZodOptional<z.ZodBoolean>;
        manifest: z.ZodOptional<z.ZodObject<{
            apiVersion: z.ZodString;
            kind: z.ZodString;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    data: z.ZodOptional<z.ZodArray<z.ZodObject<{
        secretKey: z.ZodString;
        remoteRef: z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            key: z.ZodString;
            property: z.ZodOptional<z.ZodString>;
            version: z.ZodOptional<z.ZodString>;
            metadataPolicy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Fetch: "Fetch";
            }>>;
        }, z.core.$strict>;
        sourceRef: z.ZodOptional<z.ZodObject<{
            storeRef: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
            generatorRef: z.ZodOptional<z.ZodObject<{
                apiVersion: z.ZodOptional<z.ZodString>;
                kind: z.ZodString;
                name: z.ZodString;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
    dataFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
        extract: z.ZodOptional<z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            key: z.ZodString;
            property: z.ZodOptional<z.ZodString>;
            version: z.ZodOptional<z.ZodString>;
            metadataPolicy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Fetch: "Fetch";
            }>>;
        }, z.core.$strict>>;
        find: z.ZodOptional<z.ZodObject<{
            conversionStrategy: z.ZodOptional<z.ZodEnum<{
                Default: "Default";
                Unicode: "Unicode";
            }>>;
            decodingStrategy: z.ZodOptional<z.ZodEnum<{
                None: "None";
                Base64: "Base64";
                Base64URL: "Base64URL";
                Auto: "Auto";
            }>>;
            nullBytePolicy: z.ZodOptional<z.ZodEnum<{
                Ignore: "Ignore";
                Fail: "Fail";
            }>>;
            path: z.ZodOptional<z.ZodString>;
            name: z.ZodOptional<z.ZodObject<{
                regexp: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
            tags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        }, z.core.$strict>>;
        rewrite: z.ZodOptional<z.ZodArray<z.ZodObject<{
            regexp: z.ZodOptional<z.ZodObject<{
                source: z.ZodString;
                target: z.ZodString;
            }, z.core.$strict>>;
            transform: z.ZodOptional<z.ZodObject<{
                template: z.ZodString;
            }, z.core.$strict>>;
            merge: z.ZodOptional<z.ZodObject<{
                into: z.ZodOptional<z.ZodString>;
                priority: z.ZodOptional<z.ZodArray<z.ZodString>>;
                priorityPolicy: z.ZodOptional<z.ZodEnum<{
                    Strict: "Strict";
                    IgnoreNotFound: "IgnoreNotFound";
                }>>;
                conflictPolicy: z.ZodOptional<z.ZodEnum<{
                    Ignore: "Ignore";
                    Error: "Error";
                }>>;
                strategy: z.ZodOptional<z.ZodEnum<{
                    Extract: "Extract";
                    JSON: "JSON";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>>>;
        sourceRef: z.ZodOptional<z.ZodObject<{
            storeRef: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
            generatorRef: z.ZodOptional<z.ZodObject<{
                apiVersion: z.ZodOptional<z.ZodString>;
                kind: z.ZodString;
                name: z.ZodString;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export declare const onExisting: z.ZodEnum<{
    merge: "merge";
    fail: "fail";
    adopt: "adopt";
}>;
export declare const adoptFrom: z.ZodOptional<z.ZodString>;
export type GeneratorRef = z.output<typeof generatorRef>;
export type StoreKind = z.output<typeof storeKind>;
export type StoreRef = z.output<typeof storeRef>;
export type RemoteRef = z.output<typeof remoteRef>;
export type Find = z.output<typeof find>;
export type Rewrite = z.output<typeof rewrite>;
export type DataFromEntry = z.output<typeof dataFromEntry>;
export type Template = z.output<typeof template>;
export type TemplateFrom = z.output<typeof templateFrom>;
export type ExternalSecretSpec = z.output<typeof externalSecretSpec>;
export type OnExisting = z.output<typeof onExisting>;
export interface Rotation {
    keepPrevious?: boolean;
    rotateAfter?: string;
    /** When it was declared. All steps of a run judge an age by this one time. */
    now: number;
}
export declare const rotationOf: (keepPrevious?: boolean, rotateAfter?: string) => Rotation | undefined;
/** One Secret to sync: what both engines and the command line take. */
export interface DeclaredSecret {
    /** How messages name it. */
    resource: string;
    metadata: {
        name: string;
        namespace: string;
        labels?: Record<string, string>;
        annotations?: Record<string, string>;
    };
    spec: ExternalSecretSpec;
    onExisting: OnExisting;
    keepOnDestroy: boolean;
    forceSync?: string;
    adoptFrom?: string;
    restart?: Workload[];
    /** Of its made values. Only a new one makes them again. */
    version?: string;
    rotation?: Rotation;
    /** The entries whose remote keys may be absent, each as "data.KEY" or "dataFrom[INDEX]". */
    optional?: string[];
    /** Those that its `generatorRef`s mean, as far as they are declared with it. The others are in the cluster. */
    generators?: DeclaredGenerator[];
    /** Its key in its set, with its namespace where it has several. */
    member?: string;
    /** Its namespace, where a fan-out has chosen that. */
    chosen?: string;
    /** ESO's object must have `metadata.name`, as one that exists does. */
    isNameFixed?: boolean;
}
export declare function targetName({ spec, metadata }: DeclaredSecret): string;
/** Whether it writes single keys, and leaves the rest of the Secret to others. */
export declare function merges({ spec, onExisting }: Pick<DeclaredSecret, "spec" | "onExisting">): boolean;
export declare function outlivesDeclaration({ spec, keepOnDestroy }: DeclaredSecret): boolean;
/** Every store that the spec reads, with the field that names it. */
export declare function storeRefsOf(spec: ExternalSecretSpec): {
    ref: StoreRef;
    field: string;
}[];
/** Its stores and generators for people to read, such as "SecretStore/vault". */
export declare function storeNamesOf({ spec, generators, }: Pick<DeclaredSecret, "spec" | "generators">): string | undefined;
/** The keys that the spec gives, as far as they show without reading anything. */
export declare function declaredKeys(spec: ExternalSecretSpec): {
    keys: string[];
    complete: boolean;
};
/** Whether the Secret stays as it was first written, even when its declaration changes. */
export declare function syncsOnce({ refreshPolicy, refreshInterval }: ExternalSecretSpec): boolean;
/** Each entry of `dataFrom` that names a generator. ESO runs none for `data`. */
export declare const generatorUses: ({ dataFrom }: ExternalSecretSpec) => {
    index: number;
    ref: GeneratorRef;
}[];
/** Whether ESO reads the sources again at each interval. */
export declare const isPeriodic: (spec: ExternalSecretSpec) => boolean;
/** The same, where the declaration says so itself. */
export declare const asksForRefreshes: (spec: ExternalSecretSpec) => boolean;
export {};
