// YAML as Kubernetes reads it (go-yaml v2, so YAML 1.1: `yes` is true and `0777` is octal).

import type { Document, LineCounter, Node } from "yaml";
import { invalid } from "../../schema/errors.js";
import { lazy } from "../../schema/lazy.js";
import { descend, MAX_DEPTH, metered, spendBytes } from "./budget.js";
import { fromBuffer, fromText } from "./bytes.js";
import { show } from "./fmt.js";
import { fitsInt64, parseInteger } from "./numbers.js";
import { Dict, List, type Value } from "./values.js";
import { asGoReadsIt } from "./yaml-leniency.js";

export const yamlLibrary = lazy(() => require("yaml") as typeof import("yaml"));

/** What an unquoted scalar means. Undefined when it is a string. */
export function resolvePlain(text: string): null | boolean | bigint | number | undefined {
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return true;
  if (/^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return false;
  if (/^[+-]?\.(inf|Inf|INF)$/.test(text)) return text[0] === "-" ? -Infinity : Infinity;
  if (/^\.(nan|NaN|NAN)$/.test(text)) return Number.NaN;
  if (!/^[-+.\d]/.test(text)) return undefined;
  const digits = text.replaceAll("_", "");
  const integer = parseInteger(digits);
  if (integer !== undefined && (fitsInt64(integer) || BigInt.asUintN(64, integer) === integer)) return integer;
  const isFloat = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(digits) && Number.isFinite(Number(digits));
  return isFloat ? Number(digits) : undefined;
}

/** The parser needs about a kilobyte for each item, so a text with more is refused unread. */
const MOST_ITEMS = 400_000;
const MOST_REPAIRS = 200;

function checkItems(text: string): void {
  const separators = /[\n,[{]|[-?](?= )/g;
  for (let count = 0; text.length > MOST_ITEMS && separators.test(text); count++) {
    if (count > MOST_ITEMS)
      throw invalid(`one document has more than ${MOST_ITEMS} lines and items`, "Split it into several");
  }
}

/** Every scalar stays text here, and `valueOfYaml` gives it Go's meaning. Lines keep their numbers. */
export function parseYamlDocuments(source: string): { documents: Document.Parsed[]; lines: LineCounter } {
  checkItems(source);
  const { LineCounter, parseAllDocuments } = yamlLibrary();
  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
  for (let [text, repairs] = [source, 0]; ; repairs++) {
    const lines = new LineCounter();
    const documents = [...parseAllDocuments(text, { ...options, lineCounter: lines })];
    const faulty = documents.find(({ errors }) => errors.length > 0);
    if (faulty?.errors.some(({ code }) => code === "RESOURCE_EXHAUSTION")) descend(MAX_DEPTH);
    const repaired = faulty && repairs < MOST_REPAIRS ? asGoReadsIt(text, faulty, yamlLibrary()) : undefined;
    if (repaired === undefined) return { documents, lines };
    text = repaired;
  }
}

function aliasTargets(document: Document.Parsed): Map<Node, Node | undefined> {
  const { isAlias, visit } = yamlLibrary();
  const targets = new Map<Node, Node | undefined>();
  const anchors = new Map<string, Node>();
  visit(document, {
    Node(_, node) {
      if (isAlias(node)) targets.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
    },
  });
  return targets;
}

/** Aliases are expanded, and paid for, so that a small file cannot grow without bound. */
export function valueOfYaml(document: Document.Parsed, resolve = resolvePlain): Value {
  const { isAlias, isMap, isScalar, isSeq } = yamlLibrary();
  const targets = lazy(() => aliasTargets(document));

  const convert = (node: unknown, depth: number): Value => {
    const next = descend(depth);
    if (isAlias(node)) {
      if (!targets().get(node)) throw invalid("an alias has no anchor before it", "Define the anchor first");
      return convert(targets().get(node), next);
    }
    if (isSeq(node)) return new List(node.items.map((item) => convert(item, next)));
    if (isMap(node)) {
      const dict = new Dict();
      for (const pair of node.items) {
        const [key, value] = [convert(pair.key, next), convert(pair.value, next)];
        if (key === null || typeof key === "object")
          throw invalid("a key is not a scalar", "Use text as the key, and quote a value that starts with {{");
        if (key !== "<<") dict.set(show(key), value);
        else
          for (const merged of value instanceof List ? value.items.toReversed() : [value]) {
            if (!(merged instanceof Dict)) throw invalid("'<<' is not given a mapping", "Merge only mappings");
            for (const [name, item] of merged) dict.set(name, item);
          }
      }
      return dict;
    }
    if (!isScalar(node)) return null;
    if (node.value instanceof Uint8Array) return fromBuffer(Buffer.from(node.value));
    const text = node.source ?? "";
    spendBytes(text.length);
    const typed = node.tag ? /:(int|float|bool|null)$/.test(node.tag) : node.type === "PLAIN";
    const resolved = typed ? resolve(text) : undefined;
    return resolved === undefined ? fromText(text) : resolved;
  };
  return convert(document.contents, 0);
}

/** The first document's value. Undefined when the text is not YAML. */
export function parseYaml(text: string, resolve = resolvePlain): Value | undefined {
  const [document] = parseYamlDocuments(text).documents;
  if (!document) return null;
  return document.errors.length > 0 ? undefined : metered(() => valueOfYaml(document, resolve));
}
