// What the modules are made of: the charts' settings, a namespace, a tenant and a Secret of credentials.

import * as z from "zod";
import { adoptFrom } from "../../../core/schema/external-secret.js";
import { installFields, scopeFields } from "../../../core/schema/installation.js";
import { dictionary, labels, namespaceName, objectName, secretKey } from "../../../core/schema/shapes.js";
import { tenantSettings } from "../../../core/schema/tenant.js";

const taking = {
  onExisting: z
    .enum(["fail", "adopt"])
    .optional()
    .meta({ description: '"adopt" takes over what exists and is not ours.', default: '"fail"' }),
  adoptFrom,
};

const { clusterUrl: _, ...scope } = scopeFields;

export const chartSettings = z.strictObject({
  ...scope,
  ...installFields,
  releaseName: namespaceName
    .default("external-secrets")
    .meta({ description: "The Helm release's name, and that of the controller's service account." }),
});

export const installationSettings = z.strictObject({
  name: namespaceName.meta({ description: "The name of the Helm release that is to be installed." }),
  namespace: namespaceName.meta({ description: "Its namespace." }),
});

export const namespaceSettings = z.strictObject({
  name: namespaceName.meta({ description: "The namespace's name." }),
  labels: labels.default({}).meta({ description: "Labels that it has for as long as this resource does." }),
});

export const wholeTenantSettings = tenantSettings.extend({
  namespace: namespaceName.meta({ description: "The tenant's namespace." }),
  createNamespace: z
    .boolean()
    .default(true)
    .meta({ description: "False uses a namespace that exists, and never labels or deletes it." }),
  ownStore: objectName
    .optional()
    .meta({ description: "The name of the tenant's own store, which its people may read from." }),
  ...taking,
});

export const credentialsSettings = z.strictObject({
  name: objectName.meta({ description: "The Secret's name." }),
  namespace: namespaceName.meta({ description: "Its namespace." }),
  values: dictionary(secretKey, z.string()).meta({
    description: "The values by key. They may be ephemeral, and each plan compares them with the Secret.",
  }),
  ...taking,
});
