// The provider's own block.

import * as z from "zod";
import { clusterSettings, directSettings } from "../../../core/schema/cluster.js";
import { scopeFields } from "../../../core/schema/installation.js";
import { because, duration, stringMap, text } from "../../../core/schema/shapes.js";

const about = <S extends z.ZodType>(schema: S, description: string, variable?: string): z.ZodOptional<S> =>
  schema.optional().meta({ description, default: variable && `$${variable}` });

/** The arguments of hashicorp/kubernetes, and the variable that each falls back on. */
export const KUBE_VARIABLES = {
  host: ["KUBE_HOST", "The API server's address."],
  username: ["KUBE_USER", "For basic authentication."],
  password: ["KUBE_PASSWORD", "For basic authentication."],
  token: ["KUBE_TOKEN", "A bearer token."],
  tlsServerName: ["KUBE_TLS_SERVER_NAME", "The name that the server's certificate must have."],
  clientCertificate: ["KUBE_CLIENT_CERT_DATA", "A client certificate, in PEM."],
  clientKey: ["KUBE_CLIENT_KEY_DATA", "Its key, in PEM."],
  clusterCaCertificate: ["KUBE_CLUSTER_CA_CERT_DATA", "The authority of the server's certificate, in PEM."],
  proxyUrl: ["KUBE_PROXY_URL", "A proxy to reach the server through."],
  configPath: ["KUBE_CONFIG_PATH", "The path of a kubeconfig."],
  configContext: ["KUBE_CTX", "The kubeconfig's context."],
  configContextAuthInfo: ["KUBE_CTX_AUTH_INFO", "In place of the context's user."],
  configContextCluster: ["KUBE_CTX_CLUSTER", "In place of the context's cluster."],
} as const;

const texts = Object.fromEntries(
  Object.entries(KUBE_VARIABLES).map(([field, [variable, description]]) => [
    field,
    about(z.string(), description, variable),
  ]),
) as Record<keyof typeof KUBE_VARIABLES, z.ZodOptional<z.ZodString>>;

const kubernetes = z.strictObject({
  ...texts,
  configPaths: about(z.array(text), "The paths of kubeconfigs to merge.", "KUBE_CONFIG_PATHS"),
  insecure: about(z.boolean(), "Accepts any certificate of the server.", "KUBE_INSECURE"),
  exec: about(
    z.strictObject({
      apiVersion: text.meta({ description: 'Such as "client.authentication.k8s.io/v1beta1".' }),
      command: text.meta({ description: "The program." }),
      args: about(z.array(z.string()), "Its arguments."),
      env: about(stringMap, "Further variables of its environment."),
    }),
    "A program that prints the credential.",
  ),
});

export const providerSettings = z.strictObject({
  engine: z.enum(["direct", "operator"]).default("direct").meta({
    description:
      '"direct" reads the manager and writes the Secret during `apply`. "operator" has External Secrets Operator do so, all the time.',
  }),
  owner: z
    .string()
    .regex(
      /^[\w./-]{1,100}$/,
      because("it is not an owner's name", "Use up to 100 letters, digits, '-', '_', '.' and '/'"),
    )
    .meta({
      description:
        "Names this workspace in the claims on its Secrets. Two workspaces on one cluster must not share it.",
    }),
  kubernetes: kubernetes.optional().meta({
    description: "The cluster, with the arguments of hashicorp/kubernetes.",
    default: "its KUBE_* variables, then $KUBECONFIG, then ~/.kube/config, then the pod's service account",
  }),
  credentials: stringMap.optional(),
  operator: about(
    z.strictObject({
      ...scopeFields,
      timeout: duration
        .default("3m")
        .meta({ description: "How long `apply` waits for the CRDs, a store or a Secret." }),
    }),
    "What the operator engine must know of the ESO that runs in the cluster.",
  ),
  planChecks: z.enum(["warn", "fail", "skip"]).default("warn").meta({
    description:
      'What a plan does about a missing key or a refused login. "warn" lets it pass, as the same apply may create what is missing. "fail" is for pull requests and drift checks. "skip" reads no Secret and no manager, so it shows only what follows from edits.',
  }),
  deleteUnreachable: z.boolean().optional().meta({
    description: "Takes a resource out of state without deleting anything, where its cluster does not answer.",
    default: "false",
  }),
  whenUnavailable: directSettings.shape.whenUnavailable,
  schedule: directSettings.shape.schedule,
  requestTimeout: clusterSettings.shape.requestTimeout,
});

export type ProviderSettings = z.output<typeof providerSettings>;
