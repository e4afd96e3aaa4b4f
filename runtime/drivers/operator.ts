// The operator engine on a live cluster.

import * as pulumi from "@pulumi/pulumi";
import { OperatorChecks } from "../../core/engine/operator-checks.js";
import type { KubeApi } from "../../core/kube/api.js";
import { asFault } from "../../core/schema/errors.js";
import { inNamespace } from "../../core/schema/namespaces.js";
import type { OperatorSettings } from "../../core/schema/operator.js";
import { durationMs } from "../../core/schema/shapes.js";
import type { Sourced } from "../../core/sync/admission.js";
import { SecretReconciler } from "../../core/sync/direct/secret-reconciler.js";
import type { OperatorContext } from "../../core/sync/operator/applied.js";
import { ExternalSecretReconciler } from "../../core/sync/operator/external-secret-reconciler.js";
import { FanOutReconciler } from "../../core/sync/operator/fan-out-reconciler.js";
import { isKeptByProgram } from "../../core/sync/operator/generators.js";
import { PushObjectReconciler } from "../../core/sync/operator/push-reconciler.js";
import { StoreReconciler } from "../../core/sync/operator/store-reconciler.js";
import type { Reconciler } from "../../core/sync/reconciler.js";
import { chosenNamespaces } from "../../core/sync/selection.js";
import type { Cluster } from "../engines/cluster.js";
import type { Child, Driver } from "../engines/engine.js";
import { addSecretReader } from "../engines/rbac.js";
import { timeoutOf } from "../inputs/resource-options.js";
import type { Parsed } from "../inputs/unwrap.js";
import { currentRun } from "../run/run.js";
import { addSyncResource } from "../sync/sync-resource.js";
import { contextsOf } from "./context.js";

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
  cluster: { connection, addObject, addNamespace, readConfigMap, readStore },
  installed,
  mayBeInstalling,
}: OperatorParts): Driver {
  const run = currentRun(engine);
  const { loginScope, forSecrets, forPush } = contextsOf(engine);
  const newLogins: OperatorContext["newLogins"] = new Set();
  const checks = new OperatorChecks();
  const reach = Promise.all([connection, settings]).then(([cluster, own]) => ({
    ...cluster,
    isKnown: cluster.isKnown && own.isKnown,
  }));
  const around = async (
    api: KubeApi,
    component: pulumi.Resource,
    base = forSecrets(api, []),
  ): Promise<OperatorContext> => {
    const { namespace, controllerClass, clusterUrl, timeout } = (await settings).value as OperatorSettings;
    return {
      ...(await base),
      api,
      afterRun: (task) =>
        run.atEnd(() => task().catch((error: unknown) => pulumi.log.warn(asFault(error).message, component))),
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
          const shared = await around(
            api,
            child.parent,
            forSecrets(
              api,
              all.map(({ secret }) => secret),
            ),
          );
          const reconcilerOf = async (one: Sourced): Promise<Reconciler> =>
            (await isKeptByProgram(one.secret, shared))
              ? new SecretReconciler(one, shared)
              : new ExternalSecretReconciler(one, shared);
          return Promise.all(all.map(reconcilerOf));
        },
      }),
    addFanOut: (child) =>
      addSyncResource(afterInstall(child), {
        kind: "ClusterExternalSecret",
        isSet: false,
        connection: reach,
        check: async (fanOut) => checks.fanOut(await settings, fanOut, child.parent),
        async reconcilers(fanOut, api) {
          const namespaces = await chosenNamespaces(api, fanOut.selection);
          const secrets = namespaces.map((namespace) => inNamespace(fanOut.each.secret, namespace));
          return [new FanOutReconciler(fanOut, namespaces, await around(api, child.parent, forSecrets(api, secrets)))];
        },
      }),
    addPush: (child, isCluster) =>
      addSyncResource(afterInstall(child), {
        kind: isCluster ? "ClusterPushSecret" : "PushSecret",
        isSet: false,
        connection: reach,
        loginScope,
        check: async (pushing) => checks.push(await settings, pushing),
        async reconcilers({ selection, ...pushing }, api) {
          const spread = selection && { selection, namespaces: await chosenNamespaces(api, selection) };
          return [new PushObjectReconciler(pushing, await around(api, child.parent, forPush(api)), spread)];
        },
      }),
    // Its name is all that ESO needs. Where it can be read, a push is checked against its manager too.
    existingStore: async (named) => (await readStore(named).catch(() => undefined)) ?? named,
  };
}
