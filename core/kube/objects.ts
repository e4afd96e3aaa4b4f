import { encodePath } from "../net/http.js";
import { API_VERSION } from "../schema/external-secret.js";

const KINDS = {
  Secret: ["v1", "secrets"],
  ConfigMap: ["v1", "configmaps"],
  Namespace: ["v1", "namespaces"],
  ServiceAccount: ["v1", "serviceaccounts"],
  Event: ["v1", "events"],
  ExternalSecret: [API_VERSION, "externalsecrets"],
  PushSecret: ["external-secrets.io/v1alpha1", "pushsecrets"],
  SecretStore: [API_VERSION, "secretstores"],
  ClusterSecretStore: [API_VERSION, "clustersecretstores"],
} as const;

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

export const isEsoKind = (kind: Kind): boolean => KINDS[kind][0] !== "v1";

export const pluralOf = (kind: Kind): string => KINDS[kind][1];

export function pathOf({ kind, namespace, name }: Collection & { name?: string }): string {
  const [version, plural] = KINDS[kind];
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
