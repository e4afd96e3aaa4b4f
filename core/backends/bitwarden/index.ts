import type { Backend } from "../backend.js";
import { objectionToSize } from "../writes.js";
import { type BitwardenConfig, pushMetadata, schema } from "./schema.js";

export const bitwardensecretsmanager = {
  schema,
  // Bitwarden throttles each address by the second, and names no time to wait.
  paceOf: () => ({ concurrency: 4, requestsPerSecond: 5, maxRetries: 6, retryIntervalMs: 500 }),
  checkOperator: ({ bitwardenServerSDKURL }) =>
    bitwardenServerSDKURL ? [] : ["ESO reads Bitwarden only through a bitwarden-sdk-server: set bitwardenServerSDKURL"],
  pushRules: () => ({
    properties: "none",
    metadata: pushMetadata,
    keepsNoMark: true,
    fieldsReadBy: "extract",
    objectionTo: (value) => objectionToSize(value, 25_000, true),
  }),
  connect: async (config, context) => (await import("./reader.js")).bitwardenReader(config, context),
} satisfies Backend<BitwardenConfig>;
