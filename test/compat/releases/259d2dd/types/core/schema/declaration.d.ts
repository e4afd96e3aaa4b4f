import * as z from "zod";
import { type DeclaredSecret, type StoreRef } from "./external-secret.js";
/** What a SecretSet can set for all its members at once. */
export declare const sharedFields: {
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
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    immutable: z.ZodOptional<z.ZodBoolean>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        merge: "merge";
        fail: "fail";
        adopt: "adopt";
    }>>;
    adoptFrom: z.ZodOptional<z.ZodString>;
    keepOnDestroy: z.ZodOptional<z.ZodBoolean>;
    reload: z.ZodOptional<z.ZodBoolean>;
    forceSync: z.ZodOptional<z.ZodString>;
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
};
export declare const contentFields: {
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
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    immutable: z.ZodOptional<z.ZodBoolean>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        merge: "merge";
        fail: "fail";
        adopt: "adopt";
    }>>;
    adoptFrom: z.ZodOptional<z.ZodString>;
    keepOnDestroy: z.ZodOptional<z.ZodBoolean>;
    reload: z.ZodOptional<z.ZodBoolean>;
    forceSync: z.ZodOptional<z.ZodString>;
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
    ibm: z.ZodOptional<z.ZodObject<{
        registry: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodObject<{
            key: z.ZodString;
            server: z.ZodOptional<z.ZodString>;
            username: z.ZodOptional<z.ZodString>;
            email: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<{
            key: string;
            server?: string | undefined;
            username?: string | undefined;
            email?: string | undefined;
        }[], {
            key: string;
            server?: string | undefined;
            username?: string | undefined;
            email?: string | undefined;
        }>>, z.ZodArray<z.ZodObject<{
            key: z.ZodString;
            server: z.ZodOptional<z.ZodString>;
            username: z.ZodOptional<z.ZodString>;
            email: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>]>>;
        opaque: z.ZodOptional<z.ZodObject<{
            key: z.ZodString;
            as: z.ZodOptional<z.ZodString>;
            property: z.ZodOptional<z.ZodString>;
            fields: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        }, z.core.$strict>>;
        tls: z.ZodOptional<z.ZodObject<{
            key: z.ZodString;
            intermediate: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    restart: z.ZodOptional<z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            Deployment: "Deployment";
            StatefulSet: "StatefulSet";
            DaemonSet: "DaemonSet";
        }>;
        name: z.ZodString;
    }, z.core.$strict>>>;
    externalSecretName: z.ZodOptional<z.ZodString>;
    registry: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodObject<{
        server: z.ZodString;
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        email: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>, z.ZodTransform<{
        server: string;
        username: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        password: {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        email?: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        } | undefined;
    }[], {
        server: string;
        username: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        password: {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        email?: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        } | undefined;
    }>>, z.ZodArray<z.ZodObject<{
        server: z.ZodString;
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        email: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>>]>>;
    tls: z.ZodOptional<z.ZodObject<{
        certificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        chain: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        privateKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        pkcs12: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        password: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        ca: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>>;
    basicAuth: z.ZodOptional<z.ZodObject<{
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
    }, z.core.$strict>>;
    name: z.ZodOptional<z.ZodString>;
    data: z.ZodOptional<z.ZodUnion<readonly [z.ZodType<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>>>, z.ZodArray<z.ZodObject<{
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
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>>]>>;
    dataFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
        optional: z.ZodOptional<z.ZodBoolean>;
        extract: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
        }, string>>, z.ZodObject<{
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
        }, z.core.$strict>]>>;
        store: z.ZodOptional<z.ZodObject<{
            name: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                SecretStore: "SecretStore";
                ClusterSecretStore: "ClusterSecretStore";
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
    type: z.ZodOptional<z.ZodString>;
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
};
export declare const oneFormat: z.core.$ZodCheck<object>;
export declare const secretDeclaration: z.ZodObject<{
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
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    immutable: z.ZodOptional<z.ZodBoolean>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        merge: "merge";
        fail: "fail";
        adopt: "adopt";
    }>>;
    adoptFrom: z.ZodOptional<z.ZodString>;
    keepOnDestroy: z.ZodOptional<z.ZodBoolean>;
    reload: z.ZodOptional<z.ZodBoolean>;
    forceSync: z.ZodOptional<z.ZodString>;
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
    ibm: z.ZodOptional<z.ZodObject<{
        registry: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodObject<{
            key: z.ZodString;
            server: z.ZodOptional<z.ZodString>;
            username: z.ZodOptional<z.ZodString>;
            email: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<{
            key: string;
            server?: string | undefined;
            username?: string | undefined;
            email?: string | undefined;
        }[], {
            key: string;
            server?: string | undefined;
            username?: string | undefined;
            email?: string | undefined;
        }>>, z.ZodArray<z.ZodObject<{
            key: z.ZodString;
            server: z.ZodOptional<z.ZodString>;
            username: z.ZodOptional<z.ZodString>;
            email: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>]>>;
        opaque: z.ZodOptional<z.ZodObject<{
            key: z.ZodString;
            as: z.ZodOptional<z.ZodString>;
            property: z.ZodOptional<z.ZodString>;
            fields: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        }, z.core.$strict>>;
        tls: z.ZodOptional<z.ZodObject<{
            key: z.ZodString;
            intermediate: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    restart: z.ZodOptional<z.ZodArray<z.ZodObject<{
        kind: z.ZodEnum<{
            Deployment: "Deployment";
            StatefulSet: "StatefulSet";
            DaemonSet: "DaemonSet";
        }>;
        name: z.ZodString;
    }, z.core.$strict>>>;
    externalSecretName: z.ZodOptional<z.ZodString>;
    registry: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodObject<{
        server: z.ZodString;
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        email: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>, z.ZodTransform<{
        server: string;
        username: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        password: {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        email?: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        } | undefined;
    }[], {
        server: string;
        username: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        password: {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        };
        email?: string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        } | undefined;
    }>>, z.ZodArray<z.ZodObject<{
        server: z.ZodString;
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        email: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>>]>>;
    tls: z.ZodOptional<z.ZodObject<{
        certificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        chain: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        privateKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        pkcs12: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        password: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
        ca: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>>;
    }, z.core.$strict>>;
    basicAuth: z.ZodOptional<z.ZodObject<{
        username: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
        password: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            optional?: boolean | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }, string>>, z.ZodObject<{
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
            optional: z.ZodOptional<z.ZodBoolean>;
            store: z.ZodOptional<z.ZodObject<{
                name: z.ZodString;
                kind: z.ZodOptional<z.ZodEnum<{
                    SecretStore: "SecretStore";
                    ClusterSecretStore: "ClusterSecretStore";
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>]>;
    }, z.core.$strict>>;
    name: z.ZodOptional<z.ZodString>;
    data: z.ZodOptional<z.ZodUnion<readonly [z.ZodType<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>, Record<string, string | {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
        optional?: boolean | undefined;
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
    }>>>, z.ZodArray<z.ZodObject<{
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
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>>]>>;
    dataFrom: z.ZodOptional<z.ZodArray<z.ZodObject<{
        optional: z.ZodOptional<z.ZodBoolean>;
        extract: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<{
            key: string;
        }, string>>, z.ZodObject<{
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
        }, z.core.$strict>]>>;
        store: z.ZodOptional<z.ZodObject<{
            name: z.ZodString;
            kind: z.ZodOptional<z.ZodEnum<{
                SecretStore: "SecretStore";
                ClusterSecretStore: "ClusterSecretStore";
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
    type: z.ZodOptional<z.ZodString>;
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
    namespace: z.ZodOptional<z.ZodString>;
}, z.core.$strict>;
export type SecretDeclaration = z.output<typeof secretDeclaration>;
export interface DeclarationContext {
    resource: string;
    defaultName: string;
    store: StoreRef | undefined;
    storeNamespace?: string;
}
/** Reloader follows "match" for workloads that carry "search"; "auto" is the mark that other tools set. */
export declare const RELOAD: {
    "reloader.stakater.com/auto": string;
    "reloader.stakater.com/match": string;
};
export declare function toDeclaredSecret(given: SecretDeclaration, around: DeclarationContext): DeclaredSecret;
