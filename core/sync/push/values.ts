// What a remote value becomes when keys of a Secret are pushed into it, or taken out. Pure.
import { isDeepStrictEqual } from "node:util";
import type { PushRules, RemoteValue } from "../../backends/backend.js";
import { type Bytes, fromRune, fromText, toText } from "../../content/go/bytes.js";
import { parseJson, toJson } from "../../content/go/json.js";
import { Dict, type Value } from "../../content/go/values.js";
import type { Values } from "../../content/keys.js";
import { valueAt } from "../../content/path/index.js";
import { stepsOf, withField } from "../../content/path/set.js";
import { Fault, invalid, quote } from "../../schema/errors.js";
import type { PushEntry } from "../../schema/push-secret.js";

/** What one entry writes: a property, or the whole value. */
export interface Piece {
  property?: string;
  value: RemoteValue;
}

/** ESO would replace each byte that is not UTF-8, and push a value that no longer works. */
function asText(bytes: Bytes): Bytes {
  if (fromText(toText(bytes)) === bytes) return bytes;
  throw invalid("the value is not text, and could not be stored there as it is", "Push it in base64, with a template");
}

export function pieceOf(
  { match, conversionStrategy }: PushEntry,
  source: Values,
  rules: PushRules,
  metadata: unknown,
): Piece {
  const reversed = (key: Bytes): Bytes =>
    key.replace(/_U([\da-fA-F]{4,5})_/g, (_, code) => fromRune(Number.parseInt(code, 16)));
  const data =
    conversionStrategy === "ReverseUnicode"
      ? new Map([...source].map(([key, value]) => [reversed(key), value]))
      : source;
  const property = match.remoteRef.property || undefined;
  const one = match.secretKey ? data.get(fromText(match.secretKey)) : undefined;
  if (match.secretKey && one === undefined)
    throw new Fault({
      kind: "missing",
      cause: `there is no key ${quote(match.secretKey)} to push`,
      fix: "Add it, or correct its name",
    });
  const storable = rules.holdsBinary && !(property && rules.properties === "paths") ? (bytes: Bytes) => bytes : asText;
  const all = (check: (bytes: Bytes) => Bytes): Dict => new Dict([...data].map(([key, value]) => [key, check(value)]));
  if (rules.properties === "fields" && !property) {
    const fields = one === undefined ? all(storable) : parseJson(one, { keepDigits: true });
    if (fields instanceof Dict) return { value: fields };
    throw invalid("the manager holds fields, and the value is not a JSON object", "Set property");
  }
  const value = one ?? rules.whole?.(data, metadata) ?? toJson(all(asText), { escapeHtml: rules.escapesHtml ?? false });
  return { property, value: storable(value) };
}

/** What the remote value has in the place of the piece. */
export function partOf(current: RemoteValue | undefined, property: string | undefined): Value | undefined {
  if (current === undefined || !property) return current;
  return current instanceof Dict ? current.get(fromText(property)) : valueAt(current, fromText(property));
}

export const holds = (current: RemoteValue | undefined, { property, value }: Piece): boolean =>
  isDeepStrictEqual(partOf(current, property), value);

export function withPiece(current: RemoteValue | undefined, { property, value }: Piece, rules: PushRules): RemoteValue {
  if (!property) return value;
  return rules.properties === "fields"
    ? new Dict(current as Dict | undefined).set(fromText(property), value)
    : withField((current as Bytes | undefined) ?? "", stepsOf(property), value as Bytes);
}

/** Undefined when nothing is left. */
export function withoutPiece(current: RemoteValue | undefined, property: string | undefined): RemoteValue | undefined {
  if (current === undefined || !property) return undefined;
  const rest =
    current instanceof Dict
      ? new Dict([...current].filter(([name]) => name !== fromText(property)))
      : withField(current, stepsOf(property), undefined);
  return rest === "{}" || (rest instanceof Dict && rest.size === 0) ? undefined : rest;
}
