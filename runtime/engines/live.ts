// The direct engine: the program reads the manager and writes the Secret.

import * as pulumi from "@pulumi/pulumi";
import { ENGINE_IDENTITY } from "../../core/backends/kubernetes/index.js";
import { directBackend } from "../../core/backends/stores.js";
import { checkSyntax, snippetsOf } from "../../core/content/check.js";
import type { KubeApi } from "../../core/kube/api.js";
import { asFault, within } from "../../core/schema/errors.js";
import { inNamespace } from "../../core/schema/namespaces.js";
import { refuseOperatorOnly, type Sourced } from "../../core/sync/admission.js";
import { SecretReconciler } from "../../core/sync/direct/secret-reconciler.js";
import { checkForDirect } from "../../core/sync/generators.js";
import { PushReconciler } from "../../core/sync/push/reconciler.js";
import { checkPush } from "../../core/sync/push/rules.js";
import { chosenNamespaces } from "../../core/sync/selection.js";
import { storeStores } from "../../providers/state/stores.js";
import { contextsOf } from "../drivers/context.js";
import { reportAs } from "../inputs/messages.js";
import { outputOf } from "../inputs/outputs.js";
import type { Parsed } from "../inputs/unwrap.js";
import { isMocked, stackName } from "../run/run.js";
import { MAY_RESOLVE } from "../sync/preview.js";
import { addSyncResource } from "../sync/sync-resource.js";
import type { Cluster } from "./cluster.js";
import type { Child, DeclaredPushes, Driver } from "./engine.js";

function check(all: Sourced[]): void {
  for (const { secret } of all) {
    within({ resource: secret.resource }, () => {
      refuseOperatorOnly(secret.spec);
      for (const snippet of snippetsOf(secret.spec)) checkSyntax(snippet);
      for (const generator of secret.generators ?? []) within({ field: "generate" }, () => checkForDirect(generator));
    });
  }
}

/** State has a push's stores only where its delete needs them. */
function storesToKeep({ declared }: Child<DeclaredPushes>): Promise<pulumi.Output<string> | undefined> {
  return declared.then(
    ({ value, isKnown }) => {
      if (value && value.push.spec.deletionPolicy !== "Delete") return undefined;
      const text = value && isKnown ? storeStores(value.stores, stackName(), pulumi.runtime.allConfig()) : undefined;
      return pulumi.secret(outputOf(Promise.resolve(text)));
    },
    () => undefined,
  );
}

export function directDriver(
  engine: pulumi.Resource,
  { addObject, addNamespace, readConfigMap, readStore, ...cluster }: Cluster,
  settings: Promise<Parsed<{ whenUnavailable?: string }>>,
): Driver {
  const { loginScope, forSecrets, forPush } = contextsOf(engine);
  const connection = settings.then(() => cluster.connection);
  const keeps = async () => ({ keepsLastSynced: (await settings).value?.whenUnavailable === "keep" });
  const afterEngine = <T>(child: Child<T>): Child<T> => ({
    ...child,
    dependsOn: child.dependsOn?.then((stores) => [...stores, engine]),
  });
  const reconcilers = async (all: Sourced[], api: KubeApi): Promise<SecretReconciler[]> => {
    const around = {
      ...(await forSecrets(
        api,
        all.map(({ secret }) => secret),
      )),
      ...(await keeps()),
    };
    return all.map((one) => new SecretReconciler(one, around));
  };

  return {
    addObject,
    addNamespace,
    readConfigMap,
    readOwnSecrets: () => ({ authRef: ENGINE_IDENTITY }),
    addStore: (_, { parent, label, declared }) =>
      pulumi.output(declared.then(({ value }) => void (value && reportAs(parent, label, () => directBackend(value))))),
    async existingStore(named) {
      const store = await readStore(named).catch((error: unknown) => {
        const fault = asFault(error).at({ resource: named.resource });
        if (!pulumi.runtime.isDryRun() || !fault.mayResolveLater) throw fault;
        return void pulumi.log.warn(`${fault.message} ${MAY_RESOLVE}`, engine);
      });
      if (store && !isMocked()) directBackend(store);
      return store;
    },
    addSecrets: (child, isSet) =>
      addSyncResource(afterEngine(child), { kind: "Secret", isSet, connection, loginScope, check, reconcilers }),
    addFanOut: (child) =>
      addSyncResource(afterEngine(child), {
        kind: "Secret",
        isSet: true,
        connection,
        loginScope,
        check: ({ each }) => check([each]),
        async reconcilers({ selection, each: { secret, stores } }, api) {
          const namespaces = await chosenNamespaces(api, selection);
          return reconcilers(
            namespaces.map((namespace) => ({ secret: inNamespace(secret, namespace), stores })),
            api,
          );
        },
      }),
    addPush: (child) =>
      addSyncResource(afterEngine(child), {
        kind: "RemoteKey",
        isSet: false,
        connection,
        loginScope,
        stores: storesToKeep(child),
        check: (pushing) => checkPush(pushing, "direct"),
        async reconcilers({ push, stores, selection }, api) {
          const around = { ...(await forPush(api)), ...(await keeps()) };
          const all = selection
            ? (await chosenNamespaces(api, selection)).map((one) => inNamespace(push, one))
            : [push];
          return all.map((one) => new PushReconciler({ push: one, stores }, around));
        },
      }),
  };
}
