// The operator engine on a live cluster.

import type * as pulumi from "@pulumi/pulumi";
import type { KubeApi } from "../../core/kube/api.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import { durationMs } from "../../core/schema/shapes.js";
import type { OperatorContext } from "../../core/sync/operator/applied.js";
import { ExternalSecretReconciler } from "../../core/sync/operator/external-secret-reconciler.js";
import { StoreReconciler } from "../../core/sync/operator/store-reconciler.js";
import { addSecretReader } from "../access.js";
import type { Child, Driver } from "../engine.js";
import type { Parsed } from "../inputs.js";
import { timeoutOf } from "../options.js";
import { currentRun } from "../run.js";
import { addSyncResource } from "../sync-resource.js";
import type { Cluster } from "./cluster.js";
import { OperatorChecks } from "./operator-checks.js";

export interface OperatorParts {
  engine: pulumi.Resource;
  settings: Promise<Parsed<OperatorSettings>>;
  cluster: Cluster;
  /** What must be there before ESO's objects, and must outlast them. */
  installed: pulumi.Resource[];
  mayBeInstalling: boolean;
}

export function operatorDriver({
  engine,
  settings,
  cluster: { connection, addObject, addNamespace, readConfigMap },
  installed,
  mayBeInstalling,
}: OperatorParts): Driver {
  const { declarations } = currentRun(engine);
  const newLogins: OperatorContext["newLogins"] = new Set();
  const checks = new OperatorChecks();
  const reach = Promise.all([connection, settings]).then(([cluster, own]) => ({
    ...cluster,
    isKnown: cluster.isKnown && own.isKnown,
  }));
  const around = async (api: KubeApi, component: pulumi.Resource): Promise<OperatorContext> => {
    const { namespace, controllerClass, clusterUrl, timeout } = (await settings).value as OperatorSettings;
    return {
      api,
      declarations,
      namespace,
      controllerClass,
      clusterUrl,
      mayBeInstalling,
      newLogins,
      timeoutMs: Math.max(
        durationMs(timeout) ?? 0,
        timeoutOf(component, "create") ?? 0,
        timeoutOf(component, "update") ?? 0,
      ),
    };
  };
  const afterInstall = <T>(child: Child<T>): Child<T> => ({
    ...child,
    dependsOn: Promise.resolve(child.dependsOn).then((own = []) => [...own, engine, ...installed]),
  });

  return {
    addObject,
    readOwnSecrets: (...request) => addSecretReader(addObject, ...request),
    addNamespace,
    readConfigMap,
    addStore: (kind, child) =>
      addSyncResource(afterInstall(child), {
        kind,
        isSet: false,
        connection: reach,
        check: async (store) => checks.store(await settings, store, child.parent),
        reconcilers: async (store, api) => [new StoreReconciler(store, await around(api, child.parent))],
      }).done,
    addSecrets: (child, isSet) =>
      addSyncResource(afterInstall(child), {
        kind: "ExternalSecret",
        isSet,
        connection: reach,
        check: async (all) => checks.secrets(await settings, all, child.parent),
        async reconcilers(all, api) {
          const shared = await around(api, child.parent);
          return all.map((one) => new ExternalSecretReconciler(one, shared));
        },
      }),
  };
}
