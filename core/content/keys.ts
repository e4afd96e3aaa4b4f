// What happens to the keys and values of one `data` or `dataFrom` entry after they are fetched.
import { invalid, listOf, quote, within } from "../schema/errors.js";
import type { DataFromEntry, RemoteRef, Rewrite } from "../schema/external-secret.js";
import { SECRET_KEY_RULE } from "../schema/shapes.js";
import type { Chance } from "./chance.js";
import { decodeBase64 } from "./go/base64.js";
import { metered } from "./go/budget.js";
import { type Bytes, compare, fromText, hex, toText } from "./go/bytes.js";
import { parseJson, toJson, toSecretValue } from "./go/json.js";
import { Regexp } from "./go/regexp.js";
import { Dict } from "./go/values.js";
import { execute } from "./template/execute.js";

export type Values = Map<Bytes, Bytes>;
type Strategies = Pick<RemoteRef, "decodingStrategy" | "nullBytePolicy">;

const FOREIGN = /[^\p{L}\p{N}._-]/gu;
const shown = (key: Bytes): string => quote(toText(key));

export function decode(value: Bytes, { decodingStrategy = "None", nullBytePolicy }: Strategies): Bytes {
  const alphabets = { None: [], Base64: ["standard"], Base64URL: ["url"], Auto: ["standard", "url"] } as const;
  const decoded = alphabets[decodingStrategy]
    .map((one) => decodeBase64(value, one))
    .find((one) => typeof one === "string");
  if (decoded === undefined && decodingStrategy.startsWith("Base64")) {
    throw invalid(
      `the value is not padded ${decodingStrategy}`,
      'Correct it, or use decodingStrategy "Auto" or "None"',
    );
  }
  if (nullBytePolicy === "Fail" && (decoded ?? value).includes("\0")) {
    throw invalid("the value holds a NUL byte", "Store it as text, or remove nullBytePolicy");
  }
  return decoded ?? value;
}

export function convertKeys(values: Values, strategy: RemoteRef["conversionStrategy"]): Values {
  const converted: Values = new Map();
  const replacement = (character: string): string =>
    strategy === "Unicode" ? `_U${hex(character.codePointAt(0) ?? 0, 4)}_` : "_";
  for (const [key, value] of values) {
    const name = fromText(toText(key).replace(FOREIGN, replacement));
    if (converted.has(name))
      throw invalid(`two keys both become ${shown(name)}`, 'Use conversionStrategy "Unicode", or a rewrite');
    converted.set(name, value);
  }
  return converted;
}

function mergeObjects(values: Values, options: NonNullable<Rewrite["merge"]>): Values {
  const priority = (options.priority ?? []).map(fromText);
  const merged = new Dict();
  const clashes = new Set<string>();
  for (const key of [...[...values.keys()].filter((one) => !priority.includes(one)).sort(compare), ...priority]) {
    const value = values.get(key);
    if (value === undefined && options.priorityPolicy === "IgnoreNotFound") continue;
    if (value === undefined) throw invalid(`priority names ${shown(key)}, which was not fetched`, "Correct it");
    const object = parseJson(value);
    if (object !== null && !(object instanceof Dict))
      throw invalid(`${shown(key)} is not a JSON object`, "Merge only objects");
    for (const [name, item] of object ?? []) {
      if (merged.has(name)) clashes.add(shown(name));
      merged.set(name, item);
    }
  }
  if (clashes.size > 0 && options.conflictPolicy !== "Ignore") {
    throw invalid(`several objects set ${listOf([...clashes])}`, 'Set conflictPolicy "Ignore" to let the last win');
  }
  if (options.strategy !== "JSON") return new Map([...merged].map(([key, item]) => [key, toSecretValue(item)]));
  if (!options.into) throw invalid('strategy "JSON" has no key to write to', 'Set "into"');
  return new Map(values).set(fromText(options.into), toJson(merged, { escapeHtml: false }));
}

function rewriteOnce(values: Values, { regexp, transform, merge }: Rewrite, chance: Chance): Values {
  if (merge) return mergeObjects(values, merge);
  const rename = (key: Bytes): Bytes =>
    regexp
      ? metered(() => Regexp.ofText(regexp.source).replaceAll(key, fromText(regexp.target)))
      : execute(fromText(transform?.template ?? ""), new Map([["value", key]]), { chance, allowMissingKeys: true });
  const renamed: Values = new Map();
  for (const [key, value] of values) {
    const name = rename(key);
    // ESO drops a key that comes out empty, which hides the commonest slip in a target.
    const [slip, number, tail] = /(?<!\$)\$(\d+)([a-zA-Z_]\w*)/.exec(regexp?.target ?? "") ?? [];
    if (name === "" && slip) {
      throw invalid(`${shown(key)} becomes empty, because Go reads ${slip} as one name`, `Write \${${number}}${tail}`);
    }
    // ESO would keep one of the two at random.
    if (name !== "" && renamed.has(name) && renamed.get(name) !== value) {
      throw invalid(`two keys both become ${shown(name)}`, "Make the rewrite keep them apart");
    }
    renamed.set(name, value);
  }
  return renamed;
}

/** Rewrites or converts the keys of a `dataFrom` entry, then decodes its values. */
export function shapeEntry(fetched: Values, entry: DataFromEntry, field: string, chance: Chance): Values {
  const strategies = entry.extract ?? entry.find ?? {};
  let values = entry.rewrite?.length ? fetched : convertKeys(fetched, strategies.conversionStrategy);
  for (const [index, rewrite] of (entry.rewrite ?? []).entries()) {
    values = within({ field: `${field}.rewrite[${index}]` }, () => rewriteOnce(values, rewrite, chance));
  }
  const shaped: Values = new Map();
  for (const [key, value] of values) {
    if (key.length > 253 || toText(key).search(FOREIGN) >= 0) {
      throw invalid(
        `${shown(key)} is not a valid key of a Secret`,
        `${SECRET_KEY_RULE}; a further rewrite can replace the rest`,
      );
    }
    if (key !== "")
      shaped.set(
        key,
        within({ field: `${field}, key ${shown(key)}` }, () => decode(value, strategies)),
      );
  }
  return shaped;
}
