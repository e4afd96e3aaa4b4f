import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { putKv } from "../lab/clients.js";
import { esoSync, esoSyncOn, manifest } from "../support/cli.js";
import { encode, getSecret, leaksOf, newNamespace, putSecret, textOf, unique } from "../support/cluster.js";
import { fakeProvider } from "../support/direct.js";

const folder = mkdtempSync(join(process.env.LAB_DIR, "cli-"));
const offline = { env: { KUBECONFIG: join(folder, "none") } };
const file = (name: string, content: string | Buffer) => {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
};

const CLEAN = `apiVersion: external-secrets.io/v1
kind: SecretStore
metadata: { name: fake }
spec: { provider: { fake: { data: [{ key: k, value: "é" }] } } }
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: app
spec:
  secretStoreRef: { name: fake }
  data:
    - { secretKey: k, remoteRef: { key: k } }
  target:
    template:
      data:
        out: |
          one {{ .k }}
          two
`;
const objects = parseAllDocuments(CLEAN).map((document) => document.toJS());
const listIn = (namespace: string) => ({
  apiVersion: "v1",
  kind: "List",
  items: [
    {
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "app", namespace },
      type: "Opaque",
      data: encode({ out: "one é\ntwo\n" }),
    },
  ],
});

describe("eval", () => {
  it.each(
    Object.entries({
      clean: CLEAN,
      "with a BOM and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
      "in UTF-16 LE": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
      "in UTF-16 BE": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
      "with comments, empty documents and other kinds": `# top\n---\n---\n${CLEAN}--- # next\n# nothing\n---\napiVersion: apps/v1\nkind: Deployment\n...\n`,
      "with anchors, merges and nulls": CLEAN.replace(
        "  name: app",
        "  name: app\n  labels:\n  annotations: &same { name: fake }",
      ).replace("Ref: { name: fake }", "Ref: { <<: *same }"),
      "as v1beta1": CLEAN.replaceAll("/v1", "/v1beta1"),
      "as a JSON List with a BOM": `\ufeff${JSON.stringify({ apiVersion: "v1", kind: "List", items: objects }, null, "\t")}`,
    }),
  )("reads a manifest %s", async (_, input) => {
    const { code, stdout, stderr } = await esoSync(["eval", "-f", "-", "--reveal", "-o", "json"], {
      ...offline,
      input,
    });
    expect([code, stderr, JSON.parse(stdout)]).toEqual([0, "", listIn("default")]);
  });

  it("reads directories and several files, and takes the namespace from -n, else the context", async () => {
    mkdirSync(join(folder, "tree", "deep"), { recursive: true });
    file("tree/deep/store.json", JSON.stringify(objects[0]));
    file("tree/notes.yml", "just text");
    const kubeconfig = file(
      "kubeconfig",
      '{"current-context":"c","contexts":[{"name":"c","context":{"cluster":"c","namespace":"mine"}}],"clusters":[{"name":"c","cluster":{"server":"http://127.0.0.1:1"}}]}',
    );
    const args = [
      "eval",
      "-f",
      join(folder, "tree"),
      "-f",
      file("app.json", JSON.stringify(objects[1])),
      "--kubeconfig",
      kubeconfig,
      "--reveal",
      "-oyaml",
    ];
    expect(parse((await esoSync(args)).stdout)).toEqual(listIn("mine"));
    expect(parse((await esoSync([...args, "-n", "given"])).stdout)).toEqual(listIn("given"));
  });

  it("masks values, and goes on past an ExternalSecret that fails", async () => {
    const input = `${CLEAN}---\n${JSON.stringify(manifest("ExternalSecret", "bad", undefined, { secretStoreRef: { name: "fake" }, dataFrom: [{ extract: { key: "k" } }] }))}`;
    expect(await esoSync(["eval", "-f", "-"], { ...offline, input })).toMatchObject({
      code: 2,
      stdout: 'Secret "default/app" (Opaque)\n  out: ********\n',
      stderr:
        'error: stdin:21: ExternalSecret "default/bad", dataFrom[0]: "k" is not a JSON object. Extract only objects, or read it with data.\n',
    });
  });
});

describe("validate", () => {
  const laughs = `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`;

  it.each(
    [
      [
        CLEAN.replace("remoteRef", "remoteref"),
        'stdin:13: ExternalSecret "app", spec.data[0].remoteref: there is no such field. Write "remoteRef"',
      ],
      [
        CLEAN.replace("two", "{{ if }}"),
        'stdin:17: ExternalSecret "app", spec.target.template.data.out: line 2 of the template: an action has no value',
      ],
      [CLEAN.replace("two", "{{ getHostByName .k }}"), "getHostByName is refused"],
      [
        CLEAN.replace("{ key: k }", "{ key: k, version: 1 }"),
        "spec.data[0].remoteRef.version: it must be a string. Put it in quotes",
      ],
      [
        CLEAN.replace("  name: app", "\tname: app"),
        "stdin:9: it is not valid YAML (tab as indent). Indent with spaces",
      ],
      [laughs, "it takes more than 2000000 steps"],
      [`a: ${"[".repeat(300)}${"]".repeat(300)}`, "it nests more than 200 levels deep"],
      [`a: ${"[".repeat(100_000)}${"]".repeat(100_000)}`, "it nests more than 200 levels deep"],
      [`${"- ".repeat(100_000)}x`, "it nests more than 200 levels deep"],
      [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, "it nests more than 200 levels deep"],
      ["- x\n".repeat(3_000_000), "one document has more than 400000 lines and items"],
      [`[${"{},".repeat(3_000_000)}{}]`, "it takes more than 2000000 steps"],
      ["---\n".repeat(3_000_000), "it has more than 200000 documents"],
      ["x".repeat(32 * 1024 * 1024 + 1), "it is larger than 32 MiB"],
    ].map(([input, error]) => ({ input, error })),
  )("says $error", async ({ input, error }) => {
    expect(await esoSync(["validate", "-f", "-"], { ...offline, input })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(error),
    });
  });

  it("passes a sound file, and exits with 2 on a bad flag", async () => {
    expect(await esoSync(["validate", "-f", file("clean.yaml", CLEAN)], offline)).toMatchObject({
      code: 0,
      stdout: "2 objects checked, 0 not checked: 0 errors, 0 warnings\n",
    });
    expect((await esoSync(["validate", "--nope"])).code).toBe(2);
  });
});

it("prints nothing of its input when the YAML library's debug variables are set", async () => {
  const args = ["validate", "-f", file("quiet.yaml", CLEAN)];
  const loud = await esoSync(args, { env: { ...offline.env, LOG_TOKENS: "1", LOG_STREAM: "1" } });
  expect(loud.stdout).toBe("2 objects checked, 0 not checked: 0 errors, 0 warnings\n");
});

it("diffs and applies, and tells no value", async () => {
  const [namespace, canary] = [await newNamespace(), unique("canary")];
  const secret = (name: string) =>
    manifest("ExternalSecret", name, namespace, {
      secretStoreRef: { name: "fake" },
      data: [{ secretKey: "k", remoteRef: { key: "k" } }],
    });
  const input = [
    manifest("SecretStore", "fake", namespace, { provider: fakeProvider({ k: canary }) }),
    secret("new"),
    secret("taken"),
  ];
  await putSecret(namespace, "taken", { k: "old", theirs: "x" });

  const diff = await esoSyncOn(input, "diff");
  expect(diff).toMatchObject({
    code: 1,
    stdout: `Secret "${namespace}/new"\n  +k\nSecret "${namespace}/taken"\n  ~k\n  -theirs\n`,
  });
  const apply = await esoSyncOn(input, "apply");
  expect(apply).toMatchObject({
    code: 2,
    stdout: `created Secret "${namespace}/new": +k\n1 written, 0 unchanged, 1 failed\n`,
    stderr: expect.stringContaining("Set --on-existing adopt to replace"),
  });
  expect((await esoSyncOn(input, "apply", "--on-existing", "adopt")).code).toBe(0);
  expect(await textOf(namespace, "taken")).toEqual({ k: canary });

  const before = await getSecret(namespace, "new");
  expect([(await esoSyncOn(input, "apply")).stdout, (await esoSyncOn(input, "diff")).code]).toEqual([
    "0 written, 2 unchanged, 0 failed\n",
    0,
  ]);
  expect([await getSecret(namespace, "new"), leaksOf(canary, diff.output + apply.output)]).toEqual([before, []]);
});

it("doctor names the first broken link of each", async () => {
  const namespace = await newNamespace();
  await putKv(`${namespace}/db`, { a: "1" });
  await putSecret(namespace, "tokens", { good: process.env.VAULT_TOKEN, bad: "hvs.wrong" });
  await putSecret(namespace, "target", { theirs: "x" });
  const store = (key: string) =>
    manifest("SecretStore", key, namespace, {
      provider: {
        vault: { server: process.env.VAULT_ADDR, path: "secret", auth: { tokenSecretRef: { name: "tokens", key } } },
      },
    });
  const secret = (name: string, from = "good", key = "db") =>
    manifest("ExternalSecret", name, namespace, {
      secretStoreRef: { name: from },
      dataFrom: [{ extract: { key: `${namespace}/${key}` } }],
    });
  const { code, stdout } = await esoSyncOn(
    [
      store("good"),
      store("bad"),
      secret("store", "none"),
      secret("login", "bad"),
      secret("key", "good", "none"),
      secret("target"),
      secret("sound"),
    ],
    "doctor",
  );
  expect([code, stdout.match(/(?<=BROKEN +)\w[\w ]+/g), stdout.match(/^ {2}fix/gm)?.length]).toEqual([
    2,
    ["store", "login", "remote key", "target"],
    4,
  ]);
});
