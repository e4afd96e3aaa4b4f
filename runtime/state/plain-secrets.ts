// The Kubernetes provider deletes by name, at the end of the run, whoever has the Secret by then.

import type { Sync } from "../../core/engine/seam.js";
import { claimOn } from "../../core/engine/seam.js";
import { type Declaration, secretsIn } from "../../core/forms/declaration.js";
import type { KubeApi } from "../../core/kube/api.js";
import { describe, idOf, type KubeObject, refOf } from "../../core/kube/objects.js";
import { jsonOf } from "../../core/net/http.js";
import { Fault } from "../../core/schema/errors.js";
import { targetName } from "../../core/schema/external-secret.js";
import { EACH_NAMESPACE } from "../../core/schema/namespaces.js";
import { askPulumi } from "../../providers/state/stack-config.js";
import { idIn } from "../engines/kubernetes-provider.js";
import { priorState } from "../run/ask-pulumi.js";
import { stackName } from "../run/run.js";
import { nameIn } from "./renames.js";

interface Export {
  deployment?: { resources?: { urn: string; retainOnDelete?: boolean }[] };
}

/** Throws where a Secret that is to be adopted would go with a `k8s.core.v1.Secret` of this stack. */
export async function checkPlainSecrets(declaration: Declaration, sync: Sync, api: KubeApi): Promise<void> {
  const adopting = secretsIn(declaration).flatMap(({ secret }) => (secret.onExisting === "adopt" ? secret : []));
  if (adopting.length === 0) return;
  const declared = new Set(
    sync.identities.flatMap(({ kind, namespace, name = "" }) => (kind === "Secret" ? idOf({ namespace, name }) : [])),
  );
  let exported: Export | undefined;
  for (const [urn, { type, outputs }] of await priorState()) {
    const id = type === "kubernetes:core/v1:Secret" ? (idIn(outputs) ?? "") : "";
    const ref = refOf("Secret", id);
    const secret = adopting.find(
      (one) => targetName(one) === ref.name && [ref.namespace, EACH_NAMESPACE].includes(one.metadata.namespace),
    );
    if (!secret || !declared.has(id)) continue;
    if (
      (await api.get(ref))?.metadata.uid !== (outputs as unknown as KubeObject).metadata.uid ||
      (await claimOn(api, ref))
    )
      continue;
    // The engine tells a program no resource's options.
    exported ??= jsonOf<Export>((await askPulumi(["stack", "export"], stackName())) ?? "");
    if (exported?.deployment?.resources?.some((one) => one.urn === urn && one.retainOnDelete)) continue;
    throw new Fault({
      kind: "conflict",
      cause: `${describe(ref)} is also the k8s.core.v1.Secret "${nameIn(urn)}" of this stack, whose delete would take it along`,
      fix: `First give that retainOnDelete and run \`pulumi up\`, or run \`pulumi state delete '${urn}'\``,
      resource: secret.resource,
      field: "onExisting",
    });
  }
}
