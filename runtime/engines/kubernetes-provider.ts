// What goes through @pulumi/kubernetes: charts, namespaces and RBAC. It is loaded only when one of them is declared.
import type * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { idOf, type KubeObject } from "../../core/kube/objects.js";
import { lazy } from "../../core/schema/lazy.js";
import { isPlainObject } from "../../core/schema/shapes.js";
import { type Parsed, parsedOutput, unwrap } from "../inputs/unwrap.js";
import type { Outputs } from "../run/ask-pulumi.js";
import { previousSelf } from "../state/renames.js";
import type { Connection } from "./connection.js";
import type { PlainObject } from "./engine.js";

export const kubernetes = lazy(() => require("@pulumi/kubernetes") as typeof k8s);

export function kubernetesProvider(
  engine: pulumi.Resource,
  name: string,
  connection: Promise<Parsed<Connection>>,
): () => k8s.Provider {
  return lazy(() => {
    const source = parsedOutput(connection, (one) => one.source);
    const args = {
      kubeconfig: source.apply((one) => one.kubeconfig && pulumi.secret(one.kubeconfig)) as pulumi.Output<string>,
      context: pulumi.unsecret(source).apply((one) => one.context) as pulumi.Output<string>,
      // The CRDs are too large for a client-side apply, and those that were kept must not fail a new installation.
      enableServerSideApply: true,
      upsertExistingObjects: true,
    };
    const checked = connection.then((): pulumi.Resource[] => []);
    return new (kubernetes().Provider)(`${name}-kubernetes`, args, { parent: engine, dependsOn: checked });
  });
}

/** "namespace/name" of the object that a resource of the Kubernetes provider holds. */
export const idIn = (object: unknown): string | undefined =>
  isPlainObject(object) && isPlainObject(object.metadata)
    ? idOf((object as unknown as KubeObject).metadata)
    : undefined;

export function applyObject(
  provider: k8s.Provider,
  { parent, name, apiVersion, kind, body, fields, keep, dependsOn }: PlainObject,
): pulumi.Resource {
  const inputs = Object.fromEntries(
    ["metadata", ...fields].map((field) => [field, body.apply((all) => (all as Record<string, unknown>)[field])]),
  );
  const type = `kubernetes:${apiVersion === "v1" ? "core/v1" : apiVersion}:${kind}`;
  const isSame = unwrap(body).then(({ value }) => {
    const id = idIn(value);
    return id === undefined ? undefined : (outputs: Outputs) => idIn(outputs) === id;
  });
  return new KubernetesObject(
    type,
    name,
    { apiVersion, kind, ...inputs },
    {
      parent,
      provider,
      dependsOn,
      retainOnDelete: keep === true || undefined,
      aliases: [previousSelf({ parent, type, name, isSame })],
    },
  );
}

/** The SDK has a class for each kind, and they all come down to this. */
class KubernetesObject extends pulumi.CustomResource {}
