import * as z from "zod";
declare const fields: z.ZodObject<{
    vaultUrl: z.ZodString;
    tenantId: z.ZodOptional<z.ZodString>;
    environmentType: z.ZodOptional<z.ZodEnum<{
        PublicCloud: "PublicCloud";
        USGovernmentCloud: "USGovernmentCloud";
        ChinaCloud: "ChinaCloud";
        GermanCloud: "GermanCloud";
        AzureStackCloud: "AzureStackCloud";
    }>>;
    customCloudConfig: z.ZodOptional<z.ZodObject<{
        activeDirectoryEndpoint: z.ZodString;
        keyVaultEndpoint: z.ZodOptional<z.ZodString>;
        keyVaultDNSSuffix: z.ZodOptional<z.ZodString>;
        resourceManagerEndpoint: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    authType: z.ZodOptional<z.ZodEnum<{
        ServicePrincipal: "ServicePrincipal";
        ManagedIdentity: "ManagedIdentity";
        WorkloadIdentity: "WorkloadIdentity";
    }>>;
    authSecretRef: z.ZodOptional<z.ZodObject<{
        clientId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
        tenantId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
        clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
        clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
    }, z.core.$strict>>;
    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
        name: string;
        audiences?: string[] | undefined;
        namespace?: string | undefined;
    }>>>;
    identityId: z.ZodOptional<z.ZodString>;
    useAzureSDK: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>;
export type AzureConfig = z.output<typeof fields>;
export declare const azurekv: {
    schema: z.ZodPipe<z.ZodObject<{
        vaultUrl: z.ZodString;
        tenantId: z.ZodOptional<z.ZodString>;
        environmentType: z.ZodOptional<z.ZodEnum<{
            PublicCloud: "PublicCloud";
            USGovernmentCloud: "USGovernmentCloud";
            ChinaCloud: "ChinaCloud";
            GermanCloud: "GermanCloud";
            AzureStackCloud: "AzureStackCloud";
        }>>;
        customCloudConfig: z.ZodOptional<z.ZodObject<{
            activeDirectoryEndpoint: z.ZodString;
            keyVaultEndpoint: z.ZodOptional<z.ZodString>;
            keyVaultDNSSuffix: z.ZodOptional<z.ZodString>;
            resourceManagerEndpoint: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>>;
        authType: z.ZodOptional<z.ZodEnum<{
            ServicePrincipal: "ServicePrincipal";
            ManagedIdentity: "ManagedIdentity";
            WorkloadIdentity: "WorkloadIdentity";
        }>>;
        authSecretRef: z.ZodOptional<z.ZodObject<{
            clientId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            tenantId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>>;
        serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            audiences?: string[] | undefined;
            namespace?: string | undefined;
        }>>>;
        identityId: z.ZodOptional<z.ZodString>;
        useAzureSDK: z.ZodOptional<z.ZodBoolean>;
        auth: z.ZodOptional<z.ZodObject<{
            servicePrincipal: z.ZodOptional<z.ZodObject<{
                clientId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>>;
            workloadIdentity: z.ZodOptional<z.ZodObject<{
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
            managedIdentity: z.ZodOptional<z.ZodObject<{
                clientId: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>, z.ZodTransform<{
        vaultUrl: string;
        tenantId?: string | undefined;
        environmentType?: "PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined;
        customCloudConfig?: {
            activeDirectoryEndpoint: string;
            keyVaultEndpoint?: string | undefined;
            keyVaultDNSSuffix?: string | undefined;
            resourceManagerEndpoint?: string | undefined;
        } | undefined;
        authType?: "ServicePrincipal" | "ManagedIdentity" | "WorkloadIdentity" | undefined;
        authSecretRef?: {
            clientId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            tenantId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientSecret?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientCertificate?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        identityId?: string | undefined;
        useAzureSDK?: boolean | undefined;
    }, {
        vaultUrl: string;
        tenantId?: string | undefined;
        environmentType?: "PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined;
        customCloudConfig?: {
            activeDirectoryEndpoint: string;
            keyVaultEndpoint?: string | undefined;
            keyVaultDNSSuffix?: string | undefined;
            resourceManagerEndpoint?: string | undefined;
        } | undefined;
        authType?: "ServicePrincipal" | "ManagedIdentity" | "WorkloadIdentity" | undefined;
        authSecretRef?: {
            clientId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            tenantId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientSecret?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientCertificate?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        identityId?: string | undefined;
        useAzureSDK?: boolean | undefined;
        auth?: {
            servicePrincipal?: {
                clientId: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                clientSecret?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
            } | undefined;
            managedIdentity?: {
                clientId?: string | undefined;
            } | undefined;
        } | undefined;
    }>>;
    paceOf: () => {
        requestsPerSecond: number;
        maxRetries: number;
    };
    isAmbient: ({ authType, serviceAccountRef }: {
        vaultUrl: string;
        tenantId?: string | undefined;
        environmentType?: "PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined;
        customCloudConfig?: {
            activeDirectoryEndpoint: string;
            keyVaultEndpoint?: string | undefined;
            keyVaultDNSSuffix?: string | undefined;
            resourceManagerEndpoint?: string | undefined;
        } | undefined;
        authType?: "ServicePrincipal" | "ManagedIdentity" | "WorkloadIdentity" | undefined;
        authSecretRef?: {
            clientId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            tenantId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientSecret?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientCertificate?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        identityId?: string | undefined;
        useAzureSDK?: boolean | undefined;
    }) => boolean;
    checkRef({ key, version }: {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    }, use: "extract" | "read"): void;
    connect: (config: {
        vaultUrl: string;
        tenantId?: string | undefined;
        environmentType?: "PublicCloud" | "USGovernmentCloud" | "ChinaCloud" | "GermanCloud" | "AzureStackCloud" | undefined;
        customCloudConfig?: {
            activeDirectoryEndpoint: string;
            keyVaultEndpoint?: string | undefined;
            keyVaultDNSSuffix?: string | undefined;
            resourceManagerEndpoint?: string | undefined;
        } | undefined;
        authType?: "ServicePrincipal" | "ManagedIdentity" | "WorkloadIdentity" | undefined;
        authSecretRef?: {
            clientId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            tenantId?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientSecret?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            clientCertificate?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        } | undefined;
        serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        identityId?: string | undefined;
        useAzureSDK?: boolean | undefined;
    }, context: import("../backend.js").StoreContext) => Promise<import("../backend.js").Reader>;
};
export {};
