import { generateKeyPairSync, randomBytes } from "node:crypto";
import forge from "node-forge";

export interface Issued {
  cert: string;
  key: string;
}

/** A certificate for `name` and for loopback, signed by `issuer` or by itself. */
export function issue(
  name: string,
  { issuer, isAuthority = !issuer }: { issuer?: Issued; isAuthority?: boolean } = {},
): Issued {
  const pair = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const key = String(pair.privateKey.export({ type: "pkcs8", format: "pem" }));
  const cert = forge.pki.createCertificate();
  const signer = issuer ? forge.pki.certificateFromPem(issuer.cert) : cert;
  cert.publicKey = forge.pki.publicKeyFromPem(String(pair.publicKey.export({ type: "spki", format: "pem" })));
  cert.serialNumber = `01${randomBytes(8).toString("hex")}`;
  cert.validity = { notBefore: new Date(Date.now() - 864e5), notAfter: new Date(Date.now() + 30 * 864e5) };
  cert.setSubject([{ name: "commonName", value: name }]);
  cert.setIssuer(signer.subject.attributes);
  cert.setExtensions([
    { name: "basicConstraints", cA: isAuthority },
    { name: "keyUsage", digitalSignature: true, keyEncipherment: true, keyCertSign: isAuthority },
    { name: "extKeyUsage", serverAuth: true, clientAuth: true },
    {
      name: "subjectAltName",
      altNames: [
        { type: 2, value: "localhost" },
        { type: 7, ip: "127.0.0.1" },
      ],
    },
    { name: "subjectKeyIdentifier" },
    { name: "authorityKeyIdentifier", keyIdentifier: signer.generateSubjectKeyIdentifier().getBytes() },
  ]);
  cert.sign(forge.pki.privateKeyFromPem(issuer?.key ?? key), forge.md.sha256.create());
  return { cert: forge.pki.certificateToPem(cert).replaceAll("\r", ""), key };
}
