import { X509Certificate } from "node:crypto";
import { invalid } from "../../schema/errors.js";
import { spend } from "../go/budget.js";
import { type Bytes, toBuffer } from "../go/bytes.js";
import { CONTEXT, childrenOf, contentOf, type Der, oidOf, readDer } from "./der.js";
import { decodePem } from "./pem.js";

export interface Certificate {
  der: Bytes;
  subjectKeyId: Bytes;
  authorityKeyId: Bytes;
}

const tagged = (nodes: Der[], tag: number): Der[] =>
  nodes.filter((node) => node.tagClass === CONTEXT && node.type === tag);

function extension(der: Bytes, id: string): Der | undefined {
  const [wrapper] = tagged(childrenOf(childrenOf(readDer(der))[0]), 3);
  const fields = childrenOf(childrenOf(wrapper)[0])
    .map(childrenOf)
    .find(([name]) => oidOf(name) === id);
  return fields && readDer(contentOf(fields.at(-1)));
}

export function toCertificate(der: Bytes): Certificate {
  spend(500);
  try {
    new X509Certificate(toBuffer(der));
  } catch {
    throw invalid("a PEM block is not a certificate", 'Keep only certificates, with filterPEM "CERTIFICATE"');
  }
  const [authority] = tagged(childrenOf(extension(der, "2.5.29.35")), 0);
  return { der, subjectKeyId: contentOf(extension(der, "2.5.29.14")), authorityKeyId: contentOf(authority) };
}

export const certificatesIn = (pem: Bytes): Certificate[] => decodePem(pem).blocks.map(({ der }) => toCertificate(der));

export const isRoot = ({ authorityKeyId, subjectKeyId }: Certificate): boolean =>
  authorityKeyId === "" || authorityKeyId === subjectKeyId;

/** Leaf first. Certificates are linked by their key identifiers, as ESO links them. Undefined unless they form one chain. */
export function orderChain(all: Certificate[]): Certificate[] | undefined {
  const issuers = new Map(
    all.map((one) => [one, all.find((other) => other !== one && other.subjectKeyId === one.authorityKeyId)]),
  );
  const signers = new Set(issuers.values());
  const leaves = all.filter((one) => !signers.has(one));
  const chain: Certificate[] = [];
  for (let one = leaves[0]; one && chain.length <= all.length; one = issuers.get(one)) chain.push(one);
  return leaves.length === 1 && chain.length <= all.length ? chain : undefined;
}

function formatAddress(bytes: Bytes): string {
  if (bytes.length === 4) return toBuffer(bytes).join(".");
  return new URL(`http://[${toBuffer(bytes).toString("hex").match(/.{4}/g)?.join(":")}]`).hostname.slice(1, -1);
}

/** DNS names, then addresses, e-mail addresses and URIs. */
export function alternativeNames(der: Bytes): Bytes[] {
  const names = childrenOf(extension(toCertificate(der).der, "2.5.29.17"));
  const of = (tag: number): Bytes[] => tagged(names, tag).map(contentOf);
  return [...of(2), ...of(7).map(formatAddress), ...of(1), ...of(6)];
}
