// The objects in a YAML or JSON file, each able to say on which line a field stands.
import type { Document, LineCounter } from "yaml";
import { descend, metered } from "../content/go/budget.js";
import { toText } from "../content/go/bytes.js";
import { Dict, List, type Value } from "../content/go/values.js";
import { parseYamlDocuments, valueOfYaml, yamlLibrary } from "../content/go/yaml-read.js";
import { asFault, type Fault, invalid, type Location } from "../schema/errors.js";
import { RENDERED_MARK } from "../schema/gitops.js";
import { lazy } from "../schema/lazy.js";
import type { Path } from "../schema/parse.js";
import { isPlainObject } from "../schema/shapes.js";
import { type SourceFile, textOf } from "./files.js";

export interface Found {
  content: Record<string, unknown>;
  /** The line of a field, or of the nearest one above it. */
  locate(path?: Path): Location;
  /** Undefined for an object of the cluster. */
  piece?: Piece;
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

/** The text between two "---" lines. */
export interface Piece {
  file: SourceFile;
  text: string;
  /** How many lines stand before it. */
  offset: number;
  isRendered: boolean;
}

const MOST_DOCUMENTS = 200_000;

/** Cuts a file as kubectl does, so that a document is parsed only if it matters, and its faults stay its own. */
export function piecesOf(file: SourceFile, text = textOf(file)): Piece[] {
  const texts = text.split(/^(?=---(?:\s|$))/m, MOST_DOCUMENTS + 1);
  if (texts.length > MOST_DOCUMENTS)
    throw invalid(`it has more than ${MOST_DOCUMENTS} documents`, "Split it").at({ location: { file: file.name } });
  const isRendered = text.startsWith(RENDERED_MARK);
  let lines = 0;
  return texts.flatMap((one) => {
    const offset = lines;
    for (let at = one.indexOf("\n"); at >= 0; at = one.indexOf("\n", at + 1)) lines++;
    return offset === 0 && /^%(YAML|TAG) /m.test(one) && !/^[^%#\s]/m.test(one)
      ? []
      : [{ file, text: one, offset, isRendered }];
  });
}

function syntaxFault(code: string, location: Location): Fault {
  // The parser's message may quote the text, and a manifest may hold a credential.
  const cause = `it is not valid YAML (${code.toLowerCase().replaceAll("_", " ")})`;
  return invalid(cause, SYNTAX_FIXES[code] ?? "Correct it, and quote a value that starts with {{").at({ location });
}

function contentsOf({ file, text, offset }: Piece): unknown[] {
  const json = parseJsonQuickly(text);
  if (json !== undefined) return [metered(() => plain(json))];
  const { documents, lines } = parseYamlDocuments(text);
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) throw syntaxFault(error.code, { file: file.name, line: offset + lines.linePos(error.pos[0]).line });
  return documents.map((document) => plain(fromGo(metered(() => valueOfYaml(document)))));
}

/** Lists are opened. Throws a fault that names the line. */
export function objectsIn(piece: Piece): Found[] {
  const { file, text, offset } = piece;
  // Parsed again for a fault, since to keep every document's syntax tree takes much memory.
  const parsed = lazy(() => parseYamlDocuments(text));
  const collect = (content: unknown, index: number, prefix: Path): Found[] => {
    const isList = isPlainObject(content) && /List$/.test(String(content.kind)) && Array.isArray(content.items);
    const items = Array.isArray(content) ? content : isList ? (content.items as unknown[]) : undefined;
    if (items) return items.flatMap((item, at) => collect(item, index, [...prefix, ...(isList ? ["items"] : []), at]));
    // A file of another sort may lie in a folder, but a manifest that reads as one text is a slip.
    const isSlip = typeof content === "string" && /^\W*apiVersion\W+external-secrets\.io/.test(content);
    if (content === null || (!isPlainObject(content) && file.isFound && !isSlip)) return [];
    if (!isPlainObject(content)) throw invalid("it is not a Kubernetes object", "Give YAML or JSON manifests");
    const locate = (path: Path = []): Location => {
      try {
        return {
          file: file.name,
          line: offset + lineOf(parsed().documents[index], parsed().lines, [...prefix, ...path]),
        };
      } catch {
        // JSON can be too large to parse as YAML.
        return { file: file.name };
      }
    };
    return [{ content, locate, piece }];
  };
  try {
    return contentsOf(piece).flatMap((content, index) => collect(content, index, []));
  } catch (error) {
    const fault = error instanceof RangeError ? invalid("it nests too deeply", "Make it flatter") : asFault(error);
    throw fault.at({ location: { file: file.name, line: offset + 1 } });
  }
}

/** One document that cannot be read does not hide the others. */
export function documentsOf(file: SourceFile): { found: Found[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const attempt = <T>(work: () => T[]): T[] => {
    try {
      return work();
    } catch (error) {
      faults.push(asFault(error));
      return [];
    }
  };
  return { found: attempt(() => piecesOf(file)).flatMap((piece) => attempt(() => objectsIn(piece))), faults };
}

/** For an object that was read from the cluster. */
export const foundInCluster = (object: object): Found => ({
  content: { ...object },
  locate: () => ({ file: "cluster" }),
});
