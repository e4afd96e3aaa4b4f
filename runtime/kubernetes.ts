// What goes through @pulumi/kubernetes: charts, namespaces and RBAC. It is loaded only when one of them is declared.
import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { lazy } from "../core/schema/lazy.js";
import { sourceOf } from "./connection.js";
import type { PlainObject } from "./engine.js";

export const kubernetes = lazy(() => require("@pulumi/kubernetes") as typeof k8s);

interface ClusterInputs {
  kubeconfig?: pulumi.Input<string | undefined>;
  context?: pulumi.Input<string | undefined>;
}

export function kubernetesProvider(
  engine: pulumi.Resource,
  name: string,
  { kubeconfig, context }: ClusterInputs,
): () => k8s.Provider {
  return lazy(() => {
    const source = pulumi
      .all([kubeconfig, context])
      .apply(([kubeconfig, context]) => sourceOf({ kubeconfig, context }));
    const args = {
      kubeconfig: source.apply((one) => one.kubeconfig && pulumi.secret(one.kubeconfig)) as pulumi.Output<string>,
      context: pulumi.unsecret(source).apply((one) => one.context) as pulumi.Output<string>,
      // The CRDs are too large for a client-side apply, and those that were kept must not fail a new installation.
      enableServerSideApply: true,
      upsertExistingObjects: true,
    };
    return new (kubernetes().Provider)(`${name}-kubernetes`, args, { parent: engine });
  });
}

export function applyObject(
  provider: k8s.Provider,
  { parent, name, apiVersion, kind, body, fields, keep, dependsOn }: PlainObject,
): pulumi.Resource {
  const inputs = Object.fromEntries(
    ["metadata", ...fields].map((field) => [field, body.apply((all) => (all as Record<string, unknown>)[field])]),
  );
  const type = `kubernetes:${apiVersion === "v1" ? "core/v1" : apiVersion}:${kind}`;
  return new KubernetesObject(
    type,
    name,
    { apiVersion, kind, ...inputs },
    { parent, provider, dependsOn, retainOnDelete: keep },
  );
}

/** The SDK has a class for each kind, and they all come down to this. */
class KubernetesObject extends pulumi.CustomResource {}
