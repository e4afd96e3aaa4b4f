import { randomUUID } from "node:crypto";
import { invalid } from "../../schema/errors.js";
import { InlineCredential, Reference } from "../../schema/references.js";
import { defined } from "../../schema/shapes.js";
import { requireNamespaces } from "../../schema/store.js";
import type { Backend } from "../backend.js";
import { PUSH_RULES } from "./push.js";
import { type KubernetesConfig, schema } from "./schema.js";

/** Stands for a kubeconfig where `Parameters` reads with the direct engine's own rights. No manifest can hold it. */
export const ENGINE_IDENTITY = `engine ${randomUUID()}`;

const isOwnCluster = ({ server }: KubernetesConfig): boolean =>
  /^(https:\/\/)?kubernetes\.default(\.svc(\.cluster\.local)?)?(:443)?\/?$/.test(server?.url ?? "kubernetes.default");

export const kubernetes = {
  schema,
  checkEso({ auth, server }, store) {
    requireNamespaces(store, { token: auth?.token, cert: auth?.cert }, ["auth"]);
    requireNamespaces(store, server, ["server"]);
    if (store.kind === "SecretStore" && server?.caProvider?.namespace !== undefined)
      throw invalid("ESO takes none in a SecretStore", "Remove it", "provider.kubernetes.server.caProvider.namespace");
  },
  forOperator(config, { namespace }, clusterUrl) {
    if (config.authRef) return config;
    const { caProvider } = config.server ?? {};
    const server = {
      ...config.server,
      ...(namespace && caProvider && { caProvider: new Reference({ ...caProvider, namespace: undefined }) }),
    };
    if (!isOwnCluster(config)) return { ...config, server };
    // ESO does not trust its own cluster unless it is told to.
    const rootCa = new Reference({
      type: "ConfigMap",
      name: "kube-root-ca.crt",
      key: "ca.crt",
      namespace: namespace ? undefined : "default",
    });
    return {
      ...config,
      server: { ...(server.caBundle ? {} : { caProvider: rootCa }), ...defined(server), url: clusterUrl ?? server.url },
    };
  },
  secretAt: ({ remoteNamespace = "default" }, name) => ({ kind: "Secret", namespace: remoteNamespace, name }),
  pushRules: (config) => ({
    ...PUSH_RULES,
    pathOf: (key) => [config.remoteNamespace ?? "default", key].join(" "),
    addressOf: config.authRef
      ? undefined
      : (key) => [isOwnCluster(config) || config.server?.url, config.remoteNamespace ?? "default", key].join(" "),
  }),
  async connect(config, context) {
    const { kubernetesReader, readerOfSecrets } = await import("./reader.js");
    const isEngine = config.authRef instanceof InlineCredential && config.authRef.reveal() === ENGINE_IDENTITY;
    return isEngine
      ? readerOfSecrets(context.namespace, context.ownSecret)
      : kubernetesReader(config, context, isOwnCluster(config));
  },
} satisfies Backend<KubernetesConfig>;
