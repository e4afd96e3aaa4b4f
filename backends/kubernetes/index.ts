import { z } from "zod";
import { authority, credential, serviceAccountRef } from "../../spec/references.js";
import { exactlyOne, namespaceName, text } from "../../spec/shapes.js";
import type { Backend } from "../backend.js";

const schema = z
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

const isOwnCluster = ({ server }: KubernetesConfig): boolean =>
  /^(https:\/\/)?kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?\/?$/.test(server?.url ?? "kubernetes.default");

export const kubernetes = {
  schema,
  forOperator(config, { namespace }) {
    const { server = {}, authRef } = config;
    if (authRef || !isOwnCluster(config) || server.caBundle || server.caProvider) return config;
    // ESO does not trust its own cluster unless it is told to.
    const caProvider = {
      type: "ConfigMap",
      name: "kube-root-ca.crt",
      key: "ca.crt",
      namespace: namespace ? undefined : "default",
    };
    return { ...config, server: { ...server, caProvider } };
  },
  connect: async (config, context) =>
    (await import("./reader.js")).kubernetesReader(config, context, isOwnCluster(config)),
} satisfies Backend<KubernetesConfig>;
