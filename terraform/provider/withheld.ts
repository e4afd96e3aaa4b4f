// Terraform hides a sensitive input wherever it prints it, and does not tell a provider which those are. So our
// messages show only the inputs that name something, and the attribute's path in place of any other.

import { jsonOf } from "../../core/net/http.js";
import { quote } from "../../core/schema/errors.js";
import { lazy } from "../../core/schema/lazy.js";
import { fieldName, type Path } from "../../core/schema/parse.js";
import { REF_PREFIX } from "./declaring.js";
import type { Attributes } from "./protocol/values.js";
import { Dynamic } from "./schema/dynamic.js";
import type { ObjectShape } from "./schema/shape.js";

/** What we computed is no input, and Terraform prints it in every plan. */
export const inputsOf = ({ attributes }: ObjectShape, state: Attributes = {}): Attributes =>
  Object.fromEntries(
    Object.entries(state).filter(([name]) => attributes[name]?.field !== undefined || !attributes[name]?.isComputed),
  );

/** The attributes that name an object, an owner or a key, or that pick one of our own choices. */
const NAMING =
  /(^|_)(name|namespaces?|keys?|property|secret|kind|type|policy|strategy|version|engine|owner)$|^(keep_in|adopt_from|on_existing|on_removal|own_store)$/;

function inputsIn(value: unknown, path: Path, isMapItem = false): [text: string, path: Path][] {
  if (value instanceof Dynamic) return inputsIn(value.value, path);
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, item]) =>
      inputsIn(item, [...path, Array.isArray(value) ? Number(key) : key], path.at(-1) === "headers"),
    );
  if (typeof value !== "string") return [];
  if (value.startsWith(REF_PREFIX)) return inputsIn(jsonOf<Attributes>(value.slice(REF_PREFIX.length))?.config, []);
  if (!isMapItem && NAMING.test(String(path.findLast((step) => typeof step === "string")))) return [];
  const parts = URL.canParse(value) && value.includes("//") ? [new URL(value).origin, new URL(value).host] : [];
  return [value, ...parts].map((text) => [text, path]);
}

/** A plain word is withheld only where it stands in quotes, as it may also be one of the message's own. */
export function withholding(...configs: (Attributes | undefined)[]): (message: string) => string {
  const inputs = lazy(() => configs.flatMap((config) => inputsIn(config, [])).sort(([a], [b]) => b.length - a.length));
  return (message) =>
    inputs().reduce((text, [input, path]) => {
      const shown = `(${fieldName(path)})`;
      const unquoted = input ? text.replaceAll(quote(input), () => shown) : text;
      return input.length >= 8 && /[^a-zA-Z ]/.test(input) ? unquoted.replaceAll(input, () => shown) : unquoted;
    }, message);
}
