import { randomUUID } from "node:crypto";
import { InlineCredential } from "../../schema/references.js";
import { defined } from "../../schema/shapes.js";
import type { Backend } from "../backend.js";
import { type KubernetesConfig, schema } from "./schema.js";

/** Stands for a kubeconfig where `Parameters` reads with the direct engine's own rights. No manifest can hold it. */
export const ENGINE_IDENTITY = `engine ${randomUUID()}`;

const isOwnCluster = ({ server }: KubernetesConfig): boolean =>
  /^(https:\/\/)?kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?\/?$/.test(server?.url ?? "kubernetes.default");

export const kubernetes = {
  schema,
  forOperator(config, { namespace }, clusterUrl) {
    if (config.authRef || !isOwnCluster(config)) return config;
    const { server = {} } = config;
    // ESO does not trust its own cluster unless it is told to.
    const rootCa = {
      type: "ConfigMap",
      name: "kube-root-ca.crt",
      key: "ca.crt",
      namespace: namespace ? undefined : "default",
    };
    return {
      ...config,
      server: { ...(server.caBundle ? {} : { caProvider: rootCa }), ...defined(server), url: clusterUrl ?? server.url },
    };
  },
  async connect(config, context) {
    const { kubernetesReader, readerOfSecrets } = await import("./reader.js");
    const isEngine = config.authRef instanceof InlineCredential && config.authRef.reveal() === ENGINE_IDENTITY;
    return isEngine
      ? readerOfSecrets(context.namespace, context.ownSecret)
      : kubernetesReader(config, context, isOwnCluster(config));
  },
} satisfies Backend<KubernetesConfig>;
