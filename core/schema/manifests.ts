// What `Manifests` takes.
import * as z from "zod";
import { adoptFrom, onExisting } from "./external-secret.js";
import { namespaceName, onFirstUse, text } from "./shapes.js";

export const FURTHER_KINDS = ["ClusterExternalSecret", "PushSecret", "ClusterPushSecret"] as const;

export const manifestsSettings = onFirstUse(() =>
  z.strictObject({
    files: z.array(text).min(1).meta({ description: "Files and directories of ESO's YAML, relative to the program." }),
    namespace: namespaceName.default("default").meta({ description: "The namespace of objects that name none." }),
    kinds: z
      .array(z.enum(FURTHER_KINDS))
      .default([])
      .meta({ description: "The kinds to run besides stores, generators and ExternalSecrets." }),
    adoptFrom,
    onExisting: onExisting.optional().meta({
      description: '"adopt" also takes over stores and ExternalSecrets that were applied by other means.',
      default: '"fail"',
    }),
  }),
);
