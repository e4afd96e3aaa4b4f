// The objects in a YAML or JSON file, each able to say on which line a field stands.
import type { Document, LineCounter } from "yaml";
import { descend, metered } from "../../core/content/go/budget.js";
import { toText } from "../../core/content/go/bytes.js";
import { Dict, List, type Value } from "../../core/content/go/values.js";
import { parseYamlDocuments, valueOfYaml, yamlLibrary } from "../../core/content/go/yaml-read.js";
import { asFault, Fault, invalid } from "../../core/schema/errors.js";
import { RENDERED_MARK } from "../../core/schema/gitops.js";
import { lazy } from "../../core/schema/lazy.js";
import type { Path } from "../../core/schema/parse.js";
import { isPlainObject } from "../../core/schema/shapes.js";
import type { SourceFile } from "./files.js";

export interface Found {
  content: Record<string, unknown>;
  /** "file:line" of a field, or of the nearest one above it. */
  locate(path?: Path): string;
  /** This package rendered the file. */
  isRendered?: boolean;
}

const SYNTAX_FIXES: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces",
  BAD_INDENT: "Check the indentation",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and quote a value that holds ": "',
  MISSING_CHAR: "Look for an open quote or bracket, or a missing colon",
};

/** Kubernetes takes a null field for one that is not set. */
function plain(value: unknown, depth = 0): unknown {
  const next = descend(depth);
  const object = (entries: [string, unknown][]): object =>
    Object.fromEntries(entries.flatMap(([key, item]) => (item === null ? [] : [[key, plain(item, next)]])));
  if (Array.isArray(value)) return value.map((item) => plain(item, next));
  return isPlainObject(value) ? object(Object.entries(value)) : value;
}

function fromGo(value: Value): unknown {
  if (value instanceof List) return value.items.map(fromGo);
  if (value instanceof Dict) return Object.fromEntries([...value].map(([key, item]) => [toText(key), fromGo(item)]));
  return typeof value === "string" ? toText(value) : typeof value === "bigint" ? Number(value) : value;
}

function lineOf(document: Document.Parsed | undefined, lines: LineCounter, path: Path): number {
  const { isMap, isNode, isScalar, isSeq } = yamlLibrary();
  let node: unknown = document?.contents;
  let offset = isNode(node) ? node.range?.[0] : 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.findLast((one) => isScalar(one.key) && one.key.value === String(key))
      : undefined;
    const marker = pair?.key ?? (isSeq(node) ? node.items[Number(key)] : undefined);
    if (!isNode(marker)) break;
    offset = marker.range?.[0];
    node = pair ? pair.value : marker;
  }
  return lines.linePos(offset ?? 0).line;
}

function parseJsonQuickly(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** One document that cannot be read does not hide the others. */
export function documentsOf(file: SourceFile): { found: Found[]; faults: Fault[] } {
  const [found, faults] = [[] as Found[], [] as Fault[]];
  const attempt = (place: () => string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      const fault = error instanceof RangeError ? invalid("it nests too deeply", "Make it flatter") : asFault(error);
      faults.push(fault.at({ resource: place() }));
    }
  };

  attempt(
    () => file.name,
    () => {
      const text = file.read().replace(/\r\n?/g, "\n");
      const parsed = lazy(() => {
        const lines = new (yamlLibrary().LineCounter)();
        return { lines, documents: parseYamlDocuments(text, lines) };
      });
      const locator =
        (index: number, prefix: Path) =>
        (path: Path = []): string =>
          `${file.name}:${lineOf(parsed().documents[index], parsed().lines, [...prefix, ...path])}`;
      const collect = (content: unknown, index: number, prefix: Path = []): void => {
        const isList = isPlainObject(content) && /List$/.test(String(content.kind)) && Array.isArray(content.items);
        const items = Array.isArray(content) ? content : isList ? (content.items as unknown[]) : undefined;
        if (items)
          for (const [at, item] of items.entries()) collect(item, index, [...prefix, ...(isList ? ["items"] : []), at]);
        else if (isPlainObject(content))
          found.push({ content, locate: locator(index, prefix), isRendered: text.startsWith(RENDERED_MARK) });
        else if (content !== null && !file.isFound)
          throw invalid("it is not a Kubernetes object", "Give YAML or JSON manifests");
      };

      const json = parseJsonQuickly(text);
      if (json !== undefined) return collect(plain(json), 0);
      for (const [index, document] of parsed().documents.entries()) {
        const [error] = document.errors;
        // The parser's message may quote the text, and a manifest may hold a credential.
        const cause = `it is not valid YAML (${error?.code.toLowerCase().replaceAll("_", " ")})`;
        const place = error && `${file.name}:${parsed().lines.linePos(error.pos[0]).line}`;
        if (error)
          faults.push(
            new Fault({
              kind: "invalid",
              resource: place,
              cause,
              fix: SYNTAX_FIXES[error.code] ?? "Correct it, and quote a value that starts with {{",
            }),
          );
        else attempt(locator(index, []), () => collect(plain(fromGo(metered(() => valueOfYaml(document)))), index));
      }
    },
  );
  return { found, faults };
}
