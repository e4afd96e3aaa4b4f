// A template that gives YAML chooses the keys, and may put a value into one. Such a key must be kept out of outputs,
// messages and annotations like the value itself. A key is public only if each of its words is known to be.
import { declaredKeys, type ExternalSecretSpec } from "../schema/external-secret.js";
import { lazy } from "../schema/lazy.js";

/** Stands in a message for a key that may hold a value. */
export const HIDDEN_KEY = "(a key made from a value)";

const wordsOf = (text: string): string[] =>
  (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\0-\x7f]+/g) ?? []).map((word) => word.toLowerCase());

/** The names of the fields in a value that is JSON, YAML or NAME=value lines. They are as public as with `extract`. */
export function fieldNamesIn(value: string): string[] {
  const names = value.matchAll(/"([^"\\\n]{1,253})\\?"\s{0,9}:|^[ \t-]{0,99}([\w./-]{1,253})(?::\s|=[^=\s])/gm);
  return [...names].map(([, quoted, bare]) => quoted ?? bare ?? "");
}

/** Tells whether a key is made of words from these texts alone, apart from a small number such as a list's index. */
export function publicKeyTest(publicTexts: () => string[]): (key: string) => boolean {
  const known = lazy(() => new Set(publicTexts().flatMap(wordsOf)));
  return (key) => {
    const words = wordsOf(key).filter((word) => !/^\d{1,2}$/.test(word));
    return words.length > 0 && words.every((word) => known().has(word));
  };
}

/** Those of a Secret's keys that may hold a value, judged with no value at hand, as on the operator engine. */
export function hiddenKeysAmong(keys: readonly string[], spec: ExternalSecretSpec): string[] {
  const sources = (spec.target?.template?.templateFrom ?? []).filter(({ target = "Data" }) => /^data$/i.test(target));
  const items = sources.flatMap(({ configMap, secret }) => [...(configMap?.items ?? []), ...(secret?.items ?? [])]);
  const literals = sources.flatMap(({ literal }) => literal ?? []);
  if (literals.length === 0 && items.every(({ templateAs }) => templateAs !== "KeysAndValues")) return [];
  const named = [...declaredKeys(spec).keys, ...items.map(({ key }) => key)];
  const isPublic = publicKeyTest(() => [...literals, ...named, ...(spec.data ?? []).map(({ secretKey }) => secretKey)]);
  return keys.filter((key) => !named.includes(key) && !isPublic(key));
}
