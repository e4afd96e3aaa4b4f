import * as z from "zod";
declare const schema: z.ZodObject<{
    tls: z.ZodOptional<z.ZodObject<{
        certSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>;
        keySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>;
    }, z.core.$strict>>;
    headers: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    readYourWrites: z.ZodOptional<z.ZodBoolean>;
    forwardInconsistent: z.ZodOptional<z.ZodBoolean>;
    checkAndSet: z.ZodOptional<z.ZodObject<{
        required: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>>;
    caBundle: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
    caProvider: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        type: z.ZodEnum<{
            Secret: "Secret";
            ConfigMap: "ConfigMap";
        }>;
        key: z.ZodString;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
        type: "Secret" | "ConfigMap";
        key: string;
        name: string;
        namespace?: string | undefined;
    }>>>;
    server: z.ZodString;
    path: z.ZodOptional<z.ZodString>;
    version: z.ZodDefault<z.ZodEnum<{
        v2: "v2";
        v1: "v1";
    }>>;
    namespace: z.ZodOptional<z.ZodString>;
    auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        token: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>>;
        tokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
        appRole: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            path: z.ZodDefault<z.ZodString>;
            roleId: z.ZodOptional<z.ZodString>;
            roleRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            secretId: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>>;
            secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>, z.ZodTransform<{
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            path: string;
            roleId?: string | undefined;
            roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        }, {
            path: string;
            roleId?: string | undefined;
            roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            secretId?: import("../../spec/references.js").InlineCredential | undefined;
            secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        }>>>;
        kubernetes: z.ZodOptional<z.ZodObject<{
            mountPath: z.ZodDefault<z.ZodString>;
            role: z.ZodString;
            serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
            secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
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
            path: z.ZodDefault<z.ZodString>;
            role: z.ZodOptional<z.ZodString>;
            secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            kubernetesServiceAccountToken: z.ZodOptional<z.ZodObject<{
                serviceAccountRef: z.ZodPipe<z.ZodObject<{
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>;
                audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                expirationSeconds: z.ZodOptional<z.ZodInt>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        cert: z.ZodOptional<z.ZodObject<{
            path: z.ZodOptional<z.ZodString>;
            vaultRole: z.ZodOptional<z.ZodString>;
            clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
        userPass: z.ZodOptional<z.ZodObject<{
            path: z.ZodDefault<z.ZodString>;
            username: z.ZodString;
            secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
        ldap: z.ZodOptional<z.ZodObject<{
            path: z.ZodDefault<z.ZodString>;
            username: z.ZodString;
            secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
        iam: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
        gcp: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<{
        tokenSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        appRole?: {
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            path: string;
            roleId?: string | undefined;
            roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        kubernetes?: {
            mountPath: string;
            role: string;
            serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
            secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        jwt?: {
            path: string;
            role?: string | undefined;
            secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            kubernetesServiceAccountToken?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
                audiences?: string[] | undefined;
                expirationSeconds?: number | undefined;
            } | undefined;
        } | undefined;
        cert?: {
            clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            path?: string | undefined;
            vaultRole?: string | undefined;
        } | undefined;
        userPass?: {
            path: string;
            username: string;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        ldap?: {
            path: string;
            username: string;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        iam?: {
            [x: string]: unknown;
        } | undefined;
        gcp?: {
            [x: string]: unknown;
        } | undefined;
        namespace?: string | undefined;
    }, {
        token?: import("../../spec/references.js").InlineCredential | undefined;
        tokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        appRole?: {
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            path: string;
            roleId?: string | undefined;
            roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        kubernetes?: {
            mountPath: string;
            role: string;
            serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
            secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        jwt?: {
            path: string;
            role?: string | undefined;
            secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            kubernetesServiceAccountToken?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
                audiences?: string[] | undefined;
                expirationSeconds?: number | undefined;
            } | undefined;
        } | undefined;
        cert?: {
            clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            path?: string | undefined;
            vaultRole?: string | undefined;
        } | undefined;
        userPass?: {
            path: string;
            username: string;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        ldap?: {
            path: string;
            username: string;
            secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        iam?: {
            [x: string]: unknown;
        } | undefined;
        gcp?: {
            [x: string]: unknown;
        } | undefined;
        namespace?: string | undefined;
    }>>>;
}, z.core.$strict>;
export type VaultConfig = z.output<typeof schema>;
export declare const vault: {
    schema: z.ZodObject<{
        tls: z.ZodOptional<z.ZodObject<{
            certSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            keySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
        headers: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
        readYourWrites: z.ZodOptional<z.ZodBoolean>;
        forwardInconsistent: z.ZodOptional<z.ZodBoolean>;
        checkAndSet: z.ZodOptional<z.ZodObject<{
            required: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>>;
        caBundle: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
        caProvider: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            type: z.ZodEnum<{
                Secret: "Secret";
                ConfigMap: "ConfigMap";
            }>;
            key: z.ZodString;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            type: "Secret" | "ConfigMap";
            key: string;
            name: string;
            namespace?: string | undefined;
        }>>>;
        server: z.ZodString;
        path: z.ZodOptional<z.ZodString>;
        version: z.ZodDefault<z.ZodEnum<{
            v2: "v2";
            v1: "v1";
        }>>;
        namespace: z.ZodOptional<z.ZodString>;
        auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            token: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>>;
            tokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            appRole: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                path: z.ZodDefault<z.ZodString>;
                roleId: z.ZodOptional<z.ZodString>;
                roleRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                secretId: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>>;
                secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>, z.ZodTransform<{
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            }, {
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                secretId?: import("../../spec/references.js").InlineCredential | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            }>>>;
            kubernetes: z.ZodOptional<z.ZodObject<{
                mountPath: z.ZodDefault<z.ZodString>;
                role: z.ZodString;
                serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>>;
                secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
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
                path: z.ZodDefault<z.ZodString>;
                role: z.ZodOptional<z.ZodString>;
                secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                kubernetesServiceAccountToken: z.ZodOptional<z.ZodObject<{
                    serviceAccountRef: z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>;
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    expirationSeconds: z.ZodOptional<z.ZodInt>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            cert: z.ZodOptional<z.ZodObject<{
                path: z.ZodOptional<z.ZodString>;
                vaultRole: z.ZodOptional<z.ZodString>;
                clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
            }, z.core.$strict>>;
            userPass: z.ZodOptional<z.ZodObject<{
                path: z.ZodDefault<z.ZodString>;
                username: z.ZodString;
                secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
            }, z.core.$strict>>;
            ldap: z.ZodOptional<z.ZodObject<{
                path: z.ZodDefault<z.ZodString>;
                username: z.ZodString;
                secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
            }, z.core.$strict>>;
            iam: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
            gcp: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<{
            tokenSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            appRole?: {
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            kubernetes?: {
                mountPath: string;
                role: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                path: string;
                role?: string | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                kubernetesServiceAccountToken?: {
                    serviceAccountRef: import("../../spec/references.js").Reference;
                    audiences?: string[] | undefined;
                    expirationSeconds?: number | undefined;
                } | undefined;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                path?: string | undefined;
                vaultRole?: string | undefined;
            } | undefined;
            userPass?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            ldap?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            iam?: {
                [x: string]: unknown;
            } | undefined;
            gcp?: {
                [x: string]: unknown;
            } | undefined;
            namespace?: string | undefined;
        }, {
            token?: import("../../spec/references.js").InlineCredential | undefined;
            tokenSecretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            appRole?: {
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            kubernetes?: {
                mountPath: string;
                role: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                path: string;
                role?: string | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                kubernetesServiceAccountToken?: {
                    serviceAccountRef: import("../../spec/references.js").Reference;
                    audiences?: string[] | undefined;
                    expirationSeconds?: number | undefined;
                } | undefined;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                path?: string | undefined;
                vaultRole?: string | undefined;
            } | undefined;
            userPass?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            ldap?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            iam?: {
                [x: string]: unknown;
            } | undefined;
            gcp?: {
                [x: string]: unknown;
            } | undefined;
            namespace?: string | undefined;
        }>>>;
    }, z.core.$strict>;
    isAmbient: ({ auth }: {
        server: string;
        version: "v2" | "v1";
        tls?: {
            certSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            keySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        headers?: Record<string, string> | undefined;
        readYourWrites?: boolean | undefined;
        forwardInconsistent?: boolean | undefined;
        checkAndSet?: {
            required?: boolean | undefined;
        } | undefined;
        caBundle?: string | undefined;
        caProvider?: import("../../spec/references.js").Reference | undefined;
        path?: string | undefined;
        namespace?: string | undefined;
        auth?: {
            tokenSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            appRole?: {
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            kubernetes?: {
                mountPath: string;
                role: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                path: string;
                role?: string | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                kubernetesServiceAccountToken?: {
                    serviceAccountRef: import("../../spec/references.js").Reference;
                    audiences?: string[] | undefined;
                    expirationSeconds?: number | undefined;
                } | undefined;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                path?: string | undefined;
                vaultRole?: string | undefined;
            } | undefined;
            userPass?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            ldap?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            iam?: {
                [x: string]: unknown;
            } | undefined;
            gcp?: {
                [x: string]: unknown;
            } | undefined;
            namespace?: string | undefined;
        } | undefined;
    }) => boolean;
    checkDirect({ auth }: {
        server: string;
        version: "v2" | "v1";
        tls?: {
            certSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            keySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        headers?: Record<string, string> | undefined;
        readYourWrites?: boolean | undefined;
        forwardInconsistent?: boolean | undefined;
        checkAndSet?: {
            required?: boolean | undefined;
        } | undefined;
        caBundle?: string | undefined;
        caProvider?: import("../../spec/references.js").Reference | undefined;
        path?: string | undefined;
        namespace?: string | undefined;
        auth?: {
            tokenSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            appRole?: {
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            kubernetes?: {
                mountPath: string;
                role: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                path: string;
                role?: string | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                kubernetesServiceAccountToken?: {
                    serviceAccountRef: import("../../spec/references.js").Reference;
                    audiences?: string[] | undefined;
                    expirationSeconds?: number | undefined;
                } | undefined;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                path?: string | undefined;
                vaultRole?: string | undefined;
            } | undefined;
            userPass?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            ldap?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            iam?: {
                [x: string]: unknown;
            } | undefined;
            gcp?: {
                [x: string]: unknown;
            } | undefined;
            namespace?: string | undefined;
        } | undefined;
    }): void;
    connect: (config: {
        server: string;
        version: "v2" | "v1";
        tls?: {
            certSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            keySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        headers?: Record<string, string> | undefined;
        readYourWrites?: boolean | undefined;
        forwardInconsistent?: boolean | undefined;
        checkAndSet?: {
            required?: boolean | undefined;
        } | undefined;
        caBundle?: string | undefined;
        caProvider?: import("../../spec/references.js").Reference | undefined;
        path?: string | undefined;
        namespace?: string | undefined;
        auth?: {
            tokenSecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            appRole?: {
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                path: string;
                roleId?: string | undefined;
                roleRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            kubernetes?: {
                mountPath: string;
                role: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            jwt?: {
                path: string;
                role?: string | undefined;
                secretRef?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                kubernetesServiceAccountToken?: {
                    serviceAccountRef: import("../../spec/references.js").Reference;
                    audiences?: string[] | undefined;
                    expirationSeconds?: number | undefined;
                } | undefined;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                path?: string | undefined;
                vaultRole?: string | undefined;
            } | undefined;
            userPass?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            ldap?: {
                path: string;
                username: string;
                secretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            iam?: {
                [x: string]: unknown;
            } | undefined;
            gcp?: {
                [x: string]: unknown;
            } | undefined;
            namespace?: string | undefined;
        } | undefined;
    }, context: import("../backend.js").StoreContext) => Promise<import("../backend.js").Reader>;
};
export {};
