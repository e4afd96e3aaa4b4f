// `adoptFrom: "helm RELEASE"`. Helm uninstalls whatever a release's records list, whoever has the object by then.

import { gunzipSync } from "node:zlib";
import type { KubeApi } from "../../kube/api.js";
import { type DataObject, describe, type KubeObject, type Metadata, type ObjectRef } from "../../kube/objects.js";
import { quote } from "../../schema/errors.js";
import { without } from "../../schema/shapes.js";
import { conflict } from "../claims/ownership.js";

const [NAME, NAMESPACE] = ["meta.helm.sh/release-name", "meta.helm.sh/release-namespace"];

export interface HelmRelease {
  /** The Secrets in which Helm keeps it, oldest first. */
  records: KubeObject[];
}

function objectCountOf({ data }: DataObject): number {
  const { manifest } = JSON.parse(gunzipSync(Buffer.from(atob(data?.release ?? ""), "base64")).toString()) as {
    manifest: string;
  };
  return manifest.match(/^"?kind"?:/gm)?.length ?? 0;
}

/** Undefined unless the object belongs to the release that `adoptFrom` names. */
export async function helmReleaseOf(
  api: KubeApi,
  ref: ObjectRef,
  live: KubeObject | undefined,
  adoptFrom: string | undefined,
): Promise<HelmRelease | undefined> {
  const { [NAME]: name, [NAMESPACE]: namespace } = live?.metadata.annotations ?? {};
  if (!name || !namespace || adoptFrom !== `helm ${name}`) return undefined;
  const records = await api.list<DataObject>(
    { kind: "Secret", namespace },
    { labelSelector: `owner=helm,name=${name}` },
  );
  records.sort((a, b) => Number(a.metadata.labels?.version) - Number(b.metadata.labels?.version));
  if (records.slice(-1).every((latest) => objectCountOf(latest) === 1)) return { records };
  const cause = `Helm release ${quote(name)} holds more than ${describe(ref)}, so its records must stay`;
  const fix =
    'Annotate the object with helm.sh/resource-policy=keep, take it out of the chart, and set onExisting to "adopt"';
  throw conflict(cause, fix, "adoptFrom");
}

/** Call it before the object loses Helm's marks, so that a run which is cut short finds the release again. */
export async function forgetRelease(api: KubeApi, { records }: HelmRelease): Promise<void> {
  for (const record of records) await api.remove({ kind: "Secret", ...record.metadata }, record);
}

export const withoutHelm = (metadata: Metadata): Metadata => ({
  ...metadata,
  labels: without(metadata.labels, ["app.kubernetes.io/managed-by"]),
  annotations: without(metadata.annotations, [NAME, NAMESPACE]),
});
