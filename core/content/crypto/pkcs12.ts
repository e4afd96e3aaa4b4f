// PKCS#12 (RFC 7292). node-forge's own reader and writer know only RSA keys and take no outside randomness,
// so only its ASN.1 and its ciphers are used.
import {
  createCipheriv,
  createHash,
  createHmac,
  createPrivateKey,
  type KeyObject,
  pbkdf2Sync,
  X509Certificate,
} from "node:crypto";
import type { cipher, md, util } from "node-forge";
import { Fault, invalid } from "../../schema/errors.js";
import type { Chance } from "../chance.js";
import { spend } from "../go/budget.js";
import { type Bytes, fromBuffer, fromText, toBuffer } from "../go/bytes.js";
import * as der from "./der.js";

export interface Archive {
  key: KeyObject;
  certificates: Bytes[];
}

const ID = {
  data: "1.2.840.113549.1.7.1",
  encryptedData: "1.2.840.113549.1.7.6",
  keyBag: "1.2.840.113549.1.12.10.1.1",
  shroudedKeyBag: "1.2.840.113549.1.12.10.1.2",
  certificateBag: "1.2.840.113549.1.12.10.1.3",
  x509: "1.2.840.113549.1.9.22.1",
  localKeyId: "1.2.840.113549.1.9.21",
  friendlyName: "1.2.840.113549.1.9.20",
  javaTrust: "2.16.840.1.113894.746875.1.1",
  anyUsage: "2.5.29.37.0",
  pbes2: "1.2.840.113549.1.5.13",
  pbkdf2: "1.2.840.113549.1.5.12",
  hmacSha256: "1.2.840.113549.2.9",
  aes256: "2.16.840.1.101.3.4.1.42",
  sha1: "1.3.14.3.2.26",
  sha256: "2.16.840.1.101.3.4.2.1",
  sha512: "2.16.840.1.101.3.4.2.3",
};
const ITERATIONS = 2048;

/** The part of node-forge that its type declarations leave out. */
interface PasswordCiphers {
  getCipher(id: string, parameters: der.Der | undefined, password: string): cipher.BlockCipher;
  generatePkcs12Key(
    password: string,
    salt: util.ByteBuffer,
    id: number,
    rounds: number,
    size: number,
    digest: md.MessageDigest,
  ): util.ByteBuffer;
}
const pbe = (): PasswordCiphers => (der.forge() as unknown as { pbe: PasswordCiphers }).pbe;

function macOf(
  content: Bytes,
  hash: "sha1" | "sha256" | "sha512",
  password: string,
  salt: Bytes,
  rounds: number,
): Bytes {
  spend(rounds);
  const { md, util } = der.forge();
  const digest = md[hash].create();
  const key = pbe()
    .generatePkcs12Key(password, util.createBuffer(salt), 3, rounds, digest.digestLength, digest)
    .getBytes();
  return fromBuffer(createHmac(hash, toBuffer(key)).update(toBuffer(content)).digest());
}

function decrypt(algorithm: der.Der | undefined, sealed: Bytes, password: string): der.Der {
  const [name, parameters] = der.childrenOf(algorithm);
  const isModern = der.oidOf(name) === ID.pbes2;
  const derivation = isModern ? der.childrenOf(der.childrenOf(parameters)[0])[1] : parameters;
  spend(der.integerOf(der.childrenOf(derivation)[1]));
  const decipher = pbe().getCipher(der.oidOf(name), parameters, isModern ? fromText(password) : password);
  decipher.update(der.forge().util.createBuffer(sealed));
  decipher.finish();
  return der.readDer(decipher.output.getBytes());
}

function bagsOf(archive: Bytes, password: string): der.Der[][] {
  const [, contentInfo, macData] = der.childrenOf(der.readDer(archive));
  const content = der.contentOf(der.childrenOf(contentInfo)[1]);
  if (macData) {
    const [digestInfo, salt, rounds] = der.childrenOf(macData);
    const [algorithm, digest] = der.childrenOf(digestInfo);
    const hash =
      (["sha1", "sha512"] as const).find((name) => ID[name] === der.oidOf(der.childrenOf(algorithm)[0])) ?? "sha256";
    if (macOf(content, hash, password, der.contentOf(salt), der.integerOf(rounds) || 1) !== der.contentOf(digest)) {
      throw invalid("the archive's password is wrong", "Give the right one, with pkcs12keyPass or pkcs12certPass");
    }
  }
  return der.childrenOf(der.readDer(content)).flatMap((safe) => {
    const [type, body] = der.childrenOf(safe);
    if (der.oidOf(type) === ID.data) return der.childrenOf(der.readDer(der.contentOf(body))).map(der.childrenOf);
    const [, algorithm, sealed] = der.childrenOf(der.childrenOf(der.childrenOf(body)[0])[1]);
    return der.childrenOf(decrypt(algorithm, der.contentOf(sealed), password)).map(der.childrenOf);
  });
}

export function readPkcs12(archive: Bytes, password: string): Archive {
  try {
    const [keys, certificates] = [[] as der.Der[], [] as Bytes[]];
    for (const [type, wrapper] of bagsOf(archive, password)) {
      const [value] = der.childrenOf(wrapper);
      const [first, second] = der.childrenOf(value);
      if (der.oidOf(type) === ID.certificateBag) certificates.push(der.contentOf(second));
      if (der.oidOf(type) === ID.shroudedKeyBag) keys.push(decrypt(first, der.contentOf(second), password));
      if (der.oidOf(type) === ID.keyBag && value) keys.push(value);
    }
    if (!keys[0] || keys.length > 1 || certificates.length === 0) {
      throw invalid("the archive does not hold one key and its certificate", "Export it again with both");
    }
    return {
      key: createPrivateKey({ key: toBuffer(der.writeDer(keys[0])), format: "der", type: "pkcs8" }),
      certificates,
    };
  } catch (error) {
    throw error instanceof Fault
      ? error
      : invalid("the value is not a PKCS#12 archive", "Decode it first if it is base64");
  }
}

const { sequence, oid, octets, explicit, integer } = der;

/** PBES2 with AES-256, as ESO writes it. Gives the algorithm and the sealed bytes. */
function encrypt(plain: Buffer, password: string, chance: Chance): [der.Der, Bytes] {
  const [salt, iv] = [chance.bytes(16), chance.bytes(16)];
  const aes = createCipheriv("aes-256-cbc", pbkdf2Sync(password, salt, ITERATIONS, 32, "sha256"), iv);
  const derivation = sequence(
    oid(ID.pbkdf2),
    sequence(octets(fromBuffer(salt)), integer(ITERATIONS), sequence(oid(ID.hmacSha256))),
  );
  const algorithm = sequence(oid(ID.pbes2), sequence(derivation, sequence(oid(ID.aes256), octets(fromBuffer(iv)))));
  return [algorithm, fromBuffer(Buffer.concat([aes.update(plain), aes.final()]))];
}

const plainSafe = (content: der.Der): der.Der => sequence(oid(ID.data), explicit(octets(der.writeDer(content))));
const attribute = (id: string, value: der.Der): der.Der => sequence(oid(id), der.setOf(value));
const certificateBag = (certificate: Bytes, ...attributes: der.Der[]): der.Der =>
  sequence(oid(ID.certificateBag), explicit(sequence(oid(ID.x509), explicit(octets(certificate)))), ...attributes);

function sealedSafe(bags: der.Der[], password: string, chance: Chance): der.Der {
  const [algorithm, sealed] = encrypt(toBuffer(der.writeDer(sequence(...bags))), password, chance);
  const content = sequence(oid(ID.data), algorithm, der.implicit(sealed));
  return sequence(oid(ID.encryptedData), explicit(sequence(integer(0), content)));
}

function archiveOf(safes: der.Der, password: string, chance: Chance): Bytes {
  const salt = fromBuffer(chance.bytes(16));
  const mac = macOf(der.writeDer(safes), "sha256", password, salt, ITERATIONS);
  const macData = sequence(sequence(sequence(oid(ID.sha256)), octets(mac)), octets(salt), integer(ITERATIONS));
  return der.writeDer(sequence(integer(3), plainSafe(safes), macData));
}

export function writePkcs12({ key, certificates }: Archive, password: string, chance: Chance): Bytes {
  const fingerprint = createHash("sha1").update(toBuffer(certificates[0] ?? ""));
  const link = der.setOf(attribute(ID.localKeyId, octets(fromBuffer(fingerprint.digest()))));
  const bags = certificates.map((certificate, index) => certificateBag(certificate, ...(index ? [] : [link])));
  const chain = sealedSafe(bags, password, chance);
  const [algorithm, sealed] = encrypt(key.export({ type: "pkcs8", format: "der" }), password, chance);
  const keyBag = sequence(oid(ID.shroudedKeyBag), explicit(sequence(algorithm, octets(sealed))), link);
  return archiveOf(sequence(chain, plainSafe(sequence(keyBag))), password, chance);
}

/** Certificates with no key, each marked as Java wants a trusted one and named after its subject. */
export function writeTrustStore(certificates: Bytes[], password: string, chance: Chance): Bytes {
  const bags = certificates.map((certificate) => {
    const { subject = "" } = new X509Certificate(toBuffer(certificate));
    const name = der.node(30, subject.split("\n").reverse().join(","));
    const marks = der.setOf(attribute(ID.javaTrust, oid(ID.anyUsage)), attribute(ID.friendlyName, name));
    return certificateBag(certificate, marks);
  });
  return archiveOf(sequence(sealedSafe(bags, password, chance)), password, chance);
}
