// What `Operator` can be told about the charts that it installs.
import * as z from "zod";
import { because, httpUrl, namespaceName, onFirstUse, text } from "./shapes.js";
import { chartFields, podFields, workload } from "./workload.js";

export const reloader = onFirstUse(() =>
  z
    .strictObject({
      ...podFields,
      ...chartFields,
      watchGlobally: z
        .boolean()
        .optional()
        .meta({ description: "Watches every namespace, and not only its own.", default: "true" }),
      ignoreNamespaces: z.array(namespaceName).optional().meta({ description: "Namespaces that it does not watch." }),
      namespaceSelector: text.optional().meta({ description: 'A label selector, such as "team=a,tier!=test".' }),
      resourceLabelSelector: text
        .optional()
        .meta({ description: "A label selector for the Secrets and ConfigMaps to watch." }),
      ignoreSecrets: z.boolean().optional().meta({ description: "Does not watch Secrets." }),
      ignoreConfigMaps: z.boolean().optional().meta({ description: "Does not watch ConfigMaps." }),
      ignoreJobs: z.boolean().optional().meta({ description: "Leaves Jobs alone." }),
      ignoreCronJobs: z.boolean().optional().meta({ description: "Leaves CronJobs alone." }),
      reloadStrategy: z
        .enum(["default", "env-vars", "annotations"])
        .optional()
        .meta({ description: "What it edits to roll a workload: an environment variable, or a pod annotation." }),
      logFormat: z
        .enum(["text", "json"])
        .optional()
        .meta({ description: "The format of Reloader's log.", default: '"text"' }),
      isOpenshift: z
        .boolean()
        .optional()
        .meta({ description: "Lets OpenShift choose the pod's user, and also rolls its DeploymentConfigs." }),
      isArgoRollouts: z.boolean().optional().meta({ description: "Also rolls Argo Rollouts." }),
      reloadOnCreate: z.boolean().optional().meta({ description: "Rolls a workload when its Secret is created, too." }),
      syncAfterRestart: z
        .boolean()
        .optional()
        .meta({ description: "With `reloadOnCreate`, rolls the workloads when Reloader itself restarts." }),
      podMonitor: z.boolean().optional().meta({ description: "Adds a PodMonitor for the Prometheus operator." }),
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
    })
    .meta({ title: "ReloaderSettings" }),
);

/** These also describe an ESO that someone else runs. */
export const scopeFields = {
  namespace: namespaceName
    .default("external-secrets")
    .meta({ description: "Where ESO runs, and where a cluster store's credentials are kept." }),
  scopedNamespace: namespaceName.optional().meta({
    description: "Confines the controller and its rights to this namespace. Cluster stores are then not served.",
  }),
  controllerClass: text
    .optional()
    .meta({ description: "The controller serves stores of this class, and those of none. Each store is given it." }),
  clusterUrl: httpUrl.optional().meta({
    description: "Where the controller reaches its own cluster, for stores that read Secrets there.",
    default: '"kubernetes.default"',
  }),
};

export const installFields = {
  ...workload.shape,
  ...chartFields,
  releaseName: namespaceName.optional().meta({
    description: "The Helm release's name, and that of the controller's service account.",
    default: "the resource's name",
  }),
  controllerOnly: z.boolean().optional().meta({
    description:
      "Installs only a further controller, beside an ESO that runs already, with its own service account and lease. It needs a `controllerClass`.",
    default: "false",
  }),
  controller: workload.optional().meta({ description: "Overrides for the controller's pods." }),
  webhook: workload.optional().meta({ description: "Overrides for the webhook's pods." }),
  certController: workload.optional().meta({ description: "Overrides for the cert controller's pods." }),
  concurrency: z
    .int()
    .min(1)
    .optional()
    .meta({ description: "How many ExternalSecrets the controller syncs at once.", default: "1" }),
  istio: z
    .boolean()
    .optional()
    .meta({ description: "Enrols the pods, and a namespace that we create, in an Istio mesh.", default: "false" }),
  trustedProfileToken: z.boolean().optional().meta({
    description: "Mounts the service account token that IBM Cloud trusted profiles log in with.",
    default: "false",
  }),
  genericTargets: z
    .union([
      z.boolean(),
      z.array(
        z
          .strictObject({
            apiGroup: z.string().meta({ description: 'The API group, such as "argoproj.io".' }),
            resources: z.array(text).min(1).meta({ description: 'The plural names, such as "applications".' }),
          })
          .meta({ title: "GenericTarget" }),
      ),
    ])
    .optional()
    .meta({
      description:
        "Lets `target.manifest` write ConfigMaps, and with a list also these kinds. Whoever may write an ExternalSecret can then write them.",
      default: "false",
    }),
  keepCrds: z.boolean().optional().meta({
    description: "Deleting the CRDs deletes every ExternalSecret in the cluster, and their Secrets.",
    default: "true",
  }),
  reloader: z.union([reloader, z.boolean()]).optional().meta({
    description:
      "Also installs Reloader, which rolls workloads when their Secrets change. It takes our placement unless given its own.",
  }),
};

const installation = z.object({ ...scopeFields, ...installFields });

export type InstallSettings = z.output<typeof installation>;
export type ReloaderSettings = z.output<typeof reloader>;
