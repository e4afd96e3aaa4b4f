import { encodePath } from "../net/http.js";
import { API_VERSION, type DeclaredSecret, type StoreRef, targetName } from "../schema/external-secret.js";
import { GENERATOR_API_VERSION, type GeneratorKind } from "../schema/generator.js";
import { PUSH_API_VERSION } from "../schema/push-secret.js";

const RBAC = "rbac.authorization.k8s.io/v1";
const ADMISSION = "admissionregistration.k8s.io/v1";

const KINDS = {
  Secret: ["v1", "secrets"],
  ConfigMap: ["v1", "configmaps"],
  Namespace: ["v1", "namespaces"],
  ServiceAccount: ["v1", "serviceaccounts"],
  PersistentVolumeClaim: ["v1", "persistentvolumeclaims"],
  Event: ["v1", "events"],
  Deployment: ["apps/v1", "deployments"],
  StatefulSet: ["apps/v1", "statefulsets"],
  DaemonSet: ["apps/v1", "daemonsets"],
  ReplicaSet: ["apps/v1", "replicasets"],
  ReplicationController: ["v1", "replicationcontrollers"],
  Pod: ["v1", "pods"],
  Job: ["batch/v1", "jobs"],
  CronJob: ["batch/v1", "cronjobs"],
  Ingress: ["networking.k8s.io/v1", "ingresses"],
  Role: [RBAC, "roles"],
  ClusterRole: [RBAC, "clusterroles"],
  RoleBinding: [RBAC, "rolebindings"],
  ClusterRoleBinding: [RBAC, "clusterrolebindings"],
  ValidatingAdmissionPolicy: [ADMISSION, "validatingadmissionpolicies"],
  ValidatingAdmissionPolicyBinding: [ADMISSION, "validatingadmissionpolicybindings"],
  ValidatingWebhookConfiguration: [ADMISSION, "validatingwebhookconfigurations"],
  ExternalSecret: [API_VERSION, "externalsecrets"],
  ClusterExternalSecret: [API_VERSION, "clusterexternalsecrets"],
  PushSecret: [PUSH_API_VERSION, "pushsecrets"],
  ClusterPushSecret: [PUSH_API_VERSION, "clusterpushsecrets"],
  SecretStore: [API_VERSION, "secretstores"],
  ClusterSecretStore: [API_VERSION, "clustersecretstores"],
} as const;

/** A run names these as it names the objects of a cluster. */
type OtherKind = "NamespaceLabels" | "RemoteKey" | "VaultRole" | "VaultPolicy" | "TrustedProfile" | "File";

export type Kind = keyof typeof KINDS | GeneratorKind | OtherKind;

const apiOf = (kind: Kind): readonly [version: string, plural: string] =>
  KINDS[kind as keyof typeof KINDS] ?? [GENERATOR_API_VERSION, `${kind.toLowerCase()}s`];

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

type Fields = Record<string, unknown>;

export interface ManagedFields {
  manager: string;
  operation?: string;
  subresource?: string;
  time?: string;
  fieldsV1?: { "f:data"?: Fields; "f:spec"?: Fields; "f:metadata"?: Partial<Record<string, Fields>> };
}

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
  managedFields?: ManagedFields[];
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

export const isOfCluster = (kind: string): boolean => kind.startsWith("Cluster") || kind === "Namespace";

export const isEsoKind = (kind: Kind): boolean => apiOf(kind)[0].includes("external-secrets.io/");

export const apiVersionOf = (kind: Kind): string => apiOf(kind)[0];

export const pluralOf = (kind: Kind): string => apiOf(kind)[1];

export function pathOf({ kind, namespace, name }: Collection & { name?: string }): string {
  const [version, plural] = apiOf(kind);
  const scope = namespace === undefined ? "" : `/namespaces/${encodePath(namespace)}`;
  const item = name === undefined ? "" : `/${encodePath(name).replaceAll("/", "%2F")}`;
  return `/${version === "v1" ? "api" : "apis"}/${version}${scope}/${plural}${item}`;
}

export const idOf = ({ namespace, name }: { namespace?: string; name: string }): string =>
  namespace === undefined ? name : `${namespace}/${name}`;

export function refOf(kind: Kind, id: string): ObjectRef {
  const [first = "", second] = id.split("/");
  return second === undefined ? { kind, name: first } : { kind, namespace: first, name: second };
}

export const describe = (ref: Collection & { name?: string }): string =>
  ref.name === undefined ? pluralOf(ref.kind) : `${ref.kind} "${idOf({ ...ref, name: ref.name })}"`;

/** A Secret's data as bytes. */
export function dataOf(secret: DataObject | undefined): Map<string, string> {
  return new Map(Object.entries(secret?.data ?? {}).map(([key, value]) => [key, atob(value ?? "")]));
}

export const storeObjectOf = ({ name, kind = "SecretStore" }: StoreRef, namespace: string): ObjectRef =>
  kind === "SecretStore" ? { kind, name, namespace } : { kind, name };

export const refTo = ({ kind, metadata: { name, namespace } }: KubeObject): ObjectRef => ({
  kind: kind as Kind,
  name,
  namespace,
});

export const targetOf = (secret: DeclaredSecret): ObjectRef => ({
  kind: "Secret",
  namespace: secret.metadata.namespace,
  name: targetName(secret),
});
