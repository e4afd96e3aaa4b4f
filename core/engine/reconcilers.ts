// Chooses what brings each object of a declaration to its declared state.

import type { KubeApi } from "../kube/api.js";
import { within } from "../schema/errors.js";
import type { Selection } from "../schema/namespaces.js";
import type { Sourced } from "../sync/admission.js";
import type { DirectContext } from "../sync/context.js";
import { CredentialsReconciler } from "../sync/credentials.js";
import { findUses } from "../sync/direct/generation.js";
import { SecretReconciler } from "../sync/direct/secret-reconciler.js";
import { KeptValuesReconciler } from "../sync/generated/reconciler.js";
import { NamespaceReconciler } from "../sync/namespace.js";
import type { OperatorContext } from "../sync/operator/applied.js";
import { askThroughEso } from "../sync/operator/ask-eso.js";
import { ExternalSecretReconciler } from "../sync/operator/external-secret-reconciler.js";
import { FanOutReconciler } from "../sync/operator/fan-out-reconciler.js";
import { isWrittenByRun } from "../sync/operator/generators.js";
import { type ReadByEso, readByEso } from "../sync/operator/kept-in.js";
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
    case "KeptValues":
      return value.map((one) => new KeptValuesReconciler(one, around));
    default:
      // A store has no object on this engine.
      return [];
  }
}

export async function reconcilersOfOperator(declaration: Declaration, given: OperatorContext): Promise<Reconciler[]> {
  const { kind, value } = declaration;
  const around: OperatorContext = { ...given, askController: (...request) => askThroughEso(...request, given) };
  const forEso = async (one: Sourced): Promise<ReadByEso> => {
    const { secret } = one;
    return within({ resource: secret.resource }, async () =>
      readByEso(one, secret.generated?.keepIn ? await findUses(secret, around.cluster) : []),
    );
  };
  switch (kind) {
    case "ExternalSecret":
    case "SecretSet":
      return Promise.all(
        value.map(async (one) =>
          !one.secret.generated?.keepIn && (await isWrittenByRun(one.secret, around))
            ? new SecretReconciler(one, around)
            : new ExternalSecretReconciler(await forEso(one), around),
        ),
      );
    case "ClusterExternalSecret":
      return [
        new FanOutReconciler(
          { ...value, each: await forEso(value.each) },
          await chosenNamespaces(around.api, value.selection),
          around,
        ),
      ];
    case "PushSecret":
    case "ClusterPushSecret": {
      const { selection } = value;
      const chosen = selection && { selection, namespaces: await chosenNamespaces(around.api, selection) };
      return [new PushObjectReconciler(value, around, chosen)];
    }
    case "Namespace":
    case "Credentials":
    case "KeptValues":
      return directReconcilers(declaration, around, () => around.api);
    default:
      return [new StoreReconciler(value, around)];
  }
}
