// The Kubernetes objects of a schedule: its CronJob, and an input with its rights for each declaration. Pure.

import { apiVersionOf, type Kind, type KubeObject } from "../../kube/objects.js";
import { digestOf } from "../../schema/digest.js";
import { cronOf, type Schedule, type SchedulePlace, type ScheduleSettings } from "../../schema/schedule.js";
import { durationMs } from "../../schema/shapes.js";
import type { Item } from "./items.js";
import { partsOf } from "./packing.js";
import { type Right, rightsOf, rulesOf } from "./rights.js";

const PREFIX = "pulumi-external-secrets/";
/** Labels: the schedule that an object belongs to, and the input. */
export const [SCHEDULE, INPUT] = [`${PREFIX}schedule`, `${PREFIX}input`];
/** Annotations of an input. A deployment has paused it, a job is writing for it, and a job has succeeded with its logins. */
export const [PAUSED, WRITING, PROVEN] = [`${PREFIX}paused`, `${PREFIX}writing`, `${PREFIX}proven`];
/** Annotations of the CronJob. */
export const [EVERY, SETTINGS] = [`${PREFIX}every`, `${PREFIX}settings`];
export const JOB_COMMAND = "run-schedule";

const RBAC = "rbac.authorization.k8s.io";
const SHORTEST_DEADLINE_SECONDS = 600;

/** `owner` tells it from every other schedule of the namespace. A CronJob's name has at most 52 characters. */
export function scheduleOf(settings: ScheduleSettings, owner: string): Schedule {
  const words = owner.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const stem = words.join("-").slice(-24).replace(/^-/, "");
  return { ...settings, name: ["eso-sync", stem, digestOf(owner, 8)].filter(Boolean).join("-") };
}

/** The name of the input that holds the items of a claim. */
export const inputOf = ({ name, namespace }: SchedulePlace, claimId: string): string =>
  `${name}-${digestOf([namespace, claimId], 10)}`;

const objectOf = (kind: Kind, metadata: KubeObject["metadata"], body: object = {}): KubeObject => ({
  apiVersion: apiVersionOf(kind),
  kind,
  metadata,
  ...body,
});

function grants(place: SchedulePlace, metadata: KubeObject["metadata"], rights: Right[]): KubeObject[] {
  return [...rulesOf(rights)].flatMap(([namespace, rules]) => {
    const kind = namespace === undefined ? "ClusterRole" : "Role";
    return [
      objectOf(kind, { ...metadata, namespace }, { rules }),
      objectOf(
        `${kind}Binding`,
        { ...metadata, namespace },
        {
          roleRef: { apiGroup: RBAC, kind, name: metadata.name },
          subjects: [{ kind: "ServiceAccount", name: place.name, namespace: place.namespace }],
        },
      ),
    ];
  });
}

export function objectsOfInput(place: SchedulePlace, input: string, items: Item[]): KubeObject[] {
  return partsOf(items).flatMap(({ items: own, data, texts }, index) => {
    const at = { name: `${input}-${index}`, namespace: place.namespace };
    const metadata = { ...at, labels: { [SCHEDULE]: place.name, [INPUT]: input } };
    const encoded = Object.fromEntries([...texts].map(([key, text]) => [key, Buffer.from(text).toString("base64")]));
    const hasSecret = texts.size > 0;
    return [
      objectOf("ConfigMap", metadata, { data }),
      ...(hasSecret ? [objectOf("Secret", metadata, { data: encoded })] : []),
      ...grants(place, metadata, [
        { ...at, kind: "ConfigMap", verbs: ["patch"] },
        ...(hasSecret ? [{ ...at, kind: "Secret" as const, verbs: ["get"] }] : []),
        ...own.flatMap(rightsOf),
      ]),
    ];
  });
}

/** What decides whether the job's pod can run, and what it can reach. */
export const podSettingsOf = ({ every: _every, timeout: _timeout, ...settings }: Schedule): object => settings;

function cronJobOf(schedule: Schedule, metadata: KubeObject["metadata"]): KubeObject {
  const { name, namespace, every, image, placement, resources, podLabels, podAnnotations, imagePullSecrets } = schedule;
  const seconds = (durationMs(every) ?? 0) / 1000;
  const pod = {
    ...placement,
    serviceAccountName: name,
    restartPolicy: "Never",
    imagePullSecrets: imagePullSecrets?.map((one) => ({ name: one })),
    securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
    containers: [
      {
        name: "eso-sync",
        image,
        args: [JOB_COMMAND, name, "--namespace", namespace],
        resources: resources ?? { requests: { cpu: "50m", memory: "128Mi" } },
        terminationMessagePolicy: "FallbackToLogsOnError",
        securityContext: {
          allowPrivilegeEscalation: false,
          readOnlyRootFilesystem: true,
          capabilities: { drop: ["ALL"] },
        },
      },
    ],
  };
  const spec = {
    schedule: cronOf(every),
    suspend: false,
    concurrencyPolicy: "Forbid",
    startingDeadlineSeconds: seconds,
    successfulJobsHistoryLimit: 1,
    jobTemplate: {
      spec: {
        backoffLimit: 0,
        // A pod that cannot start must not hold the next runs back for ever.
        activeDeadlineSeconds: Math.max(seconds, SHORTEST_DEADLINE_SECONDS),
        template: {
          metadata: { labels: { ...podLabels, ...metadata.labels }, annotations: podAnnotations },
          spec: pod,
        },
      },
    },
  };
  // The API server fills in defaults, so only a digest shows that a field was removed.
  const annotations = { [EVERY]: every, [SETTINGS]: digestOf(spec, 10) };
  return objectOf("CronJob", { ...metadata, annotations }, { spec });
}

/** The CronJob comes last. The ConfigMap takes the record of its runs. */
export function objectsOfSchedule(schedule: Schedule): KubeObject[] {
  const { name, namespace } = schedule;
  const metadata = { name, namespace, labels: { [SCHEDULE]: name } };
  return [
    objectOf("ServiceAccount", metadata),
    objectOf("ConfigMap", metadata),
    ...grants(schedule, metadata, [
      { kind: "ConfigMap", namespace, verbs: ["list"] },
      { kind: "ConfigMap", namespace, name, verbs: ["patch"] },
    ]),
    cronJobOf(schedule, metadata),
  ];
}
