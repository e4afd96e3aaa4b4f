// ESO's own functions for PEM, PKCS#12 and JWK.
import { createPrivateKey, createPublicKey, type JsonWebKey, type KeyObject, privateDecrypt } from "node:crypto";
import type { Chance } from "../../chance.js";
import { alternativeNames, certificatesIn, isRoot, orderChain, toCertificate } from "../../crypto/certificates.js";
import { decodePem, encodePem, privateKeyIn, privateKeyPem } from "../../crypto/pem.js";
import { readPkcs12, writePkcs12, writeTrustStore } from "../../crypto/pkcs12.js";
import { encodeBase64 } from "../../go/base64.js";
import { MAX_STEPS, spend } from "../../go/budget.js";
import { type Bytes, fromBuffer, toBuffer, toText } from "../../go/bytes.js";
import { strings } from "../../go/values.js";
import { type Functions, fn, refuse } from "./signature.js";

const KEY_WORK = MAX_STEPS / 200;
const pemOf = (chain: { der: Bytes }[]): Bytes =>
  chain.map(({ der }) => encodePem({ type: "CERTIFICATE", der })).join("");

const fromFirstMarker = (input: Bytes): Bytes => input.slice(Math.max(input.indexOf("-----BEGIN"), 0));

function filterPem(type: Bytes, input: Bytes): Bytes {
  const { blocks, rest } = decodePem(fromFirstMarker(input));
  const wanted = blocks.filter((block) => block.type.toLowerCase() === type.toLowerCase());
  return wanted.length === 0 && rest !== ""
    ? refuse("the value holds text that is not PEM")
    : wanted.map(encodePem).join("");
}

function filterChain(part: Bytes, input: Bytes): Bytes {
  const chain =
    orderChain(certificatesIn(input)) ??
    refuse("the certificates do not form one chain", "Give one leaf with its own issuers");
  if (part === "leaf") return pemOf(chain.slice(0, 1).filter((one) => !isRoot(one)));
  if (part === "root") return pemOf(chain.slice(-1).filter(isRoot));
  const root = chain.findIndex((one, index) => index > 0 && isRoot(one));
  return part === "intermediate" ? pemOf(chain.slice(1, root < 0 ? undefined : root)) : "";
}

function archive(password: Bytes, input: Bytes): ReturnType<typeof readPkcs12> {
  spend(KEY_WORK);
  return readPkcs12(input, toText(password));
}

const archivedKey = (password: Bytes, input: Bytes): Bytes => privateKeyPem(archive(password, input).key);

/** Certificates that form no single chain keep the archive's order. */
function archivedChain(password: Bytes, input: Bytes): Bytes {
  const all = archive(password, input).certificates.map(toCertificate);
  return pemOf(orderChain(all) ?? all);
}

function trustStore(this: Chance, pem: Bytes, password: Bytes = ""): Bytes {
  spend(KEY_WORK);
  if (decodePem(pem).rest !== "") refuse("the value holds text that is not PEM");
  const all = certificatesIn(pem).map(({ der }) => der);
  return encodeBase64(writeTrustStore(all, toText(password), this));
}

function packing(most: number | undefined): (this: Chance, certificates: Bytes, key: Bytes, password?: Bytes) => Bytes {
  return function (certificates, key, password = "") {
    spend(KEY_WORK);
    const chain = decodePem(certificates)
      .blocks.slice(0, most)
      .map(({ der }) => toCertificate(der).der);
    if (chain.length === 0) refuse("the value holds no certificate");
    return encodeBase64(writePkcs12({ certificates: chain, key: privateKeyIn(key) }, toText(password), this));
  };
}

function keyOfJwk(json: Bytes, isPrivate: boolean): KeyObject {
  spend(KEY_WORK);
  const key = JSON.parse(toText(json)) as JsonWebKey;
  if ((key.d !== undefined) !== isPrivate) refuse(`the value is not a ${isPrivate ? "private" : "public"} key`);
  return (isPrivate ? createPrivateKey : createPublicKey)({ key, format: "jwk" });
}

function rsaDecrypt(scheme: Bytes, hash: Bytes, sealed: Bytes, key: Bytes): Bytes {
  if (scheme === "None") return sealed;
  if (scheme !== "RSA-OAEP") refuse("the scheme is unknown", 'Use "RSA-OAEP" or "None"');
  spend(KEY_WORK);
  const oaepHash = hash === "SHA1" || hash === "SHA512" ? hash : "SHA256";
  return fromBuffer(privateDecrypt({ key: privateKeyIn(key), oaepHash }, toBuffer(sealed)));
}

export const certificates: Functions = {
  filterPEM: fn(["string", "string"], filterPem),
  filterCertChain: fn(["string", "string"], filterChain),
  certSANs: fn(["string"], (input) =>
    strings(alternativeNames(decodePem(fromFirstMarker(input)).blocks[0]?.der ?? refuse("the value is not PEM"))),
  ),
  pkcs12key: fn(["string"], (input) => archivedKey("", input)),
  pkcs12keyPass: fn(["string", "string"], archivedKey),
  pkcs12cert: fn(["string"], (input) => archivedChain("", input)),
  pkcs12certPass: fn(["string", "string"], archivedChain),
  pemToPkcs12: fn(["string", "string"], packing(1)),
  pemToPkcs12Pass: fn(["string", "string", "string"], packing(1)),
  fullPemToPkcs12: fn(["string", "string"], packing(undefined)),
  fullPemToPkcs12Pass: fn(["string", "string", "string"], packing(undefined)),
  pemTruststoreToPKCS12: fn(["string"], trustStore),
  pemTruststoreToPKCS12Pass: fn(["string", "string"], trustStore),
  jwkPublicKeyPem: fn(["string"], (json) => String(keyOfJwk(json, false).export({ type: "spki", format: "pem" }))),
  jwkPrivateKeyPem: fn(["string"], (json) => privateKeyPem(keyOfJwk(json, true))),
  rsaDecrypt: fn(["string", "string", "string", "string"], rsaDecrypt),
};
