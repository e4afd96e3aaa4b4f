// A deletion policy acts on a missing key. These checks keep a slip in the declaration from passing for one.
import type { Reader } from "../../backends/backend.js";
import { backendOf } from "../../backends/stores.js";
import { Fault, quote, unlessDenied } from "../../schema/errors.js";
import type { RemoteRef } from "../../schema/external-secret.js";
import type { DeclaredStore } from "../../schema/store.js";

const placeOf = (store: DeclaredStore): string | undefined => backendOf(store)?.placeOf?.(store.provider.config);

/** `ref` is undefined for a `find`. */
export function missingKey(store: DeclaredStore, ref?: RemoteRef): Fault {
  const details = `${ref?.version ? ` in version ${quote(ref.version)}` : ""}${ref?.property ? ` (property ${quote(ref.property)})` : ""}`;
  const place = placeOf(store);
  return new Fault({
    kind: "missing",
    cause: `${store.resource} has ${ref ? `no key ${quote(ref.key)}${details}` : "nothing at that path"}`,
    fix: `Create it in the secret manager, or correct the key${place ? ` or the store's ${place}` : ""}`,
  });
}

/** Throws if the key only seems to be missing, as the version is wrong. */
export async function checkVersion(store: DeclaredStore, reader: Reader, ref?: RemoteRef): Promise<void> {
  if (ref?.version && (await reader.read({ key: ref.key }).catch(unlessDenied)) !== undefined) {
    const cause = `${store.resource} has the key ${quote(ref.key)}, but no version ${quote(ref.version)} of it`;
    throw new Fault({ kind: "missing", cause, fix: "Name a version that exists, or none for the current one" });
  }
}

/** Throws if the key only seems to be missing, as the store looks in the wrong place. */
export async function checkNotEmpty(store: DeclaredStore, reader: Reader, ref?: RemoteRef): Promise<void> {
  if (await reader.isEmpty?.()) {
    const cause = `${store.resource} has no secret at all${ref ? `, so no key ${quote(ref.key)}` : ""}`;
    throw new Fault({ kind: "missing", cause, fix: `Check the store's ${placeOf(store)}, or create the key` });
  }
}
