// Go's YAML parser takes some text that the standard forbids, and deployed manifests rely on that.
import type * as Yaml from "yaml";

const QUOTED = String.raw`"(?:[^"\\]|\\[\s\S])*"|'(?:[^']|'')*'`;
const FLOW_TOKEN = new RegExp(String.raw`(?<=^|[\s,:[{])(?:${QUOTED})|\s#.*|[[\]{}]`, "g");

/** The quoted scalar or the bracketed collection that `text` starts with. */
function flowNodeAtStart(text: string): string | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(FLOW_TOKEN)) {
    if (depth === 0 && index > 0) break;
    depth += Number("[{".includes(token)) - Number("]}".includes(token));
    if (depth === 0) return text.slice(0, index + token.length);
  }
  return undefined;
}

/** The later lines of a quoted scalar or a bracketed collection may be indented in any way. Their indent means nothing. */
function withLinesIndented(
  text: string,
  document: Yaml.Document.Parsed,
  { visit, isScalar, isCollection }: typeof Yaml,
): string | undefined {
  let repaired: string | undefined;
  visit(document, {
    Node(_, node) {
      const [start = 0, end = 0] = node.range ?? [];
      if (!(isScalar(node) ? node.type?.startsWith("QUOTE") : isCollection(node) && node.flow)) return undefined;
      const whole = flowNodeAtStart(text.slice(start));
      if (whole === undefined || /\n(---|\.\.\.)(\s|$)/.test(whole)) return visit.BREAK;
      const indent = " ".repeat(start - text.lastIndexOf("\n", start));
      const indented = whole.replace(/\n[ \t]*/g, `\n${indent}`);
      if (start + whole.length <= end || indented === whole) return visit.SKIP;
      repaired = text.slice(0, start) + indented + text.slice(start + whole.length);
      return visit.BREAK;
    },
  });
  return repaired;
}

/** The text with one such place put right. Undefined where the document's fault is none of them. */
export function asGoReadsIt(text: string, document: Yaml.Document.Parsed, library: typeof Yaml): string | undefined {
  for (const {
    code,
    pos: [at],
  } of document.errors) {
    // An escaped single quote.
    if (code === "BAD_DQ_ESCAPE" && text[at + 1] === "'") return text.slice(0, at) + text.slice(at + 1);
    // A comment that touches a closing quote or bracket.
    if (code === "MISSING_CHAR" && /^["'\]}]#/.test(text.slice(at - 1, at + 1)))
      return `${text.slice(0, at)} ${text.slice(at)}`;
  }
  return withLinesIndented(text, document, library);
}
