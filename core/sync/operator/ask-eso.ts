// A webhook may be in reach of the cluster alone. So on the operator engine ESO asks it, through an ExternalSecret that
// lasts only until the answer has been read.

import type { Generated } from "../../generators/generator.js";
import { FIELD_MANAGER } from "../../kube/managed-fields.js";
import { dataOf, targetOf } from "../../kube/objects.js";
import type { DeclaredSecret } from "../../schema/external-secret.js";
import type { DeclaredGenerator } from "../../schema/generator.js";
import { stemOf } from "../../schema/shapes.js";
import { ALLOW_ALL_DELETES } from "../claims/proof.js";
import { Graph } from "../run/graph.js";
import { generatorObjectOf } from "../sources/generators.js";
import type { OperatorContext } from "./applied.js";
import { ExternalSecretReconciler } from "./external-secret-reconciler.js";
import { releaseExternalSecret } from "./release.js";

export async function askThroughEso(
  declared: DeclaredGenerator,
  namespace: string,
  context: OperatorContext,
): Promise<Generated> {
  const name = `${stemOf(declared.ref.name, 200)}-answer`;
  const generatorRef = { kind: declared.kind, name };
  const secret: DeclaredSecret = {
    resource: `the request for an answer of ${declared.kind} "${declared.ref.name}"`,
    metadata: { name, namespace },
    spec: { refreshPolicy: "CreatedOnce", dataFrom: [{ sourceRef: { generatorRef } }] },
    onExisting: "fail",
    keepOnDestroy: false,
    generators: [{ ...declared, ref: generatorObjectOf(generatorRef, namespace), isInline: false }],
  };
  // The same in each run, so that the next one takes away what a killed one has left.
  const owner = { id: name, stack: FIELD_MANAGER, resource: secret.resource };
  const reconciler = new ExternalSecretReconciler({ secret, stores: [] }, { ...context, graph: new Graph() });
  try {
    await reconciler.read();
    await reconciler.apply(owner);
    return { values: dataOf(await context.api.get(targetOf(secret))) };
  } finally {
    await releaseExternalSecret(context.api, reconciler.object.ref, ({ id }) => id === name, ALLOW_ALL_DELETES);
  }
}
