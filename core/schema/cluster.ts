// How an engine reaches its cluster.
import * as z from "zod";
import { scheduleSettings } from "./schedule.js";
import { duration, text } from "./shapes.js";

export const clusterSettings = z.strictObject({
  kubeconfig: z
    .union([z.string(), z.looseObject({}).transform((config) => JSON.stringify(config))])
    .optional()
    .meta({
      description:
        "A kubeconfig's path, its text, or the object that `eks.Cluster` gives. All but a path is kept in state as a Pulumi secret.",
      default:
        "that of a Kubernetes provider in `providers`, then the stack's `kubernetes:kubeconfig`, then $KUBECONFIG, then ~/.kube/config, then the pod's service account",
      isSecret: true,
    }),
  context: text
    .optional()
    .meta({ description: "The kubeconfig's context to use.", default: "the kubeconfig's current context" }),
  requestTimeout: duration
    .optional()
    .meta({ description: "How long one request to the cluster may take.", default: '"15s"' }),
});

export const directSettings = z.strictObject({
  whenUnavailable: z.enum(["fail", "keep"]).optional().meta({
    description:
      'What a manager that is down means. "keep" warns, and leaves each Secret whose declaration has not changed as it was last synced.',
    default: '"fail"',
  }),
  schedule: scheduleSettings.optional().meta({
    description: "Keeps the Secrets fresh between runs, with a CronJob of `eso-sync`.",
    default: "only a run syncs them",
  }),
});
