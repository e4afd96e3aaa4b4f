// Functions that change the case of words.
import { fromText, SPACE } from "../../go/bytes.js";
import { type Functions, fn } from "./signature.js";
import { lower, onText, upper } from "./text.js";

const BLANK = SPACE.source.slice(1, -1);
const WORD_START = new RegExp(`(?<![^${BLANK}])[^${BLANK}]`, "gu");
// Patterns of Unicode classes are slow to build, so they wait for their first use.
const titleStart = (): RegExp => new RegExp(`(?<=^|[\\x00-/:-@\\[-^\`{-\\x7f${BLANK}])\\p{L}`, "gu");

/** A word is a run of connectors, of punctuation, of digits, of capitals, or of letters with at most one capital. */
const wordPattern = (): RegExp =>
  /([-_\s]+)|((?:(?![-_])\p{P})\p{P}*)|(\p{N}+)|(\p{Lu}+(?=\p{Lu}[^\P{L}\p{Lu}])|\p{Lu}{2,}|\p{Lu}?[^\P{L}\p{Lu}]+|\p{Lu})|[^-_\s\p{P}\p{N}\p{L}]+/gu;
type WordKind = "connector" | "punctuation" | "number" | "letters" | "other";
const KINDS: WordKind[] = ["connector", "punctuation", "number", "letters"];

function separated(text: string, connector: string): string {
  const words = [...text.matchAll(wordPattern())].map((match) => ({
    text: match[0],
    kind: KINDS[match.slice(1).findIndex((group) => group !== undefined)] ?? "other",
  }));
  const isPlain = (index: number): boolean => words[index]?.kind === "letters" && !/^\p{Lu}/u.test(words[index].text);
  const isBreak = (index: number): boolean => [undefined, "connector", "punctuation"].includes(words[index]?.kind);
  let [result, inNumber] = ["", false];
  for (const [index, { text: word, kind }] of words.entries()) {
    // "HTTP2xx" is http_2xx, but "Http2Server" is http2_server.
    const continues: boolean = inNumber && (isPlain(index) || kind === "number");
    const sticks = kind === "number" && !isPlain(index + 1);
    if (!isBreak(index - 1) && !isBreak(index) && !continues && !sticks) result += connector;
    result += kind === "connector" ? connector.repeat(word.length) : lower(word);
    inNumber = continues || kind === "number";
  }
  return result;
}

/** A word that starts with capitals keeps at most the first of them. */
function camelCase(text: string): string {
  const lead = /^[-_\s]*/.exec(text)?.[0] ?? "";
  const word = (_: string, head: string): string => {
    const [first = "", ...others] = lower(head);
    return upper(first) + others.join("");
  };
  return lead + (text.slice(lead.length).replace(/(?:^|[-_\s])(\p{Lu}+|[^-_\s])/gu, word) || lead.slice(-1));
}

// These two read bytes as if each were a character, as the Go library behind them does.
const BYTE_BLANKS = /[\t-\r \x85\xa0]+/;

export const words: Functions = {
  title: onText((text) => text.replace(titleStart(), upper)),
  untitle: onText((text) => text.replace(WORD_START, lower)),
  swapcase: onText((text) => text.replace(/\p{L}/gu, (letter) => (lower(letter) === letter ? upper : lower)(letter))),
  snakecase: onText((text) => separated(text, "_")),
  kebabcase: onText((text) => separated(text, "-")),
  camelcase: onText(camelCase),
  initials: fn(["string"], (bytes) =>
    fromText(
      bytes
        .split(BYTE_BLANKS)
        .map((word) => word.charAt(0))
        .join(""),
    ),
  ),
  nospace: fn(["string"], (bytes) => (BYTE_BLANKS.test(bytes) ? fromText(bytes.split(BYTE_BLANKS).join("")) : bytes)),
};
