import { operatorOnly } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { schema, type VaultConfig } from "./schema.js";

export const vault = {
  schema,
  isAmbient: ({ auth }) =>
    !auth ||
    Boolean(
      auth.iam ?? auth.gcp ?? (auth.kubernetes && !(auth.kubernetes.serviceAccountRef ?? auth.kubernetes.secretRef)),
    ),
  checkDirect({ auth }) {
    for (const login of ["iam", "gcp"] as const) if (auth?.[login]) throw operatorOnly(`provider.vault.auth.${login}`);
  },
  connect: async (config, context) => (await import("./reader.js")).vaultReader(config, context),
} satisfies Backend<VaultConfig>;
