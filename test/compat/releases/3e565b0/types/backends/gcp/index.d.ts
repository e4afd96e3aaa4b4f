import * as z from "zod";
declare const schema: z.ZodObject<{
    projectID: z.ZodOptional<z.ZodString>;
    location: z.ZodOptional<z.ZodString>;
    auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
        key: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
        secretRef: z.ZodOptional<z.ZodObject<{
            secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
            secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        workloadIdentity?: {
            serviceAccountRef: import("../../spec/references.js").Reference;
            clusterLocation?: string | undefined;
            clusterName?: string | undefined;
            clusterProjectID?: string | undefined;
        } | undefined;
        workloadIdentityFederation?: {
            [x: string]: unknown;
        } | undefined;
    }, {
        key?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
        secretRef?: {
            secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
        } | undefined;
        workloadIdentity?: {
            serviceAccountRef: import("../../spec/references.js").Reference;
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
}, z.core.$strict>;
export type GcpConfig = z.output<typeof schema>;
export declare const gcpsm: {
    schema: z.ZodObject<{
        projectID: z.ZodOptional<z.ZodString>;
        location: z.ZodOptional<z.ZodString>;
        auth: z.ZodOptional<z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>>;
            secretRef: z.ZodOptional<z.ZodObject<{
                secretAccessKeySecretRef: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<import("../../spec/references.js").InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
                clusterLocation?: string | undefined;
                clusterName?: string | undefined;
                clusterProjectID?: string | undefined;
            } | undefined;
            workloadIdentityFederation?: {
                [x: string]: unknown;
            } | undefined;
        }, {
            key?: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential | undefined;
            secretRef?: {
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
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
    }, z.core.$strict>;
    paceOf: () => {
        requestsPerSecond: number;
        maxRetries: number;
    };
    isAmbient: ({ auth }: {
        projectID?: string | undefined;
        location?: string | undefined;
        auth?: {
            secretRef: {
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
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
    }) => boolean;
    checkRef({ key, version }: {
        key: string;
        conversionStrategy?: "Default" | "Unicode" | undefined;
        decodingStrategy?: "None" | "Base64" | "Base64URL" | "Auto" | undefined;
        nullBytePolicy?: "Ignore" | "Fail" | undefined;
        property?: string | undefined;
        version?: string | undefined;
        metadataPolicy?: "None" | "Fetch" | undefined;
    }): void;
    checkDirect({ projectID, auth, secretVersionSelectionPolicy }: {
        projectID?: string | undefined;
        location?: string | undefined;
        auth?: {
            secretRef: {
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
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
    }): void;
    checkOperator({ endpoints }: {
        projectID?: string | undefined;
        location?: string | undefined;
        auth?: {
            secretRef: {
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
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
    }): never[];
    connect: (config: {
        projectID?: string | undefined;
        location?: string | undefined;
        auth?: {
            secretRef: {
                secretAccessKeySecretRef: import("../../spec/references.js").Reference | import("../../spec/references.js").InlineCredential;
            } | undefined;
            workloadIdentity?: {
                serviceAccountRef: import("../../spec/references.js").Reference;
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
    }, context: import("../backend.js").StoreContext) => Promise<import("../backend.js").Reader>;
};
export {};
