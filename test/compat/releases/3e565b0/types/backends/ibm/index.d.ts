import * as z from "zod";
export declare const instanceId: z.ZodString;
declare const auth: z.ZodObject<{
    apiKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
        key: z.ZodOptional<z.ZodString>;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            audiences?: string[] | undefined;
            namespace?: string | undefined;
        }>>>;
    }, z.core.$strict>>;
    secretRef: z.ZodOptional<z.ZodObject<{
        secretApiKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            audiences?: string[] | undefined;
            namespace?: string | undefined;
        }>>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
type Auth = Pick<z.output<typeof auth>, "secretRef" | "containerAuth">;
declare const schema: z.ZodPipe<z.ZodObject<{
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
        apiKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
        }, z.core.$strict>>;
        secretRef: z.ZodOptional<z.ZodObject<{
            secretApiKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
        }, z.core.$strict>>;
    }, z.core.$strict>;
}, z.core.$strict>, z.ZodTransform<{
    serviceUrl: string;
    auth: Auth;
}, {
    auth: {
        apiKey?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        trustedProfile?: {
            name: string;
            serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        } | undefined;
        secretRef?: {
            secretApiKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            iamEndpoint?: string | undefined;
        } | undefined;
        containerAuth?: {
            profile: string;
            tokenLocation?: string | undefined;
            iamEndpoint?: string | undefined;
            serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
        } | undefined;
    };
    region?: "au-syd" | "br-sao" | "ca-mon" | "ca-tor" | "eu-de" | "eu-es" | "eu-gb" | "in-che" | "in-mum" | "jp-osa" | "jp-tok" | "us-east" | "us-south" | undefined;
    instanceId?: string | undefined;
    endpoint?: "private" | "public" | undefined;
    serviceUrl?: string | undefined;
    iamEndpoint?: string | undefined;
}>>;
export type IbmConfig = z.output<typeof schema>;
export declare const ibm: {
    schema: z.ZodPipe<z.ZodObject<{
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
            apiKey: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>>;
            }, z.core.$strict>>;
            secretRef: z.ZodOptional<z.ZodObject<{
                secretApiKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    audiences?: string[] | undefined;
                    namespace?: string | undefined;
                }>>>;
            }, z.core.$strict>>;
        }, z.core.$strict>;
    }, z.core.$strict>, z.ZodTransform<{
        serviceUrl: string;
        auth: Auth;
    }, {
        auth: {
            apiKey?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            trustedProfile?: {
                name: string;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
            } | undefined;
            secretRef?: {
                secretApiKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                iamEndpoint?: string | undefined;
            } | undefined;
            containerAuth?: {
                profile: string;
                tokenLocation?: string | undefined;
                iamEndpoint?: string | undefined;
                serviceAccountRef?: import("../../spec/references.js").Reference | undefined;
            } | undefined;
        };
        region?: "au-syd" | "br-sao" | "ca-mon" | "ca-tor" | "eu-de" | "eu-es" | "eu-gb" | "in-che" | "in-mum" | "jp-osa" | "jp-tok" | "us-east" | "us-south" | undefined;
        instanceId?: string | undefined;
        endpoint?: "private" | "public" | undefined;
        serviceUrl?: string | undefined;
        iamEndpoint?: string | undefined;
    }>>;
    paceOf: () => {
        requestsPerSecond: number;
        concurrency: number;
        maxRetries: number;
        retryIntervalMs: number;
    };
    isAmbient: ({ auth }: {
        serviceUrl: string;
        auth: Auth;
    }) => boolean;
    checkRef({ key, property, version, metadataPolicy }: {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    }, use: "extract" | "read"): void;
    checkDirect(config: {
        serviceUrl: string;
        auth: Auth;
    }): void;
    checkOperator({ auth: { secretRef, containerAuth } }: {
        serviceUrl: string;
        auth: Auth;
    }, store: import("../../spec/store.js").DeclaredStore, operator: import("../backend.js").OperatorFacts): string[];
    forOperator: ({ serviceUrl, auth }: {
        serviceUrl: string;
        auth: Auth;
    }) => {
        serviceUrl: string;
        auth: {
            containerAuth: {
                serviceAccountRef: undefined;
                profile: string;
                tokenLocation?: string | undefined;
                iamEndpoint?: string | undefined;
            } | undefined;
            secretRef?: {
                secretApiKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
                iamEndpoint?: string | undefined;
            } | undefined;
        };
    };
    connect: (config: {
        serviceUrl: string;
        auth: Auth;
    }, context: import("../backend.js").StoreContext) => Promise<import("../backend.js").Reader>;
};
export {};
