import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { type ProviderInput } from "../backends/providers.js";
import type { StoreKind } from "../spec/external-secret.js";
import { Engine } from "./engine.js";
import { type Inputs } from "./inputs.js";
declare const namespaced: z.ZodObject<{
    retrySettings: z.ZodOptional<z.ZodObject<{
        maxRetries: z.ZodOptional<z.ZodInt>;
        retryInterval: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    controller: z.ZodOptional<z.ZodString>;
    refreshInterval: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodString]>>;
    name: z.ZodOptional<z.ZodString>;
    provider: z.ZodPipe<z.ZodObject<{
        aws: z.ZodOptional<z.ZodObject<{
            service: z.ZodDefault<z.ZodEnum<{
                SecretsManager: "SecretsManager";
                ParameterStore: "ParameterStore";
                CertificateManager: "CertificateManager";
            }>>;
            region: z.ZodString;
            auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                keys: z.ZodOptional<z.ZodObject<{
                    accessKeyId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretAccessKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    sessionToken: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    accessKeyIDSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    sessionTokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>, z.ZodTransform<{
                secretRef: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                } | undefined;
            }, {
                keys?: {
                    accessKeyId: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKey: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionToken?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                secretRef?: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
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
        }, z.core.$strict>>;
        azurekv: z.ZodOptional<z.ZodPipe<z.ZodObject<{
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
                clientId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                tenantId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>>;
            serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
            identityId: z.ZodOptional<z.ZodString>;
            useAzureSDK: z.ZodOptional<z.ZodBoolean>;
            auth: z.ZodOptional<z.ZodObject<{
                servicePrincipal: z.ZodOptional<z.ZodObject<{
                    clientId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
            identityId?: string | undefined;
            useAzureSDK?: boolean | undefined;
            auth?: {
                servicePrincipal?: {
                    clientId: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                } | undefined;
                managedIdentity?: {
                    clientId?: string | undefined;
                } | undefined;
            } | undefined;
        }>>>;
        fake: z.ZodOptional<z.ZodObject<{
            data: z.ZodArray<z.ZodObject<{
                key: z.ZodString;
                value: z.ZodString;
                version: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        gcpsm: z.ZodOptional<z.ZodObject<{
            projectID: z.ZodOptional<z.ZodString>;
            location: z.ZodOptional<z.ZodString>;
            auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                workloadIdentity: z.ZodOptional<z.ZodObject<{
                    serviceAccountRef: z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>;
                    clusterLocation: z.ZodOptional<z.ZodString>;
                    clusterName: z.ZodOptional<z.ZodString>;
                    clusterProjectID: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>>;
                workloadIdentityFederation: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
            }, z.core.$strict>, z.ZodTransform<{
                secretRef: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            }, {
                key?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                secretRef?: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            }>>>;
            secretVersionSelectionPolicy: z.ZodOptional<z.ZodString>;
            endpoints: z.ZodOptional<z.ZodObject<{
                secretManager: z.ZodOptional<z.ZodString>;
                sts: z.ZodOptional<z.ZodString>;
                iamCredentials: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        ibm: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            region: z.ZodOptional<z.ZodEnum<{
                "au-syd": "au-syd";
                "br-sao": "br-sao";
                "ca-mon": "ca-mon";
                "ca-tor": "ca-tor";
                "eu-de": "eu-de";
                "eu-es": "eu-es";
                "eu-gb": "eu-gb";
                "in-che": "in-che";
                "in-mum": "in-mum";
                "jp-osa": "jp-osa";
                "jp-tok": "jp-tok";
                "us-east": "us-east";
                "us-south": "us-south";
            }>>;
            instanceId: z.ZodOptional<z.ZodString>;
            endpoint: z.ZodOptional<z.ZodEnum<{
                private: "private";
                public: "public";
            }>>;
            serviceUrl: z.ZodOptional<z.ZodString>;
            iamEndpoint: z.ZodOptional<z.ZodString>;
            auth: z.ZodObject<{
                apiKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                trustedProfile: z.ZodOptional<z.ZodObject<{
                    name: z.ZodString;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                }, z.core.$strict>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    secretApiKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    iamEndpoint: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>>;
                containerAuth: z.ZodOptional<z.ZodObject<{
                    profile: z.ZodString;
                    tokenLocation: z.ZodOptional<z.ZodString>;
                    iamEndpoint: z.ZodOptional<z.ZodString>;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                }, z.core.$strict>>;
            }, z.core.$strict>;
        }, z.core.$strict>, z.ZodTransform<{
            serviceUrl: string;
            auth: {
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
        }, {
            auth: {
                apiKey?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                trustedProfile?: {
                    name: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
            region?: "au-syd" | "br-sao" | "ca-mon" | "ca-tor" | "eu-de" | "eu-es" | "eu-gb" | "in-che" | "in-mum" | "jp-osa" | "jp-tok" | "us-east" | "us-south" | undefined;
            instanceId?: string | undefined;
            endpoint?: "private" | "public" | undefined;
            serviceUrl?: string | undefined;
            iamEndpoint?: string | undefined;
        }>>>;
        kubernetes: z.ZodOptional<z.ZodObject<{
            remoteNamespace: z.ZodOptional<z.ZodString>;
            server: z.ZodOptional<z.ZodObject<{
                caBundle: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
                caProvider: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    type: z.ZodEnum<{
                        Secret: "Secret";
                        ConfigMap: "ConfigMap";
                    }>;
                    key: z.ZodString;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    type: "Secret" | "ConfigMap";
                    key: string;
                    name: string;
                    namespace?: string | undefined;
                }>>>;
                url: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
            auth: z.ZodOptional<z.ZodObject<{
                serviceAccount: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>>;
                token: z.ZodOptional<z.ZodObject<{
                    bearerToken: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                cert: z.ZodOptional<z.ZodObject<{
                    clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    clientKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            authRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>>;
        vault: z.ZodOptional<z.ZodObject<{
            tls: z.ZodOptional<z.ZodObject<{
                certSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                keySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                token: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>>;
                tokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                appRole: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    roleId: z.ZodOptional<z.ZodString>;
                    roleRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    secretId: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>, z.ZodTransform<{
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                }, {
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    secretId?: import("../spec/references.js").InlineCredential | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                }>>>;
                kubernetes: z.ZodOptional<z.ZodObject<{
                    mountPath: z.ZodDefault<z.ZodString>;
                    role: z.ZodString;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>>;
                jwt: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    role: z.ZodOptional<z.ZodString>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    kubernetesServiceAccountToken: z.ZodOptional<z.ZodObject<{
                        serviceAccountRef: z.ZodPipe<z.ZodObject<{
                            audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                            name: z.ZodString;
                            namespace: z.ZodOptional<z.ZodString>;
                        }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                userPass: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    username: z.ZodString;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                ldap: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    username: z.ZodString;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                iam: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
                gcp: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<{
                tokenSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            }, {
                token?: import("../spec/references.js").InlineCredential | undefined;
                tokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            }>>>;
        }, z.core.$strict>>;
    }, z.core.$catchall<z.ZodOptional<z.ZodObject<{}, z.core.$loose>>>>, z.ZodTransform<{
        name: string;
        config: unknown;
    }, {
        [x: string]: {
            [x: string]: unknown;
        } | undefined;
        aws?: {
            service: "SecretsManager" | "ParameterStore" | "CertificateManager";
            region: string;
            auth?: {
                secretRef: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt: {
                    serviceAccountRef: import("../spec/references.js").Reference;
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
        } | undefined;
        azurekv?: {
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
            identityId?: string | undefined;
            useAzureSDK?: boolean | undefined;
        } | undefined;
        fake?: {
            data: {
                key: string;
                value: string;
                version?: string | undefined;
            }[];
        } | undefined;
        gcpsm?: {
            projectID?: string | undefined;
            location?: string | undefined;
            auth?: {
                secretRef: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            } | undefined;
            secretVersionSelectionPolicy?: string | undefined;
            endpoints?: {
                secretManager?: string | undefined;
                sts?: string | undefined;
                iamCredentials?: string | undefined;
            } | undefined;
        } | undefined;
        ibm?: {
            serviceUrl: string;
            auth: {
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
        } | undefined;
        kubernetes?: {
            remoteNamespace?: string | undefined;
            server?: {
                caBundle?: string | undefined;
                caProvider?: import("../spec/references.js").Reference | undefined;
                url?: string | undefined;
            } | undefined;
            auth?: {
                serviceAccount?: import("../spec/references.js").Reference | undefined;
                token?: {
                    bearerToken: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    clientKey: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
            } | undefined;
            authRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
        } | undefined;
        vault?: {
            server: string;
            version: "v2" | "v1";
            tls?: {
                certSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                keySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
            } | undefined;
            headers?: Record<string, string> | undefined;
            readYourWrites?: boolean | undefined;
            forwardInconsistent?: boolean | undefined;
            checkAndSet?: {
                required?: boolean | undefined;
            } | undefined;
            caBundle?: string | undefined;
            caProvider?: import("../spec/references.js").Reference | undefined;
            path?: string | undefined;
            namespace?: string | undefined;
            auth?: {
                tokenSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            } | undefined;
        } | undefined;
    }>>;
    limits: z.ZodOptional<z.ZodObject<{
        concurrency: z.ZodOptional<z.ZodInt>;
        requestsPerSecond: z.ZodOptional<z.ZodNumber>;
        timeout: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        adopt: "adopt";
    }>>;
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    namespace: z.ZodString;
}, z.core.$strict>;
declare const clusterWide: z.ZodObject<{
    retrySettings: z.ZodOptional<z.ZodObject<{
        maxRetries: z.ZodOptional<z.ZodInt>;
        retryInterval: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    controller: z.ZodOptional<z.ZodString>;
    refreshInterval: z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodString]>>;
    name: z.ZodOptional<z.ZodString>;
    provider: z.ZodPipe<z.ZodObject<{
        aws: z.ZodOptional<z.ZodObject<{
            service: z.ZodDefault<z.ZodEnum<{
                SecretsManager: "SecretsManager";
                ParameterStore: "ParameterStore";
                CertificateManager: "CertificateManager";
            }>>;
            region: z.ZodString;
            auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                keys: z.ZodOptional<z.ZodObject<{
                    accessKeyId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretAccessKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    sessionToken: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    accessKeyIDSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    sessionTokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>;
                }, z.core.$strict>>;
            }, z.core.$strict>, z.ZodTransform<{
                secretRef: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                } | undefined;
            }, {
                keys?: {
                    accessKeyId: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKey: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionToken?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                secretRef?: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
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
        }, z.core.$strict>>;
        azurekv: z.ZodOptional<z.ZodPipe<z.ZodObject<{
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
                clientId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                tenantId: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
            }, z.core.$strict>>;
            serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
            identityId: z.ZodOptional<z.ZodString>;
            useAzureSDK: z.ZodOptional<z.ZodBoolean>;
            auth: z.ZodOptional<z.ZodObject<{
                servicePrincipal: z.ZodOptional<z.ZodObject<{
                    clientId: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    clientSecret: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    clientCertificate: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
            identityId?: string | undefined;
            useAzureSDK?: boolean | undefined;
            auth?: {
                servicePrincipal?: {
                    clientId: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                } | undefined;
                managedIdentity?: {
                    clientId?: string | undefined;
                } | undefined;
            } | undefined;
        }>>>;
        fake: z.ZodOptional<z.ZodObject<{
            data: z.ZodArray<z.ZodObject<{
                key: z.ZodString;
                value: z.ZodString;
                version: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        gcpsm: z.ZodOptional<z.ZodObject<{
            projectID: z.ZodOptional<z.ZodString>;
            location: z.ZodOptional<z.ZodString>;
            auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                workloadIdentity: z.ZodOptional<z.ZodObject<{
                    serviceAccountRef: z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>;
                    clusterLocation: z.ZodOptional<z.ZodString>;
                    clusterName: z.ZodOptional<z.ZodString>;
                    clusterProjectID: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>>;
                workloadIdentityFederation: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
            }, z.core.$strict>, z.ZodTransform<{
                secretRef: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            }, {
                key?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                secretRef?: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            }>>>;
            secretVersionSelectionPolicy: z.ZodOptional<z.ZodString>;
            endpoints: z.ZodOptional<z.ZodObject<{
                secretManager: z.ZodOptional<z.ZodString>;
                sts: z.ZodOptional<z.ZodString>;
                iamCredentials: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        ibm: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            region: z.ZodOptional<z.ZodEnum<{
                "au-syd": "au-syd";
                "br-sao": "br-sao";
                "ca-mon": "ca-mon";
                "ca-tor": "ca-tor";
                "eu-de": "eu-de";
                "eu-es": "eu-es";
                "eu-gb": "eu-gb";
                "in-che": "in-che";
                "in-mum": "in-mum";
                "jp-osa": "jp-osa";
                "jp-tok": "jp-tok";
                "us-east": "us-east";
                "us-south": "us-south";
            }>>;
            instanceId: z.ZodOptional<z.ZodString>;
            endpoint: z.ZodOptional<z.ZodEnum<{
                private: "private";
                public: "public";
            }>>;
            serviceUrl: z.ZodOptional<z.ZodString>;
            iamEndpoint: z.ZodOptional<z.ZodString>;
            auth: z.ZodObject<{
                apiKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                trustedProfile: z.ZodOptional<z.ZodObject<{
                    name: z.ZodString;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                }, z.core.$strict>>;
                secretRef: z.ZodOptional<z.ZodObject<{
                    secretApiKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    iamEndpoint: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>>;
                containerAuth: z.ZodOptional<z.ZodObject<{
                    profile: z.ZodString;
                    tokenLocation: z.ZodOptional<z.ZodString>;
                    iamEndpoint: z.ZodOptional<z.ZodString>;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                }, z.core.$strict>>;
            }, z.core.$strict>;
        }, z.core.$strict>, z.ZodTransform<{
            serviceUrl: string;
            auth: {
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
        }, {
            auth: {
                apiKey?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                trustedProfile?: {
                    name: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
            region?: "au-syd" | "br-sao" | "ca-mon" | "ca-tor" | "eu-de" | "eu-es" | "eu-gb" | "in-che" | "in-mum" | "jp-osa" | "jp-tok" | "us-east" | "us-south" | undefined;
            instanceId?: string | undefined;
            endpoint?: "private" | "public" | undefined;
            serviceUrl?: string | undefined;
            iamEndpoint?: string | undefined;
        }>>>;
        kubernetes: z.ZodOptional<z.ZodObject<{
            remoteNamespace: z.ZodOptional<z.ZodString>;
            server: z.ZodOptional<z.ZodObject<{
                caBundle: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<string, string>>>;
                caProvider: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    type: z.ZodEnum<{
                        Secret: "Secret";
                        ConfigMap: "ConfigMap";
                    }>;
                    key: z.ZodString;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    type: "Secret" | "ConfigMap";
                    key: string;
                    name: string;
                    namespace?: string | undefined;
                }>>>;
                url: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>>;
            auth: z.ZodOptional<z.ZodObject<{
                serviceAccount: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>>;
                token: z.ZodOptional<z.ZodObject<{
                    bearerToken: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                cert: z.ZodOptional<z.ZodObject<{
                    clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    clientKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
            }, z.core.$strict>>;
            authRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
        }, z.core.$strict>>;
        vault: z.ZodOptional<z.ZodObject<{
            tls: z.ZodOptional<z.ZodObject<{
                certSecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                keySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                token: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>>;
                tokenSecretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>>;
                appRole: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    roleId: z.ZodOptional<z.ZodString>;
                    roleRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    secretId: z.ZodOptional<z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>, z.ZodTransform<{
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                }, {
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    secretId?: import("../spec/references.js").InlineCredential | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                }>>>;
                kubernetes: z.ZodOptional<z.ZodObject<{
                    mountPath: z.ZodDefault<z.ZodString>;
                    role: z.ZodString;
                    serviceAccountRef: z.ZodOptional<z.ZodPipe<z.ZodObject<{
                        audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        audiences?: string[] | undefined;
                        namespace?: string | undefined;
                    }>>>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                }, z.core.$strict>>;
                jwt: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    role: z.ZodOptional<z.ZodString>;
                    secretRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>>;
                    kubernetesServiceAccountToken: z.ZodOptional<z.ZodObject<{
                        serviceAccountRef: z.ZodPipe<z.ZodObject<{
                            audiences: z.ZodOptional<z.ZodArray<z.ZodString>>;
                            name: z.ZodString;
                            namespace: z.ZodOptional<z.ZodString>;
                        }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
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
                    clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                userPass: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    username: z.ZodString;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                ldap: z.ZodOptional<z.ZodObject<{
                    path: z.ZodDefault<z.ZodString>;
                    username: z.ZodString;
                    secretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                        key: z.ZodOptional<z.ZodString>;
                        name: z.ZodString;
                        namespace: z.ZodOptional<z.ZodString>;
                    }, z.core.$strict>, z.ZodTransform<import("../spec/references.js").Reference, {
                        name: string;
                        key?: string | undefined;
                        namespace?: string | undefined;
                    }>>]>;
                }, z.core.$strict>>;
                iam: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
                gcp: z.ZodOptional<z.ZodObject<{}, z.core.$loose>>;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<{
                tokenSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            }, {
                token?: import("../spec/references.js").InlineCredential | undefined;
                tokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            }>>>;
        }, z.core.$strict>>;
    }, z.core.$catchall<z.ZodOptional<z.ZodObject<{}, z.core.$loose>>>>, z.ZodTransform<{
        name: string;
        config: unknown;
    }, {
        [x: string]: {
            [x: string]: unknown;
        } | undefined;
        aws?: {
            service: "SecretsManager" | "ParameterStore" | "CertificateManager";
            region: string;
            auth?: {
                secretRef: {
                    accessKeyIDSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    sessionTokenSecretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt: {
                    serviceAccountRef: import("../spec/references.js").Reference;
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
        } | undefined;
        azurekv?: {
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
                clientId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                tenantId?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientSecret?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                clientCertificate?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
            } | undefined;
            serviceAccountRef?: import("../spec/references.js").Reference | undefined;
            identityId?: string | undefined;
            useAzureSDK?: boolean | undefined;
        } | undefined;
        fake?: {
            data: {
                key: string;
                value: string;
                version?: string | undefined;
            }[];
        } | undefined;
        gcpsm?: {
            projectID?: string | undefined;
            location?: string | undefined;
            auth?: {
                secretRef: {
                    secretAccessKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                workloadIdentity?: {
                    serviceAccountRef: import("../spec/references.js").Reference;
                    clusterLocation?: string | undefined;
                    clusterName?: string | undefined;
                    clusterProjectID?: string | undefined;
                } | undefined;
                workloadIdentityFederation?: {
                    [x: string]: unknown;
                } | undefined;
            } | undefined;
            secretVersionSelectionPolicy?: string | undefined;
            endpoints?: {
                secretManager?: string | undefined;
                sts?: string | undefined;
                iamCredentials?: string | undefined;
            } | undefined;
        } | undefined;
        ibm?: {
            serviceUrl: string;
            auth: {
                secretRef?: {
                    secretApiKeySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    iamEndpoint?: string | undefined;
                } | undefined;
                containerAuth?: {
                    profile: string;
                    tokenLocation?: string | undefined;
                    iamEndpoint?: string | undefined;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                } | undefined;
            };
        } | undefined;
        kubernetes?: {
            remoteNamespace?: string | undefined;
            server?: {
                caBundle?: string | undefined;
                caProvider?: import("../spec/references.js").Reference | undefined;
                url?: string | undefined;
            } | undefined;
            auth?: {
                serviceAccount?: import("../spec/references.js").Reference | undefined;
                token?: {
                    bearerToken: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    clientKey: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
            } | undefined;
            authRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
        } | undefined;
        vault?: {
            server: string;
            version: "v2" | "v1";
            tls?: {
                certSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                keySecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
            } | undefined;
            headers?: Record<string, string> | undefined;
            readYourWrites?: boolean | undefined;
            forwardInconsistent?: boolean | undefined;
            checkAndSet?: {
                required?: boolean | undefined;
            } | undefined;
            caBundle?: string | undefined;
            caProvider?: import("../spec/references.js").Reference | undefined;
            path?: string | undefined;
            namespace?: string | undefined;
            auth?: {
                tokenSecretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                appRole?: {
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    path: string;
                    roleId?: string | undefined;
                    roleRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                kubernetes?: {
                    mountPath: string;
                    role: string;
                    serviceAccountRef?: import("../spec/references.js").Reference | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                } | undefined;
                jwt?: {
                    path: string;
                    role?: string | undefined;
                    secretRef?: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential | undefined;
                    kubernetesServiceAccountToken?: {
                        serviceAccountRef: import("../spec/references.js").Reference;
                        audiences?: string[] | undefined;
                        expirationSeconds?: number | undefined;
                    } | undefined;
                } | undefined;
                cert?: {
                    clientCert: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                    path?: string | undefined;
                    vaultRole?: string | undefined;
                } | undefined;
                userPass?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                ldap?: {
                    path: string;
                    username: string;
                    secretRef: import("../spec/references.js").Reference | import("../spec/references.js").InlineCredential;
                } | undefined;
                iam?: {
                    [x: string]: unknown;
                } | undefined;
                gcp?: {
                    [x: string]: unknown;
                } | undefined;
                namespace?: string | undefined;
            } | undefined;
        } | undefined;
    }>>;
    limits: z.ZodOptional<z.ZodObject<{
        concurrency: z.ZodOptional<z.ZodInt>;
        requestsPerSecond: z.ZodOptional<z.ZodNumber>;
        timeout: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>>;
    onExisting: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        adopt: "adopt";
    }>>;
    labels: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
    annotations: z.ZodOptional<z.ZodType<Record<string, string>, Record<string, string>, z.core.$ZodTypeInternals<Record<string, string>, Record<string, string>>>>;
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
}, z.core.$strict>;
interface CommonArgs {
    /** The `DirectSync` or `Operator` that does the work. */
    engine: Engine;
    /** One secret manager and the way to log in to it. The operator engine also takes any other provider of ESO. */
    provider: pulumi.Input<Inputs<ProviderInput> & {
        [other: string]: unknown;
    }>;
}
export interface SecretStoreArgs extends CommonArgs, Inputs<Omit<z.input<typeof namespaced>, "provider">> {
}
export interface ClusterSecretStoreArgs extends CommonArgs, Inputs<Omit<z.input<typeof clusterWide>, "provider">> {
}
/** A secret manager and a way to log in to it: a `SecretStore` or a `ClusterSecretStore`. */
export declare abstract class Store extends pulumi.ComponentResource {
    /** As an ExternalSecret refers to it. */
    readonly kind: StoreKind;
    /** The engine of every Secret that reads from this store. */
    readonly engine: Engine;
    /** The store's name in the cluster. Resolves once the store can be used. */
    readonly name: pulumi.Output<string>;
    protected constructor(kind: StoreKind, name: string, args: SecretStoreArgs | ClusterSecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
}
/** A store that serves one namespace. */
export declare class SecretStore extends Store {
    constructor(name: string, args: SecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
}
/** A store that serves every namespace which its conditions admit. */
export declare class ClusterSecretStore extends Store {
    constructor(name: string, args: ClusterSecretStoreArgs, opts?: pulumi.ComponentResourceOptions);
}
export {};
