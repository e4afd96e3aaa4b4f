import { invalid } from "./errors.js";

/** A text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(file: Buffer): string {
  const [first, second] = file;
  const bigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  const littleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const encoding = bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(file);
  } catch {
    throw invalid("the file is neither UTF-8 nor UTF-16", "Save it as UTF-8");
  }
}
