// Keys and certificates that templates make, judged by OpenSSL through Node. test/parity compares them with ESO's.
import { createPrivateKey, createPublicKey, sign, verify, X509Certificate } from "node:crypto";
import forge from "node-forge";
import { expect, it } from "vitest";
import { Chance } from "../../../core/content/chance.js";
import { execute } from "../../../core/content/template/execute.js";
import certificates from "../../parity/certificates.json";

const NOW = Date.parse("2049-12-30T00:00:00Z");
const run = (source: string, seed = 1) =>
  execute(source, new Map(Object.entries(certificates)), { chance: new Chance(Buffer.alloc(32, seed), NOW) });

it.each([
  ["rsa", { modulusLength: 4096 }],
  ["dsa", { modulusLength: 2048, divisorLength: 256 }],
  ["ecdsa", { namedCurve: "prime256v1" }],
  ["ed25519", {}],
])("genPrivateKey makes a working %s key", (type, details) => {
  const key = createPrivateKey(run(`{{ genPrivateKey "${type}" }}`));
  const [hash, data] = [type === "ed25519" ? null : "sha256", Buffer.from("text")];
  expect(key.asymmetricKeyDetails).toMatchObject(details);
  expect(verify(hash, data, createPublicKey(key), sign(hash, data, key))).toBe(true);
});

it.each([
  'genCA "root" 1',
  'genCAWithKey "root" 1 (genPrivateKey "ecdsa")',
  'genCAWithKey "root" 1 (genPrivateKey "ed25519")',
])("%s signs a certificate, and the same seed gives the same bytes", (authority) => {
  const source = `{{ $ca := ${authority} }}{{ list $ca (genSignedCert "web" (list "10.0.0.1") (list "web.example.com") 5 $ca) | toJson }}`;
  const made = run(source);
  const pairs = JSON.parse(made);
  const [root, leaf] = pairs.map(({ Cert }) => new X509Certificate(Cert));
  expect([root.ca, root.verify(root.publicKey), leaf.ca, leaf.checkIssued(root), leaf.verify(root.publicKey)]).toEqual([
    true,
    true,
    false,
    true,
    true,
  ]);
  expect([leaf.subject, leaf.subjectAltName, leaf.validFrom, leaf.validTo]).toEqual([
    "CN=web",
    "DNS:web.example.com, IP Address:10.0.0.1",
    "Dec 30 00:00:00 2049 GMT",
    "Jan  4 00:00:00 2050 GMT",
  ]);
  expect(leaf.checkPrivateKey(createPrivateKey(pairs[1].Key))).toBe(true);
  expect([run(source) === made, run(source, 2) === made]).toEqual([true, false]);
});

it("pemTruststoreToPKCS12Pass gives an archive of trusted certificates", () => {
  const archive = atob(run('{{ pemTruststoreToPKCS12Pass (print .root .mid) "pw" }}'));
  const bags = forge.pkcs12
    .pkcs12FromAsn1(forge.asn1.fromDer(archive), "pw")
    .safeContents.flatMap(({ safeBags }) => safeBags);
  expect(bags.map(({ attributes }) => attributes.friendlyName)).toEqual(
    [certificates.root, certificates.mid].map((pem) => [new X509Certificate(pem).subject]),
  );
});

it("refuses getHostByName, and a loop of key generation", () => {
  expect(() => run('{{ getHostByName "a" }}')).toThrow("getHostByName is refused");
  expect(() => run('{{ range 9999 }}{{ genPrivateKey "ecdsa" | len }}{{ end }}')).toThrow("2000000 steps");
});
