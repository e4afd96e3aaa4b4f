import * as z from "zod";
import { authority, credential, serviceAccountRef } from "../../schema/references.js";
import { exactlyOne, namespaceName, onFirstUse, text } from "../../schema/shapes.js";

export const schema = onFirstUse(() =>
  z
    .strictObject({
      remoteNamespace: namespaceName
        .optional()
        .meta({ description: "The namespace whose Secrets are read.", default: '"default"' }),
      server: z
        .strictObject({
          url: text.optional().meta({ description: "The API server's address.", default: "the engine's own cluster" }),
          ...authority,
        })
        .optional()
        .meta({ description: "The cluster to read from." }),
      auth: z
        .strictObject({
          serviceAccount: serviceAccountRef
            .optional()
            .meta({ description: "A service account of the engine's own cluster." }),
          token: z
            .strictObject({ bearerToken: credential.meta({ description: "The token." }) })
            .optional()
            .meta({ description: "Logs in with a bearer token." }),
          cert: z
            .strictObject({
              clientCert: credential.meta({ description: "The PEM certificate." }),
              clientKey: credential.meta({ description: "Its PEM key." }),
            })
            .optional()
            .meta({ description: "Logs in with a client certificate." }),
        })
        .check(exactlyOne("serviceAccount", "token", "cert"))
        .optional()
        .meta({ description: "The store reads with this identity, never with the engine's." }),
      authRef: credential.optional().meta({ description: "A whole kubeconfig, in place of `server` and `auth`." }),
    })
    .check(exactlyOne("auth", "authRef"))
    .meta({ title: "KubernetesProvider", description: "The Secrets of a namespace, in this cluster or another." }),
);

export type KubernetesConfig = z.output<typeof schema>;
