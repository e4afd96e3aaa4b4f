import { invalid } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { objectionToReferences, requireSecretKey } from "../writes.js";
import { type EscConfig, schema } from "./schema.js";

export const pulumi = {
  schema,
  // Opening an environment runs its providers, which may log in to clouds.
  paceOf: () => ({ timeoutMs: 60_000 }),
  pushRules: () => ({
    properties: "none",
    hasPreconditions: true,
    fieldsReadBy: "nothing",
    objectionTo: objectionToReferences,
    check(match, engine) {
      if (engine === "operator")
        throw invalid(
          "ESO would rewrite the whole environment, with each of its secrets in plain text",
          "Use the direct engine",
        );
      requireSecretKey(match);
    },
  }),
  connect: async (config, context) => (await import("./reader.js")).escReader(config, context),
} satisfies Backend<EscConfig>;
