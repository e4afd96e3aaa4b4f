import * as z from "zod";
import { credential, serviceAccountRef } from "../../schema/references.js";
import { atMostOne, because, defined, exactlyOne, httpUrl, onFirstUse, text } from "../../schema/shapes.js";

const auth = onFirstUse(() =>
  z
    .strictObject({
      servicePrincipal: z
        .strictObject({
          clientId: credential.meta({ description: "The application's client id." }),
          clientSecret: credential.optional().meta({ description: "The application's client secret." }),
          clientCertificate: credential
            .optional()
            .meta({ description: "The application's certificate and key, as PEM." }),
        })
        .check(exactlyOne("clientSecret", "clientCertificate"))
        .optional()
        .meta({
          description:
            "Logs in as an application. Each field is the value, or the key of a Secret that holds it. The certificate is PEM, with its key.",
        }),
      workloadIdentity: z
        .strictObject({
          serviceAccountRef: serviceAccountRef.meta({
            description: "The service account that logs in with a workload identity.",
          }),
        })
        .optional()
        .meta({
          description:
            "Logs in with no key. The account's `azure.workload.identity/client-id` annotation names the identity. `AzureIdentity` gives this as its `auth`.",
        }),
      managedIdentity: z
        .strictObject({ clientId: text.optional().meta({ description: "The client id of a user-assigned identity." }) })
        .optional()
        .meta({ description: "The identity of whatever runs the engine; `clientId` picks one of several." }),
    })
    .check(exactlyOne("servicePrincipal", "workloadIdentity", "managedIdentity")),
);

const fields = () =>
  z.strictObject({
    vaultUrl: httpUrl.meta({ description: "The key vault's address.", example: '"https://shop.vault.azure.net"' }),
    tenantId: text.optional().meta({ description: "The Entra tenant. A service principal needs it." }),
    environmentType: z
      .enum(["PublicCloud", "USGovernmentCloud", "ChinaCloud", "GermanCloud", "AzureStackCloud"])
      .optional()
      .meta({
        description: 'The Azure cloud. "AzureStackCloud" takes its addresses from `customCloudConfig`.',
        default: '"PublicCloud"',
      }),
    customCloudConfig: z
      .strictObject({
        activeDirectoryEndpoint: httpUrl.meta({ description: "The address of Entra ID." }),
        keyVaultEndpoint: httpUrl.optional().meta({ description: "The address of the Key Vault service." }),
        keyVaultDNSSuffix: text.optional().meta({ description: "What the host names of key vaults end in." }),
        resourceManagerEndpoint: httpUrl.optional().meta({ description: "The address of Azure Resource Manager." }),
      })
      .optional()
      .meta({ description: "The addresses of a cloud that is not among `environmentType`'s." }),
    authType: z
      .enum(["ServicePrincipal", "ManagedIdentity", "WorkloadIdentity"])
      .optional()
      .meta({ description: "ESO's full form: the kind of login.", default: '"ServicePrincipal"' }),
    authSecretRef: z
      .strictObject({
        clientId: credential.meta({ description: "The application's client id." }),
        tenantId: credential.meta({ description: "The tenant's id, for a workload identity." }),
        clientSecret: credential.meta({ description: "The application's client secret." }),
        clientCertificate: credential.meta({ description: "The application's certificate and key, as PEM." }),
      })
      .partial()
      .optional()
      .meta({ description: "ESO's full form: the credentials of a service principal." }),
    serviceAccountRef: serviceAccountRef
      .optional()
      .meta({ description: "The service account that logs in with a workload identity." }),
    identityId: text
      .optional()
      .meta({ description: "ESO's full form: the client id of a user-assigned managed identity." }),
    useAzureSDK: z.boolean().optional().meta({
      description:
        "Has the controller use Azure's current SDK. On both engines, a secret's metadata then lacks its dates.",
      default: "true with `customCloudConfig`, else false",
    }),
  });

export type AzureConfig = z.output<ReturnType<typeof fields>>;

/** Which of its two clients the controller reads with. They give different metadata. */
export const usesCurrentSdk = ({ useAzureSDK, customCloudConfig }: AzureConfig): boolean =>
  useAzureSDK ?? customCloudConfig !== undefined;

export const schema = onFirstUse(() =>
  fields()
    .extend({
      auth: auth.optional().meta({ description: "The short form of `authType` and the fields that go with it." }),
    })
    .check(atMostOne("auth", "authType"), atMostOne("auth", "authSecretRef"))
    .transform(({ auth, ...rest }): AzureConfig => {
      if (auth?.servicePrincipal)
        return { ...rest, authType: "ServicePrincipal", authSecretRef: auth.servicePrincipal };
      if (auth?.workloadIdentity) return { ...rest, authType: "WorkloadIdentity", ...auth.workloadIdentity };
      return auth
        ? defined({ ...rest, authType: "ManagedIdentity", identityId: auth.managedIdentity?.clientId })
        : rest;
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
    })
    .meta({ title: "AzureProvider", description: "Azure Key Vault." }),
);
