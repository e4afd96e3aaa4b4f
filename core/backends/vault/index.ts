import { operatorOnly } from "../../schema/errors.js";
import { requireNamespaces } from "../../schema/store.js";
import type { Backend } from "../backend.js";
import { dataPath, spellingsOf } from "./paths.js";
import { schema, type VaultConfig } from "./schema.js";

export const vault = {
  schema,
  isAmbient: ({ auth }) =>
    !auth ||
    Boolean(
      auth.iam ?? auth.gcp ?? (auth.kubernetes && !(auth.kubernetes.serviceAccountRef ?? auth.kubernetes.secretRef)),
    ),
  spellingsOf,
  checkEso: ({ caProvider }, store) => requireNamespaces(store, caProvider, ["caProvider"]),
  checkDirect({ auth }) {
    for (const login of ["iam", "gcp"] as const) if (auth?.[login]) throw operatorOnly(`provider.vault.auth.${login}`);
  },
  pushRules: (config) => ({
    properties: "fields",
    hasPreconditions: config.version !== "v1",
    hasIds: config.version !== "v1",
    pathOf: (key) => [config.namespace, dataPath(config, key)].join(" "),
    addressOf: (key) => [config.server.replace(/\/+$/, ""), config.namespace, dataPath(config, key)].join(" "),
  }),
  connect: async (config, context) => (await import("./reader.js")).vaultReader(config, context),
} satisfies Backend<VaultConfig>;
