import * as z from "zod";
import { UUID } from "../../schema/ibm.js";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { because, defined, exactlyOne, httpUrl, text } from "../../schema/shapes.js";
import { MOUNTED_TOKEN, PRIVATE_IAM } from "./addresses.js";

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

export const schema = z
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
