// Either engine on a live cluster.

import * as pulumi from "@pulumi/pulumi";
import { ENGINE_IDENTITY } from "../../core/backends/kubernetes/index.js";
import { Engine, type EngineSettings } from "../../core/engine/seam.js";
import { checkerOf } from "../../core/forms/checks.js";
import { type DeclarationKind, type Declared, declarationOf, storesForRelease } from "../../core/forms/declaration.js";
import type { KubeApi } from "../../core/kube/api.js";
import { asFault } from "../../core/schema/errors.js";
import { type DeclaredStore, NEW_IDENTITY_MS } from "../../core/schema/store.js";
import { storeStores } from "../../providers/state/stores.js";
import { reportAs } from "../inputs/messages.js";
import { outputOf } from "../inputs/outputs.js";
import type { Parsed } from "../inputs/unwrap.js";
import { host } from "../run/plugin-hooks.js";
import { currentRun, isMocked, stackName } from "../run/run.js";
import { previewRemovals } from "../state/removals.js";
import { previousClaims } from "../state/synced-before.js";
import { type OpenEngine, warnAtPreview } from "../sync/provider-calls.js";
import { addSyncResource } from "../sync/sync-resource.js";
import { addNamespace, type Cluster } from "./cluster.js";
import type { Connection } from "./connection.js";
import type { Child, Driver } from "./engine.js";
import { LoginScope } from "./login-scope.js";
import { addSecretReader } from "./rbac.js";

/** On the direct engine, state has the stores that a delete needs. */
function storesToKeep<K extends DeclarationKind>(
  kind: K,
  { declared }: Child<Declared[K]>,
): Promise<pulumi.Output<string> | undefined> {
  return declared.then(
    ({ value, isKnown }) => {
      const stores = value && storesForRelease(declarationOf(kind, value));
      if (stores ? stores.length === 0 : !kind.endsWith("PushSecret")) return undefined;
      const text = stores && isKnown ? storeStores(stores, stackName(), pulumi.runtime.allConfig()) : undefined;
      return pulumi.secret(outputOf(Promise.resolve(text)));
    },
    () => undefined,
  );
}

/** `installed` is given for the operator engine: what must be there before ESO's objects, and must outlast them. */
export function liveDriver(
  component: pulumi.Resource,
  cluster: Cluster,
  settings: Promise<Omit<EngineSettings, "api"> & { inputs?: Omit<Parsed<unknown>, "value"> }>,
  installed?: pulumi.Resource[],
): Driver {
  const { graph } = currentRun(component);
  const opened = Promise.all([settings, cluster.connection]).then(([{ inputs, ...own }, connection]): OpenEngine => {
    const api = (): KubeApi => (connection.value as Connection).api();
    const patienceMs = pulumi.runtime.isDryRun() ? 0 : NEW_IDENTITY_MS;
    const engine = new Engine(
      { ...own, api, patienceMs },
      { graph, keepsState: true, recorded: () => previousClaims(api(), graph), signal: host.plugin?.signal },
    );
    const isKnown = connection.isKnown && (own.operator ?? inputs ?? connection).isKnown;
    return { engine, connection: { ...connection, isKnown, after: [...connection.after, ...(inputs?.after ?? [])] } };
  });
  if (pulumi.runtime.isDryRun() && !isMocked()) previewRemovals(component, opened);
  const loginScope = new LoginScope(component, opened);
  const live = { opened, loginScope, engineName: installed ? "operator" : "direct" } as const;

  return {
    addObject: cluster.addObject,
    addNamespace: (namespace) => addNamespace(cluster, namespace, (child) => addSyncResource("Namespace", child, live)),
    readConfigMap: cluster.readConfigMap,
    readOwnSecrets: (...request) =>
      installed ? addSecretReader(cluster.addObject, ...request) : { authRef: ENGINE_IDENTITY },

    async existingStore(named): Promise<DeclaredStore | undefined> {
      const { engine, connection } = await opened;
      if (isMocked()) return named;
      if (!connection.isKnown) return installed && named;
      return engine
        .existingStore(named)
        .catch((error: unknown) => warnAtPreview(asFault(error).at({ resource: named.resource }), component));
    },

    add(kind, child) {
      const { parent, label, declared } = child;
      if (!installed && kind.endsWith("SecretStore")) {
        const checked = declared.then(
          ({ value }) => value && reportAs(parent, label, () => checkerOf()(declarationOf(kind, value))),
        );
        return { done: pulumi.output(checked), statusOf: () => ({ keys: [], revision: "0" }) };
      }
      const dependsOn = Promise.resolve(child.dependsOn).then((own = []) => [...own, component, ...(installed ?? [])]);
      const stores = installed ? undefined : storesToKeep(kind, child);
      return addSyncResource(kind, { ...child, dependsOn }, { ...live, stores });
    },
  };
}
