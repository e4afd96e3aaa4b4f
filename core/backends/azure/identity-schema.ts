// What `AzureIdentity` takes.
import * as z from "zod";
import { accountFields } from "../../schema/account.js";
import { because, httpUrl, onFirstUse, text } from "../../schema/shapes.js";

export const VAULT_ID =
  /^(\/subscriptions\/[\w-]+)\/resourceGroups\/[^/]+\/providers\/Microsoft\.KeyVault\/vaults\/[\w-]+$/i;

export const azureIdentitySettings = onFirstUse(() =>
  z.strictObject({
    resourceGroupName: text.meta({ description: "Where the managed identity is made." }),
    location: text.optional().meta({ description: "The Azure region of the identity.", default: "the provider's" }),
    oidcIssuerUrl: httpUrl.meta({ description: "The cluster's OIDC issuer." }),
    ...accountFields,
    vaultId: z
      .string()
      .regex(
        VAULT_ID,
        because(
          "it is not a key vault's resource id",
          'Write "/subscriptions/…/providers/Microsoft.KeyVault/vaults/NAME"',
        ),
      )
      .meta({ description: "The resource id of a vault that uses Azure RBAC." }),
  }),
);
