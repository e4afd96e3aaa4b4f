import { createPrivateKey, type KeyObject } from "node:crypto";
import { invalid } from "../../schema/errors.js";
import { decodeBase64, encodeBase64 } from "../go/base64.js";
import { type Bytes, compare, toBuffer } from "../go/bytes.js";

export interface PemBlock {
  type: string;
  der: Bytes;
  headers?: string[];
}

/** As Go reads PEM: text between blocks, and blocks that are malformed, are passed over. */
export function decodePem(input: Bytes): { blocks: PemBlock[]; rest: Bytes } {
  const blocks: PemBlock[] = [];
  let open: { type: string; lines: string[] } | undefined;
  let [at, consumed] = [0, 0];
  for (const raw of input.split("\n")) {
    at += raw.length + 1;
    const line = raw.trimEnd();
    const begins = /^-----BEGIN (.*)-----$/.exec(line)?.[1];
    if (begins !== undefined) open = { type: begins, lines: [] };
    else if (open && line === `-----END ${open.type}-----`) {
      const headers = open.lines.filter((one) => one.includes(":")).map((one) => one.replace(/:\s*/, ": "));
      const der = decodeBase64(open.lines.slice(headers.length).join("").replace(/[ \t]/g, ""));
      if (typeof der === "string") {
        blocks.push({ type: open.type, der, headers });
        consumed = at;
      }
      open = undefined;
    } else open?.lines.push(line);
  }
  return { blocks, rest: input.slice(consumed) };
}

export function encodePem({ type, der, headers = [] }: PemBlock): Bytes {
  const isFirst = (header: string): number => Number(header.startsWith("Proc-Type:"));
  const sorted = headers.toSorted((a, b) => isFirst(b) - isFirst(a) || compare(a, b));
  const head = sorted.length > 0 ? `${sorted.join("\n")}\n\n` : "";
  return `-----BEGIN ${type}-----\n${head}${encodeBase64(der).replace(/.{1,64}/g, "$&\n")}-----END ${type}-----\n`;
}

export function privateKeyIn(pem: Bytes): KeyObject {
  const key = toBuffer(decodePem(pem).blocks[0]?.der ?? "");
  for (const type of ["pkcs8", "pkcs1", "sec1"] as const) {
    try {
      return createPrivateKey({ key, format: "der", type });
    } catch {
      // The block's label does not tell the encoding reliably, so each is tried.
    }
  }
  throw invalid("the value is not a private key", "Give an unencrypted PEM key");
}

/** PKCS#8. The trip through JWK drops attributes, as Go's parser does. */
export function privateKeyPem(key: KeyObject): Bytes {
  const bare = createPrivateKey({ key: key.export({ format: "jwk" }), format: "jwk" });
  return String(bare.export({ type: "pkcs8", format: "pem" }));
}
