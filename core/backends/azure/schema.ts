import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, exactlyOne, httpUrl, text } from "../../schema/shapes.js";

const auth = z
  .strictObject({
    /** Each is the value, or the key of a Secret that holds it. The certificate is PEM, with its key. */
    servicePrincipal: z
      .strictObject({
        clientId: credential,
        clientSecret: credential.optional(),
        clientCertificate: credential.optional(),
      })
      .check(exactlyOne("clientSecret", "clientCertificate"))
      .optional(),
    /** The account's `azure.workload.identity/client-id` annotation names the identity. `AzureIdentity` gives this as its `auth`. */
    workloadIdentity: z.strictObject({ serviceAccountRef }).optional(),
    /** The identity of whatever runs the engine; `clientId` picks one of several. */
    managedIdentity: z.strictObject({ clientId: text.optional() }).optional(),
  })
  .check(exactlyOne("servicePrincipal", "workloadIdentity", "managedIdentity"));

const fields = z.strictObject({
  /** @example "https://shop.vault.azure.net" */
  vaultUrl: httpUrl,
  tenantId: text.optional(),
  /** "AzureStackCloud" takes its addresses from `customCloudConfig`. @default "PublicCloud" */
  environmentType: z
    .enum(["PublicCloud", "USGovernmentCloud", "ChinaCloud", "GermanCloud", "AzureStackCloud"])
    .optional(),
  customCloudConfig: z
    .strictObject({
      activeDirectoryEndpoint: httpUrl,
      keyVaultEndpoint: httpUrl.optional(),
      keyVaultDNSSuffix: text.optional(),
      resourceManagerEndpoint: httpUrl.optional(),
    })
    .optional(),
  /** @default "ServicePrincipal" */
  authType: z.enum(["ServicePrincipal", "ManagedIdentity", "WorkloadIdentity"]).optional(),
  authSecretRef: z
    .strictObject({
      clientId: credential,
      tenantId: credential,
      clientSecret: credential,
      clientCertificate: credential,
    })
    .partial()
    .optional(),
  serviceAccountRef: serviceAccountRef.optional(),
  identityId: text.optional(),
  useAzureSDK: z.boolean().optional(),
});

export type AzureConfig = z.output<typeof fields>;

export const schema = fields
  .extend({
    /** The short form of `authType` and the fields that go with it. */
    auth: auth.optional(),
  })
  .check(atMostOne("auth", "authType"), atMostOne("auth", "authSecretRef"))
  .transform(({ auth, ...rest }): AzureConfig => {
    if (auth?.servicePrincipal) return { ...rest, authType: "ServicePrincipal", authSecretRef: auth.servicePrincipal };
    if (auth?.workloadIdentity) return { ...rest, authType: "WorkloadIdentity", ...auth.workloadIdentity };
    return auth ? defined({ ...rest, authType: "ManagedIdentity", identityId: auth.managedIdentity?.clientId }) : rest;
  })
  .refine(
    ({ authType = "ServicePrincipal", authSecretRef: given, tenantId }) =>
      authType !== "ServicePrincipal" ||
      (tenantId && given?.clientId && (given.clientSecret ?? given.clientCertificate)),
    {
      path: ["auth"],
      ...because(
        "a service principal needs tenantId, a client id, and a secret or certificate",
        "Set them, or choose workloadIdentity or managedIdentity",
      ),
    },
  )
  .refine(({ environmentType, customCloudConfig }) => environmentType !== "AzureStackCloud" || customCloudConfig, {
    path: ["customCloudConfig"],
    ...because("it is required for AzureStackCloud", "Set it"),
  });
