import type { PushOptions, RemoteKey } from "../../backends/backend.js";
import { asFault, Fault } from "../../schema/errors.js";
import type { DeclaredStore } from "../../schema/store.js";
import type { Logins } from "../sources/logins.js";

export async function openKey(
  logins: Logins,
  store: DeclaredStore,
  namespace: string,
  key: string,
  options: PushOptions = {},
): Promise<RemoteKey> {
  const reader = await logins.reader(store, namespace).catch((error: unknown) => {
    throw new Fault({ ...asFault(error).details, field: store.resource });
  });
  return (reader.open as NonNullable<typeof reader.open>)(key, options);
}
