// Node makes the key, and cannot write OpenSSH's format, which ESO gives: see PROTOCOL.key in OpenSSH's source.
import { generateKeyPair, type JsonWebKey, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import * as z from "zod";
import { because, onFirstUse } from "../schema/shapes.js";
import { type Generator, valuesOfText } from "./generator.js";

const schema = onFirstUse(() =>
  z
    .strictObject({
      keyType: z.enum(["rsa", "ecdsa", "ed25519"]).optional().meta({ description: "The algorithm.", default: '"rsa"' }),
      keySize: z
        .int()
        .min(256)
        .max(8192)
        .optional()
        .meta({ description: "Its bits: 256, 384 or 521 for ECDSA.", default: "2048 for RSA, 256 for ECDSA" }),
      comment: z
        .string()
        .regex(/^[^\r\n]*$/, because("a line break would add a line to authorized_keys", "Remove it"))
        .optional()
        .meta({ description: "The text after the public key." }),
    })
    .refine(({ keyType = "rsa", keySize = 2048 }) => keyType !== "rsa" || keySize >= 1024, {
      path: ["keySize"],
      ...because("OpenSSH takes no RSA key so short", "Use 2048 or more"),
    })
    .meta({
      title: "SshKeyGenerator",
      description: 'A key pair in the format of OpenSSH, under the keys "privateKey" and "publicKey".',
    }),
);

type Spec = z.output<typeof schema>;
type Field = Buffer | string;

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const packed = (...fields: Field[]): Buffer =>
  Buffer.concat(fields.flatMap((field) => [uint32(Buffer.byteLength(field)), Buffer.from(field)]));

const bytesOf = (part: string | undefined): Buffer => Buffer.from(part ?? "", "base64url");

/** Without leading zeros, but for one that keeps it positive. */
function integerOf(part: string | undefined): Buffer {
  const padded = bytesOf(part);
  const bytes = padded.subarray(padded.findIndex(Boolean));
  return (bytes[0] ?? 0) > 127 ? Buffer.concat([Buffer.of(0), bytes]) : bytes;
}

async function fieldsOf({ keyType = "rsa", keySize }: Spec): Promise<{ type: string; open: Field[]; all: Field[] }> {
  const make = async (type: string, options: object): Promise<JsonWebKey> =>
    (await promisify(generateKeyPair)(type as "ed25519", options)).privateKey.export({ format: "jwk" });
  if (keyType === "rsa") {
    const { n, e, d, qi, p, q } = await make("rsa", { modulusLength: keySize ?? 2048 });
    return { type: "ssh-rsa", open: [e, n].map(integerOf), all: [n, e, d, qi, p, q].map(integerOf) };
  }
  if (keyType === "ed25519") {
    const { x, d } = await make("ed25519", {});
    return { type: "ssh-ed25519", open: [bytesOf(x)], all: [bytesOf(x), Buffer.concat([d, x].map(bytesOf))] };
  }
  const bits = keySize === 384 || keySize === 521 ? keySize : 256;
  const { x, y, d } = await make("ec", { namedCurve: `P-${bits}` });
  const open = [`nistp${bits}`, Buffer.concat([Buffer.of(4), bytesOf(x), bytesOf(y)])];
  return { type: `ecdsa-sha2-nistp${bits}`, open, all: [...open, integerOf(d)] };
}

export const SSHKey = {
  field: "sshKey",
  schema,
  lifetime: "kept",
  isLocal: true,
  keysOf: () => ["privateKey", "publicKey"],
  async generate(spec) {
    const [{ type, open, all }, { comment = "" }, check] = [await fieldsOf(spec), spec, randomBytes(4)];
    const section = Buffer.concat([check, check, packed(type, ...all, comment)]);
    const padding = Buffer.from([1, 2, 3, 4, 5, 6, 7].slice(0, -section.length & 7));
    const blob = packed(type, ...open);
    const file = Buffer.concat([
      Buffer.from("openssh-key-v1\0"),
      packed("none", "none", ""),
      uint32(1),
      packed(blob, Buffer.concat([section, padding])),
    ]);
    const lines = file.toString("base64").replace(/.{1,64}/g, "$&\n");
    return {
      values: valuesOfText({
        privateKey: `-----BEGIN OPENSSH PRIVATE KEY-----\n${lines}-----END OPENSSH PRIVATE KEY-----\n`,
        publicKey: `${[type, blob.toString("base64"), comment].filter(Boolean).join(" ")}\n`,
      }),
    };
  },
} satisfies Generator<Spec>;
