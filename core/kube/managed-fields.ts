// The API server records who last wrote each field, and when. That tells edits apart with no hash of a value.
import { createHash } from "node:crypto";
import type { DataObject, KubeObject, ManagedFields } from "./objects.js";

export const FIELD_MANAGER = "pulumi-external-secrets";

export const entriesOf = (object: KubeObject | undefined): ManagedFields[] => object?.metadata.managedFields ?? [];

export const dataKeysIn = ({ fieldsV1 }: ManagedFields): string[] =>
  Object.keys(fieldsV1?.["f:data"] ?? {}).flatMap((field) => (field.startsWith("f:") ? field.slice(2) : []));

/** ESO writes a Secret as a manager that it names after the ExternalSecret, or after a hash of a long name. */
export const isManagerOf = (externalSecret: string | undefined, manager: string): boolean =>
  externalSecret !== undefined &&
  (manager.endsWith(`.io/${externalSecret}`) ||
    manager.endsWith(`.io/sha3/${createHash("sha3-224").update(externalSecret).digest("hex")}`));

export function keysWrittenBy(object: KubeObject | undefined, isWriter: (manager: string) => boolean): Set<string> {
  return new Set(entriesOf(object).flatMap((entry) => (isWriter(entry.manager) ? dataKeysIn(entry) : [])));
}

/** The keys that a mutating webhook or policy added to a Secret that we wrote: admission leaves them with no writer. */
export function injectedKeys(secret: DataObject | undefined): string[] {
  if (!entriesOf(secret).some(({ manager }) => manager === FIELD_MANAGER)) return [];
  const written = keysWrittenBy(secret, () => true);
  return Object.keys(secret?.data ?? {}).filter((key) => !written.has(key));
}

/** Who has written fields of the spec and when, other than we and the controller, which is whoever writes the status. */
export function editsOfSpec(object: KubeObject | undefined): string[] {
  const controllers = entriesOf(object).flatMap(({ manager, subresource }) =>
    subresource === "status" ? manager : [],
  );
  return entriesOf(object)
    .filter(({ manager, fieldsV1 }) => fieldsV1?.["f:spec"] && ![FIELD_MANAGER, ...controllers].includes(manager))
    .map(({ manager, time }) => `${manager} ${time}`);
}
