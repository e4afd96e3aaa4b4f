import { toText } from "../core/content/go/bytes.js";
import { HIDDEN_KEY } from "../core/content/key-names.js";
import { toYamlText } from "../core/content/yaml-text.js";
import { Workspace } from "../core/engine/workspace.js";
import { MemoryCluster } from "../core/kube/memory-cluster.js";
import { type DataObject, describe, refOf } from "../core/kube/objects.js";
import { asFault } from "../core/schema/errors.js";
import { defined } from "../core/schema/shapes.js";
import { CLAIMS_ANNOTATION, readClaims, without } from "../core/sync/claims.js";
import { finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { ownerOf } from "./owners.js";

/** Not base64, so that a masked List can never be applied by mistake. */
const MASK = "********";

function shown({ metadata, type, immutable, data = {} }: DataObject, reveal: boolean, hidden: Set<string>): DataObject {
  // Templates can put values into labels and annotations too.
  const masked = (entries: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.keys(entries)
        .sort()
        .map((key, index) =>
          reveal ? [key, entries[key] ?? ""] : [hidden.has(key) ? `${HIDDEN_KEY} ${index + 1}` : key, MASK],
        ),
    );
  const some = (entries: Record<string, string> = {}): Record<string, string> | undefined =>
    Object.keys(entries).length > 0 ? masked(entries) : undefined;
  const { name, namespace, labels, annotations } = metadata;
  const own = defined({
    name,
    namespace,
    labels: some(labels),
    annotations: some(without(annotations, [CLAIMS_ANNOTATION])),
  });
  return defined({
    apiVersion: "v1",
    kind: "Secret",
    metadata: own,
    type: type ?? "Opaque",
    immutable,
    data: masked(data),
  });
}

function asLines({ metadata, type, data = {} }: DataObject): string[] {
  const text = (value: string): string => (value === MASK ? value : JSON.stringify(toText(atob(value))));
  const extras = (["labels", "annotations"] as const).flatMap((part) =>
    metadata[part] ? [`  (${part}: ${Object.keys(metadata[part]).join(", ")})`] : [],
  );
  return [
    `${describe({ ...metadata, kind: "Secret" })} (${type})`,
    ...Object.entries(data).map(([key, value]) => `  ${key}: ${text(value)}`),
    ...extras,
  ];
}

export const evaluate: Run = async (flags) => {
  const inventory = await readInput({ ...flags, onExisting: "adopt" }, { mayBeEmpty: true });
  const memory = new MemoryCluster(inventory.objects);
  const hidden = new Set<string>();
  const workspace = new Workspace(flags, inventory);
  const targets = await workspace.loggingOut(() =>
    workspace.reconcileAll(workspace.contextOf(memory, true), async (reconciler, secret) => {
      await reconciler.apply({ ...ownerOf(secret), inherits: () => true }).catch((error: unknown) => {
        const { kind, field } = asFault(error).details;
        if (kind !== "missing" || field !== "creationPolicy") throw error;
        console.error(
          `warning: ${secret.resource} merges into a Secret that is not in the input, so it gives none. Add one with -f.`,
        );
      });
      for (const key of reconciler.hiddenKeys) hidden.add(key);
      return reconciler.id;
    }),
  );

  const written = await Promise.all([...new Set(targets)].map((id) => memory.get<DataObject>(refOf("Secret", id))));
  const items = written.flatMap((secret) =>
    secret && readClaims(secret).claims.length > 0 ? [shown(secret, flags.reveal ?? false, hidden)] : [],
  );
  const list = { apiVersion: "v1", kind: "List", items };
  print(
    flags.output === "json"
      ? [JSON.stringify(list, null, 2)]
      : flags.output
        ? [toYamlText(list).trimEnd()]
        : items.flatMap(asLines),
  );
  return finish(inventory.faults);
};
