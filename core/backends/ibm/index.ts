import { existsSync } from "node:fs";
import * as z from "zod";
import { invalid } from "../../schema/errors.js";
import { parseIbmKey, UUID } from "../../schema/ibm.js";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { because, defined, exactlyOne, httpUrl, text } from "../../schema/shapes.js";
import type { Backend } from "../backend.js";
import { MOUNTED_TOKEN, PRIVATE_IAM, tokenFileOf } from "./addresses.js";

const REGIONS = [
  "au-syd",
  "br-sao",
  "ca-mon",
  "ca-tor",
  "eu-de",
  "eu-es",
  "eu-gb",
  "in-che",
  "in-mum",
  "jp-osa",
  "jp-tok",
  "us-east",
  "us-south",
] as const;

export const instanceId = z
  .string()
  .regex(UUID, because("it is not an instance's id", "Give the GUID alone, which is the last part of its CRN"));

/** The direct engine asks the cluster for this account's token. The controller always uses that of its own pod. */
const account = serviceAccountRef.optional();

const auth = z
  .strictObject({
    /** An API key: the value, or the key of a Secret that holds it. */
    apiKey: credential.optional(),
    /** A keyless login. `IbmTrustedProfile` gives this as its `auth`. */
    trustedProfile: z.strictObject({ name: text, serviceAccountRef: account }).optional(),
    secretRef: z.strictObject({ secretApiKeySecretRef: credential, iamEndpoint: httpUrl.optional() }).optional(),
    containerAuth: z
      .strictObject({
        profile: text,
        tokenLocation: text.optional(),
        iamEndpoint: httpUrl.optional(),
        serviceAccountRef: account,
      })
      .optional(),
  })
  .check(exactlyOne("apiKey", "trustedProfile", "secretRef", "containerAuth"));

type Auth = Pick<z.output<typeof auth>, "secretRef" | "containerAuth">;

const schema = z
  .strictObject({
    /** For any other region, set `serviceUrl`. */
    region: z.enum(REGIONS).optional(),
    /** The GUID of the Secrets Manager instance. */
    instanceId: instanceId.optional(),
    /** "private" also takes IAM's private endpoint. @default "public" */
    endpoint: z.enum(["public", "private"]).optional(),
    /** In place of `region` and `instanceId`. */
    serviceUrl: httpUrl.optional(),
    /** @default by `endpoint` */
    iamEndpoint: httpUrl.optional(),
    auth,
  })
  .check(exactlyOne("instanceId", "serviceUrl"), exactlyOne("region", "serviceUrl"))
  .transform(
    ({ region, instanceId, endpoint, serviceUrl, iamEndpoint: given, auth }): { serviceUrl: string; auth: Auth } => {
      const iamEndpoint = given ?? (endpoint === "private" ? PRIVATE_IAM : undefined);
      const { apiKey, trustedProfile: profile } = auth;
      const secretRef = apiKey ? { secretApiKeySecretRef: apiKey } : auth.secretRef;
      const containerAuth = profile
        ? { profile: profile.name, serviceAccountRef: profile.serviceAccountRef, tokenLocation: MOUNTED_TOKEN }
        : auth.containerAuth;
      return {
        serviceUrl:
          serviceUrl ??
          `https://${instanceId}.${endpoint === "private" ? "private." : ""}${region}.secrets-manager.appdomain.cloud`,
        auth: secretRef
          ? { secretRef: defined({ iamEndpoint, ...secretRef }) }
          : { containerAuth: containerAuth && defined({ iamEndpoint, ...containerAuth }) },
      };
    },
  );

export type IbmConfig = z.output<typeof schema>;

export const ibm = {
  schema,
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

  checkDirect(config) {
    if (!config.auth.containerAuth || config.auth.containerAuth.serviceAccountRef || existsSync(tokenFileOf(config)))
      return;
    const cause = "the direct engine must be told which service account the trusted profile trusts";
    throw invalid(cause, "Set its serviceAccountRef", "provider.ibm.auth");
  },

  checkOperator({ auth: { secretRef, containerAuth } }, store, operator) {
    const warnings =
      (operator.concurrency ?? 1) > 1
        ? ["ESO shares one client among all IBM stores, so with several keep concurrency at 1."]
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
