import { type Bytes, fromBuffer, toBuffer } from "./bytes.js";

export const encodeBase64 = (bytes: Bytes): string => toBuffer(bytes).toString("base64");

/** Go's padded base64, which skips line breaks and nothing else. A number is the offset of the first bad byte. */
export function decodeBase64(encoded: Bytes, alphabet: "standard" | "url" = "standard"): Bytes | number {
  const body = (alphabet === "url" ? /^[\w\r\n-]*/ : /^[A-Za-z0-9+/\r\n]*/).exec(encoded)?.[0] ?? "";
  const spare = body.replace(/[\r\n]/g, "").length % 4;
  const rest = encoded.slice(body.length);
  if (rest === "" && spare > 0) return encoded.length - spare;
  if (rest !== "") {
    if (rest[0] !== "=" || spare < 2) return body.length;
    const padding = (spare === 2 ? /^=[\r\n]*(=[\r\n]*)?/ : /^=([\r\n]*)/).exec(rest);
    const end = body.length + (padding?.[0].length ?? 0);
    if (padding?.[1] === undefined) return end === encoded.length ? end : end - 1;
    if (end < encoded.length) return end;
  }
  return fromBuffer(Buffer.from(body, "base64"));
}
