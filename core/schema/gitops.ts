// The files that `Operator` renders for a GitOps controller.

import { posix } from "node:path";
import * as z from "zod";
import type { Release } from "./charts.js";
import { invalid } from "./errors.js";
import { SETTING_ANNOTATIONS } from "./generated.js";
import { namespaceName, objectName, onFirstUse, text } from "./shapes.js";

export const renderSettings = onFirstUse(() =>
  z
    .strictObject({
      directory: text.meta({ description: "Where the files go, relative to the program." }),
      tool: z
        .enum(["flux", "argocd"])
        .meta({ description: "Whether a chart becomes a Flux HelmRelease or an Argo CD Application." }),
      toolNamespace: namespaceName
        .optional()
        .meta({ description: "The namespace of the tool's own objects.", default: '"flux-system" or "argocd"' }),
      repositoryPath: text
        .optional()
        .meta({ description: "Flux: the directory's path in the repository.", default: "`directory`" }),
      sourceName: objectName
        .optional()
        .meta({ description: "Flux: the GitRepository that holds the directory.", default: '"flux-system"' }),
      project: objectName.optional().meta({ description: "Argo CD: the Application's project.", default: '"default"' }),
    })
    .meta({ title: "RenderSettings" }),
);

export type RenderSettings = z.output<typeof renderSettings>;

/** Each is a folder, an Argo CD sync wave and a Flux Kustomization, in this order. */
export const STAGES = ["operator", "access", "stores", "secrets"] as const;
export type Stage = (typeof STAGES)[number];

export interface Manifest {
  apiVersion?: string;
  kind?: string;
  metadata: { name: string; namespace?: string; labels?: Record<string, string>; annotations?: Record<string, string> };
}

export const folderOf = (stage: Stage): string => `${STAGES.indexOf(stage) + 1}-${stage}`;

/** No Kubernetes name holds "_", so two objects never share a file. */
export function fileOf(stage: Stage, { kind = "", metadata }: Manifest): string {
  return `${folderOf(stage)}/${[metadata.namespace, kind.toLowerCase(), metadata.name].filter(Boolean).join("_")}.yaml`;
}

const [WAVE, OPTIONS, PRUNE] = [
  "argocd.argoproj.io/sync-wave",
  "argocd.argoproj.io/sync-options",
  "kustomize.toolkit.fluxcd.io/prune",
];
export const HINTS = [WAVE, OPTIONS, PRUNE];

/** `keep` stops both tools from deleting the object when its file goes. */
export function withHints<T extends Manifest>(stage: Stage, manifest: T, keep = false): T {
  const options = ["SkipDryRunOnMissingResource=true", ...(keep ? ["Prune=false", "Delete=false"] : [])];
  const hints = {
    [WAVE]: String(STAGES.indexOf(stage) - STAGES.length),
    [OPTIONS]: options.join(","),
    ...(keep && { [PRUNE]: "disabled" }),
  };
  return {
    ...manifest,
    metadata: { ...manifest.metadata, annotations: { ...hints, ...manifest.metadata.annotations } },
  };
}

const INTERVAL = "10m";

function fluxRelease({ name, namespace, source, chart, version, values }: Release): (Manifest & { spec: object })[] {
  const metadata = { name, namespace };
  const isOci = source.startsWith("oci://");
  const repository = isOci ? { type: "oci", url: source.replace(/\/[^/]+$/, "") } : { url: source };
  const chartSpec = {
    chart: isOci ? source.split("/").at(-1) : chart,
    version,
    sourceRef: { kind: "HelmRepository", name },
  };
  return [
    {
      apiVersion: "source.toolkit.fluxcd.io/v1",
      kind: "HelmRepository",
      metadata,
      spec: { interval: "1h", ...repository },
    },
    {
      apiVersion: "helm.toolkit.fluxcd.io/v2",
      kind: "HelmRelease",
      metadata,
      spec: { interval: INTERVAL, releaseName: name, chart: { spec: chartSpec }, values },
    },
  ];
}

function argoRelease(
  { name, namespace, source, chart, version, values }: Release,
  settings: RenderSettings,
): Manifest & { spec: object } {
  const [, registry, inRegistry] = /^oci:\/\/(.+)\/([^/]+)$/.exec(source) ?? [];
  return {
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name, namespace: settings.toolNamespace ?? "argocd" },
    spec: {
      project: settings.project ?? "default",
      source: {
        repoURL: registry ?? source,
        chart: inRegistry ?? chart,
        targetRevision: version,
        helm: { releaseName: name, valuesObject: values },
      },
      destination: { server: "https://kubernetes.default.svc", namespace },
      // The CRDs are too large for a client-side apply.
      syncPolicy: { automated: { prune: true }, syncOptions: ["ServerSideApply=true"] },
    },
  };
}

export function releaseManifests(release: Release, settings: RenderSettings): Manifest[] {
  if (!/^(https?|oci):\/\//.test(release.source)) {
    throw invalid(
      "a GitOps controller cannot read a local chart",
      "Give a repository's URL or an OCI reference",
      "chart.source",
    );
  }
  return settings.tool === "flux" ? fluxRelease(release) : [argoRelease(release, settings)];
}

export const FLUX_FILE = "flux.yaml";

/** Flux orders nothing within a Kustomization, so each stage gets one that waits for the last. */
export function fluxStages(
  name: string,
  { directory, repositoryPath = directory, toolNamespace, sourceName }: RenderSettings,
): object[] {
  if (/^(\/|[A-Za-z]:|\.\.(\/|$))/.test(posix.normalize(repositoryPath)))
    throw invalid(
      "Flux reads paths from the repository's root, and this one leaves it",
      "Set it to the directory's path in the repository",
      "render.repositoryPath",
    );
  return STAGES.map((stage, index) => ({
    apiVersion: "kustomize.toolkit.fluxcd.io/v1",
    kind: "Kustomization",
    metadata: { name: `${name}-${stage}`, namespace: toolNamespace ?? "flux-system" },
    spec: {
      interval: INTERVAL,
      sourceRef: { kind: "GitRepository", name: sourceName ?? "flux-system" },
      path: `./${repositoryPath.replace(/^\.\/|\/$/g, "")}/${folderOf(stage)}`,
      prune: true,
      wait: true,
      ...(index > 0 && { dependsOn: [{ name: `${name}-${STAGES[index - 1]}` }] }),
    },
  }));
}

/** The first line of each rendered file. No file without it is ever changed or removed. */
export const RENDERED_MARK = "# Rendered by pulumi-external-secrets. Change the Pulumi program, not this file.\n";

export const isKept = (annotations: Record<string, string> = {}): boolean => annotations[PRUNE] === "disabled";

/** What ESO's own fields cannot say, a manifest says in these annotations of its ExternalSecret. */
export const RESTART_ANNOTATION = "pulumi-external-secrets/restart";
export const VERSION_ANNOTATION = "pulumi-external-secrets/version";

export const OPTIONAL_ANNOTATION = "pulumi-external-secrets/optional";
/** These differ between the declarations that merge into one Secret. */
export const OWN_ANNOTATIONS = [VERSION_ANNOTATION, OPTIONAL_ANNOTATION, ...SETTING_ANNOTATIONS];

export const kustomizationOf = (names: string[]): string =>
  `${RENDERED_MARK}apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:${names.map((name) => `\n  - ${name}`).join("") || " []"}\n`;
