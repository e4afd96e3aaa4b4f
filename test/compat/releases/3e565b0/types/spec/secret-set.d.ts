import * as z from "zod";
import { type DeclarationContext } from "./declaration.js";
import { type DeclaredSecret } from "./external-secret.js";
export declare const setDeclaration: z.ZodObject<{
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
    namespace: z.ZodOptional<z.ZodString>;
    namespaces: z.ZodOptional<z.ZodArray<z.ZodString>>;
    secrets: z.ZodType<Record<string, {
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
        refreshInterval?: string | undefined;
        refreshPolicy?: "Periodic" | "OnChange" | "CreatedOnce" | undefined;
        syncWindows?: {
            kind: "allow" | "deny";
            windows: {
                schedule: string;
                duration: string;
            }[];
        } | undefined;
        labels?: Record<string, string> | undefined;
        annotations?: Record<string, string> | undefined;
        immutable?: boolean | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        keepOnDestroy?: boolean | undefined;
        reload?: boolean | undefined;
        forceSync?: string | undefined;
        creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
        deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
        ibm?: {
            registry?: {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            }[] | undefined;
            opaque?: {
                key: string;
                as?: string | undefined;
                property?: string | undefined;
                fields?: Record<string, string> | undefined;
            } | undefined;
            tls?: {
                key: string;
                intermediate?: boolean | undefined;
            } | undefined;
        } | undefined;
        registry?: {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        tls?: {
            certificate?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            chain?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            privateKey?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            pkcs12?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            password?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            ca?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | undefined;
        basicAuth?: {
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
        } | undefined;
        name?: string | undefined;
        data?: {
            secretKey: string;
            remoteRef: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            };
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | Record<string, {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }> | undefined;
        dataFrom?: {
            extract?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            } | {
                key: string;
            } | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
            find?: {
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                path?: string | undefined;
                name?: {
                    regexp?: string | undefined;
                } | undefined;
                tags?: Record<string, string> | undefined;
            } | undefined;
            rewrite?: {
                regexp?: {
                    source: string;
                    target: string;
                } | undefined;
                transform?: {
                    template: string;
                } | undefined;
                merge?: {
                    into?: string | undefined;
                    priority?: string[] | undefined;
                    priorityPolicy?: "Strict" | "IgnoreNotFound" | undefined;
                    conflictPolicy?: "Ignore" | "Error" | undefined;
                    strategy?: "Extract" | "JSON" | undefined;
                } | undefined;
            }[] | undefined;
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        type?: string | undefined;
        template?: {
            type?: string | undefined;
            engineVersion?: "v2" | undefined;
            metadata?: {
                labels?: Record<string, string> | undefined;
                annotations?: Record<string, string> | undefined;
                finalizers?: string[] | undefined;
            } | undefined;
            mergePolicy?: "Replace" | "Merge" | undefined;
            data?: Record<string, string> | undefined;
            templateFrom?: {
                configMap?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                secret?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                literal?: string | undefined;
                target?: string | undefined;
                valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            }[] | undefined;
        } | undefined;
        target?: {
            name?: string | undefined;
            creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
            deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
            template?: {
                type?: string | undefined;
                engineVersion?: "v2" | undefined;
                metadata?: {
                    labels?: Record<string, string> | undefined;
                    annotations?: Record<string, string> | undefined;
                    finalizers?: string[] | undefined;
                } | undefined;
                mergePolicy?: "Replace" | "Merge" | undefined;
                data?: Record<string, string> | undefined;
                templateFrom?: {
                    configMap?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    secret?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    literal?: string | undefined;
                    target?: string | undefined;
                    valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                }[] | undefined;
            } | undefined;
            immutable?: boolean | undefined;
            manifest?: {
                apiVersion: string;
                kind: string;
            } | undefined;
        } | undefined;
        namespace?: string | undefined;
        namespaces?: string[] | undefined;
    }>, Record<string, {
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
        refreshInterval?: string | undefined;
        refreshPolicy?: "Periodic" | "OnChange" | "CreatedOnce" | undefined;
        syncWindows?: {
            kind: "allow" | "deny";
            windows: {
                schedule: string;
                duration: string;
            }[];
        } | undefined;
        labels?: Record<string, string> | undefined;
        annotations?: Record<string, string> | undefined;
        immutable?: boolean | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        keepOnDestroy?: boolean | undefined;
        reload?: boolean | undefined;
        forceSync?: string | undefined;
        creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
        deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
        ibm?: {
            registry?: {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            } | {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            }[] | undefined;
            opaque?: {
                key: string;
                as?: string | undefined;
                property?: string | undefined;
                fields?: Record<string, string> | undefined;
            } | undefined;
            tls?: {
                key: string;
                intermediate?: boolean | undefined;
            } | undefined;
        } | undefined;
        registry?: {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        tls?: {
            certificate?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            chain?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            privateKey?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            pkcs12?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            password?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            ca?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | undefined;
        basicAuth?: {
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
        } | undefined;
        name?: string | undefined;
        data?: {
            secretKey: string;
            remoteRef: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            };
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | Record<string, string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }> | undefined;
        dataFrom?: {
            extract?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            } | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
            find?: {
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                path?: string | undefined;
                name?: {
                    regexp?: string | undefined;
                } | undefined;
                tags?: Record<string, string> | undefined;
            } | undefined;
            rewrite?: {
                regexp?: {
                    source: string;
                    target: string;
                } | undefined;
                transform?: {
                    template: string;
                } | undefined;
                merge?: {
                    into?: string | undefined;
                    priority?: string[] | undefined;
                    priorityPolicy?: "Strict" | "IgnoreNotFound" | undefined;
                    conflictPolicy?: "Ignore" | "Error" | undefined;
                    strategy?: "Extract" | "JSON" | undefined;
                } | undefined;
            }[] | undefined;
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        type?: string | undefined;
        template?: {
            type?: string | undefined;
            engineVersion?: "v2" | undefined;
            metadata?: {
                labels?: Record<string, string> | undefined;
                annotations?: Record<string, string> | undefined;
                finalizers?: string[] | undefined;
            } | undefined;
            mergePolicy?: "Replace" | "Merge" | undefined;
            data?: Record<string, string> | undefined;
            templateFrom?: {
                configMap?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                secret?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                literal?: string | undefined;
                target?: string | undefined;
                valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            }[] | undefined;
        } | undefined;
        target?: {
            name?: string | undefined;
            creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
            deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
            template?: {
                type?: string | undefined;
                engineVersion?: "v2" | undefined;
                metadata?: {
                    labels?: Record<string, string> | undefined;
                    annotations?: Record<string, string> | undefined;
                    finalizers?: string[] | undefined;
                } | undefined;
                mergePolicy?: "Replace" | "Merge" | undefined;
                data?: Record<string, string> | undefined;
                templateFrom?: {
                    configMap?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    secret?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    literal?: string | undefined;
                    target?: string | undefined;
                    valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                }[] | undefined;
            } | undefined;
            immutable?: boolean | undefined;
            manifest?: {
                apiVersion: string;
                kind: string;
            } | undefined;
        } | undefined;
        namespace?: string | undefined;
        namespaces?: string[] | undefined;
    }>, z.core.$ZodTypeInternals<Record<string, {
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
        refreshInterval?: string | undefined;
        refreshPolicy?: "Periodic" | "OnChange" | "CreatedOnce" | undefined;
        syncWindows?: {
            kind: "allow" | "deny";
            windows: {
                schedule: string;
                duration: string;
            }[];
        } | undefined;
        labels?: Record<string, string> | undefined;
        annotations?: Record<string, string> | undefined;
        immutable?: boolean | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        keepOnDestroy?: boolean | undefined;
        reload?: boolean | undefined;
        forceSync?: string | undefined;
        creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
        deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
        ibm?: {
            registry?: {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            }[] | undefined;
            opaque?: {
                key: string;
                as?: string | undefined;
                property?: string | undefined;
                fields?: Record<string, string> | undefined;
            } | undefined;
            tls?: {
                key: string;
                intermediate?: boolean | undefined;
            } | undefined;
        } | undefined;
        registry?: {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        tls?: {
            certificate?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            chain?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            privateKey?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            pkcs12?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            password?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            ca?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | undefined;
        basicAuth?: {
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
        } | undefined;
        name?: string | undefined;
        data?: {
            secretKey: string;
            remoteRef: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            };
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | Record<string, {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }> | undefined;
        dataFrom?: {
            extract?: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            } | {
                key: string;
            } | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
            find?: {
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                path?: string | undefined;
                name?: {
                    regexp?: string | undefined;
                } | undefined;
                tags?: Record<string, string> | undefined;
            } | undefined;
            rewrite?: {
                regexp?: {
                    source: string;
                    target: string;
                } | undefined;
                transform?: {
                    template: string;
                } | undefined;
                merge?: {
                    into?: string | undefined;
                    priority?: string[] | undefined;
                    priorityPolicy?: "Strict" | "IgnoreNotFound" | undefined;
                    conflictPolicy?: "Ignore" | "Error" | undefined;
                    strategy?: "Extract" | "JSON" | undefined;
                } | undefined;
            }[] | undefined;
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        type?: string | undefined;
        template?: {
            type?: string | undefined;
            engineVersion?: "v2" | undefined;
            metadata?: {
                labels?: Record<string, string> | undefined;
                annotations?: Record<string, string> | undefined;
                finalizers?: string[] | undefined;
            } | undefined;
            mergePolicy?: "Replace" | "Merge" | undefined;
            data?: Record<string, string> | undefined;
            templateFrom?: {
                configMap?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                secret?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                literal?: string | undefined;
                target?: string | undefined;
                valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            }[] | undefined;
        } | undefined;
        target?: {
            name?: string | undefined;
            creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
            deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
            template?: {
                type?: string | undefined;
                engineVersion?: "v2" | undefined;
                metadata?: {
                    labels?: Record<string, string> | undefined;
                    annotations?: Record<string, string> | undefined;
                    finalizers?: string[] | undefined;
                } | undefined;
                mergePolicy?: "Replace" | "Merge" | undefined;
                data?: Record<string, string> | undefined;
                templateFrom?: {
                    configMap?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    secret?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    literal?: string | undefined;
                    target?: string | undefined;
                    valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                }[] | undefined;
            } | undefined;
            immutable?: boolean | undefined;
            manifest?: {
                apiVersion: string;
                kind: string;
            } | undefined;
        } | undefined;
        namespace?: string | undefined;
        namespaces?: string[] | undefined;
    }>, Record<string, {
        store?: {
            name: string;
            kind?: "SecretStore" | "ClusterSecretStore" | undefined;
        } | undefined;
        refreshInterval?: string | undefined;
        refreshPolicy?: "Periodic" | "OnChange" | "CreatedOnce" | undefined;
        syncWindows?: {
            kind: "allow" | "deny";
            windows: {
                schedule: string;
                duration: string;
            }[];
        } | undefined;
        labels?: Record<string, string> | undefined;
        annotations?: Record<string, string> | undefined;
        immutable?: boolean | undefined;
        onExisting?: "merge" | "fail" | "adopt" | undefined;
        keepOnDestroy?: boolean | undefined;
        reload?: boolean | undefined;
        forceSync?: string | undefined;
        creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
        deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
        ibm?: {
            registry?: {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            } | {
                key: string;
                server?: string | undefined;
                username?: string | undefined;
                email?: string | undefined;
            }[] | undefined;
            opaque?: {
                key: string;
                as?: string | undefined;
                property?: string | undefined;
                fields?: Record<string, string> | undefined;
            } | undefined;
            tls?: {
                key: string;
                intermediate?: boolean | undefined;
            } | undefined;
        } | undefined;
        registry?: {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | {
            server: string;
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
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
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        tls?: {
            certificate?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            chain?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            privateKey?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            pkcs12?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            password?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
            ca?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            } | undefined;
        } | undefined;
        basicAuth?: {
            username: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
            password: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
                store?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
            };
        } | undefined;
        name?: string | undefined;
        data?: {
            secretKey: string;
            remoteRef: {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            };
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | Record<string, string | {
            key: string;
            conversionStrategy?: "Default" | "Unicode" | undefined;
            decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            nullBytePolicy?: "Ignore" | "Fail" | undefined;
            property?: string | undefined;
            version?: string | undefined;
            metadataPolicy?: "None" | "Fetch" | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
        }> | undefined;
        dataFrom?: {
            extract?: string | {
                key: string;
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                property?: string | undefined;
                version?: string | undefined;
                metadataPolicy?: "None" | "Fetch" | undefined;
            } | undefined;
            store?: {
                name: string;
                kind?: "SecretStore" | "ClusterSecretStore" | undefined;
            } | undefined;
            find?: {
                conversionStrategy?: "Default" | "Unicode" | undefined;
                decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                nullBytePolicy?: "Ignore" | "Fail" | undefined;
                path?: string | undefined;
                name?: {
                    regexp?: string | undefined;
                } | undefined;
                tags?: Record<string, string> | undefined;
            } | undefined;
            rewrite?: {
                regexp?: {
                    source: string;
                    target: string;
                } | undefined;
                transform?: {
                    template: string;
                } | undefined;
                merge?: {
                    into?: string | undefined;
                    priority?: string[] | undefined;
                    priorityPolicy?: "Strict" | "IgnoreNotFound" | undefined;
                    conflictPolicy?: "Ignore" | "Error" | undefined;
                    strategy?: "Extract" | "JSON" | undefined;
                } | undefined;
            }[] | undefined;
            sourceRef?: {
                storeRef?: {
                    name: string;
                    kind?: "SecretStore" | "ClusterSecretStore" | undefined;
                } | undefined;
                generatorRef?: {
                    kind: string;
                    name: string;
                    apiVersion?: string | undefined;
                } | undefined;
            } | undefined;
        }[] | undefined;
        type?: string | undefined;
        template?: {
            type?: string | undefined;
            engineVersion?: "v2" | undefined;
            metadata?: {
                labels?: Record<string, string> | undefined;
                annotations?: Record<string, string> | undefined;
                finalizers?: string[] | undefined;
            } | undefined;
            mergePolicy?: "Replace" | "Merge" | undefined;
            data?: Record<string, string> | undefined;
            templateFrom?: {
                configMap?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                secret?: {
                    name: string;
                    items: {
                        key: string;
                        templateAs?: "Values" | "KeysAndValues" | undefined;
                    }[];
                } | undefined;
                literal?: string | undefined;
                target?: string | undefined;
                valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
            }[] | undefined;
        } | undefined;
        target?: {
            name?: string | undefined;
            creationPolicy?: "None" | "Merge" | "Owner" | "Orphan" | "CreateOrMerge" | undefined;
            deletionPolicy?: "Merge" | "Retain" | "Delete" | undefined;
            template?: {
                type?: string | undefined;
                engineVersion?: "v2" | undefined;
                metadata?: {
                    labels?: Record<string, string> | undefined;
                    annotations?: Record<string, string> | undefined;
                    finalizers?: string[] | undefined;
                } | undefined;
                mergePolicy?: "Replace" | "Merge" | undefined;
                data?: Record<string, string> | undefined;
                templateFrom?: {
                    configMap?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    secret?: {
                        name: string;
                        items: {
                            key: string;
                            templateAs?: "Values" | "KeysAndValues" | undefined;
                        }[];
                    } | undefined;
                    literal?: string | undefined;
                    target?: string | undefined;
                    valuesDecodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
                }[] | undefined;
            } | undefined;
            immutable?: boolean | undefined;
            manifest?: {
                apiVersion: string;
                kind: string;
            } | undefined;
        } | undefined;
        namespace?: string | undefined;
        namespaces?: string[] | undefined;
    }>>>;
}, z.core.$strict>;
export declare function toDeclaredSecrets({ secrets, ...shared }: z.output<typeof setDeclaration>, around: Omit<DeclarationContext, "defaultName">): DeclaredSecret[];
