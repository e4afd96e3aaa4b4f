// The direct engine: the program reads the manager and writes the Secret.

import * as pulumi from "@pulumi/pulumi";
import { ENGINE_IDENTITY } from "../../core/backends/kubernetes/index.js";
import { checkSyntax, snippetsOf } from "../../core/content/check.js";
import type { KubeApi } from "../../core/kube/api.js";
import { within } from "../../core/schema/errors.js";
import { NEW_IDENTITY_MS } from "../../core/schema/store.js";
import { refuseOperatorOnly, type Sourced } from "../../core/sync/admission.js";
import { viewOf } from "../../core/sync/cluster.js";
import { Logins } from "../../core/sync/direct/logins.js";
import { SecretReconciler } from "../../core/sync/direct/secret-reconciler.js";
import { directBackend } from "../../core/sync/stores.js";
import type { Driver } from "../engine.js";
import { LoginScope } from "../login-scope.js";
import { reportAs } from "../report.js";
import { currentRun } from "../run.js";
import { addSyncResource } from "../sync-resource.js";
import type { Cluster } from "./cluster.js";

function check(all: Sourced[]): void {
  for (const { secret } of all) {
    within({ resource: secret.resource }, () => {
      refuseOperatorOnly(secret.spec);
      for (const snippet of snippetsOf(secret.spec)) checkSyntax(snippet);
    });
  }
}

export function directDriver(
  engine: pulumi.Resource,
  { connection, addObject, addNamespace, readConfigMap }: Cluster,
): Driver {
  let connected: KubeApi;
  const cluster = viewOf(() => connected);
  const logins = new Logins(cluster, { patienceMs: pulumi.runtime.isDryRun() ? 0 : NEW_IDENTITY_MS });
  const loginScope = new LoginScope(engine, logins);
  const { declarations } = currentRun(engine);

  return {
    addObject,
    addNamespace,
    readConfigMap,
    readOwnSecrets: () => ({ authRef: ENGINE_IDENTITY }),
    addStore: (_, { parent, label, declared }) =>
      pulumi.output(declared.then(({ value }) => void (value && reportAs(parent, label, () => directBackend(value))))),
    addSecrets: (child, isSet) =>
      addSyncResource(
        { ...child, dependsOn: child.dependsOn?.then((stores) => [...stores, engine]) },
        {
          kind: "Secret",
          isSet,
          connection,
          loginScope,
          check,
          reconcilers(all, api) {
            connected = api;
            return all.map((one) => new SecretReconciler(one, { api, cluster, logins, declarations }));
          },
        },
      ),
  };
}
