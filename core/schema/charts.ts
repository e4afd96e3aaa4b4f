// Settings become Helm releases. The charts accept a misspelt value in silence, so a test changes each of these in turn.
import { invalid } from "./errors.js";
import type { InstallSettings, ReloaderSettings } from "./installation.js";
import { defined, isPlainObject } from "./shapes.js";
import type { Workload } from "./workload.js";

type Values = Record<string, unknown>;

export interface Release {
  name: string;
  namespace: string;
  /** A repository's URL, an OCI reference or a path. */
  source: string;
  chart: string;
  version: string;
  values: Values;
}

/** A source that matches this is a repository, unless it ends in ".tgz". */
export const REPOSITORY = /^https?:/;

/** As Helm's clients take it: a name in a repository, or a path or reference by itself. */
export const chartOf = ({
  source,
  chart,
}: Pick<Release, "source" | "chart">): { chart: string; repository?: string } =>
  REPOSITORY.test(source) && !source.endsWith(".tgz") ? { chart, repository: source } : { chart: source };

export const ESO = { source: "https://charts.external-secrets.io", name: "external-secrets", version: "2.9.0" };
export const RELOADER = { source: "https://stakater.github.io/stakater-charts", name: "reloader", version: "2.2.16" };

const TOKEN_VOLUME = "sa-token";
const TRUSTED_PROFILE_TOKEN = {
  volume: {
    name: TOKEN_VOLUME,
    projected: { sources: [{ serviceAccountToken: { path: "sa-token", audience: "iam", expirationSeconds: 3600 } }] },
  },
  mount: { name: TOKEN_VOLUME, mountPath: "/var/run/secrets/tokens", readOnly: true },
};
const ALL_VERBS = ["get", "list", "watch", "create", "update", "patch", "delete"];
const WEBHOOK_PORT = "10250";
const SPREAD_LABEL = "pulumi-external-secrets/spread";

export function mergeValues(base: Values, over: Values | undefined): Values {
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(over ?? {})) {
    const present = merged.get(key);
    if (value !== undefined)
      merged.set(key, isPlainObject(present) && isPlainObject(value) ? mergeValues(present, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Without what is undefined, and without maps that this leaves empty. */
function pruned(values: Values): Values {
  const entries = Object.entries(values).flatMap(([key, value]) => {
    const kept = isPlainObject(value) && !["resources", "affinity"].includes(key) ? pruned(value) : value;
    return kept === undefined || (isPlainObject(kept) && Object.keys(kept).length === 0) ? [] : [[key, kept]];
  });
  return Object.fromEntries(entries);
}

/** An override replaces a field whole, except that labels and annotations add up and placement and image go by field. */
function overridden(shared: Workload, own: Workload = {}): Workload {
  const byField = (key: "placement" | "image" | "podLabels" | "podAnnotations"): object => ({
    ...shared[key],
    ...defined(own[key] ?? {}),
  });
  // A digest names one image, so it does not carry over to another tag.
  const image = { ...byField("image"), ...(own.image?.tag && { digest: own.image.digest }) };
  return {
    ...shared,
    ...defined(own),
    placement: byField("placement"),
    image,
    podLabels: { ...byField("podLabels") },
    podAnnotations: { ...byField("podAnnotations") },
  };
}

function podOf(
  { placement = {}, podLabels, resources }: Workload,
  id: string,
  istio = false,
): { common: Values; labels: Values } {
  const spread = placement.topologySpreadConstraints;
  const ownPods = { [SPREAD_LABEL]: id.slice(-63).replace(/^-+/, "") };
  return {
    common: {
      ...placement,
      resources,
      topologySpreadConstraints: spread?.map((one) => ({ labelSelector: { matchLabels: ownPods }, ...defined(one) })),
    },
    labels: {
      ...(istio && { "sidecar.istio.io/inject": "true" }),
      ...(spread?.some((one) => !one.labelSelector) && ownPods),
      ...podLabels,
    },
  };
}

function componentValues(
  settings: InstallSettings,
  part: "controller" | "webhook" | "certController",
  release: Omit<Release, "values">,
): Values {
  const pod = overridden(settings, settings[part]);
  const { image = {}, replicas = 1 } = pod;
  const { common, labels } = podOf(pod, `${release.name}-${part}`, settings.istio);
  const token = settings.trustedProfileToken && part !== "certController" ? TRUSTED_PROFILE_TOKEN : undefined;
  const mesh = {
    "proxy.istio.io/config": '{"holdApplicationUntilProxyStarts":true}',
    // The API server is outside the mesh.
    ...(part === "webhook" && { "traffic.sidecar.istio.io/excludeInboundPorts": WEBHOOK_PORT }),
  };
  return {
    ...common,
    replicaCount: pod.replicas,
    podDisruptionBudget: replicas > 1 ? { enabled: true, minAvailable: 1 } : undefined,
    image: {
      repository: image.repository,
      pullPolicy: image.pullPolicy,
      tag: image.digest ? `${image.tag ?? `v${release.version}`}@${image.digest}` : image.tag,
    },
    imagePullSecrets: image.pullSecrets?.map((name) => ({ name })),
    podLabels: labels,
    podAnnotations: { ...(settings.istio && mesh), ...pod.podAnnotations },
    extraEnv: pod.extraEnv,
    extraVolumes: token ? [token.volume, ...(pod.extraVolumes ?? [])] : pod.extraVolumes,
    extraVolumeMounts: token ? [token.mount, ...(pod.extraVolumeMounts ?? [])] : pod.extraVolumeMounts,
  };
}

function releaseOf(
  name: string,
  namespace: string,
  defaults: typeof ESO,
  chart: InstallSettings["chart"] = {},
): Omit<Release, "values"> {
  return {
    name,
    namespace,
    source: chart.source ?? defaults.source,
    chart: chart.name ?? defaults.name,
    version: chart.version ?? defaults.version,
  };
}

export function esoRelease(settings: InstallSettings, name: string): Release {
  const { scopedNamespace, keepCrds = true, genericTargets, controllerOnly } = settings;
  if (controllerOnly && !settings.controllerClass)
    throw invalid(
      "a further controller would take the first one's stores",
      "Give it a class of its own",
      "controllerClass",
    );
  const release = releaseOf(name, settings.namespace, ESO, settings.chart);
  const hasReplicas = (["controller", "certController"] as const).some(
    (part) => (overridden(settings, settings[part]).replicas ?? 1) > 1,
  );
  const values = {
    ...componentValues(settings, "controller", release),
    webhook: componentValues(settings, "webhook", release),
    certController: componentValues(settings, "certController", release),
    serviceAccount: { name },
    leaderElect: hasReplicas || undefined,
    concurrent: settings.concurrency,
    controllerClass: settings.controllerClass,
    ...(scopedNamespace && {
      scopedNamespace,
      scopedRBAC: true,
      processClusterStore: false,
      processClusterExternalSecret: false,
      processClusterPushSecret: false,
    }),
    genericTargets: genericTargets
      ? {
          enabled: true,
          resources: genericTargets === true ? undefined : genericTargets.map((one) => ({ ...one, verbs: ALL_VERBS })),
        }
      : undefined,
    installCRDs: true,
    crds: {
      annotations: {
        // CRDs that an earlier installation left are ours to update.
        "pulumi.com/patchForce": "true",
        ...(keepCrds && {
          "helm.sh/resource-policy": "keep",
          "argocd.argoproj.io/sync-options": "Delete=false,Prune=false",
        }),
      },
    },
  };
  // The first installation has the objects of fixed name, and spreads what is declared for the whole cluster.
  const further = controllerOnly && {
    installCRDs: false,
    crds: undefined,
    webhook: { create: false },
    certController: { create: false },
    leaderElectionID: `${name}-controller`,
    processClusterExternalSecret: false,
    processClusterPushSecret: false,
  };
  return { ...release, values: mergeValues(pruned({ ...values, ...further }), settings.values) };
}

export function reloaderRelease(settings: InstallSettings, name: string): Release {
  const own: ReloaderSettings = typeof settings.reloader === "object" ? settings.reloader : {};
  const { placement, image: _, replicas, resources, podLabels, podAnnotations, chart, values: raw, ...options } = own;
  const { pullSecrets, pullPolicy } = settings.image ?? {};
  const shared = {
    placement: settings.placement,
    image: { pullSecrets, pullPolicy },
    podLabels: settings.podLabels,
    podAnnotations: settings.podAnnotations,
  };
  const pod = overridden(shared, own);
  const release = releaseOf(`${name}-reloader`, settings.namespace, RELOADER, chart);
  const { common, labels } = podOf(pod, release.name, settings.istio);
  const values = {
    global: { imagePullSecrets: pod.image?.pullSecrets?.map((name) => ({ name })) },
    image: { ...pod.image, pullSecrets: undefined },
    reloader: {
      ...options,
      ignoreNamespaces: options.ignoreNamespaces?.join(","),
      logFormat: options.logFormat === "json" ? "json" : undefined,
      podMonitor: { enabled: options.podMonitor },
      ...((replicas ?? 1) > 1 && { enableHA: true, podDisruptionBudget: { enabled: true, minAvailable: 1 } }),
      deployment: {
        ...common,
        replicas,
        labels,
        pod: { annotations: pod.podAnnotations },
        // OpenShift refuses a pod that names its own user, as the chart's does. A null takes a chart's default away.
        securityContext: options.isOpenshift ? { runAsUser: null } : undefined,
      },
    },
  };
  return { ...release, values: mergeValues(pruned(values), raw) };
}

export function namespaceMetadata({ namespace, istio }: InstallSettings): {
  name: string;
  labels?: Record<string, string>;
} {
  return { name: namespace, ...(istio && { labels: { "istio-injection": "enabled" } }) };
}
