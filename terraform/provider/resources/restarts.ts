// Terraform would undo the annotation that restarts a workload of its own, and so restart it again.
import { type Declaration, secretsIn } from "../../../core/forms/declaration.js";
import { entriesOf } from "../../../core/kube/managed-fields.js";
import { describe } from "../../../core/kube/objects.js";
import { BATCH_WIDTH, forEachAtOnce } from "../../../core/net/pool.js";
import { invalid, unlessDenied } from "../../../core/schema/errors.js";
import type { Run } from "../run.js";

/** The field managers of hashicorp/kubernetes. */
const isTerraform = (manager: string): boolean => manager === "HashiCorp" || manager === "Terraform";

export async function checkRestarts(declaration: Declaration, run: Run): Promise<void> {
  const all = secretsIn(declaration).flatMap(({ secret }) =>
    (secret.restart ?? []).map((workload) => ({ workload, secret })),
  );
  await forEachAtOnce(
    declaration.kind === "ClusterExternalSecret" ? [] : all,
    BATCH_WIDTH,
    async ({ workload, secret }) => {
      const ref = { ...workload, namespace: secret.metadata.namespace };
      const live = await run.api().get(ref).catch(unlessDenied);
      // One that applies on the server leaves the fields of others alone.
      if (
        !entriesOf(live).some(
          ({ manager, operation, subresource }) => isTerraform(manager) && operation === "Update" && !subresource,
        )
      )
        return;
      const fix = "Take it out of restart, and put this resource's revision into an annotation of its pod template";
      throw invalid(
        `Terraform manages ${describe(ref)}, and would roll it a second time to undo the restart`,
        fix,
        "restart",
      ).at({ resource: secret.resource });
    },
  );
}
