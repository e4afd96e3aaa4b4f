declare const KINDS: {
    readonly Secret: readonly ["v1", "secrets"];
    readonly ConfigMap: readonly ["v1", "configmaps"];
    readonly Namespace: readonly ["v1", "namespaces"];
    readonly ServiceAccount: readonly ["v1", "serviceaccounts"];
    readonly Event: readonly ["v1", "events"];
    readonly ExternalSecret: readonly ["external-secrets.io/v1", "externalsecrets"];
    readonly SecretStore: readonly ["external-secrets.io/v1", "secretstores"];
    readonly ClusterSecretStore: readonly ["external-secrets.io/v1", "clustersecretstores"];
};
export type Kind = keyof typeof KINDS;
export interface Collection {
    kind: Kind;
    namespace?: string;
}
export interface ObjectRef extends Collection {
    name: string;
}
export interface OwnerReference {
    apiVersion: string;
    kind: string;
    name: string;
    uid: string;
    controller?: boolean;
}
export interface Metadata {
    name: string;
    namespace?: string;
    uid?: string;
    resourceVersion?: string;
    generation?: number;
    deletionTimestamp?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    finalizers?: string[];
    ownerReferences?: OwnerReference[];
    managedFields?: {
        manager: string;
        time?: string;
        fieldsV1?: {
            "f:data"?: Record<string, unknown>;
        };
    }[];
}
export interface KubeObject {
    apiVersion?: string;
    kind?: string;
    metadata: Metadata;
}
/** A Secret, whose data is base64, or a ConfigMap. */
export interface DataObject extends KubeObject {
    type?: string;
    immutable?: boolean;
    data?: Record<string, string>;
}
export declare const pluralOf: (kind: Kind) => string;
export declare function pathOf({ kind, namespace, name }: Collection & {
    name?: string;
}): string;
export declare const idOf: ({ namespace, name }: {
    namespace?: string;
    name: string;
}) => string;
export declare function refOf(kind: Kind, id: string): ObjectRef;
export declare const describe: (ref: Collection & {
    name?: string;
}) => string;
/** A Secret's data as bytes. */
export declare function dataOf(secret: DataObject | undefined): Map<string, string>;
export {};
