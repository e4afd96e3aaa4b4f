// What both engines do alike on a live cluster.

import type * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { DeclaredNamespace } from "../../core/engine/seam.js";
import { wasCreatedByOthers } from "../../core/engine/seam.js";
import type { ObjectBody } from "../../core/forms/tenant.js";
import type { DataObject, KubeObject } from "../../core/kube/objects.js";
import { UNKNOWN } from "../../core/schema/parse.js";
import type { ClusterArgs } from "../args/engines.js";
import { urnOf } from "../inputs/outputs.js";
import { type Parsed, unwrap } from "../inputs/unwrap.js";
import { priorState } from "../run/ask-pulumi.js";
import { isMocked } from "../run/run.js";
import { type Connection, connect } from "./connection.js";
import type { Added, Child, Driver, OwnNamespace } from "./engine.js";
import { applyObject, idIn, kubernetesProvider } from "./kubernetes-provider.js";

export interface Cluster extends Pick<Driver, "addObject" | "readConfigMap"> {
  connection: Promise<Parsed<Connection>>;
  provider(): k8s.Provider;
}

/** Whether a Tenant created the namespace and has not claimed it: it was of the first release, or its run was cut short. */
async function awaitsClaim(namespace: KubeObject): Promise<boolean> {
  const { name, uid } = namespace.metadata;
  const previous = [...(await priorState())].filter(([urn]) => urn.includes("external-secrets:index:Tenant$"));
  const isInState = previous.some(([, { outputs }]) => (outputs as Partial<KubeObject>).metadata?.uid === uid);
  const wasJudged = previous.some(
    ([, { outputs }]) => outputs.kind === "Namespace" && Object.hasOwn(outputs.objects ?? {}, name),
  );
  return isInState && !wasJudged && !wasCreatedByOthers(namespace);
}

/** The Kubernetes provider writes the namespace and never deletes it. A claim of ours does, once there is proof. */
export function addNamespace(
  cluster: Cluster,
  { label, ...namespace }: OwnNamespace,
  addClaim: (child: Child<DeclaredNamespace>) => Added,
): pulumi.Resource[] {
  const { parent, name, body, dependsOn = [] } = namespace;
  const declared = unwrap(body).then(({ value, after }) => {
    const id = idIn(value);
    const labels = id === undefined ? {} : ((value as ObjectBody).metadata.labels ?? {});
    return { value: id, labels, isKnown: id !== undefined, after };
  });
  // Read before the provider's write, which does not say whether it found the namespace or made it.
  const isCreatedByUs = Promise.all([declared, cluster.connection, urnOf(parent)])
    .then(async ([{ value: id }, { value: connection, isKnown }]) => {
      if (id === undefined || !connection || !isKnown || isMocked()) return false;
      const live = await connection.api().get({ kind: "Namespace", name: id });
      return !live || awaitsClaim(live);
    })
    .catch(() => false);
  const written = cluster.addObject({
    ...namespace,
    apiVersion: "v1",
    kind: "Namespace",
    fields: [],
    keep: true,
    dependsOn: isCreatedByUs.then(() => dependsOn),
  });
  const claimed = Promise.all([declared, isCreatedByUs, namespace.onRemoval]).then(
    ([{ value, labels, ...rest }, isCreated, onRemoval]) => ({
      ...rest,
      value:
        value === undefined ? value : { resource: label, name: value, writtenByHost: { isCreated }, labels, onRemoval },
    }),
  );
  const { resource } = addClaim({ parent, name, label, declared: claimed, dependsOn: Promise.resolve([written]) });
  return [written, resource as pulumi.Resource];
}

export function clusterOf(engine: pulumi.Resource, name: string, label: string, args: ClusterArgs): Cluster {
  const connection = connect(engine, label, args);
  const provider = kubernetesProvider(engine, name, connection);
  return {
    connection,
    provider,
    addObject: (object) => applyObject(provider(), object),
    async readConfigMap(ref) {
      const { value, isKnown } = await connection;
      return value && isKnown && !isMocked() ? value.api().get<DataObject>(ref) : UNKNOWN;
    },
  };
}
