import type { Backend } from "../backend.js";
import { objectionToReferences, objectionToSize, requireSecretKey } from "../writes.js";
import { type DopplerConfig, schema } from "./schema.js";

export const doppler = {
  schema,
  // Doppler counts by the minute, and a 429 says how long to wait.
  paceOf: () => ({ concurrency: 2 }),
  pushRules: () => ({
    properties: "none",
    check: requireSecretKey,
    keepsNoMark: true,
    fieldsReadBy: "extract",
    objectionTo: (value) => objectionToReferences(value) ?? objectionToSize(value, 51_200, true),
  }),
  connect: async (config, context) => (await import("./reader.js")).dopplerReader(config, context),
} satisfies Backend<DopplerConfig>;
