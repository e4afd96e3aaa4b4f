// A tenant's namespace carries a claim only if we created it, and only such a namespace is ever deleted.

import { entriesOf, FIELD_MANAGER } from "../../kube/managed-fields.js";
import type { KubeObject } from "../../kube/objects.js";

/** Whether the API server's records show that something other than Pulumi's Kubernetes provider made the namespace. */
export function wasCreatedByOthers(namespace: KubeObject): boolean {
  return entriesOf(namespace).some(
    ({ manager, time, subresource, fieldsV1 }) =>
      !subresource &&
      manager !== FIELD_MANAGER &&
      !manager.startsWith("pulumi-kubernetes") &&
      (time === namespace.metadata.creationTimestamp ||
        fieldsV1?.["f:metadata"]?.["f:labels"]?.["f:kubernetes.io/metadata.name"] !== undefined),
  );
}

export interface DeclaredNamespace {
  /** How messages name the tenant. */
  resource: string;
  name: string;
  /** Those that the tenant gives it. Undefined where the namespace is someone else's, and must exist. */
  labels?: Record<string, string>;
  /** What becomes of it with the tenant. @default it is deleted if it holds nothing else */
  onRemoval?: "delete" | "keep";
  /** The tenant's plain objects, in the order in which they are written. */
  objects?: KubeObject[];
  /** Set where the host's own Kubernetes provider writes the namespace: whether that has created it, and not found it. */
  writtenByHost?: { isCreated: boolean };
  onExisting?: "fail" | "adopt";
  adoptFrom?: string;
}
