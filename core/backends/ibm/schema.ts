import * as z from "zod";
import { UUID } from "../../schema/ibm.js";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { because, defined, exactlyOne, httpUrl, onFirstUse, text } from "../../schema/shapes.js";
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

const auth = onFirstUse(() =>
  z
    .strictObject({
      apiKey: credential
        .optional()
        .meta({ description: "An API key: the value, or the key of a Secret that holds it." }),
      trustedProfile: z
        .strictObject({
          name: text.meta({ description: "The trusted profile's name." }),
          serviceAccountRef: account.meta({
            description:
              "The service account that the profile trusts. The direct engine asks for its token; the controller uses its own.",
          }),
        })
        .optional()
        .meta({ description: "A keyless login. `IbmTrustedProfile` gives this as its `auth`." }),
      secretRef: z
        .strictObject({
          secretApiKeySecretRef: credential.meta({ description: "The API key." }),
          iamEndpoint: httpUrl.optional().meta({ description: "The address of IBM Cloud IAM." }),
        })
        .optional()
        .meta({ description: "ESO's full form of `apiKey`." }),
      containerAuth: z
        .strictObject({
          profile: text.meta({ description: "The trusted profile's name." }),
          tokenLocation: text
            .optional()
            .meta({ description: "The file that holds the service account's token, where the engine runs." }),
          iamEndpoint: httpUrl.optional().meta({ description: "The address of IBM Cloud IAM." }),
          serviceAccountRef: account.meta({
            description:
              "The service account that the profile trusts. The direct engine asks for its token; the controller uses its own.",
          }),
        })
        .optional()
        .meta({ description: "ESO's full form of `trustedProfile`." }),
    })
    .check(exactlyOne("apiKey", "trustedProfile", "secretRef", "containerAuth")),
);

type Auth = Pick<z.output<typeof auth>, "secretRef" | "containerAuth">;

export const schema = onFirstUse(() =>
  z
    .strictObject({
      region: z
        .enum(REGIONS)
        .optional()
        .meta({ description: "The instance's region. For one that is not listed, set `serviceUrl`." }),
      instanceId: instanceId.optional().meta({ description: "The GUID of the Secrets Manager instance." }),
      endpoint: z.enum(["public", "private"]).optional().meta({
        description: 'Which network to use. "private" also takes IAM\'s private endpoint.',
        default: '"public"',
      }),
      serviceUrl: httpUrl
        .optional()
        .meta({ description: "The instance's address, in place of `region` and `instanceId`." }),
      iamEndpoint: httpUrl.optional().meta({ description: "The address of IBM Cloud IAM.", default: "by `endpoint`" }),
      auth: auth.meta({ description: "How to log in." }),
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
    )
    .meta({ title: "IbmProvider", description: "IBM Cloud Secrets Manager." }),
);

export type IbmConfig = z.output<typeof schema>;
