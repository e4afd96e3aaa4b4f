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
  onFirstUse,
  text,
} from "./shapes.js";

const toleration = onFirstUse(() =>
  z
    .strictObject({
      key: metadataKey
        .optional()
        .meta({ description: 'The taint\'s key. Leave it out, with operator "Exists", to tolerate every taint.' }),
      operator: z
        .enum(["Equal", "Exists"])
        .optional()
        .meta({ description: '"Equal" compares the taint\'s value, and "Exists" takes any.', default: '"Equal"' }),
      value: labelValue.optional().meta({ description: "The taint's value." }),
      effect: z
        .enum(["NoSchedule", "PreferNoSchedule", "NoExecute"])
        .optional()
        .meta({ description: "The taint's effect.", default: "any" }),
      tolerationSeconds: z
        .int()
        .optional()
        .meta({ description: 'How long a pod stays on a node that gains a "NoExecute" taint.', default: "for ever" }),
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
    })
    .meta({ title: "Toleration" }),
);

const passedOn = z.record(z.string(), z.unknown());
const named = z
  .looseObject({ name: text.meta({ description: "The name of the volume or of the variable." }) })
  .meta({ title: "NamedItem" });

const placement = onFirstUse(() =>
  z
    .strictObject({
      nodeSelector: labels.optional().meta({ description: "The labels that a node must have." }),
      tolerations: z.array(toleration).optional().meta({ description: "The taints that the pods tolerate." }),
      affinity: z
        .strictObject({
          nodeAffinity: passedOn.meta({ description: "Rules on the node's labels." }),
          podAffinity: passedOn.meta({ description: "Rules that place the pods near other pods." }),
          podAntiAffinity: passedOn.meta({ description: "Rules that keep the pods away from other pods." }),
        })
        .partial()
        .optional()
        .meta({ description: "A pod's `affinity`, as Kubernetes takes it." }),
      topologySpreadConstraints: z
        .array(
          z
            .strictObject({
              maxSkew: z.int().min(1).meta({ description: "By how many pods two domains may differ." }),
              topologyKey: metadataKey.meta({
                description: 'The node label whose values are the domains, such as "topology.kubernetes.io/zone".',
              }),
              whenUnsatisfiable: z
                .enum(["DoNotSchedule", "ScheduleAnyway"])
                .meta({ description: "Whether a pod that would exceed `maxSkew` waits, or is placed anyway." }),
              labelSelector: labelSelector
                .optional()
                .meta({ description: "The pods to count.", default: "the pods of the same Deployment" }),
              minDomains: z
                .int()
                .min(1)
                .optional()
                .meta({ description: "The least number of domains to spread over." }),
              matchLabelKeys: z
                .array(metadataKey)
                .optional()
                .meta({ description: "Counts only pods with the same values for these labels as the new one." }),
              nodeAffinityPolicy: z.enum(["Honor", "Ignore"]).optional().meta({
                description: "Whether only the nodes that the pod's selector and affinity admit are counted.",
                default: '"Honor"',
              }),
              nodeTaintsPolicy: z.enum(["Honor", "Ignore"]).optional().meta({
                description: "Whether only the nodes whose taints the pod tolerates are counted.",
                default: '"Ignore"',
              }),
            })
            .meta({ title: "TopologySpreadConstraint" }),
        )
        .optional()
        .meta({ description: "Spreads the pods over zones or nodes." }),
      priorityClassName: objectName.optional().meta({ description: "The PriorityClass of the pods." }),
    })
    .meta({ title: "Placement" }),
);

const quantity = onFirstUse(() =>
  z.union([
    z
      .string()
      .regex(
        /^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[numkMGTPE]|e\d+)?$/,
        because("it is not a quantity", 'Write it as "100m" or "128Mi"'),
      ),
    z.number().min(0),
  ]),
);

const image = onFirstUse(() =>
  z
    .strictObject({
      repository: z
        .string()
        .regex(
          /^([\w.-]+(:\d+)?\/)?[a-z0-9._/-]+$/,
          because("it is not an image's repository", "Leave the tag and digest to their own fields"),
        )
        .optional()
        .meta({
          description: "The image's repository, without a tag.",
          example: '"mirror.example.com/external-secrets"',
        }),
      tag: z
        .string()
        .regex(
          /^\w[\w.-]{0,127}$/,
          because("it is not an image's tag", "Use letters, digits, '_', '.' and '-', and put a digest into digest"),
        )
        .optional()
        .meta({ description: "The image's tag.", default: "the chart's own" }),
      digest: z
        .string()
        .regex(
          /^sha256:[a-f0-9]{64}$/,
          because("it is not an image's digest", 'Write "sha256:" and 64 lower-case hexadecimal digits'),
        )
        .optional()
        .meta({ description: '"sha256:" and 64 hexadecimal digits.' }),
      pullPolicy: z
        .enum(["Always", "IfNotPresent", "Never"])
        .optional()
        .meta({ description: "When the kubelet pulls the image.", default: "the chart's own" }),
      pullSecrets: z
        .array(objectName)
        .optional()
        .meta({ description: "The names of pull secrets in the operator's namespace." }),
    })
    .meta({ title: "Image" }),
);

/** What ESO's pods and Reloader's have in common. */
export const podFields = {
  placement: placement
    .optional()
    .meta({ description: "Which nodes the pods may run on, in the fields of a pod spec." }),
  image: image.optional().meta({ description: "The container's image, for a mirror or a pinned version." }),
  replicas: z
    .int()
    .min(1)
    .optional()
    .meta({ description: "More than one turns on leader election and a disruption budget.", default: "1" }),
  resources: onFirstUse(() =>
    z
      .strictObject({
        requests: dictionary(text, quantity).meta({
          description: 'What the scheduler reserves, by resource, such as `{ cpu: "100m" }`.',
        }),
        limits: dictionary(text, quantity).meta({
          description: 'The most that the container may use, by resource, such as `{ memory: "256Mi" }`.',
        }),
      })
      .partial()
      .meta({ title: "PodResources" }),
  )
    .optional()
    .meta({ description: "Requests and limits of the container." }),
  podLabels: labels.optional().meta({ description: "Further labels of the pods." }),
  podAnnotations: annotations.optional().meta({ description: "Further annotations of the pods." }),
};

export const workload = z
  .strictObject({
    ...podFields,
    extraVolumes: z
      .array(named)
      .optional()
      .meta({ description: "Further volumes of the pods, as Kubernetes takes them." }),
    extraVolumeMounts: z
      .array(
        named
          .extend({ mountPath: text.meta({ description: "Where the volume appears in the container." }) })
          .meta({ title: "VolumeMount" }),
      )
      .optional()
      .meta({ description: "Further mounts of the container, as Kubernetes takes them." }),
    extraEnv: z
      .array(named)
      .optional()
      .meta({ description: "Further environment variables of the container, as Kubernetes takes them." }),
  })
  .meta({ title: "Workload" });

export type Workload = z.output<typeof workload>;

export const chartFields = {
  chart: onFirstUse(() =>
    z
      .strictObject({
        source: text.optional().meta({
          description: 'A repository\'s URL, an "oci://" reference to the chart, or a local path.',
          default: "the project's own repository",
        }),
        name: text.optional().meta({ description: "The chart's name in a repository." }),
        version: text
          .optional()
          .meta({ description: "The chart's version.", default: "the version that this package was checked against" }),
      })
      .meta({ title: "ChartSource" }),
  )
    .optional()
    .meta({ description: "Where the Helm chart comes from." }),
  values: passedOn
    .optional()
    .meta({ description: "Raw chart values, merged last: maps key by key, anything else replaced." }),
};
