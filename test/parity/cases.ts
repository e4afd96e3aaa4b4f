// Every case is one ExternalSecret, run by the real controller and by us.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { secretDeclaration, toDeclaredSecret } from "../../core/schema/declaration.js";
import { parse } from "../../core/schema/parse.js";
import { generated } from "./generated.js";
import { FAKE } from "./world.js";

export interface Case {
  name: string;
  spec: object;
  metadata?: object;
  /** The data of a Secret that is there before. */
  existing?: Record<string, string>;
}

const of = (spec: object, store = "fake", more: Partial<Case> = {}): Case => ({
  name: `${store}: ${JSON.stringify({ ...spec, ...more })}`,
  spec: { secretStoreRef: { name: store }, ...spec },
  ...more,
});
const entries = (...keys: string[]) => keys.map((key) => ({ secretKey: key, remoteRef: { key } }));
const read = (remoteRef: object, store?: string, target?: object) =>
  of({ data: [{ secretKey: "v", remoteRef }], target }, store);
const extract = (ref: object, store?: string, more = {}) => of({ dataFrom: [{ extract: ref, ...more }] }, store);
const find = (query: object, store?: string, more = {}) => of({ dataFrom: [{ find: query, ...more }] }, store);
const templated = (template: object, more?: Partial<Case>) =>
  of({ data: entries("text", "number"), target: { template } }, "fake", more);

function template(line: string): Case {
  const source = `${line.includes("$d") ? "{{ $d := fromJson .doc }}" : ""}${line.includes("$l") ? "{{ $l := fromJson .list }}" : ""}${line}`;
  const keys = Object.keys(FAKE).filter((key) => key === "number" || new RegExp(`\\.${key}\\b`).test(source));
  return {
    ...of({ data: entries(...keys), target: { template: { data: { v: source } } } }),
    name: `template: ${line}`,
  };
}

const TEMPLATES = readFileSync(join(__dirname, "templates.txt"), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"));

const PATHS =
  String.raw`name.first name.last name age big ratio exp tiny yes nothing empty a.b a\.b html esc st\*r st*r __proto__ pi\|pe
  constructor missing name.missing age.x kids kids.1 kids.3 kids.-1 kids.# kids.#.x a.c.1.0 a.c.2.d n?me.f* *.b k*.0 name|first
  friends.#.first friends.#.vip friends.#.nets.0 friends.#.nets.# friends.#.first|1 friends.#.first.1 friends.1 friends.1.nets|#
  friends.#(last=="Murphy").first friends.#(last="Murphy")#.first friends.#(age>45)#.last friends.#(age<=44).first friends.#(age!=44)#|#
  friends.#(first%"D*").last friends.#(first!%"D*").last friends.#(nets.#(=="fb"))#.first friends.#(vip)#.first friends.#(vip==true).age
  friends.#(vip==~false)#.first friends.#(vip==~*)#.first friends.#(age>99) friends.#(age>99)# friends.#(age>99)#.first kids.#(>"B")#
  friends.#[age>45].age friends.#(age>45 kids.@reverse kids|@reverse|0 name.@reverse @this name.@keys name.@values a.c.@flatten
  a.c.@flatten:{"deep":true} friends.@join a|@ugly name.@tostr name.@tostr.@fromstr.last @valid.age @nope missing.@keys
  [age,name.first,missing] {name.first,"n":age,kids.#} friends.#.{first,age} friends.0.[first,nets.0] !"literal" [!true,age] ..0.age ..#
  . name. .name`.split(/\s+/);

const regexp = (source: string, target: string) => ({ regexp: { source, target } });
const transform = (template: string) => ({ transform: { template } });
const REWRITES = [
  [regexp("^", "db_")],
  [regexp("(.*)", "${1}_X")],
  [regexp("(?P<head>.)(.*)", "$2-$head")],
  [regexp("^user$", "")],
  [regexp("o", "/")],
  [regexp("o", "/"), regexp("/", "0")],
  [regexp("(", "")],
  [regexp("$", "x".repeat(252))],
  [transform("{{ .value | upper }}")],
  [transform('{{ .nope | default "no" }}-{{ .value }}')],
  [transform("{{ .nope }}{{ .value }}")],
  [transform("{{ nope }}")],
  [transform("{{ .value | title }}"), regexp("^(.)", "$1$1")],
];

const TYPES = [
  { type: "example.com/own" },
  { type: "kubernetes.io/tls" },
  { type: "kubernetes.io/tls", data: { "tls.crt": "", "tls.key": "{{ .text }}" } },
  { type: "kubernetes.io/dockerconfigjson", data: { ".dockerconfigjson": "{{ .text }}" } },
  { type: "kubernetes.io/dockerconfigjson", data: { ".dockerconfigjson": "{}" } },
  { type: "kubernetes.io/basic-auth" },
  { type: "kubernetes.io/basic-auth", data: { password: "{{ .text }}" } },
  { type: "kubernetes.io/ssh-auth", data: { "ssh-privatekey": "{{ .text }}" } },
];

const stored = (kind: string, key: string, templateAs?: string, name = "templates") => ({
  [kind]: { name, items: [{ key, templateAs }] },
});
const LAYERS = [
  {},
  { data: { a: "{{ .text }}" } },
  { data: { a: "x", text: "wins" }, mergePolicy: "Merge" },
  { data: { big: '{{ repeat 1048577 "x" }}' } },
  { metadata: { labels: { n: "n{{ .number }}" }, annotations: { t: "{{ .text }}" } } },
  { metadata: { labels: { bad: "{{ .text }}" } } },
  { templateFrom: [stored("configMap", "greeting")] },
  { templateFrom: [stored("configMap", "greeting"), stored("secret", "greeting")], mergePolicy: "Merge" },
  { templateFrom: [stored("configMap", "pairs", "KeysAndValues")], data: { plain: "data wins" } },
  { templateFrom: [stored("configMap", "absent")] },
  { templateFrom: [stored("secret", "greeting", "Values", "absent")] },
  {
    templateFrom: [
      { literal: "a: '{{ .number }}'", target: "Labels" },
      { literal: "b: {{ .text }}", target: "Annotations" },
    ],
  },
  ...[
    "a: 1\nb: yes\nc: 1.10\nd:\ne: 0x10\nf: 12345678901234567890\ng: 3.14159265358979\n1: x",
    "a: |\n  x\n  y\n",
    '{"a": "b"}',
    "",
    "a: [1]",
    "- a",
    "a b: c",
    "a: 1\na: 2",
    "a: {{ .text }}: x",
  ].map((literal) => ({ templateFrom: [{ literal }] })),
];

const OWN = { metadata: { labels: { own: "label" }, annotations: { own: "{{ not a template }}" } } };
const policies = ["Owner", "Orphan", "Merge", "None"].flatMap((creationPolicy) =>
  [undefined, { theirs: "x", text: "old" }].map((existing) =>
    of({ data: entries("text"), target: { creationPolicy } }, "fake", { existing }),
  ),
);
const missing = ["Retain", "Merge", "Delete"].flatMap((deletionPolicy) => [
  of({ data: entries("text", "absent"), target: { deletionPolicy } }),
  of({ data: entries("absent"), target: { deletionPolicy } }),
  of({ dataFrom: [{ extract: { key: "absent" } }], data: entries("text"), target: { deletionPolicy } }),
  of({
    dataFrom: [{ find: { name: { regexp: "^absent" } } }],
    target: { deletionPolicy, template: { data: { a: "b" } } },
  }),
  ...["fake", "vault"].map((store) => read({ key: "flat", property: "absent" }, store, { deletionPolicy })),
  ...["vault", "kubernetes"].map((store) => read({ key: "absent" }, store, { deletionPolicy })),
]);

const SHORT_FORMS = [
  { registry: { server: "us.icr.io", username: "iamapikey", password: "awkward", email: "a@example.com" } },
  {
    registry: [
      { server: "a.example.com", username: 'u"{{ .x }}\\', password: "text" },
      { server: "b.example.com:5000", username: { key: "number" }, password: "awkward" },
    ],
  },
  { tls: { certificate: "leaf", privateKey: "leafKey" } },
  { tls: { certificate: "leaf", chain: "mid", privateKey: "leafKey", ca: "root" } },
  { tls: { pkcs12: { key: "modernPfx", decodingStrategy: "Base64" } } },
  {
    basicAuth: { username: "{{ me }}", password: "awkward" },
    data: { "extra-key": "text" },
    annotations: { note: "{{ .text }}" },
  },
].map((form) => {
  const { spec } = toDeclaredSecret(parse(secretDeclaration, form), {
    resource: "",
    defaultName: "x",
    store: { name: "fake" },
    storeNamespace: "x",
  });
  return {
    name: `short form: ${JSON.stringify(form)}`,
    spec: { ...spec, target: { ...spec.target, name: undefined } },
  };
});

const MODIFIED = [
  "@pretty",
  "friends|@pretty",
  "a.c.@pretty",
  "age.@pretty",
  '@pretty:{"sortKeys":true,"indent":"\\t","prefix":" "}',
  ...[0, 12, 26, 27, 28, 29, 34, 35, 36, 37].map(
    (width) => `[a.c,kids,kids,{kids},[],friends.0]|@pretty:{"width":${width}}`,
  ),
  '{"n":friends.#.first,"k":kids,"o":[age],age}.@group',
  "kids.@group",
  "@dig:first",
  "@dig:nets.0|0",
  "friends.@dig:absent",
];

const VERSIONS =
  "0.0.0 0.0.3 0.1.0 0.2.5 1.0.0-alpha 1.0.0-alpha.10 1.0.0-rc.1 v1 1.2 1.2.3+b 1.2.4-0 1.3.0 2.0.0".split(" ");
const constraints = ["", "=", "!=", ">", "<", ">=", "<=", "~", "^"]
  .flatMap((operator) =>
    "* 0 0.0 0.0.3 0.2 1 1.2.x 1.2.3 1.0.0-alpha.2 1.x-0".split(" ").map((bound) => operator + bound),
  )
  .concat([">= 1.2, < 2", "=>1 =<1.2", "~>1.2", "1 - 1.2.3", "<0.1 || >=1.0.0-0 <1.0.1", "", ">", "1.2.3.4", "1,,2"])
  .map(
    (one) => `{{ range splitList " " "${VERSIONS.join(" ")}" }}{{ ternary 1 0 (semverCompare "${one}" .) }}{{ end }}`,
  );

/** Fields that ESO 0.16.2 lacks. */
const newer = [
  ...[
    {},
    { conflictPolicy: "Ignore", priority: ["flat"] },
    { conflictPolicy: "Ignore", strategy: "JSON", into: "all" },
    { priority: ["absent"] },
    { priority: ["absent"], priorityPolicy: "IgnoreNotFound", conflictPolicy: "Ignore" },
  ].map((merge) => find({ name: { regexp: "^(flat|encoded)$" } }, "fake", { rewrite: [{ merge }] })),
  ...["Fail", "Ignore"].map((nullBytePolicy) => read({ key: "binary", decodingStrategy: "Base64", nullBytePolicy })),
  ...["YQ==", "not base64"].map((text) =>
    templated({ templateFrom: [{ literal: `a: ${text}`, valuesDecodingStrategy: "Base64" }] }),
  ),
  ...[undefined, { theirs: "x" }].map((existing) =>
    of({ data: entries("text"), target: { creationPolicy: "CreateOrMerge" } }, "fake", { existing }),
  ),
];

const written: Case[] = [
  ...newer,
  ...constraints.map(template),
  ...MODIFIED.map((property) => read({ key: "doc", property })),
  read({ key: "flat", property: "current_version", metadataPolicy: "Fetch" }, "vault"),
  find({ tags: { current_version: "2" } }, "vault"),
  ...TEMPLATES.map(template),
  ...PATHS.map((property) => read({ key: "doc", property })),
  ...[
    "",
    "a.b",
    "a",
    "big",
    "ratio",
    "exp",
    "nothing",
    "html",
    "kids",
    "yes",
    "name.last",
    "friends.#.age",
    "a.c",
    "missing",
  ].flatMap((property) => ["vault", "vault-one"].map((store) => read({ key: "doc", property }, store))),
  ...["text", "list", "empty"].map((key) => read({ key, property: "0" })),
  ...["Base64", "Base64URL", "Auto", "None"].flatMap((decodingStrategy) =>
    ["b64", "b64url", "b64lines", "b64bare", "b64space", "binary", "empty"].map((key) =>
      read({ key, decodingStrategy }),
    ),
  ),
  ...["v1", "v2", "v3", undefined].map((version) => read({ key: "versioned", version })),
  ...["1", "2", "9"].map((version) => read({ key: "flat", property: "user", version }, "vault")),
  ...["parity/flat", "parity/data/flat"].flatMap((key) =>
    ["vault", "vault-bare"].map((store) => read({ key, property: "user" }, store)),
  ),
  ...[{ key: "app/db" }, { key: "app/db", property: "team" }, { key: "flat" }, { key: "absent" }].map((ref) =>
    read({ ...ref, metadataPolicy: "Fetch" }, "vault"),
  ),
  read({ key: "app/db", metadataPolicy: "Fetch" }, "vault-one"),
  ...["flat", "odd", "clash", "letters", "blank", "list", "text", "empty"].map((key) => extract({ key })),
  ...["name", "a", "kids", "nothing", "age"].flatMap((property) =>
    ["fake", "vault"].map((store) => extract({ key: "doc", property }, store)),
  ),
  ...[
    { key: "flat" },
    { key: "doc" },
    { key: "app/db", property: "json" },
    { key: "app/db", metadataPolicy: "Fetch" },
  ].map((ref) => extract(ref, "vault")),
  extract({ key: "doc" }),
  ...["odd", "clash"].map((key) => extract({ key, conversionStrategy: "Unicode" })),
  ...["encoded", "flat"].flatMap((key) =>
    ["Base64", "Auto"].map((decodingStrategy) => extract({ key, decodingStrategy })),
  ),
  ...REWRITES.map((rewrite) => extract({ key: "flat" }, "fake", { rewrite })),
  extract({ key: "odd" }, "fake", { rewrite: [regexp("[^a-z]", "-")] }),
  ...[
    { name: { regexp: "^app/" } },
    { name: { regexp: "^app/" }, conversionStrategy: "Unicode" },
    { name: { regexp: "^versioned" } },
    { tags: { a: "b" } },
  ].map((query) => find(query)),
  find({ name: { regexp: "^app/db" } }, "fake", { rewrite: [regexp("app.db.", "")] }),
  ...[
    { name: { regexp: "db|api" } },
    { path: "app" },
    { path: "app", name: { regexp: "^app/d" } },
    { tags: { team: "shop" } },
    { tags: { team: "none" } },
    { path: "absent" },
  ].map((query) => find(query, "vault")),
  ...[{ path: "app", name: { regexp: "." } }, { tags: { team: "shop" } }].map((query) => find(query, "vault-one")),
  find({ path: "app", name: { regexp: "." } }, "vault", { rewrite: [regexp("^app/", ""), regexp("/", ".")] }),
  ...[undefined, "binary", "a.json", "json.b.c", "json.b", "absent"].map((property) =>
    read({ key: "one", property }, "kubernetes"),
  ),
  ...[undefined, "labels", "labels.team", "annotations.note.k", "labels.absent"].map((property) =>
    read({ key: "one", property, metadataPolicy: "Fetch" }, "kubernetes"),
  ),
  ...[{ key: "one" }, { key: "one", property: "json" }, { key: "two", metadataPolicy: "Fetch" }, { key: "absent" }].map(
    (ref) => extract(ref, "kubernetes"),
  ),
  ...[{ name: { regexp: "^t" } }, { tags: { team: "shop" } }].map((query) => find(query, "kubernetes")),
  of({
    dataFrom: [
      { extract: { key: "flat" } },
      { extract: { key: "app/db" }, sourceRef: { storeRef: { name: "vault" } } },
    ],
    data: [{ secretKey: "port", remoteRef: { key: "text" } }],
  }),
  of({
    data: [
      {
        secretKey: "v",
        remoteRef: { key: "text" },
        sourceRef: { storeRef: { name: "parity", kind: "ClusterSecretStore" } },
      },
    ],
  }),
  of({ data: ["text", "number"].map((key) => ({ secretKey: "twice", remoteRef: { key } })) }),
  of({ data: [{ secretKey: "__proto__", remoteRef: { key: "text" } }], target: { immutable: true } }),
  of({ data: entries("text") }, "absent"),
  of({ target: { template: { data: { a: "no source" } } } }),
  of({ data: entries("text") }, "fake", OWN),
  templated({}, OWN),
  ...[...TYPES, ...LAYERS].map((one) => templated(one)),
  ...policies,
  ...missing,
  ...SHORT_FORMS,
];

const drawn = generated();
export const cases: Case[] = [
  ...new Map(
    [
      ...written,
      ...drawn.paths.map((property) => read({ key: "doc", property })),
      ...drawn.rewrites.map(([source, target]) =>
        extract({ key: "flat" }, "fake", { rewrite: [regexp(source, target)] }),
      ),
      ...drawn.templates.map(template),
    ].map((one) => [one.name, one]),
  ).values(),
];
