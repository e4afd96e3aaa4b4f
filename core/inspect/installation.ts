import type { KubeApi } from "../kube/api.js";
import type { KubeObject } from "../kube/objects.js";
import type { Release } from "../schema/charts.js";
import { Fault, quote, unlessDenied } from "../schema/errors.js";
import { valueAt } from "../schema/parse.js";

/** ESO's chart gives this object the same name in every release. */
export const WEBHOOK = { kind: "ValidatingWebhookConfiguration", name: "secretstore-validate" } as const;

interface Webhooks extends KubeObject {
  webhooks?: { clientConfig?: { service?: { namespace?: string } } }[];
}

export const hasWebhook = ({ values }: Pick<Release, "values">): boolean =>
  valueAt(values, ["webhook", "create"]) !== false;

/** Throws if the release would take the objects of fixed name from another ESO, and delete them when it goes. */
export async function refuseSecondInstallation(api: KubeApi, own: Pick<Release, "name" | "namespace">): Promise<void> {
  const live = await api.get<Webhooks>(WEBHOOK).catch(unlessDenied);
  if (!live) return;
  const name = live.metadata.labels?.["app.kubernetes.io/instance"] ?? "";
  const namespace = live.webhooks?.[0]?.clientConfig?.service?.namespace ?? own.namespace;
  if (name === own.name && namespace === own.namespace) return;
  throw new Fault({
    kind: "conflict",
    cause: `another ESO runs in this cluster, as release ${quote(name)} in namespace ${quote(namespace)}, and a second one would take its webhooks`,
    fix: "Use that one with install false, add a further controller with controllerOnly, or take it over under its own releaseName and namespace",
  });
}
