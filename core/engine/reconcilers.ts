// Chooses what brings each object of a declaration to its declared state.

import type { KubeApi } from "../kube/api.js";
import type { Selection } from "../schema/namespaces.js";
import { CredentialsReconciler } from "../sync/credentials.js";
import { type DirectContext, SecretReconciler } from "../sync/direct/secret-reconciler.js";
import { NamespaceReconciler } from "../sync/namespace.js";
import type { OperatorContext } from "../sync/operator/applied.js";
import { ExternalSecretReconciler } from "../sync/operator/external-secret-reconciler.js";
import { FanOutReconciler } from "../sync/operator/fan-out-reconciler.js";
import { isKeptByProgram } from "../sync/operator/generators.js";
import { PushObjectReconciler } from "../sync/operator/push-reconciler.js";
import { StoreReconciler } from "../sync/operator/store-reconciler.js";
import { PushReconciler } from "../sync/push/reconciler.js";
import type { Reconciler } from "../sync/reconciler.js";
import { chosenNamespaces, spread } from "../sync/selection.js";
import { WrittenNamespaceReconciler } from "../sync/written-namespace.js";
import type { Declaration } from "./declaration.js";

export async function directReconcilers(
  declaration: Declaration,
  around: DirectContext,
  api: () => KubeApi,
): Promise<Reconciler[]> {
  const { kind, value } = declaration;
  const choose = (selection: Selection): Promise<string[]> => chosenNamespaces(api(), selection);
  switch (kind) {
    case "ExternalSecret":
    case "SecretSet":
      return value.map((one) => new SecretReconciler(one, around));
    case "ClusterExternalSecret":
      return (await spread(value.each.secret, value.selection, choose)).map(
        (secret) => new SecretReconciler({ ...value.each, secret }, around),
      );
    case "PushSecret":
    case "ClusterPushSecret":
      return (await spread(value.push, value.selection, choose)).map(
        (push) => new PushReconciler({ ...value, push }, around),
      );
    case "Namespace":
      return [
        "objects" in value ? new WrittenNamespaceReconciler(value, around) : new NamespaceReconciler(value, around),
      ];
    case "Credentials":
      return [new CredentialsReconciler(value, around)];
    default:
      // A store has no object on this engine.
      return [];
  }
}

export async function reconcilersOfOperator(declaration: Declaration, around: OperatorContext): Promise<Reconciler[]> {
  const { kind, value } = declaration;
  switch (kind) {
    case "ExternalSecret":
    case "SecretSet":
      return Promise.all(
        value.map(async (one) =>
          (await isKeptByProgram(one.secret, around))
            ? new SecretReconciler(one, around)
            : new ExternalSecretReconciler(one, around),
        ),
      );
    case "ClusterExternalSecret":
      return [new FanOutReconciler(value, await chosenNamespaces(around.api, value.selection), around)];
    case "PushSecret":
    case "ClusterPushSecret": {
      const { selection } = value;
      const chosen = selection && { selection, namespaces: await chosenNamespaces(around.api, selection) };
      return [new PushObjectReconciler(value, around, chosen)];
    }
    case "Namespace":
    case "Credentials":
      return directReconcilers(declaration, around, () => around.api);
    default:
      return [new StoreReconciler(value, around)];
  }
}
