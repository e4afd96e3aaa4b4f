/** A Go string: any bytes, held one to a character, so that lengths, slices and comparisons are Go's. */
export type Bytes = string;

const ASCII = /^[\x00-\x7f]*$/;

export const isAscii = (bytes: Bytes): boolean => ASCII.test(bytes);
export const fromBuffer = (buffer: Buffer): Bytes => buffer.toString("latin1");
export const toBuffer = (bytes: Bytes): Buffer => Buffer.from(bytes, "latin1");
export const fromText = (text: string): Bytes => (isAscii(text) ? text : fromBuffer(Buffer.from(text)));
export const fromRune = (rune: number): Bytes =>
  fromText(rune >= 0 && rune <= 0x10ffff ? String.fromCodePoint(rune) : "\ufffd");

const MULTIBYTE =
  "[\\xc2-\\xdf][\\x80-\\xbf]|\\xe0[\\xa0-\\xbf][\\x80-\\xbf]|\\xed[\\x80-\\x9f][\\x80-\\xbf]|" +
  "[\\xe1-\\xec\\xee\\xef][\\x80-\\xbf]{2}|\\xf0[\\x90-\\xbf][\\x80-\\xbf]{2}|" +
  "[\\xf1-\\xf3][\\x80-\\xbf]{3}|\\xf4[\\x80-\\x8f][\\x80-\\xbf]{2}";
const RUNE = new RegExp(`${MULTIBYTE}|[^]`, "g");
const HIGH_RUNE = new RegExp(`${MULTIBYTE}|[\\x80-\\xff]`, "g");

/** Splits into characters. A byte that is not UTF-8 is a character of its own, as in Go. */
export const runesOf = (bytes: Bytes): Bytes[] => bytes.match(RUNE) ?? [];
export const isBrokenRune = (rune: Bytes): boolean => rune.length === 1 && rune >= "\x80";
export const replaceHighRunes = (bytes: Bytes, replace: (rune: Bytes) => string): string =>
  bytes.replace(HIGH_RUNE, replace);

/** Each byte that is not UTF-8 becomes U+FFFD. */
export function toText(bytes: Bytes): string {
  if (isAscii(bytes)) return bytes;
  const text = toBuffer(bytes).toString();
  return text.includes("\ufffd") ? replaceHighRunes(bytes, (rune) => toBuffer(rune).toString()) : text;
}

export const compare = (a: Bytes, b: Bytes): number => (a < b ? -1 : a > b ? 1 : 0);

export const SPACE = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;

export function trimRunes(bytes: Bytes, drop: (rune: Bytes) => boolean): Bytes {
  const runes = runesOf(bytes);
  const kept = (rune: Bytes): boolean => !drop(rune);
  const start = runes.findIndex(kept);
  return start < 0 ? "" : runes.slice(start, runes.findLastIndex(kept) + 1).join("");
}

export const hex = (code: number, width: number): string => code.toString(16).padStart(width, "0");
