// What `Operator` can be told about the charts that it installs.
import * as z from "zod";
import { because, httpUrl, namespaceName, text } from "./shapes.js";
import { chartFields, podFields, workload } from "./workload.js";

export const reloader = z
  .strictObject({
    ...podFields,
    ...chartFields,
    /** Watches every namespace, and not only its own. @default true */
    watchGlobally: z.boolean().optional(),
    /** Namespaces that it does not watch. */
    ignoreNamespaces: z.array(namespaceName).optional(),
    /** A label selector, such as "team=a,tier!=test". */
    namespaceSelector: text.optional(),
    /** A label selector for the Secrets and ConfigMaps to watch. */
    resourceLabelSelector: text.optional(),
    /** Does not watch Secrets. */
    ignoreSecrets: z.boolean().optional(),
    /** Does not watch ConfigMaps. */
    ignoreConfigMaps: z.boolean().optional(),
    /** Leaves Jobs alone. */
    ignoreJobs: z.boolean().optional(),
    /** Leaves CronJobs alone. */
    ignoreCronJobs: z.boolean().optional(),
    /** What it edits to roll a workload: an environment variable, or a pod annotation. */
    reloadStrategy: z.enum(["default", "env-vars", "annotations"]).optional(),
    /** @default "text" */
    logFormat: z.enum(["text", "json"]).optional(),
    /** Also rolls OpenShift's DeploymentConfigs. */
    isOpenshift: z.boolean().optional(),
    /** Also rolls Argo Rollouts. */
    isArgoRollouts: z.boolean().optional(),
    /** Rolls a workload when its Secret is created, too. */
    reloadOnCreate: z.boolean().optional(),
    /** With `reloadOnCreate`, rolls the workloads when Reloader itself restarts. */
    syncAfterRestart: z.boolean().optional(),
    /** Adds a PodMonitor for the Prometheus operator. */
    podMonitor: z.boolean().optional(),
  })
  .refine(
    (one) =>
      one.watchGlobally !== false || !(one.ignoreNamespaces ?? one.namespaceSelector ?? one.resourceLabelSelector),
    {
      path: ["watchGlobally"],
      ...because("ignoreNamespaces and the selectors work only while it is true", "Remove it, or remove those"),
    },
  )
  .refine((one) => !(one.ignoreSecrets && one.ignoreConfigMaps), {
    path: ["ignoreSecrets"],
    ...because("with ignoreConfigMaps too, Reloader would watch nothing", "Remove one of the two"),
  });

/** These also describe an ESO that someone else runs. */
export const scopeFields = {
  /** Where ESO runs, and where a cluster store's credentials are kept. @default "external-secrets" */
  namespace: namespaceName.default("external-secrets"),
  /** Confines the controller and its rights to this namespace. Cluster stores are then not served. */
  scopedNamespace: namespaceName.optional(),
  /** The controller serves stores of this class, and those of none. Each store is given it. */
  controllerClass: text.optional(),
  /** Where the controller reaches its own cluster, for stores that read Secrets there. @default "kubernetes.default" */
  clusterUrl: httpUrl.optional(),
};

export const installFields = {
  ...workload.shape,
  ...chartFields,
  /** The Helm release's name, and that of the controller's service account. @default the resource's name */
  releaseName: namespaceName.optional(),
  /** Overrides for the controller's pods. */
  controller: workload.optional(),
  /** Overrides for the webhook's pods. */
  webhook: workload.optional(),
  /** Overrides for the cert controller's pods. */
  certController: workload.optional(),
  /** How many ExternalSecrets the controller syncs at once. @default 1 */
  concurrency: z.int().min(1).optional(),
  /** Enrols the pods, and a namespace that we create, in an Istio mesh. @default false */
  istio: z.boolean().optional(),
  /** Mounts the service account token that IBM Cloud trusted profiles log in with. @default false */
  trustedProfileToken: z.boolean().optional(),
  /** Deleting the CRDs deletes every ExternalSecret in the cluster, and their Secrets. @default true */
  keepCrds: z.boolean().optional(),
  /** Also installs Reloader, which rolls workloads when their Secrets change. It takes our placement unless given its own. */
  reloader: z.union([reloader, z.boolean()]).optional(),
};

const installation = z.object({ ...scopeFields, ...installFields });

export type InstallSettings = z.output<typeof installation>;
export type ReloaderSettings = z.output<typeof reloader>;
