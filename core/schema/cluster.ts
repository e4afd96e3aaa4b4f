// How an engine reaches its cluster.
import * as z from "zod";
import { duration, text } from "./shapes.js";

export const clusterSettings = z.strictObject({
  kubeconfig: z.string().optional().meta({
    description: "A kubeconfig's path, or its text. The text is kept in state as a Pulumi secret.",
    default:
      "that of a Kubernetes provider in `providers`, then the stack's `kubernetes:kubeconfig`, then $KUBECONFIG, then ~/.kube/config, then the pod's service account",
  }),
  context: text
    .optional()
    .meta({ description: "The kubeconfig's context to use.", default: "the kubeconfig's current context" }),
  requestTimeout: duration
    .optional()
    .meta({ description: "How long one request to the cluster may take.", default: '"15s"' }),
});
