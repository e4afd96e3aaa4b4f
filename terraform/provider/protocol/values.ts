// Terraform's values as MessagePack. One that is not known yet is an extension, of type 0 or with hints of type 12.

import { decode, ExtensionCodec, encode } from "@msgpack/msgpack";
import { UNKNOWN } from "../../../core/schema/parse.js";
import { isPlainObject } from "../../../core/schema/shapes.js";
import { Dynamic } from "../schema/dynamic.js";
import { mapItems, type Shape } from "../schema/shape.js";

/** An object of Terraform's, without the attributes that are null. */
export type Attributes = Record<string, unknown>;

const extensionCodec = new ExtensionCodec();
extensionCodec.register({
  type: 0,
  encode: (value) => (value === UNKNOWN ? Uint8Array.of(0) : null),
  decode: () => UNKNOWN,
});
extensionCodec.register({ type: 12, encode: () => null, decode: () => UNKNOWN });

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The library's own decoding of a long string would drop a byte-order mark. */
function withTexts(value: unknown): unknown {
  if (value instanceof Uint8Array) return utf8.decode(value);
  if (Array.isArray(value)) return value.map(withTexts);
  if (isPlainObject(value)) for (const key of Object.keys(value)) value[key] = withTexts(value[key]);
  return value;
}

/** MessagePack has the type and then the value, and state's JSON has both by name. */
function dynamicIn(wire: unknown): Dynamic {
  if (Array.isArray(wire)) return new Dynamic(wire[1], JSON.parse(wire[0]));
  return new Dynamic((wire as Dynamic).value, (wire as Dynamic).type);
}

/** Without null attributes, and those that the shape lacks. `forState` also leaves out the write-only ones. */
export function compact(shape: Shape, value: unknown, forState = false): unknown {
  if (value === null || value === undefined || value === UNKNOWN) return value;
  if (shape.is === "dynamic") return value instanceof Dynamic ? value : dynamicIn(value);
  if (shape.is !== "object") return mapItems(shape, value, (of, item) => compact(of, item, forState));
  const kept: Attributes = {};
  for (const [name, item] of Object.entries(value)) {
    const attribute = item === null || item === undefined ? undefined : shape.attributes[name];
    if (attribute && !(forState && attribute.isWriteOnly)) kept[name] = compact(attribute.shape, item, forState);
  }
  return kept;
}

function complete(shape: Shape, value: unknown): unknown {
  if (value === UNKNOWN || value === null || value === undefined) return value ?? null;
  if (value instanceof Dynamic) return [Buffer.from(JSON.stringify(value.type)), value.value];
  if (shape.is !== "object") return mapItems(shape, value, complete);
  return Object.fromEntries(
    Object.entries(shape.attributes).map(([name, { shape }]) => [name, complete(shape, (value as Attributes)[name])]),
  );
}

/** Undefined for null. */
export const decodeValue = (shape: Shape, wire: { msgpack?: Uint8Array } | null | undefined): Attributes | undefined =>
  (wire?.msgpack?.length
    ? (compact(
        shape,
        withTexts(decode(wire.msgpack, { extensionCodec, rawStrings: true, useBigInt64: true })),
      ) as Attributes | null)
    : null) ?? undefined;

export const encodeValue = (shape: Shape, value: Attributes | undefined): { msgpack: Uint8Array } => ({
  msgpack: encode(complete(shape, value), { extensionCodec, useBigInt64: true }),
});

export const isWhollyKnown = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.values(value).every(isWhollyKnown) : value !== UNKNOWN;
