// The Kubernetes provider deletes by name, at the end of the run, whoever has the Secret by then.
import type { KubeApi } from "../../core/kube/api.js";
import { describe, idOf, type KubeObject } from "../../core/kube/objects.js";
import { jsonOf } from "../../core/net/http.js";
import { type DeclaredSecret, targetName } from "../../core/schema/external-secret.js";
import { readClaims } from "../../core/sync/claims.js";
import { conflict } from "../../core/sync/ownership.js";
import { askPulumi } from "../../providers/state/stack-config.js";
import { idIn } from "../engines/kubernetes-provider.js";
import { priorState } from "../run/ask-pulumi.js";
import { stackName } from "../run/run.js";
import { nameIn } from "./renames.js";

interface Export {
  deployment?: { resources?: { urn: string; retainOnDelete?: boolean }[] };
}

/** Throws where a Secret that is to be adopted would go with a `k8s.core.v1.Secret` of this stack. */
export async function checkFormerSecrets(secrets: DeclaredSecret[], api: KubeApi): Promise<void> {
  const adopting = secrets.filter(({ onExisting }) => onExisting === "adopt");
  if (adopting.length === 0) return;
  const byId = new Map(adopting.map((secret) => [idOf({ ...secret.metadata, name: targetName(secret) }), secret]));
  let exported: Export | undefined;
  for (const [urn, { type, outputs }] of await priorState()) {
    const secret = type === "kubernetes:core/v1:Secret" ? byId.get(idIn(outputs) ?? "") : undefined;
    if (!secret) continue;
    const ref = { kind: "Secret", namespace: secret.metadata.namespace, name: targetName(secret) } as const;
    const live = await api.get(ref);
    if (
      !live ||
      live.metadata.uid !== (outputs as unknown as KubeObject).metadata.uid ||
      readClaims(live).claims.length > 0
    )
      continue;
    // The engine tells a program no resource's options.
    exported ??= jsonOf<Export>((await askPulumi(["stack", "export"], stackName())) ?? "");
    if (exported?.deployment?.resources?.some((one) => one.urn === urn && one.retainOnDelete)) continue;
    throw conflict(
      `${describe(ref)} is also the k8s.core.v1.Secret "${nameIn(urn)}" of this stack, whose delete would take it along`,
      `First give that retainOnDelete and run \`pulumi up\`, or run \`pulumi state delete '${urn}'\``,
      "onExisting",
    ).at({ resource: secret.resource });
  }
}
