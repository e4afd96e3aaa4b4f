// The functions that make keys and certificates.
import { X509Certificate } from "node:crypto";
import type { Chance } from "../../chance.js";
import { certificatesIn } from "../../crypto/certificates.js";
import { issue, type Request } from "../../crypto/issue.js";
import { encodePem, privateKeyIn } from "../../crypto/pem.js";
import { newDsaKey, newEcdsaKey, newEd25519Key, newRsaKey, pemOfKey } from "../../crypto/private-keys.js";
import { decodeBase64 } from "../../go/base64.js";
import { type Bytes, toBuffer } from "../../go/bytes.js";
import { Dict, type List, Struct, type Value } from "../../go/values.js";
import { type Functions, fn, refuse } from "./signature.js";

class KeyPair extends Struct {
  constructor(
    readonly certificate: Bytes,
    readonly key: Bytes,
  ) {
    super("sprig.certificate", new Dict(Object.entries({ Cert: certificate, Key: key })));
  }
}

function signingPair(pair: Value): NonNullable<Request["issuer"]> {
  if (!(pair instanceof KeyPair)) return refuse("the authority is not a certificate", "Use genCA or buildCustomCert");
  const certificate = certificatesIn(pair.certificate)[0] ?? refuse("the value holds no certificate");
  return { certificate, key: privateKeyIn(pair.key) };
}

function issuerOf(pair: Value): Request["issuer"] {
  const issuer = signingPair(pair);
  const isMatch = new X509Certificate(toBuffer(issuer.certificate.der)).checkPrivateKey(issuer.key);
  return isMatch ? issuer : refuse("the authority's key is not that of its certificate");
}

function newPair(chance: Chance, request: Omit<Request, "key">, pem = newRsaKey(2048, chance)): KeyPair {
  const key = privateKeyIn(pem);
  return new KeyPair(encodePem({ type: "CERTIFICATE", der: issue({ ...request, key }, chance) }), pemOfKey(key));
}

const textsIn = ({ items }: List): Bytes[] =>
  items.map((item) => (typeof item === "string" ? item : refuse("a name or an address is not text")));

const leaf = (commonName: Bytes, addresses: List, hostNames: List, days: bigint): Omit<Request, "key"> => ({
  commonName,
  addresses: textsIn(addresses),
  hostNames: textsIn(hostNames),
  days,
});

function newAuthority(this: Chance, commonName: Bytes, days: bigint, key?: Bytes): KeyPair {
  return newPair(this, { commonName, addresses: [], hostNames: [], days, isAuthority: true }, key);
}

function newSelfSigned(this: Chance, name: Bytes, addresses: List, hosts: List, days: bigint, key?: Bytes): KeyPair {
  return newPair(this, leaf(name, addresses, hosts, days), key);
}

function newSigned(
  this: Chance,
  name: Bytes,
  addresses: List,
  hosts: List,
  days: bigint,
  authority: Value,
  key?: Bytes,
): KeyPair {
  return newPair(this, { ...leaf(name, addresses, hosts, days), issuer: issuerOf(authority) }, key);
}

function givenPair(...encoded: Bytes[]): KeyPair {
  const [certificate = "", key = ""] = encoded
    .map((one) => decodeBase64(one))
    .map((one) => (typeof one === "string" ? one : refuse("the value is not base64", "Pipe it to b64enc")));
  const pair = new KeyPair(certificate, key);
  signingPair(pair);
  return pair;
}

function newKey(this: Chance, type: Bytes): Bytes {
  if (type === "rsa" || type === "") return newRsaKey(4096, this);
  if (type === "dsa") return newDsaKey(this);
  if (type === "ecdsa") return newEcdsaKey(this);
  return type === "ed25519" ? newEd25519Key(this) : `Unknown type ${type}`;
}

export const issuing: Functions = {
  genPrivateKey: fn(["string"], newKey),
  buildCustomCert: fn(["string", "string"], givenPair),
  genCA: fn(["string", "int"], newAuthority),
  genCAWithKey: fn(["string", "int", "string"], newAuthority),
  genSelfSignedCert: fn(["string", "items", "items", "int"], newSelfSigned),
  genSelfSignedCertWithKey: fn(["string", "items", "items", "int", "string"], newSelfSigned),
  genSignedCert: fn(["string", "items", "items", "int", "any"], newSigned),
  genSignedCertWithKey: fn(["string", "items", "items", "int", "any", "string"], newSigned),
};
