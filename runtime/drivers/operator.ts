// The operator engine on a live cluster.

import type * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import type { KubeApi } from "../../core/kube/api.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import { durationMs } from "../../core/schema/shapes.js";
import type { OperatorContext } from "../../core/sync/operator/applied.js";
import { ExternalSecretReconciler } from "../../core/sync/operator/external-secret-reconciler.js";
import { StoreReconciler } from "../../core/sync/operator/store-reconciler.js";
import { addSecretReader } from "../access.js";
import { type Connection, declarationsOfRun, readConfigMap } from "../connection.js";
import type { Child, Driver } from "../engine.js";
import type { Parsed } from "../inputs.js";
import { applyObject } from "../kubernetes.js";
import { addSyncResource } from "../sync-resource.js";
import { checkSecrets, checkStore } from "./operator-checks.js";

export interface ClusterParts {
  engine: pulumi.Resource;
  settings: Promise<Parsed<OperatorSettings>>;
  connection: Promise<Parsed<Connection>>;
  provider(): k8s.Provider;
  /** What must be there before ESO's objects, and must outlast them. */
  installed: pulumi.Resource[];
  mayBeInstalling: boolean;
}

export function clusterDriver({
  engine,
  settings,
  connection,
  provider,
  installed,
  mayBeInstalling,
}: ClusterParts): Driver {
  const declarations = declarationsOfRun(engine);
  const reach = Promise.all([connection, settings]).then(([cluster, own]) => ({
    ...cluster,
    isKnown: cluster.isKnown && own.isKnown,
  }));
  const around = async (api: KubeApi): Promise<OperatorContext> => {
    const { namespace, controllerClass, clusterUrl, timeout } = (await settings).value as OperatorSettings;
    return {
      api,
      declarations,
      namespace,
      controllerClass,
      clusterUrl,
      mayBeInstalling,
      timeoutMs: durationMs(timeout) ?? 0,
    };
  };
  const afterInstall = <T>(child: Child<T>): Child<T> => ({
    ...child,
    dependsOn: Promise.resolve(child.dependsOn).then((own = []) => [...own, engine, ...installed]),
  });

  const addObject: Driver["addObject"] = (object) => applyObject(provider(), object);

  return {
    addObject,
    readOwnSecrets: (...request) => addSecretReader(addObject, ...request),
    readConfigMap: (ref) => readConfigMap(connection, ref),
    addStore: (kind, child) =>
      addSyncResource(afterInstall(child), {
        kind,
        isSet: false,
        connection: reach,
        check: async (store) => checkStore(await settings, store, child.parent),
        reconcilers: async (store, api) => [new StoreReconciler(store, await around(api))],
      }).done,
    addSecrets: (child, isSet) =>
      addSyncResource(afterInstall(child), {
        kind: "ExternalSecret",
        isSet,
        connection: reach,
        check: async (all) => checkSecrets(await settings, all, child.parent),
        async reconcilers(all, api) {
          const shared = await around(api);
          return all.map(({ secret }) => new ExternalSecretReconciler(secret, shared));
        },
      }),
  };
}
