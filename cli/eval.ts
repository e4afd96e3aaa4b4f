import { toText } from "../core/content/go/bytes.js";
import { HIDDEN_KEY } from "../core/content/key-names.js";
import { toYamlText } from "../core/content/yaml-text.js";
import { MemoryCluster } from "../core/kube/memory-cluster.js";
import { type DataObject, describe } from "../core/kube/objects.js";
import { defined } from "../core/schema/shapes.js";
import { finish, print, type Run } from "./command.js";
import { readInput } from "./input.js";
import { openWorkspace } from "./open.js";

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
    annotations: some(annotations),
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
  const inventory = await readInput(flags, { mayBeEmpty: true });
  const { secrets, hiddenKeys } = await openWorkspace(
    flags,
    inventory,
    new MemoryCluster(inventory.objects),
  ).rehearse();
  const items = secrets.map((secret) => shown(secret, flags.reveal ?? false, hiddenKeys));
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
