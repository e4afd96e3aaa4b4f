// What `Manifests` takes.
import * as z from "zod";
import { onExisting } from "./external-secret.js";
import { namespaceName, text } from "./shapes.js";

export const manifestsSettings = z.strictObject({
  files: z.array(text).min(1).meta({ description: "Files and directories of ESO's YAML, relative to the program." }),
  namespace: namespaceName.default("default").meta({ description: "The namespace of objects that name none." }),
  onExisting: onExisting.optional().meta({
    description: '"adopt" also takes over stores and ExternalSecrets that were applied by other means.',
    default: '"fail"',
  }),
});
