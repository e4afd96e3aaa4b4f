import { operatorOnly } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { PARAMETER_RULES, SECRET_RULES } from "./push-rules.js";
import { type AwsConfig, schema } from "./schema.js";

export const aws = {
  schema,
  isAmbient: ({ auth }) => !auth?.secretRef && !auth?.jwt,
  placeOf: ({ region, prefix }) => `region (${region})${prefix ? ", prefix" : ""} and account`,
  checkDirect({ service, sessionTagsPolicy = "None" }) {
    if (service === "CertificateManager") throw operatorOnly("provider.aws.service");
    if (sessionTagsPolicy !== "None") throw operatorOnly("provider.aws.sessionTagsPolicy");
  },
  // Parameter Store allows 40 reads a second unless an account has paid for more.
  paceOf: ({ service }) =>
    service === "ParameterStore" ? { requestsPerSecond: 35, maxRetries: 6 } : { maxRetries: 6 },
  pushRules: ({ service }) => (service === "ParameterStore" ? PARAMETER_RULES : SECRET_RULES),
  async connect(config, context) {
    if (config.service === "ParameterStore")
      return (await import("./parameter-store.js")).parameterStoreReader(config, context);
    return (await import("./secrets-manager.js")).secretsManagerReader(config, context);
  },
} satisfies Backend<AwsConfig>;
