// The stores and objects that every parity case reads. certificates.json holds keys that were made for these tests.
import { labFile, vault } from "../lab/clients.js";
import { encode, newAccount, newNamespace, putSecret } from "../support/cluster.js";
import certificates from "./certificates.json";

export const NAMESPACE = "parity";

export const DOCUMENT = `{
  "name": {"first": "Tom", "last": "Ångström"}, "age": 37, "big": 12345678901234567890, "ratio": 1.50, "exp": 1e3, "tiny": 1e-7,
  "yes": true, "nothing": null, "empty": "", "a.b": "dotted", "a": {"b": "nested", "c": [1, [2, 3], {"d": 4}]}, "html": "<a&b>",
  "kids": ["Sara", "Alex", "Jack"], "esc": "line\\nbreak \\u00e9 \\"q\\"", "st*r": "star", "__proto__": "plain", "pi|pe": 1,
  "friends": [
    {"first": "Dale", "last": "Murphy", "age": 44, "nets": ["ig", "fb", "tw"], "vip": true},
    {"first": "Roger", "last": "Craig", "age": 68, "nets": ["fb", "tw"], "vip": false},
    {"first": "Jane", "last": "Murphy", "age": 47, "nets": ["ig", "tw"]}
  ]
}`;

export const FAKE: Record<string, string> = {
  doc: DOCUMENT,
  text: "Hello, wörld",
  words: "  the Quick brown_fox-jumps HTTPServer2 v3beta  ",
  awkward: `p"a\\s's <&> {{ .x }}\n$1 %s\t🔑`,
  number: "42",
  empty: "",
  list: '[3, 1.5, "x", null, true, {"k": []}]',
  flat: '{"user": "admin", "port": 3306, "on": true, "off": null, "deep": {"z": 1, "a": [1, 2]}, "id": 12345678901234567890}',
  odd: '{"a b": "1", "c/d": "2", "e:f": "3", "g.h": "4", "🔑": "5"}',
  clash: '{"a b": "1", "a/b": "2"}',
  letters: '{"é": "1"}',
  blank: '{"": "dropped", "kept": "1"}',
  encoded: '{"a": "YQ==", "b": "/u0AgA=="}',
  yaml: "b: yes\na: [1, 0x10, 010, 1e3, ~, 2001-01-01, '1']\nanchor: &x {k: v}\ncopy: {<<: *x, n: 1.0}\n3: three\n",
  "app/db/user": "u",
  "app/db/pass": "p",
  "app/api": "k",
  b64: "aGVsbG8/Pz8+",
  b64url: "aGVsbG8_Pz8-",
  b64lines: "aGVs\r\nbG8=\n",
  b64bare: "aGVsbG8",
  b64space: "aGVs bG8=",
  binary: "/u0AgA==",
  ...certificates,
  chain: certificates.root + certificates.leaf + certificates.mid,
  bundle: `junk\r\n${certificates.leafKey}${certificates.leaf.replaceAll("\n", "\r\n")}`,
};

const VAULT = {
  doc: DOCUMENT,
  flat: FAKE.flat,
  "app/db": '{"user": "u", "json": "{\\"k\\": 1}"}',
  "app/deep/api": '{"key": "k"}',
};

const eso = (kind: string, name: string, provider: object) => ({
  apiVersion: "external-secrets.io/v1",
  kind,
  metadata: { name, namespace: kind === "SecretStore" ? NAMESPACE : undefined },
  spec: { provider },
});

const core = (kind: string, name: string, data: object) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, namespace: NAMESPACE },
  data,
});

/** Fills Vault and the source namespace, and gives the manifests of the rest. */
export async function buildWorld() {
  await vault("POST", "sys/mounts/parity", { type: "kv", options: { version: "2" } });
  await vault("POST", "sys/mounts/parity-one", { type: "kv", options: { version: "1" } });
  // A new KV 2 mount refuses writes for a moment.
  while (!(await vault("POST", "parity/data/flat", { data: { user: "first" } }).catch(() => undefined)))
    await new Promise((next) => setTimeout(next, 50));
  for (const [key, json] of Object.entries(VAULT)) {
    await vault("POST", `parity/data/${key}`, `{"data": ${json}}`);
    await vault("POST", `parity-one/${key}`, json);
  }
  await vault("POST", "parity/metadata/app/db", { custom_metadata: { team: "shop", tier: "1" } });

  await newNamespace({}, NAMESPACE);
  const source = await newNamespace({}, "parity-source");
  const metadata = { labels: { team: "shop" }, annotations: { note: '{"k": "<v>"}' } };
  await putSecret(
    source,
    "one",
    { binary: Buffer.from([0xfe, 0xed, 0, 0x80]), "a.json": '{"b": 1}', json: '{"b": {"c": "<d>"}, "s": "t"}' },
    { metadata },
  );
  await putSecret(source, "two", { k: "v" });
  const { token } = await newAccount(source, [{ apiGroups: [""], resources: ["secrets"], verbs: ["get", "list"] }]);

  const auth = { tokenSecretRef: { name: "logins", key: "vault" } };
  const server = process.env.VAULT_ADDR;
  const data = [
    ...Object.entries(FAKE).map(([key, value]) => ({ key, value })),
    ...["v1", "v2"].map((version) => ({ key: "versioned", version, value: version })),
  ];
  return [
    core("Secret", "logins", encode({ vault: process.env.VAULT_TOKEN, cluster: token })),
    core("Secret", "templates", encode({ greeting: "secret {{ .text }}" })),
    core("ConfigMap", "templates", {
      greeting: "Hi {{ .text }}",
      pairs: "{{ .number }}: {{ .text | quote }}\nplain: x",
    }),
    eso("SecretStore", "fake", { fake: { data } }),
    eso("ClusterSecretStore", "parity", { fake: { data: [{ key: "text", value: "from the cluster store" }] } }),
    eso("SecretStore", "vault", { vault: { server, path: "parity", auth } }),
    eso("SecretStore", "vault-one", { vault: { server, path: "parity-one", version: "v1", auth } }),
    eso("SecretStore", "vault-bare", { vault: { server, auth } }),
    eso("SecretStore", "kubernetes", {
      kubernetes: {
        remoteNamespace: source,
        server: { url: process.env.LAB_KUBE_SERVER, caBundle: btoa(labFile("ca.crt")) },
        auth: { token: { bearerToken: { name: "logins", key: "cluster" } } },
      },
    }),
  ];
}
