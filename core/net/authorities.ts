// The authorities that are trusted where a store or a kubeconfig names none: those of Node.js, and those that Go finds.

import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import tls from "node:tls";

/** Where the distributions of Linux keep their bundle. Node.js reads the system's store only from release 22.15. */
const BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

/** As in Go, a file or a folder that cannot be read adds nothing. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

export function trustedAuthorities(): string[] {
  const { SSL_CERT_FILE, SSL_CERT_DIR = "", NODE_EXTRA_CA_CERTS = "" } = process.env;
  const inFolders = SSL_CERT_DIR.split(delimiter).flatMap((folder) =>
    orNone(() => readdirSync(folder).map((name) => join(folder, name))),
  );
  const files = [...(SSL_CERT_FILE ? [SSL_CERT_FILE] : BUNDLES), ...inFolders, NODE_EXTRA_CA_CERTS];
  const ofSystem = (tls as { getCACertificates?(type: "system"): string[] }).getCACertificates?.("system") ?? [];
  const texts = [
    ...tls.rootCertificates,
    ...ofSystem,
    ...files.flatMap((file) => orNone(() => [readFileSync(file, "utf8")])),
  ];
  // The sources overlap, and each certificate that is left costs time to parse.
  const each = texts.flatMap((text) => text.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []);
  return [...new Map(each.map((pem) => [pem.replace(/\s/g, ""), pem])).values()];
}
