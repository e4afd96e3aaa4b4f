import { invalid, quote } from "../../schema/errors.js";
import type { Backend } from "../backend.js";
import { parseAzureKey } from "./keys.js";
import { PUSH_RULES } from "./push.js";
import { type AzureConfig, schema, usesCurrentSdk } from "./schema.js";

const mayNameIdsTwice = (config: AzureConfig): boolean =>
  config.authType === "WorkloadIdentity" && config.serviceAccountRef !== undefined && !usesCurrentSdk(config);

export const azurekv = {
  schema,
  // A vault allows 4,000 reads in 10 seconds.
  paceOf: () => ({ requestsPerSecond: 350, maxRetries: 6 }),
  isAmbient: ({ authType, serviceAccountRef }) =>
    authType === "ManagedIdentity" || (authType === "WorkloadIdentity" && !serviceAccountRef),
  placeOf: ({ vaultUrl }) => `vaultUrl (${vaultUrl})`,
  checkEso(config) {
    if (config.customCloudConfig && !config.useAzureSDK)
      throw invalid("ESO takes customCloudConfig only with it", "Set it to true", "provider.azurekv.useAzureSDK");
  },
  checkOperator(config, { usesDeclaredIdentity }) {
    const { tenantId, authSecretRef = {} } = config;
    const isTwice =
      mayNameIdsTwice(config) &&
      ((tenantId && !usesDeclaredIdentity) || authSecretRef.clientId || authSecretRef.tenantId);
    return isTwice
      ? [
          "ESO fails if the service account's annotations name a tenant or client id that the store names too, even the same one. Keep one of the two, or set useAzureSDK.",
        ]
      : [];
  },
  forOperator: (config, { usesDeclaredIdentity }) => ({
    ...config,
    useAzureSDK: config.useAzureSDK ?? (config.customCloudConfig && true),
    // An AzureIdentity has put the tenant on the service account.
    tenantId: usesDeclaredIdentity && mayNameIdsTwice(config) ? undefined : config.tenantId,
  }),
  checkRef({ key, version = "" }, use) {
    if (parseAzureKey(key).type !== "secret" && use === "extract")
      throw invalid("only a secret can be extracted", "Read it with data");
    if (!/^\w*$/.test(version)) throw invalid(`${quote(version)} is not a version`, "Give the version's id");
  },
  pushRules({ vaultUrl }) {
    const addressOf = (key: string): string =>
      `${vaultUrl.replace(/\/+$/, "")} ${parseAzureKey(key).name}`.toLowerCase();
    return { ...PUSH_RULES, addressOf, pathOf: addressOf };
  },
  connect: async (config, context) => (await import("./reader.js")).azureReader(config, context),
} satisfies Backend<AzureConfig>;
