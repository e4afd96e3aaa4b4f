// Generated from the zod schemas by `npm run generate`. Edit those.
import type * as pulumi from "@pulumi/pulumi";

export interface ClusterArgs {
  /**
   * A kubeconfig's path, its text, or the object that `eks.Cluster` gives. All but a path is kept in state as a
   * Pulumi secret.
   * @default that of a Kubernetes provider in `providers`, then the stack's `kubernetes:kubeconfig`, then
   * $KUBECONFIG, then ~/.kube/config, then the pod's service account
   */
  kubeconfig?: pulumi.Input<string | object | undefined>;
  /**
   * The kubeconfig's context to use.
   * @default the kubeconfig's current context
   */
  context?: pulumi.Input<string | undefined>;
  /**
   * How long one request to the cluster may take.
   * @default "15s"
   */
  requestTimeout?: pulumi.Input<string | undefined>;
}

export interface DirectSettings {
  /**
   * What a manager that is down means. "keep" warns, and leaves each Secret whose declaration has not changed as it
   * was last synced.
   * @default "fail"
   */
  whenUnavailable?: pulumi.Input<"fail" | "keep" | undefined>;
  /**
   * Keeps the Secrets fresh between runs, with a CronJob of `eso-sync`.
   * @default only a run syncs them
   */
  schedule?: pulumi.Input<Schedule | undefined>;
}

export interface Schedule {
  /**
   * The time from one run of the job to the next.
   * @example "10m"
   */
  every: pulumi.Input<string>;
  /** The image of `eso-sync`, of this release or a later one. */
  image: pulumi.Input<string>;
  /** Where the job runs. It must exist. Whoever may create pods there can act as the job. */
  namespace: pulumi.Input<string>;
  /** Which nodes the pods may run on, in the fields of a pod spec. */
  placement?: pulumi.Input<Placement | undefined>;
  /** Requests and limits of the container. */
  resources?: pulumi.Input<PodResources | undefined>;
  /** Further labels of the pods. */
  podLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further annotations of the pods. */
  podAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** The Secrets to pull the image with. */
  imagePullSecrets?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * How long a deployment waits for the job's first run.
   * @default "5m"
   */
  timeout?: pulumi.Input<string | undefined>;
}

export interface Placement {
  /** The labels that a node must have. */
  nodeSelector?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** The taints that the pods tolerate. */
  tolerations?: pulumi.Input<pulumi.Input<Toleration>[] | undefined>;
  /** A pod's `affinity`, as Kubernetes takes it. */
  affinity?: pulumi.Input<PlacementAffinity | undefined>;
  /** Spreads the pods over zones or nodes. */
  topologySpreadConstraints?: pulumi.Input<pulumi.Input<TopologySpreadConstraint>[] | undefined>;
  /** The PriorityClass of the pods. */
  priorityClassName?: pulumi.Input<string | undefined>;
}

export interface Toleration {
  /** The taint's key. Leave it out, with operator "Exists", to tolerate every taint. */
  key?: pulumi.Input<string | undefined>;
  /**
   * "Equal" compares the taint's value, and "Exists" takes any.
   * @default "Equal"
   */
  operator?: pulumi.Input<"Equal" | "Exists" | undefined>;
  /** The taint's value. */
  value?: pulumi.Input<string | undefined>;
  /**
   * The taint's effect.
   * @default any
   */
  effect?: pulumi.Input<"NoSchedule" | "PreferNoSchedule" | "NoExecute" | undefined>;
  /**
   * How long a pod stays on a node that gains a "NoExecute" taint.
   * @default for ever
   */
  tolerationSeconds?: pulumi.Input<number | undefined>;
}

export interface PlacementAffinity {
  /** Rules on the node's labels. */
  nodeAffinity?: pulumi.Input<Record<string, unknown> | undefined>;
  /** Rules that place the pods near other pods. */
  podAffinity?: pulumi.Input<Record<string, unknown> | undefined>;
  /** Rules that keep the pods away from other pods. */
  podAntiAffinity?: pulumi.Input<Record<string, unknown> | undefined>;
}

export interface TopologySpreadConstraint {
  /** By how many pods two domains may differ. */
  maxSkew: pulumi.Input<number>;
  /** The node label whose values are the domains, such as "topology.kubernetes.io/zone". */
  topologyKey: pulumi.Input<string>;
  /** Whether a pod that would exceed `maxSkew` waits, or is placed anyway. */
  whenUnsatisfiable: pulumi.Input<"DoNotSchedule" | "ScheduleAnyway">;
  /**
   * The pods to count.
   * @default the pods of the same Deployment
   */
  labelSelector?: pulumi.Input<LabelSelector | undefined>;
  /** The least number of domains to spread over. */
  minDomains?: pulumi.Input<number | undefined>;
  /** Counts only pods with the same values for these labels as the new one. */
  matchLabelKeys?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /**
   * Whether only the nodes that the pod's selector and affinity admit are counted.
   * @default "Honor"
   */
  nodeAffinityPolicy?: pulumi.Input<"Honor" | "Ignore" | undefined>;
  /**
   * Whether only the nodes whose taints the pod tolerates are counted.
   * @default "Ignore"
   */
  nodeTaintsPolicy?: pulumi.Input<"Honor" | "Ignore" | undefined>;
}

export interface LabelSelector {
  /** Labels that must all be there, with these values. */
  matchLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Conditions that must all hold. */
  matchExpressions?: pulumi.Input<pulumi.Input<LabelRequirement>[] | undefined>;
}

export interface LabelRequirement {
  /** The label's key. */
  key: pulumi.Input<string>;
  /** How the label is compared with `values`. */
  operator: pulumi.Input<"In" | "NotIn" | "Exists" | "DoesNotExist">;
  /** The values for "In" and "NotIn". */
  values?: pulumi.Input<pulumi.Input<string>[] | undefined>;
}

export interface PodResources {
  /** What the scheduler reserves, by resource, such as `{ cpu: "100m" }`. */
  requests?: pulumi.Input<Record<string, pulumi.Input<string | number>> | undefined>;
  /** The most that the container may use, by resource, such as `{ memory: "256Mi" }`. */
  limits?: pulumi.Input<Record<string, pulumi.Input<string | number>> | undefined>;
}

export interface OperatorSettings {
  /**
   * Where ESO runs, and where a cluster store's credentials are kept.
   * @default "external-secrets"
   */
  namespace?: pulumi.Input<string | undefined>;
  /** Confines the controller and its rights to this namespace. Cluster stores are then not served. */
  scopedNamespace?: pulumi.Input<string | undefined>;
  /** The controller serves stores of this class, and those of none. Each store is given it. */
  controllerClass?: pulumi.Input<string | undefined>;
  /**
   * Where the controller reaches its own cluster, for stores that read Secrets there.
   * @default "kubernetes.default"
   */
  clusterUrl?: pulumi.Input<string | undefined>;
  /**
   * False attaches to an ESO that someone else runs.
   * @default true
   */
  install?: boolean;
  /**
   * A namespace that we create stays when the operator goes, as it may hold Secrets.
   * @default true
   */
  createNamespace?: boolean;
  /**
   * How long `up` waits for the webhook, a store or a Secret.
   * @default "3m"
   */
  timeout?: pulumi.Input<string | undefined>;
  /** Writes manifests for a GitOps controller, and touches no cluster. */
  render?: RenderSettings;
  /** Which nodes the pods may run on, in the fields of a pod spec. */
  placement?: pulumi.Input<Placement | undefined>;
  /** The container's image, for a mirror or a pinned version. */
  image?: pulumi.Input<Image | undefined>;
  /**
   * More than one turns on leader election and a disruption budget.
   * @default 1
   */
  replicas?: pulumi.Input<number | undefined>;
  /** Requests and limits of the container. */
  resources?: pulumi.Input<PodResources | undefined>;
  /** Further labels of the pods. */
  podLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further annotations of the pods. */
  podAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further volumes of the pods, as Kubernetes takes them. */
  extraVolumes?: pulumi.Input<pulumi.Input<NamedItem>[] | undefined>;
  /** Further mounts of the container, as Kubernetes takes them. */
  extraVolumeMounts?: pulumi.Input<pulumi.Input<VolumeMount>[] | undefined>;
  /** Further environment variables of the container, as Kubernetes takes them. */
  extraEnv?: pulumi.Input<pulumi.Input<NamedItem>[] | undefined>;
  /** Where the Helm chart comes from. */
  chart?: pulumi.Input<ChartSource | undefined>;
  /** Raw chart values, merged last: maps key by key, anything else replaced. */
  values?: pulumi.Input<Record<string, unknown> | undefined>;
  /**
   * The Helm release's name, and that of the controller's service account.
   * @default the resource's name
   */
  releaseName?: pulumi.Input<string | undefined>;
  /**
   * Installs only a further controller, beside an ESO that runs already, with its own service account and lease. It
   * needs a `controllerClass`.
   * @default false
   */
  controllerOnly?: pulumi.Input<boolean | undefined>;
  /** Overrides for the controller's pods. */
  controller?: pulumi.Input<Workload | undefined>;
  /** Overrides for the webhook's pods. */
  webhook?: pulumi.Input<Workload | undefined>;
  /** Overrides for the cert controller's pods. */
  certController?: pulumi.Input<Workload | undefined>;
  /**
   * How many ExternalSecrets the controller syncs at once.
   * @default 1
   */
  concurrency?: pulumi.Input<number | undefined>;
  /**
   * Enrols the pods, and a namespace that we create, in an Istio mesh.
   * @default false
   */
  istio?: pulumi.Input<boolean | undefined>;
  /**
   * Mounts the service account token that IBM Cloud trusted profiles log in with.
   * @default false
   */
  trustedProfileToken?: pulumi.Input<boolean | undefined>;
  /**
   * Lets `target.manifest` write ConfigMaps, and with a list also these kinds. Whoever may write an ExternalSecret
   * can then write them.
   * @default false
   */
  genericTargets?: pulumi.Input<boolean | pulumi.Input<GenericTarget>[] | undefined>;
  /**
   * Deleting the CRDs deletes every ExternalSecret in the cluster, and their Secrets.
   * @default true
   */
  keepCrds?: pulumi.Input<boolean | undefined>;
  /**
   * Also installs Reloader, which rolls workloads when their Secrets change. It takes our placement unless given
   * its own.
   */
  reloader?: ReloaderSettings | boolean;
}

export interface RenderSettings {
  /** Where the files go, relative to the program. */
  directory: pulumi.Input<string>;
  /** Whether a chart becomes a Flux HelmRelease or an Argo CD Application. */
  tool: pulumi.Input<"flux" | "argocd">;
  /**
   * The namespace of the tool's own objects.
   * @default "flux-system" or "argocd"
   */
  toolNamespace?: pulumi.Input<string | undefined>;
  /**
   * Flux: the directory's path in the repository.
   * @default `directory`
   */
  repositoryPath?: pulumi.Input<string | undefined>;
  /**
   * Flux: the GitRepository that holds the directory.
   * @default "flux-system"
   */
  sourceName?: pulumi.Input<string | undefined>;
  /**
   * Argo CD: the Application's project.
   * @default "default"
   */
  project?: pulumi.Input<string | undefined>;
}

export interface Image {
  /**
   * The image's repository, without a tag.
   * @example "mirror.example.com/external-secrets"
   */
  repository?: pulumi.Input<string | undefined>;
  /**
   * The image's tag.
   * @default the chart's own
   */
  tag?: pulumi.Input<string | undefined>;
  /** "sha256:" and 64 hexadecimal digits. */
  digest?: pulumi.Input<string | undefined>;
  /**
   * When the kubelet pulls the image.
   * @default the chart's own
   */
  pullPolicy?: pulumi.Input<"Always" | "IfNotPresent" | "Never" | undefined>;
  /** The names of pull secrets in the operator's namespace. */
  pullSecrets?: pulumi.Input<pulumi.Input<string>[] | undefined>;
}

export interface NamedItem {
  /** The name of the volume or of the variable. */
  name: pulumi.Input<string>;
  /** Passed on as it stands. */
  [field: string]: unknown;
}

export interface VolumeMount {
  /** The name of the volume or of the variable. */
  name: pulumi.Input<string>;
  /** Where the volume appears in the container. */
  mountPath: pulumi.Input<string>;
  /** Passed on as it stands. */
  [field: string]: unknown;
}

export interface ChartSource {
  /**
   * A repository's URL, an "oci://" reference to the chart, or a local path.
   * @default the project's own repository
   */
  source?: pulumi.Input<string | undefined>;
  /** The chart's name in a repository. */
  name?: pulumi.Input<string | undefined>;
  /**
   * The chart's version.
   * @default the version that this package was checked against
   */
  version?: pulumi.Input<string | undefined>;
}

export interface Workload {
  /** Which nodes the pods may run on, in the fields of a pod spec. */
  placement?: pulumi.Input<Placement | undefined>;
  /** The container's image, for a mirror or a pinned version. */
  image?: pulumi.Input<Image | undefined>;
  /**
   * More than one turns on leader election and a disruption budget.
   * @default 1
   */
  replicas?: pulumi.Input<number | undefined>;
  /** Requests and limits of the container. */
  resources?: pulumi.Input<PodResources | undefined>;
  /** Further labels of the pods. */
  podLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further annotations of the pods. */
  podAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further volumes of the pods, as Kubernetes takes them. */
  extraVolumes?: pulumi.Input<pulumi.Input<NamedItem>[] | undefined>;
  /** Further mounts of the container, as Kubernetes takes them. */
  extraVolumeMounts?: pulumi.Input<pulumi.Input<VolumeMount>[] | undefined>;
  /** Further environment variables of the container, as Kubernetes takes them. */
  extraEnv?: pulumi.Input<pulumi.Input<NamedItem>[] | undefined>;
}

export interface GenericTarget {
  /** The API group, such as "argoproj.io". */
  apiGroup: pulumi.Input<string>;
  /** The plural names, such as "applications". */
  resources: pulumi.Input<pulumi.Input<string>[]>;
}

export interface ReloaderSettings {
  /** Which nodes the pods may run on, in the fields of a pod spec. */
  placement?: pulumi.Input<Placement | undefined>;
  /** The container's image, for a mirror or a pinned version. */
  image?: pulumi.Input<Image | undefined>;
  /**
   * More than one turns on leader election and a disruption budget.
   * @default 1
   */
  replicas?: pulumi.Input<number | undefined>;
  /** Requests and limits of the container. */
  resources?: pulumi.Input<PodResources | undefined>;
  /** Further labels of the pods. */
  podLabels?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Further annotations of the pods. */
  podAnnotations?: pulumi.Input<Record<string, pulumi.Input<string>> | undefined>;
  /** Where the Helm chart comes from. */
  chart?: pulumi.Input<ChartSource | undefined>;
  /** Raw chart values, merged last: maps key by key, anything else replaced. */
  values?: pulumi.Input<Record<string, unknown> | undefined>;
  /**
   * Watches every namespace, and not only its own.
   * @default true
   */
  watchGlobally?: pulumi.Input<boolean | undefined>;
  /** Namespaces that it does not watch. */
  ignoreNamespaces?: pulumi.Input<pulumi.Input<string>[] | undefined>;
  /** A label selector, such as "team=a,tier!=test". */
  namespaceSelector?: pulumi.Input<string | undefined>;
  /** A label selector for the Secrets and ConfigMaps to watch. */
  resourceLabelSelector?: pulumi.Input<string | undefined>;
  /** Does not watch Secrets. */
  ignoreSecrets?: pulumi.Input<boolean | undefined>;
  /** Does not watch ConfigMaps. */
  ignoreConfigMaps?: pulumi.Input<boolean | undefined>;
  /** Leaves Jobs alone. */
  ignoreJobs?: pulumi.Input<boolean | undefined>;
  /** Leaves CronJobs alone. */
  ignoreCronJobs?: pulumi.Input<boolean | undefined>;
  /** What it edits to roll a workload: an environment variable, or a pod annotation. */
  reloadStrategy?: pulumi.Input<"default" | "env-vars" | "annotations" | undefined>;
  /**
   * The format of Reloader's log.
   * @default "text"
   */
  logFormat?: pulumi.Input<"text" | "json" | undefined>;
  /** Lets OpenShift choose the pod's user, and also rolls its DeploymentConfigs. */
  isOpenshift?: pulumi.Input<boolean | undefined>;
  /** Also rolls Argo Rollouts. */
  isArgoRollouts?: pulumi.Input<boolean | undefined>;
  /** Rolls a workload when its Secret is created, too. */
  reloadOnCreate?: pulumi.Input<boolean | undefined>;
  /** With `reloadOnCreate`, rolls the workloads when Reloader itself restarts. */
  syncAfterRestart?: pulumi.Input<boolean | undefined>;
  /** Adds a PodMonitor for the Prometheus operator. */
  podMonitor?: pulumi.Input<boolean | undefined>;
}
