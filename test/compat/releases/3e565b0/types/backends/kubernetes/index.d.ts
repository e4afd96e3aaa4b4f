import * as z from "zod";
import { InlineCredential } from "../../spec/references.js";
/** Stands for a kubeconfig where `Parameters` reads with the direct engine's own rights. No manifest can hold it. */
export declare const ENGINE_IDENTITY: string;
declare const schema: z.ZodObject<{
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
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            audiences?: string[] | undefined;
            namespace?: string | undefined;
        }>>>;
        token: z.ZodOptional<z.ZodObject<{
            bearerToken: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
        cert: z.ZodOptional<z.ZodObject<{
            clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
            clientKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                key: z.ZodOptional<z.ZodString>;
                name: z.ZodString;
                namespace: z.ZodOptional<z.ZodString>;
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                key?: string | undefined;
                namespace?: string | undefined;
            }>>]>;
        }, z.core.$strict>>;
    }, z.core.$strict>>;
    authRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
        key: z.ZodOptional<z.ZodString>;
        name: z.ZodString;
        namespace: z.ZodOptional<z.ZodString>;
    }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
        name: string;
        key?: string | undefined;
        namespace?: string | undefined;
    }>>]>>;
}, z.core.$strict>;
export type KubernetesConfig = z.output<typeof schema>;
export declare const kubernetes: {
    schema: z.ZodObject<{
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
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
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
            }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                name: string;
                audiences?: string[] | undefined;
                namespace?: string | undefined;
            }>>>;
            token: z.ZodOptional<z.ZodObject<{
                bearerToken: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
            }, z.core.$strict>>;
            cert: z.ZodOptional<z.ZodObject<{
                clientCert: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
                clientKey: z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
                    key: z.ZodOptional<z.ZodString>;
                    name: z.ZodString;
                    namespace: z.ZodOptional<z.ZodString>;
                }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
                    name: string;
                    key?: string | undefined;
                    namespace?: string | undefined;
                }>>]>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        authRef: z.ZodOptional<z.ZodUnion<readonly [z.ZodPipe<z.ZodString, z.ZodTransform<InlineCredential, string>>, z.ZodPipe<z.ZodObject<{
            key: z.ZodOptional<z.ZodString>;
            name: z.ZodString;
            namespace: z.ZodOptional<z.ZodString>;
        }, z.core.$strict>, z.ZodTransform<import("../../spec/references.js").Reference, {
            name: string;
            key?: string | undefined;
            namespace?: string | undefined;
        }>>]>>;
    }, z.core.$strict>;
    forOperator(config: {
        remoteNamespace?: string | undefined;
        server?: {
            caBundle?: string | undefined;
            caProvider?: import("../../spec/references.js").Reference | undefined;
            url?: string | undefined;
        } | undefined;
        auth?: {
            serviceAccount?: import("../../spec/references.js").Reference | undefined;
            token?: {
                bearerToken: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | InlineCredential;
                clientKey: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
        } | undefined;
        authRef?: import("../../spec/references.js").Reference | InlineCredential | undefined;
    }, { namespace }: import("../../spec/store.js").DeclaredStore, clusterUrl: string | undefined): {
        remoteNamespace?: string | undefined;
        server?: {
            caBundle?: string | undefined;
            caProvider?: import("../../spec/references.js").Reference | undefined;
            url?: string | undefined;
        } | undefined;
        auth?: {
            serviceAccount?: import("../../spec/references.js").Reference | undefined;
            token?: {
                bearerToken: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | InlineCredential;
                clientKey: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
        } | undefined;
        authRef?: import("../../spec/references.js").Reference | InlineCredential | undefined;
    } | {
        server: {
            url: string | undefined;
            caBundle?: string | undefined;
            caProvider?: import("../../spec/references.js").Reference | {
                type: string;
                name: string;
                key: string;
                namespace: string | undefined;
            } | undefined;
        };
        remoteNamespace?: string | undefined;
        auth?: {
            serviceAccount?: import("../../spec/references.js").Reference | undefined;
            token?: {
                bearerToken: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | InlineCredential;
                clientKey: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
        } | undefined;
        authRef?: import("../../spec/references.js").Reference | InlineCredential | undefined;
    };
    connect(config: {
        remoteNamespace?: string | undefined;
        server?: {
            caBundle?: string | undefined;
            caProvider?: import("../../spec/references.js").Reference | undefined;
            url?: string | undefined;
        } | undefined;
        auth?: {
            serviceAccount?: import("../../spec/references.js").Reference | undefined;
            token?: {
                bearerToken: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
            cert?: {
                clientCert: import("../../spec/references.js").Reference | InlineCredential;
                clientKey: import("../../spec/references.js").Reference | InlineCredential;
            } | undefined;
        } | undefined;
        authRef?: import("../../spec/references.js").Reference | InlineCredential | undefined;
    }, context: import("../backend.js").StoreContext): Promise<import("../backend.js").Reader>;
};
export {};
