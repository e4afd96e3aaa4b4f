import * as z from "zod";
import { authority, credential, serviceAccountRef } from "../../schema/references.js";
import { exactlyOne, namespaceName, text } from "../../schema/shapes.js";

export const schema = z
  .strictObject({
    /** The namespace whose Secrets are read. @default "default" */
    remoteNamespace: namespaceName.optional(),
    server: z
      .strictObject({
        /** @default the engine's own cluster */
        url: text.optional(),
        ...authority,
      })
      .optional(),
    /** The store reads with this identity, never with the engine's. */
    auth: z
      .strictObject({
        serviceAccount: serviceAccountRef.optional(),
        token: z.strictObject({ bearerToken: credential }).optional(),
        cert: z.strictObject({ clientCert: credential, clientKey: credential }).optional(),
      })
      .check(exactlyOne("serviceAccount", "token", "cert"))
      .optional(),
    /** A whole kubeconfig, in place of `server` and `auth`. */
    authRef: credential.optional(),
  })
  .check(exactlyOne("auth", "authRef"));

export type KubernetesConfig = z.output<typeof schema>;
