import * as z from "zod";
export declare const awsRegion: z.ZodString;
declare const schema: z.ZodObject<{
    service: z.ZodDefault<z.ZodEnum<{
        SecretsManager: "SecretsManager";
        ParameterStore: "ParameterStore";
        CertificateManager: "CertificateManager";
    }>>;
    region: z.ZodString;
    auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        keys: z.ZodOptional<z.ZodObject<{
            accessKeyId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            secretAccessKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            sessionToken: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>>;
        secretRef: z.ZodOptional<z.ZodObject<{
            accessKeyIDSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            sessionTokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>>;
        jwt: z.ZodOptional<z.ZodObject<{
            serviceAccountRef: z.ZodPipe<z.ZodObject<{
                audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>;
        }, z.core.$strict>>;
    }, z.core.$strict>, z.ZodTransform<{
        secretRef: {
            accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        jwt: {
            serviceAccountRef: import("../../spec/references.js").Reference;
        } | undefined;
    }, {
        keys?: {
            accessKeyId: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            secretAccessKey: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            sessionToken?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        secretRef?: {
            accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        jwt?: {
            serviceAccountRef: import("../../spec/references.js").Reference;
        } | undefined;
    }>>>;
    role: z.ZodOptional<z.ZodString>;
    additionalRoles: z.ZodOptional<z.ZodArray<z.ZodString>>;
    externalID: z.ZodOptional<z.ZodString>;
    sessionTags: z.ZodOptional<z.ZodArray<z.ZodObject<{
        key: z.ZodString;
        value: z.ZodString;
    }, z.core.$strict>>>;
    transitiveTagKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
    sessionTagsPolicy: z.ZodOptional<z.ZodEnum<{
        None: "None";
        Simple: "Simple";
        Custom: "Custom";
    }>>;
    customSessionTags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    prefix: z.ZodOptional<z.ZodString>;
    secretsManager: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
}, z.core.$strict>;
export type AwsConfig = z.output<typeof schema>;
export declare const aws: {
    schema: z.ZodObject<{
        service: z.ZodDefault<z.ZodEnum<{
            SecretsManager: "SecretsManager";
            ParameterStore: "ParameterStore";
            CertificateManager: "CertificateManager";
        }>>;
        region: z.ZodString;
        auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            keys: z.ZodOptional<z.ZodObject<{
                accessKeyId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                secretAccessKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                sessionToken: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>>;
            secretRef: z.ZodOptional<z.ZodObject<{
                accessKeyIDSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                sessionTokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>>;
            jwt: z.ZodOptional<z.ZodObject<{
                serviceAccountRef: z.ZodPipe<z.ZodObject<{
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>;
            }, z.core.$strict>>;
        }, z.core.$strict>, z.ZodTransform<{
            secretRef: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        }, {
            keys?: {
                accessKeyId: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKey: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionToken?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            secretRef?: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        }>>>;
        role: z.ZodOptional<z.ZodString>;
        additionalRoles: z.ZodOptional<z.ZodArray<z.ZodString>>;
        externalID: z.ZodOptional<z.ZodString>;
        sessionTags: z.ZodOptional<z.ZodArray<z.ZodObject<{
            key: z.ZodString;
            value: z.ZodString;
        }, z.core.$strict>>>;
        transitiveTagKeys: z.ZodOptional<z.ZodArray<z.ZodString>>;
        sessionTagsPolicy: z.ZodOptional<z.ZodEnum<{
            None: "None";
            Simple: "Simple";
            Custom: "Custom";
        }>>;
        customSessionTags: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        prefix: z.ZodOptional<z.ZodString>;
        secretsManager: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
    }, z.core.$strict>;
    isAmbient: ({ auth }: {
        service: "SecretsManager" | "ParameterStore" | "CertificateManager";
        region: string;
        auth?: {
            secretRef: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        } | undefined;
        role?: string | undefined;
        additionalRoles?: string[] | undefined;
        externalID?: string | undefined;
        sessionTags?: {
            key: string;
            value: string;
        }[] | undefined;
        transitiveTagKeys?: string[] | undefined;
        sessionTagsPolicy?: "None" | "Simple" | "Custom" | undefined;
        customSessionTags?: Record<string, string> | undefined;
        prefix?: string | undefined;
        secretsManager?: {
            [x: string]: unknown;
        } | undefined;
    }) => boolean;
    checkDirect({ service, sessionTagsPolicy }: {
        service: "SecretsManager" | "ParameterStore" | "CertificateManager";
        region: string;
        auth?: {
            secretRef: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        } | undefined;
        role?: string | undefined;
        additionalRoles?: string[] | undefined;
        externalID?: string | undefined;
        sessionTags?: {
            key: string;
            value: string;
        }[] | undefined;
        transitiveTagKeys?: string[] | undefined;
        sessionTagsPolicy?: "None" | "Simple" | "Custom" | undefined;
        customSessionTags?: Record<string, string> | undefined;
        prefix?: string | undefined;
        secretsManager?: {
            [x: string]: unknown;
        } | undefined;
    }): void;
    paceOf: ({ service }: {
        service: "SecretsManager" | "ParameterStore" | "CertificateManager";
        region: string;
        auth?: {
            secretRef: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        } | undefined;
        role?: string | undefined;
        additionalRoles?: string[] | undefined;
        externalID?: string | undefined;
        sessionTags?: {
            key: string;
            value: string;
        }[] | undefined;
        transitiveTagKeys?: string[] | undefined;
        sessionTagsPolicy?: "None" | "Simple" | "Custom" | undefined;
        customSessionTags?: Record<string, string> | undefined;
        prefix?: string | undefined;
        secretsManager?: {
            [x: string]: unknown;
        } | undefined;
    }) => {
        requestsPerSecond: number;
        maxRetries: number;
    } | {
        maxRetries: number;
        requestsPerSecond?: undefined;
    };
    connect(config: {
        service: "SecretsManager" | "ParameterStore" | "CertificateManager";
        region: string;
        auth?: {
            secretRef: {
                accessKeyIDSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                sessionTokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
        } | undefined;
        role?: string | undefined;
        additionalRoles?: string[] | undefined;
        externalID?: string | undefined;
        sessionTags?: {
            key: string;
            value: string;
        }[] | undefined;
        transitiveTagKeys?: string[] | undefined;
        sessionTagsPolicy?: "None" | "Simple" | "Custom" | undefined;
        customSessionTags?: Record<string, string> | undefined;
        prefix?: string | undefined;
        secretsManager?: {
            [x: string]: unknown;
        } | undefined;
    }, context: import("../backend.js").StoreContext): Promise<import("../backend.js").Reader>;
};
export {};
