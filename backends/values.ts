// Ways of taking a JSON value apart that several of ESO's providers share.
import { type Bytes, fromText } from "../render/go/bytes.js";
import { parseJson, toSecretValue } from "../render/go/json.js";
import { Dict } from "../render/go/values.js";
import type { Values } from "../render/keys.js";
import { escapeDots, valueAt } from "../render/path/index.js";
import { fieldsOf, textOf } from "../render/path/scan.js";
import { Fault, invalid, quote } from "../spec/errors.js";
import type { RemoteRef } from "../spec/external-secret.js";

/** Unlike a missing key, this is a failure under every `deletionPolicy`. */
export function noProperty({ key, property = "" }: RemoteRef): never {
  const cause = `${quote(key)} has no property ${quote(property)}`;
  throw new Fault({ kind: "missing", cause, fix: "Add it in the secret manager, or correct the property" });
}

/** A property with dots in it is tried as one key first, then as a path. */
export function literalThenPath(json: Bytes, ref: RemoteRef): Bytes {
  const path = fromText(ref.property ?? "");
  return (path.includes(".") ? valueAt(json, escapeDots(path)) : undefined) ?? valueAt(json, path) ?? noProperty(ref);
}

export function objectIn(json: Bytes, { key, property }: RemoteRef, keepDigits = false): Dict {
  const value = parseJson(json, { keepDigits });
  if (value === null || value instanceof Dict) return value ?? new Dict();
  const what = property ? `property ${quote(property)} of ${quote(key)}` : quote(key);
  throw invalid(`${what} is not a JSON object`, "Extract only objects, or read it with data");
}

/** Nested JSON stays as it was written. */
export function fieldsAsWritten(json: Bytes, ref: RemoteRef): Values {
  if (objectIn(json, ref, true).size === 0) return new Map();
  return new Map(fieldsOf(json.trimStart()).map(({ key, raw }) => [key, /^["n]/.test(raw) ? textOf(raw) : raw]));
}

/** Nested JSON is encoded again, and numbers pass through a float64. */
export function fieldsDecoded(json: Bytes, ref: RemoteRef): Values {
  return new Map([...objectIn(json, ref)].map(([key, value]) => [key, toSecretValue(value)]));
}

export function dictOfText(entries: Record<string, string | undefined> | undefined): Dict {
  return new Dict(Object.entries(entries ?? {}).map(([key, value = ""]) => [fromText(key), fromText(value)]));
}

/** Reads each name; one that has gone since it was listed is left out. */
export async function readAll(names: string[], read: (name: string) => Promise<Bytes | undefined>): Promise<Values> {
  const values = await Promise.all(names.map(read));
  return new Map(
    names.flatMap((name, index) => (values[index] === undefined ? [] : [[fromText(name), values[index]]])),
  );
}
