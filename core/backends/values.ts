// Ways of taking a JSON value apart that several of ESO's providers share.
import { type Bytes, fromText } from "../content/go/bytes.js";
import { parseJson, toSecretValue } from "../content/go/json.js";
import { Regexp } from "../content/go/regexp.js";
import { Dict, type Value } from "../content/go/values.js";
import type { Values } from "../content/keys.js";
import { escapeDots, valueAt } from "../content/path/index.js";
import { fieldsOf, textOf } from "../content/path/scan.js";
import { Fault, type FaultDetails, invalid, listOf, quote } from "../schema/errors.js";
import type { Find, RemoteRef } from "../schema/external-secret.js";
import type { Reader } from "./backend.js";

/** Unlike a missing key, this is a failure under every `deletionPolicy`. `known` are the names that it has. */
export function noProperty({ key, property = "" }: RemoteRef, known: string[] = []): never {
  const only = known.length > 0 ? `, only ${listOf(known.map(quote))}` : "";
  const cause = `${quote(key)} has no property ${quote(property)}${only}`;
  throw new Fault({ kind: "missing", cause, fix: "Add it in the secret manager, or correct the property" });
}

export const notFound = (what: string, place: string): FaultDetails => ({
  kind: "missing",
  cause: `there is no ${quote(what)} in ${place}`,
  fix: "Create it in the secret manager, or correct the key",
});

/** A key that is not there, where ESO fails on that under every `deletionPolicy`. */
export class Absent extends Fault {}

export function absent(key: string, place: string): never {
  throw new Absent(notFound(key, place));
}

/** The one of `matches`, if there is any. */
export function onlyOne<T>(matches: T[], what: string, fix = "Rename all but one"): T | undefined {
  if (matches.length > 1) throw invalid(`there are ${matches.length} ${what}`, fix);
  return matches[0];
}

export function refuseVersion({ version }: RemoteRef): void {
  if (version) throw invalid("the manager gives no versions", "Remove version");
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

export function dictIn(value: Value | undefined, key: string): Dict | undefined {
  const inner = value instanceof Dict ? value.get(key) : undefined;
  return inner instanceof Dict ? inner : undefined;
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

/** `read` and `extract` for a manager that holds one value under each key. */
export function readerOfValues(
  whole: (ref: RemoteRef) => Promise<Bytes | undefined>,
  pick: (json: Bytes, ref: RemoteRef) => Bytes = literalThenPath,
): Pick<Reader, "read" | "extract"> {
  const read = async (ref: RemoteRef): Promise<Bytes | undefined> => {
    const value = await whole(ref);
    return value !== undefined && ref.property ? pick(value, ref) : value;
  };
  return {
    read,
    async extract(ref) {
      const json = await read(ref);
      return json === undefined ? undefined : fieldsAsWritten(json, ref);
    },
  };
}

/** The test of a `find`'s name, which passes all where it has none. */
export function nameTest({ name }: Find): (candidate: string) => boolean {
  const pattern = Regexp.ofText(name?.regexp ?? "");
  return (candidate) => pattern.testText(candidate);
}

export const valuesOfText = (entries: [string, string][]): Values =>
  new Map(entries.map(([key, value]) => [fromText(key), fromText(value)]));

/** The test of a `find`'s name. Such managers need a name or tags to go by. */
export function nameFilter({ name, tags = {} }: Find): (candidate: string) => boolean {
  if (!name && Object.keys(tags).length === 0) throw invalid("find has nothing to match", "Set name.regexp or tags");
  return nameTest({ name });
}
