import * as z from "zod";
import type { AzureConfig } from "../backends/azure/schema.js";
import { expiryOfJwt } from "../net/jwt.js";
import { Rest } from "../net/rest.js";
import { refusedLogin } from "../net/sdk.js";
import { goLiteral } from "../schema/formats.js";
import { credential, serviceAccountRef } from "../schema/references.js";
import { because, exactlyOne, onFirstUse, text } from "../schema/shapes.js";
import { type Generator, valuesOfText } from "./generator.js";

const MANAGEMENT = {
  PublicCloud: "https://management.azure.com",
  USGovernmentCloud: "https://management.usgovcloudapi.net",
  ChinaCloud: "https://management.chinacloudapi.cn",
  GermanCloud: "https://management.microsoftazure.de",
};

const auth = onFirstUse(() =>
  z
    .strictObject({
      servicePrincipal: z
        .strictObject({
          secretRef: z
            .strictObject({
              clientId: credential.meta({ description: "The application's client id." }),
              clientSecret: credential.meta({ description: "Its client secret." }),
            })
            .meta({ description: "Each is the value, or the key of a Secret that holds it." }),
        })
        .optional()
        .meta({ description: "Logs in as an application. It needs `tenantId`." }),
      managedIdentity: z
        .strictObject({
          identityId: text
            .optional()
            .meta({ description: "The client id or resource id of a user-assigned identity." }),
        })
        .optional()
        .meta({ description: "Logs in as whatever runs the engine." }),
      workloadIdentity: z
        .strictObject({
          serviceAccountRef: serviceAccountRef.optional().meta({ description: "The account that logs in." }),
        })
        .optional()
        .meta({ description: "Logs in with no key." }),
    })
    .check(exactlyOne("servicePrincipal", "managedIdentity", "workloadIdentity")),
);

const schema = onFirstUse(() =>
  z
    .strictObject({
      registry: z
        .string()
        .regex(/^[\w.-]+(:\d+)?$/, because("it is not a host", 'Write it as "shop.azurecr.io"'))
        .meta({ description: "The registry's host." }),
      tenantId: text.optional().meta({ description: "The Entra tenant." }),
      scope: text.optional().meta({ description: "Limits the token.", example: '"repository:shop/api:pull"' }),
      environmentType: z
        .enum(["PublicCloud", "USGovernmentCloud", "ChinaCloud", "GermanCloud"])
        .optional()
        .meta({ description: "The Azure cloud.", default: '"PublicCloud"' }),
      auth: auth.meta({ description: "How to log in." }),
    })
    .meta({
      title: "AcrAccessTokenGenerator",
      description: "A login to Azure Container Registry: `username` and `password`.",
    }),
);

type Spec = z.output<typeof schema>;

function loginOf({ auth: { servicePrincipal, managedIdentity, workloadIdentity } }: Spec): Partial<AzureConfig> {
  if (servicePrincipal) return { authType: "ServicePrincipal", authSecretRef: servicePrincipal.secretRef };
  return managedIdentity
    ? { authType: "ManagedIdentity", ...managedIdentity }
    : { authType: "WorkloadIdentity", ...workloadIdentity };
}

export const ACRAccessToken = {
  field: "acrAccessToken",
  schema,
  lifetime: "token",
  isShared: true,
  isAmbient: ({ auth }) => !auth.servicePrincipal && !auth.workloadIdentity?.serviceAccountRef,
  keysOf: () => ["password", "username"],
  registryOf: ({ registry }) => goLiteral(registry),
  async generate(spec, context) {
    const { registry: service, tenantId, scope, environmentType = "PublicCloud" } = spec;
    const address = `https://${service}`;
    const { logIn } = await import("../backends/azure/login.js");
    const config = { vaultUrl: address, tenantId, environmentType, ...loginOf(spec) };
    const entra = await logIn(config, context, `${MANAGEMENT[environmentType]}/.default`);
    const api = new Rest(context.gate(`the registry ${service}`), address);
    const ask = (path: string, field: string, form: Record<string, string | undefined>): Promise<string> =>
      api
        .json<Record<string, string>>({ path, form: { service, ...form } }, (answer) => answer[field])
        .then((answer) => answer[field] ?? "", refusedLogin(`to ${service}`, "Give the identity the role AcrPull"));
    const refresh_token = await ask("/oauth2/exchange", "refresh_token", {
      grant_type: "access_token",
      tenant: tenantId,
      access_token: entra?.token,
    });
    const password = scope
      ? await ask("/oauth2/token", "access_token", { grant_type: "refresh_token", scope, refresh_token })
      : refresh_token;
    return {
      values: valuesOfText({ username: "00000000-0000-0000-0000-000000000000", password }),
      expires: expiryOfJwt(password),
    };
  },
} satisfies Generator<Spec>;
