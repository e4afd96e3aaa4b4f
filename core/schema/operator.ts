import * as z from "zod";
import { renderSettings } from "./gitops.js";
import { installFields, scopeFields } from "./installation.js";
import { duration, onFirstUse, refuse } from "./shapes.js";

/** These decide which resources there are, so they cannot be Outputs themselves. */
export const STRUCTURAL = ["install", "createNamespace", "reloader", "render"] as const;

export const operatorSettings = onFirstUse(() =>
  z
    .strictObject({
      ...scopeFields,
      install: z
        .boolean()
        .optional()
        .meta({ description: "False attaches to an ESO that someone else runs.", default: "true" }),
      createNamespace: z.boolean().optional().meta({
        description: "A namespace that we create stays when the operator goes, as it may hold Secrets.",
        default: "true",
      }),
      timeout: duration
        .default("3m")
        .meta({ description: "How long `up` waits for the webhook, a store or a Secret." }),
      render: renderSettings
        .optional()
        .meta({ description: "Writes manifests for a GitOps controller, and touches no cluster." }),
      ...installFields,
    })
    .superRefine((settings, context) => {
      // With install off, this one tells us about the other installation.
      const idle = Object.keys(installFields).filter(
        (field) => field !== "trustedProfileToken" && field !== "releaseName",
      );
      const set = [...idle, "createNamespace"].find(
        (field) => (settings as Record<string, unknown>)[field] !== undefined,
      );
      if (settings.install === false && set) {
        refuse(context, [set], "it has no effect, as install is false", "Remove it, or install the chart");
      }
    }),
);

export type OperatorSettings = z.output<typeof operatorSettings>;
