// The provider's own certificate for one process. Node.js cannot issue one, and a library for it would take longer to
// load than the whole handshake takes.
import { generateKeyPairSync, randomBytes, sign, X509Certificate } from "node:crypto";

const DAY_MS = 86_400_000;

function der(tag: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  const size = body.length;
  return Buffer.concat([
    Buffer.from([tag, ...(size < 128 ? [size] : size < 256 ? [0x81, size] : [0x82, size >> 8, size & 255])]),
    body,
  ]);
}

const sequence = (...parts: Buffer[]): Buffer => der(0x30, ...parts);
const oid = (hex: string): Buffer => der(6, Buffer.from(hex, "hex"));
const time = (ms: number): Buffer => der(0x18, Buffer.from(new Date(ms).toISOString().replace(/[-:T]|\.\d+/g, "")));

/** Self-signed, for "localhost", on P-256. */
export function newCertificate(): { key: Buffer; pem: Buffer; der: Buffer } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const [ecdsaWithSha256, commonName, subjectAltName] = [
    sequence(oid("2a8648ce3d040302")),
    oid("550403"),
    oid("551d11"),
  ];
  const host = Buffer.from("localhost");
  const name = sequence(der(0x31, sequence(commonName, der(0x0c, host))));
  const body = sequence(
    der(0xa0, der(2, Buffer.of(2))),
    der(2, Buffer.of(1), randomBytes(15)),
    ecdsaWithSha256,
    name,
    sequence(time(Date.now() - DAY_MS), time(Date.now() + 30 * DAY_MS)),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(sequence(subjectAltName, der(4, sequence(der(0x82, host)))))),
  );
  const whole = sequence(body, ecdsaWithSha256, der(3, Buffer.of(0), sign("sha256", body, privateKey)));
  return {
    key: Buffer.from(privateKey.export({ type: "pkcs8", format: "pem" })),
    pem: Buffer.from(String(new X509Certificate(whole))),
    der: whole,
  };
}
