// Every way in which a workload can use a Secret.
import { type Path, valueAt } from "../../schema/parse.js";

const TEMPLATE = ["spec", "template", "spec"];

/** Where each kind has its pod's spec. */
export const WORKLOADS = {
  Deployment: TEMPLATE,
  StatefulSet: TEMPLATE,
  DaemonSet: TEMPLATE,
  CronJob: ["spec", "jobTemplate", ...TEMPLATE],
  Job: TEMPLATE,
  ReplicaSet: TEMPLATE,
  ReplicationController: TEMPLATE,
  Pod: ["spec"],
};

/** An object of a repository may have any shape. */
export function itemsAt(value: unknown, ...path: Path): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, ...path: Path): string | undefined {
  const found = valueAt(value, path);
  return (typeof found === "string" && found) || undefined;
}

type Use = [secret: string | undefined, how: string];

function usesOfVolume(volume: unknown): Use[] {
  const how = `volume ${textAt(volume, "name")}`;
  const sources = Object.values(volume ?? {}).flatMap((source) => [
    textAt(source, "secretName"),
    textAt(source, "secretRef", "name"),
    textAt(source, "nodePublishSecretRef", "name"),
    ...itemsAt(source, "sources").map((projected) => textAt(projected, "secret", "name")),
  ]);
  return sources.map((name) => [name, how]);
}

/** `account` is the pod's ServiceAccount, whose pull secrets a pod gets if it names none. */
export function usesOfPod(pod: unknown, account: unknown): Use[] {
  const containers = ["initContainers", "containers", "ephemeralContainers"].flatMap((list) => itemsAt(pod, list));
  const pulls = itemsAt(pod, "imagePullSecrets");
  return [
    ...containers.flatMap((container): Use[] => [
      ...itemsAt(container, "env").map(
        (one): Use => [textAt(one, "valueFrom", "secretKeyRef", "name"), `env ${textAt(one, "name")}`],
      ),
      ...itemsAt(container, "envFrom").map((one): Use => [textAt(one, "secretRef", "name"), "envFrom"]),
    ]),
    ...itemsAt(pod, "volumes").flatMap(usesOfVolume),
    ...(pulls.length > 0 ? pulls : itemsAt(account, "imagePullSecrets")).map(
      (one): Use => [
        textAt(one, "name"),
        pulls.length > 0 ? "imagePullSecrets" : "imagePullSecrets of its ServiceAccount",
      ],
    ),
  ];
}
