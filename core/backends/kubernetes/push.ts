import * as z from "zod";
import type { Bytes } from "../../content/go/bytes.js";
import { Dict } from "../../content/go/values.js";
import type { KubeApi } from "../../kube/api.js";
import { entriesOf } from "../../kube/managed-fields.js";
import { type DataObject, dataOf, type ObjectRef } from "../../kube/objects.js";
import { invalid } from "../../schema/errors.js";
import { parse } from "../../schema/parse.js";
import { annotations, labels, objectName } from "../../schema/shapes.js";
import type { PushOptions, PushRules, RemoteKey } from "../backend.js";
import { hasTags, ownerTagsAmong, type Tags } from "../marks.js";

const metadata = z
  .strictObject({
    labels,
    annotations,
    sourceMergePolicy: z.enum(["Merge", "Replace"]),
    targetMergePolicy: z.enum(["Merge", "Ignore"]),
  })
  .partial();

export const PUSH_RULES: PushRules = {
  properties: "fields",
  holdsBinary: true,
  takesSourceMetadata: true,
  hasPreconditions: true,
  metadata,
  check({ secretKey, remoteRef }) {
    parse(objectName, remoteRef.remoteKey, ["key"]);
    if (secretKey && !remoteRef.property) throw invalid("a Secret holds a value only under a key", "Set property");
  },
  isUnguarded: () => true,
};

/** ESO leaves no mark on a Secret that it pushed. The API server's record of its writers stands for one. */
function wasPushed(secret: DataObject | undefined): boolean {
  const writers = entriesOf(secret).filter(({ fieldsV1 }) => fieldsV1?.["f:data"]);
  // One that is synced from a manager names itself in its claims, and has the same writers.
  const self = `"on":"${secret?.metadata.namespace}/${secret?.metadata.name}"`;
  const isSynced = Object.values(secret?.metadata.annotations ?? {}).some((text) => text.includes(self));
  return !isSynced && writers.some(({ manager }) => /^(pulumi-)?external-secrets$/.test(manager));
}

export async function openSecret(api: KubeApi, ref: ObjectRef, options: PushOptions): Promise<RemoteKey> {
  const own = (options.metadata ?? {}) as z.output<typeof metadata>;
  const live = await api.get<DataObject>(ref);
  const wanted = (part: "labels" | "annotations"): Record<string, string> =>
    own.targetMergePolicy === "Ignore"
      ? {}
      : { ...(own.sourceMergePolicy === "Replace" ? {} : options.source?.[part]), ...own[part] };
  const value = live && new Dict(dataOf(live));
  const write = async (fields: Dict = new Dict(), owners?: Tags): Promise<void> => {
    const next = {
      type: options.source?.type,
      ...live,
      metadata: {
        name: ref.name,
        ...live?.metadata,
        labels: { ...live?.metadata.labels, ...wanted("labels") },
        annotations: { ...live?.metadata.annotations, ...wanted("annotations"), ...owners },
      },
      data: Object.fromEntries([...fields].map(([key, bytes]) => [key, btoa(bytes as Bytes)])),
    };
    await (live ? api.replace(ref, next) : api.create(ref, next));
  };
  return {
    value,
    isMarked: wasPushed(live) || undefined,
    lacksMetadata: (["labels", "annotations"] as const).some((part) => !hasTags(live?.metadata[part], wanted(part))),
    ownerTags: ownerTagsAmong(live?.metadata.annotations),
    mark: (owners) => write(value, owners),
    write: (fields, owners) => write(fields as Dict, owners),
    remove: async () => live && api.remove(ref, live),
  };
}
