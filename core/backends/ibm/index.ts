import { existsSync } from "node:fs";
import { invalid } from "../../schema/errors.js";
import { parseIbmKey } from "../../schema/ibm.js";
import { requireNamespaces } from "../../schema/store.js";
import type { Backend } from "../backend.js";
import { tokenFileOf } from "./addresses.js";
import { type IbmConfig, schema } from "./schema.js";

export const ibm = {
  schema,
  sharesClient: true,
  // IBM asks for under 20 requests a second, and a failover takes up to 30 s.
  paceOf: () => ({ requestsPerSecond: 18, concurrency: 16, maxRetries: 8, retryIntervalMs: 500 }),

  isAmbient: ({ auth }) => auth.containerAuth !== undefined && !auth.containerAuth.serviceAccountRef,

  checkRef({ key, property, version, metadataPolicy }, use) {
    const { type } = parseIbmKey(key);
    const choices =
      type === "username_password"
        ? "username, password"
        : type.endsWith("_cert") && "certificate, intermediate, private_key";
    if (use === "read" && choices && !property)
      throw invalid(`a secret of type ${type} needs a property`, `Use one of: ${choices}`);
    if (version) throw invalid("ESO reads only the current version of an IBM secret", "Remove version");
    if (use === "read" && metadataPolicy === "Fetch")
      throw invalid("ESO reads an IBM secret's metadata only with extract", "Use dataFrom");
  },

  keepingRules: {
    properties: "fields",
    check({ remoteRef: { remoteKey } }) {
      if (parseIbmKey(remoteKey).type !== "kv")
        throw invalid("only a secret of the type kv has properties", 'Write "GROUP/kv/NAME"');
    },
  },
  mayMint: ({ key }) => key.split("/").at(-2) === "iam_credentials",
  checkEso: ({ auth }, store) => requireNamespaces(store, auth.secretRef, ["auth", "secretRef"]),
  checkDirect(config) {
    if (!config.auth.containerAuth || config.auth.containerAuth.serviceAccountRef || existsSync(tokenFileOf(config)))
      return;
    const cause = "the direct engine must be told which service account the trusted profile trusts";
    throw invalid(cause, "Set its serviceAccountRef", "provider.ibm.auth");
  },

  checkOperator({ auth: { secretRef, containerAuth } }, store, operator) {
    const warnings =
      operator.storeCount === 2
        ? [
            "ESO shares one client among all IBM stores, so a read may use another store's login and instance. A concurrency of 1 makes that rare. To rule it out, give each store an Operator with controllerOnly and its own controllerClass, or use DirectSync.",
          ]
        : [];
    if (secretRef?.iamEndpoint) {
      const cause = "before ESO 1.0 an API key cannot log in at another IAM endpoint";
      if (/^v?0\./.test(operator.version ?? ""))
        throw invalid(cause, "Use a newer chart, or a trusted profile", "provider.ibm.auth");
      if (operator.version === undefined) warnings.push(`${cause}.`);
    }
    if (!containerAuth) return warnings;
    if (operator.hasTrustedProfileToken === false) {
      throw invalid(
        "the controller has no token to log in with",
        "Set trustedProfileToken on the Operator",
        "provider.ibm.auth",
      );
    }
    const named = containerAuth.serviceAccountRef;
    const isOperator =
      (named?.namespace ?? store.namespace) === operator.namespace &&
      named?.name === (operator.serviceAccount ?? named?.name);
    if (named && !isOperator) {
      const cause = `ESO logs in to a trusted profile as its own service account, never as "${named.name}"`;
      throw invalid(
        cause,
        "Have the profile trust the Operator's serviceAccountName, or use an API key or DirectSync",
        "provider.ibm.auth",
      );
    }
    return store.namespace
      ? [...warnings, "whoever may create a SecretStore in this cluster can name this trusted profile too."]
      : warnings;
  },

  forOperator: ({ serviceUrl, auth }) => ({
    serviceUrl,
    auth: { ...auth, containerAuth: auth.containerAuth && { ...auth.containerAuth, serviceAccountRef: undefined } },
  }),

  connect: async (config, context) => (await import("./reader.js")).ibmReader(config, context),
} satisfies Backend<IbmConfig>;
