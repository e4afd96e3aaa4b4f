// Issues X.509 certificates (RFC 5280) with the fields that ESO's templates give them. The same inputs give the same
// bytes, which node-forge's builder cannot do for keys other than RSA.
import { createHash, createPublicKey, type KeyObject, sign } from "node:crypto";
import * as z from "zod";
import { invalid } from "../../schema/errors.js";
import type { Chance } from "../chance.js";
import { MAX_STEPS, spend } from "../go/budget.js";
import { type Bytes, fromBuffer, isAscii, toBuffer } from "../go/bytes.js";
import type { Certificate } from "./certificates.js";
import * as der from "./der.js";
import { curves } from "./private-keys.js";

export interface Request {
  commonName: Bytes;
  addresses: Bytes[];
  hostNames: Bytes[];
  days: bigint;
  key: KeyObject;
  isAuthority?: boolean;
  /** @default the certificate itself */
  issuer?: { certificate: Certificate; key: KeyObject };
}

const { sequence, oid, octets, node } = der;
const [TRUE, NULL] = [(): der.Der => node(1, "\xff"), (): der.Der => node(5, "")];
const bits = (bytes: Bytes, unused = 0): der.Der => node(3, String.fromCharCode(unused) + bytes);

const ECDSA = {
  prime256v1: ["p256", "1.2.840.10045.4.3.2"],
  secp384r1: ["p384", "1.2.840.10045.4.3.3"],
  secp521r1: ["p521", "1.2.840.10045.4.3.4"],
} as const;

function signerOf(key: KeyObject): { algorithm: der.Der; sign(data: Buffer): Uint8Array } {
  if (key.asymmetricKeyType === "rsa")
    return { algorithm: sequence(oid("1.2.840.113549.1.1.11"), NULL()), sign: (data) => sign("sha256", data, key) };
  if (key.asymmetricKeyType === "ed25519")
    return { algorithm: sequence(oid("1.3.101.112")), sign: (data) => sign(null, data, key) };
  const [curve, id] = ECDSA[key.asymmetricKeyDetails?.namedCurve as keyof typeof ECDSA] ?? [];
  if (!curve) throw invalid("this kind of key cannot sign a certificate", "Use an RSA, ECDSA or Ed25519 key");
  const d = Buffer.from(key.export({ format: "jwk" }).d ?? "", "base64url");
  // Node's ECDSA draws a nonce of its own. This one derives it, by RFC 6979.
  return {
    algorithm: sequence(oid(id)),
    sign: (data) => curves()[curve].sign(data, d, { prehash: true }).toBytes("der"),
  };
}

function nameOf(commonName: Bytes): der.Der {
  const text = node(/^[a-zA-Z\d '()+,./:=?-]*$/.test(commonName) ? 19 : 12, commonName);
  return commonName === "" ? sequence() : sequence(der.setOf(sequence(oid("2.5.4.3"), text)));
}

function timeOf(ms: number): der.Der {
  const digits = new Date(ms).toISOString().replace(/[-:T]|\.\d+/g, "");
  if (digits.length !== 15) throw invalid("the certificate would end after the year 9999", "Give it fewer days");
  return digits >= "1950" && digits < "2050" ? node(23, digits.slice(2)) : node(24, digits);
}

function addressBytes(address: Bytes): Bytes {
  if (z.regexes.ipv4.test(address)) return String.fromCharCode(...address.split(".").map(Number));
  if (!/^[\da-f:.]+$/i.test(address) || !URL.canParse(`http://[${address}]`))
    throw invalid("an IP address is not valid", "Put names into the second list");
  const [head = [], tail = []] = new URL(`http://[${address}]`).hostname
    .slice(1, -1)
    .split("::")
    .map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(""), ...tail];
  const digits = groups.map((group) => group.padStart(4, "0")).join("");
  return fromBuffer(Buffer.from(digits.replace(/^0{20}f{4}/, ""), "hex"));
}

function extensionsOf(
  { commonName, addresses, hostNames, isAuthority }: Request,
  publicKey: der.Der,
  issuerId = "",
): der.Der {
  if (!hostNames.every(isAscii)) throw invalid("a DNS name is not ASCII", "Write it in punycode");
  const extension = (id: number, value: der.Der, isCritical = false): der.Der =>
    sequence(oid(`2.5.29.${id}`), ...(isCritical ? [TRUE()] : []), octets(der.writeDer(value)));
  const keyBits = toBuffer(der.contentOf(der.childrenOf(publicKey)[1]).slice(1));
  const keyId = fromBuffer(createHash("sha256").update(keyBits).digest().subarray(0, 20));
  const names = [
    ...hostNames.map((name) => der.implicit(name, 2)),
    ...addresses.map((address) => der.implicit(addressBytes(address), 7)),
  ];
  return sequence(
    // Key usage: signing and key encipherment, and for an authority the signing of certificates.
    extension(15, isAuthority ? bits("\xa4", 2) : bits("\xa0", 5), true),
    // Extended key usage: server and client.
    extension(37, sequence(oid("1.3.6.1.5.5.7.3.1"), oid("1.3.6.1.5.5.7.3.2"))),
    extension(19, isAuthority ? sequence(TRUE()) : sequence(), true),
    ...(isAuthority ? [extension(14, octets(keyId))] : []),
    ...(issuerId ? [extension(35, sequence(der.implicit(issuerId)))] : []),
    ...(names.length > 0 ? [extension(17, sequence(...names), commonName === "")] : []),
  );
}

const subjectOf = ({ der: bytes }: Certificate): der.Der =>
  der.childrenOf(der.childrenOf(der.readDer(bytes))[0]).filter(({ tagClass }) => tagClass !== der.CONTEXT)[4] ??
  sequence();

/** Gives the certificate as DER. */
export function issue(request: Request, chance: Chance): Bytes {
  spend(MAX_STEPS / 200);
  const { key, issuer, days } = request;
  const lifeMs = Number(days) * 86_400_000;
  // As in cert-manager, after two thirds of its life.
  if (lifeMs > 0) chance.renewAt = Math.min(chance.renewAt, chance.now() + (lifeMs * 2) / 3);
  const signer = signerOf(issuer?.key ?? key);
  const subject = nameOf(request.commonName);
  const issuerName = issuer ? subjectOf(issuer.certificate) : subject;
  const issuerId = der.writeDer(issuerName) === der.writeDer(subject) ? "" : issuer?.certificate.subjectKeyId;
  const publicKey = der.readDer(fromBuffer(createPublicKey(key).export({ type: "spki", format: "der" })));
  const body = sequence(
    der.explicit(der.integer(2)),
    der.largeInteger(chance.below(1n << 128n)),
    signer.algorithm,
    issuerName,
    sequence(timeOf(chance.now()), timeOf(chance.now() + lifeMs)),
    subject,
    publicKey,
    der.explicit(extensionsOf(request, publicKey, issuerId), 3),
  );
  const signature = fromBuffer(Buffer.from(signer.sign(toBuffer(der.writeDer(body)))));
  return der.writeDer(sequence(body, signer.algorithm, bits(signature)));
}
