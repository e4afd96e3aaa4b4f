/** A Go string: any bytes, held one to a character, so that lengths, slices and comparisons are Go's. */
export type Bytes = string;
export declare const isAscii: (bytes: Bytes) => boolean;
export declare const fromBuffer: (buffer: Buffer) => Bytes;
export declare const toBuffer: (bytes: Bytes) => Buffer;
export declare const fromText: (text: string) => Bytes;
export declare const fromRune: (rune: number) => Bytes;
/** Splits into characters. A byte that is not UTF-8 is a character of its own, as in Go. */
export declare const runesOf: (bytes: Bytes) => Bytes[];
export declare const isBrokenRune: (rune: Bytes) => boolean;
export declare const replaceHighRunes: (bytes: Bytes, replace: (rune: Bytes) => string) => string;
/** Each byte that is not UTF-8 becomes U+FFFD. */
export declare function toText(bytes: Bytes): string;
export declare const compare: (a: Bytes, b: Bytes) => number;
export declare const SPACE: RegExp;
export declare function trimRunes(bytes: Bytes, drop: (rune: Bytes) => boolean): Bytes;
export declare const hex: (code: number, width: number) => string;
