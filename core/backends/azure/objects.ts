// A vault's certificates and keys. Each is one GET, where their two SDKs would add 6 MB to every install.
import { type Bytes, fromBuffer, fromText } from "../../content/go/bytes.js";
import type { Gate } from "../../net/gate.js";
import { bearer, Rest, segment } from "../../net/rest.js";

interface Bundle {
  cer?: string;
  key?: Record<string, unknown>;
  tags?: Record<string, string>;
  attributes?: Partial<Record<"created" | "updated" | "exp" | "nbf", number>>;
}

export interface Properties {
  tags?: Record<string, string>;
  createdOn?: Date;
  updatedOn?: Date;
  expiresOn?: Date;
  notBefore?: Date;
}

/** The public parts of a key, in the order that ESO writes them. */
const KEY_PARTS = ["kid", "kty", "key_ops", "n", "e", "crv", "x", "y"];

function codeOf(body: { error?: { code?: string; innererror?: { code?: string } } }): string | undefined {
  const { code, innererror } = body.error ?? {};
  return code === "Forbidden" ? (innererror?.code ?? code) : code;
}

type ReadObject = (
  token: string,
  isKey: boolean,
  name: string,
  version: string,
) => Promise<{ value: Bytes; properties: Properties }>;

export function objectReader(gate: Gate, vaultUrl: string): ReadObject {
  const api = new Rest(gate, vaultUrl, { codeOf });
  return async (token, isKey, name, version) => {
    const path = `/${isKey ? "keys" : "certificates"}/${segment(name)}/${segment(version)}`;
    const call = { path, query: { "api-version": "7.4" }, headers: bearer(token) };
    const {
      cer = "",
      key,
      tags,
      attributes: at = {},
    } = await api.json<Bundle>(call, (bundle) => bundle.key ?? bundle.attributes);
    const [createdOn, updatedOn, expiresOn, notBefore] = [at.created, at.updated, at.exp, at.nbf].map((seconds) =>
      seconds ? new Date(seconds * 1000) : undefined,
    );
    return {
      value: isKey ? fromText(JSON.stringify(key, KEY_PARTS)) : fromBuffer(Buffer.from(cer, "base64")),
      properties: { tags, createdOn, updatedOn, expiresOn, notBefore },
    };
  };
}
