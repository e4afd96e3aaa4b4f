// A document that is passed over counts as not declared, and what it declared is then pruned. So one that may be a
// declaration with a slip in it is an error.

import { apiVersionOf, type Kind } from "../kube/objects.js";
import { quote } from "../schema/errors.js";
import { type Problem, suggest, valueAt } from "../schema/parse.js";
import { isPlainObject } from "../schema/shapes.js";
import type { Found } from "./documents.js";

const DECLARING_KINDS = [
  "ExternalSecret",
  "ClusterExternalSecret",
  "PushSecret",
  "ClusterPushSecret",
  "SecretStore",
  "ClusterSecretStore",
];
const GROUP = "external-secrets.io";
const OWN_FIELDS = /^(secretStoreRefs?|externalSecretSpec|pushSecretSpec|dataFrom)$/i;

/** A quick test of a document's text, which `slipIn` never contradicts. */
export const MAY_SLIP = /external-?secrets?\.|secretStoreRef|externalSecretSpec|pushSecretSpec|dataFrom/i;

/** The key of the object that was most likely meant to be `name`. */
const keyLike = (object: object, name: string): string | undefined => suggest(name, Object.keys(object));

function misspelt(field: string, written: string | undefined): Problem {
  const fix = written ? `Write "${field}" in place of ${quote(written)}` : "Set it";
  return { path: [written ?? field], cause: `it looks like an object of ESO, but has no ${field}`, fix };
}

export function slipIn({ content, piece }: Found): Problem | undefined {
  const [kindKey, versionKey, itemsKey] = ["kind", "apiVersion", "items"].map((name) => keyLike(content, name));
  const [kind, apiVersion] = [kindKey, versionKey].map((key) => String(content[key ?? ""] ?? "")) as [string, string];
  const [group = ""] = apiVersion.includes("/") ? apiVersion.split("/") : [];
  const items = content[itemsKey ?? ""];
  if (
    Array.isArray(items) &&
    items.some((item) => isPlainObject(item) && suggest(String(item.kind), DECLARING_KINDS) && item.spec)
  )
    return itemsKey === "items"
      ? { path: ["kind"], cause: "it lists objects of ESO, but is no List", fix: 'Write "kind: List"' }
      : misspelt("items", itemsKey);
  // Of two documents with no line between them, the first would be lost under the second.
  const kinds = piece?.text.match(/^kind\s*:.*/gm) ?? [];
  if (kinds.length > 1 && kinds.some((line) => DECLARING_KINDS.some((one) => line.includes(one))))
    return { path: ["kind"], cause: "the document has `kind` twice", fix: "Put a line `---` between two objects" };

  const spec = content[keyLike(content, "spec") ?? ""];
  const hasOwnFields =
    isPlainObject(spec) &&
    Object.keys(spec).some((field) => OWN_FIELDS.test(field)) &&
    keyLike(content, "metadata") !== undefined;
  const meant = suggest(kind, DECLARING_KINDS);
  const isEso =
    group === GROUP ||
    (hasOwnFields && (group === "" || suggest(group.replace(/\.\w+$/, ".io"), [GROUP]) !== undefined));
  if (!isEso) return undefined;
  if (kindKey !== "kind" || kind === "") return misspelt("kind", kindKey === "kind" ? undefined : kindKey);
  if (meant !== kind && (meant || (group && hasOwnFields)))
    return {
      path: ["kind"],
      cause: `ESO has no kind ${quote(kind)}`,
      fix: `Write "${meant ?? "ExternalSecret"}" if you meant that`,
    };
  if (group === GROUP && versionKey === "apiVersion") return undefined;
  if (!meant) return undefined;
  return versionKey === "apiVersion"
    ? {
        path: [versionKey],
        cause: `ESO has no ${kind} of ${quote(apiVersion)}`,
        fix: `Write ${apiVersionOf(meant as Kind)}`,
      }
    : misspelt("apiVersion", versionKey);
}

export const nameOfDocument = ({ content }: Found): string =>
  `the object ${quote(String(valueAt(content, ["metadata", "name"]) ?? ""))}`;
