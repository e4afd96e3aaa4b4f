import { invalid, quote } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { parseAzureKey } from "./keys.js";
import { type AzureConfig, schema } from "./schema.js";

export const azurekv = {
  schema,
  // A vault allows 4,000 reads in 10 seconds.
  paceOf: () => ({ requestsPerSecond: 350, maxRetries: 6 }),
  isAmbient: ({ authType, serviceAccountRef }) =>
    authType === "ManagedIdentity" || (authType === "WorkloadIdentity" && !serviceAccountRef),
  checkRef({ key, version = "" }, use) {
    if (parseAzureKey(key).type !== "secret" && use === "extract")
      throw invalid("only a secret can be extracted", "Read it with data");
    if (!/^\w*$/.test(version)) throw invalid(`${quote(version)} is not a version`, "Give the version's id");
  },
  connect: async (config, context) => (await import("./reader.js")).azureReader(config, context),
} satisfies Backend<AzureConfig>;
