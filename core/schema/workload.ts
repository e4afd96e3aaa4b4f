// Where and how a chart's pods run.
import * as z from "zod";
import {
  annotations,
  because,
  dictionary,
  labelSelector,
  labels,
  labelValue,
  metadataKey,
  objectName,
  text,
} from "./shapes.js";

const toleration = z
  .strictObject({
    key: metadataKey.optional(),
    /** @default "Equal" */
    operator: z.enum(["Equal", "Exists"]).optional(),
    value: labelValue.optional(),
    effect: z.enum(["NoSchedule", "PreferNoSchedule", "NoExecute"]).optional(),
    tolerationSeconds: z.int().optional(),
  })
  .refine(({ operator, value }) => operator !== "Exists" || !value, {
    path: ["value"],
    ...because('operator "Exists" takes no value', 'Remove it, or use "Equal"'),
  })
  .refine(({ operator, key }) => operator === "Exists" || key !== undefined, {
    path: ["key"],
    ...because("it is required", 'Set it, or use operator "Exists" to tolerate every taint'),
  })
  .refine(({ effect, tolerationSeconds }) => effect === "NoExecute" || tolerationSeconds === undefined, {
    path: ["tolerationSeconds"],
    ...because('it goes only with effect "NoExecute"', "Remove it, or set that effect"),
  });

const passedOn = z.record(z.string(), z.unknown());
const named = z.looseObject({ name: text });

const placement = z.strictObject({
  nodeSelector: labels.optional(),
  tolerations: z.array(toleration).optional(),
  /** A pod's `affinity`, as Kubernetes takes it. */
  affinity: z
    .strictObject({ nodeAffinity: passedOn, podAffinity: passedOn, podAntiAffinity: passedOn })
    .partial()
    .optional(),
  topologySpreadConstraints: z
    .array(
      z.strictObject({
        maxSkew: z.int().min(1),
        topologyKey: metadataKey,
        whenUnsatisfiable: z.enum(["DoNotSchedule", "ScheduleAnyway"]),
        /** @default the pods of the same Deployment */
        labelSelector: labelSelector.optional(),
        minDomains: z.int().min(1).optional(),
        matchLabelKeys: z.array(metadataKey).optional(),
        nodeAffinityPolicy: z.enum(["Honor", "Ignore"]).optional(),
        nodeTaintsPolicy: z.enum(["Honor", "Ignore"]).optional(),
      }),
    )
    .optional(),
  priorityClassName: objectName.optional(),
});

const quantity = z.union([
  z
    .string()
    .regex(
      /^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|e\d+)?$/,
      because("it is not a quantity", 'Write it as "100m" or "128Mi"'),
    ),
  z.number().min(0),
]);

const image = z.strictObject({
  /** Without a tag. @example "mirror.example.com/external-secrets" */
  repository: z
    .string()
    .regex(
      /^([\w.-]+(:\d+)?\/)?[a-z0-9._/-]+$/,
      because("it is not an image's repository", "Leave the tag and digest to their own fields"),
    )
    .optional(),
  /** @default the chart's own */
  tag: z
    .string()
    .regex(
      /^\w[\w.-]{0,127}$/,
      because("it is not an image's tag", "Use letters, digits, '_', '.' and '-', and put a digest into digest"),
    )
    .optional(),
  /** "sha256:" and 64 hexadecimal digits. */
  digest: z
    .string()
    .regex(
      /^sha256:[a-f0-9]{64}$/,
      because("it is not an image's digest", 'Write "sha256:" and 64 lower-case hexadecimal digits'),
    )
    .optional(),
  pullPolicy: z.enum(["Always", "IfNotPresent", "Never"]).optional(),
  /** The names of pull secrets in the operator's namespace. */
  pullSecrets: z.array(objectName).optional(),
});

/** What ESO's pods and Reloader's have in common. */
export const podFields = {
  /** Which nodes the pods may run on, in the fields of a pod spec. */
  placement: placement.optional(),
  /** For a mirror or a pinned image. */
  image: image.optional(),
  /** More than one turns on leader election and a disruption budget. @default 1 */
  replicas: z.int().min(1).optional(),
  /** Requests and limits of the container. */
  resources: z
    .strictObject({ requests: dictionary(text, quantity), limits: dictionary(text, quantity) })
    .partial()
    .optional(),
  /** Added to the pods. */
  podLabels: labels.optional(),
  /** Added to the pods. */
  podAnnotations: annotations.optional(),
};

export const workload = z.strictObject({
  ...podFields,
  /** Added to the pods, as Kubernetes takes them. */
  extraVolumes: z.array(named).optional(),
  /** Added to the container, as Kubernetes takes them. */
  extraVolumeMounts: z.array(named.extend({ mountPath: text })).optional(),
  /** Added to the container, as Kubernetes takes them. */
  extraEnv: z.array(named).optional(),
});

export type Workload = z.output<typeof workload>;

export const chartFields = {
  /** Where the Helm chart comes from. */
  chart: z
    .strictObject({
      /** A repository's URL, an "oci://" reference to the chart, or a local path. @default the project's own repository */
      source: text.optional(),
      /** The chart's name in a repository. */
      name: text.optional(),
      /** @default the version that this package was checked against */
      version: text.optional(),
    })
    .optional(),
  /** Raw chart values, merged last: maps key by key, anything else replaced. */
  values: passedOn.optional(),
};
