// Requests and responses as bytes.
import { Root, type Type } from "protobufjs/light.js";
import { type Fields, METHODS, type Method, PARTS } from "./methods.js";

function typeOf(fields: Fields): { fields: Record<string, { type: string; id: number }> } {
  const entries = Object.entries(fields).map(([name, spec]) => {
    const [, type = "", many, id] = /^(\w+)(\W*) (\d+)$/.exec(spec) ?? [];
    return [
      name,
      { type, id: Number(id), ...(many === "[]" && { rule: "repeated" }), ...(many === "{}" && { keyType: "string" }) },
    ];
  });
  return { fields: Object.fromEntries(entries) };
}

const messages = Object.entries(METHODS).flatMap(([method, [request, response]]): [string, Fields][] => [
  [`${method}Request`, request],
  [`${method}Response`, response],
]);
const root = Root.fromJSON({
  nested: Object.fromEntries([...Object.entries(PARTS), ...messages].map(([name, fields]) => [name, typeOf(fields)])),
});
const named = (name: string): Type => root.lookupType(name);

type WireValue = { msgpack?: Uint8Array } | null;

/** Each call has some of these. */
export interface Request {
  typeName: string;
  config?: WireValue;
  prior?: WireValue;
  planned?: WireValue;
  identity?: { data?: WireValue } | null;
  version?: number;
  private?: Uint8Array;
  rawState?: { json?: Uint8Array } | null;
  id?: string;
  sourceType?: string;
}

export const decodeRequest = (method: Method, bytes: Uint8Array): Request =>
  named(`${method}Request`).decode(bytes) as unknown as Request;

export const encodeResponse = (method: Method, response: object): Uint8Array =>
  named(`${method}Response`).encode(response).finish();
