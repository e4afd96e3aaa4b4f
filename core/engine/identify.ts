// What a declaration is, also while some of its inputs are not known. Pure.

import type { DeclarationKind } from "../forms/declaration.js";
import { isPlaceholder, type Path, valueAt } from "../schema/parse.js";
import { isPlainObject } from "../schema/shapes.js";
import type { Identity } from "../sync/run/identity.js";

const textAt = (form: unknown, ...path: Path): string | undefined => {
  const found = valueAt(form, path);
  return typeof found === "string" && !isPlaceholder(found) ? found : undefined;
};

/** The name under either spelling, or the default where neither is set. */
function nameIn(form: unknown, defaultName: string | undefined): string | undefined {
  const isSet = (valueAt(form, ["name"]) ?? valueAt(form, ["target", "name"])) !== undefined;
  return isSet ? (textAt(form, "name") ?? textAt(form, "target", "name")) : defaultName;
}

function ofSecret(form: unknown, defaultName: string | undefined, namespace: string | undefined): Identity[] {
  const isPlaced = (valueAt(form, ["namespace"]) ?? valueAt(form, ["namespaces"])) !== undefined;
  const keepIn = valueAt(form, ["generate", "keepIn"]);
  return [
    { kind: "Secret", name: nameIn(form, defaultName), namespace: isPlaced ? textAt(form, "namespace") : namespace },
    ...(keepIn === undefined ? [] : [{ kind: "RemoteKey" as const, name: textAt(keepIn) }]),
  ];
}

function ofPush(form: unknown): Identity[] {
  const data = valueAt(form, ["data"]);
  const keys =
    typeof data === "object" && data
      ? Object.values(data).map(
          (entry) => textAt(entry) ?? textAt(entry, "key") ?? textAt(entry, "match", "remoteRef", "remoteKey"),
        )
      : [textAt(form, "key")];
  return keys.map((name) => ({ kind: "RemoteKey", name }));
}

/** `form` has the user's arguments, with UNKNOWN for any of them. `namespace` is that of its store. */
export function identify(
  kind: DeclarationKind,
  form: unknown,
  context: { defaultName?: string; namespace?: string },
): Identity[] {
  const namespace = textAt(context.namespace);
  if (kind === "ExternalSecret") return ofSecret(form, textAt(context.defaultName), namespace);
  if (kind === "ClusterExternalSecret") return ofSecret(form, textAt(context.defaultName), undefined);
  if (kind === "PushSecret" || kind === "ClusterPushSecret") return ofPush(form);
  const [name, own] = [textAt(form, "name"), textAt(form, "namespace")];
  if (kind === "SecretStore" || kind === "ClusterSecretStore") return [{ kind, name, namespace: own }];
  if (kind === "Credentials") return [{ kind: "Secret", name, namespace: own }];
  if (kind === "Namespace") return [{ kind: "NamespaceLabels", name: valueAt(form, ["name"]) ? name : own }];
  if (kind === "VaultRole") return [{ kind: "VaultPolicy", name, server: textAt(form, "server") }];
  if (kind === "TrustedProfile") return [{ kind, name }];
  const [members, [shared]] = [valueAt(form, ["secrets"]), ofSecret(form, undefined, namespace)];
  return isPlainObject(members)
    ? Object.entries(members).flatMap(([name, member]) => ofSecret(member, name, shared?.namespace))
    : [{ kind: "Secret" }];
}
