// `eso-sync validate` on each kind of thing that GitOps repositories hold.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../lab/tools.js";
import { esoSync, manifest } from "../support/cli.js";
import {
  CHART,
  DATA,
  FAKE,
  type Files,
  FLUX,
  kustomization,
  MAIN,
  repositoryOf,
  secret,
  store,
  templated,
  yaml,
} from "./repositories.js";

async function validate(files: Files, ...flags: string[]) {
  const cwd = repositoryOf(files);
  return esoSync(["validate", "-f", ".", ...flags], { cwd }).finally(() => rmSync(cwd, { recursive: true }));
}

const sound = { "secrets.yaml": [store(), secret()] };
const withStore = (...objects: object[]) => ({ "secrets.yaml": [store(), ...objects] });
const configMap = (data: object, name = "settings") => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, namespace: "shop" },
  data,
});
const generator = (kind: string, spec: object) => ({
  ...manifest(kind, "db", "shop", spec),
  apiVersion: "generators.external-secrets.io/v1alpha1",
});
const generated = (kind: string) =>
  manifest("ExternalSecret", "db", "shop", { dataFrom: [{ sourceRef: { generatorRef: { kind, name: "db" } } }] });
const push = (remoteRef: object) => ({
  ...manifest("PushSecret", "db", "shop", {
    secretStoreRefs: [MAIN],
    selector: { secret: { name: "db" } },
    data: [{ match: { secretKey: "a", remoteRef } }],
  }),
  apiVersion: "external-secrets.io/v1alpha1",
});
const owner = (name: string, target = {}, namespace?: null) =>
  secret({ target: { name: "db", ...target } }, name, namespace);
const fragment = (spec: object) => manifest("ExternalSecret", "db", "shop", spec);
const base = (...objects: object[]) => ({
  "base/all.yaml": [store(), ...objects],
  "base/kustomization.yaml": kustomization({ resources: ["all.yaml"] }),
});
const overlay = (fields: object, name = "live") => ({
  [`${name}/kustomization.yaml`]: kustomization({ resources: ["../base"], ...fields }),
});
const replacing = (path: string, name = "db") => ({
  patches: [{ target: { kind: "ExternalSecret", name }, patch: yaml([{ op: "replace", path, value: "db" }]) }],
});
const unset = secret({ target: { name: "SET_BY_OVERLAY" } });
const onlyFor = (condition: object) => store({ conditions: [condition] });
const stored = secret({
  target: { template: { templateFrom: [{ configMap: { name: "settings", items: [{ key: "out" }] } }] } },
});
const azure = { azurekv: { vaultUrl: "https://shop.example.com", auth: { managedIdentity: {} } } };
const ibm = (ref: object) => ({
  ibm: {
    serviceUrl: "https://example.com",
    auth: { secretRef: { secretApiKeySecretRef: { name: "a", key: "a", ...ref } } },
  },
});

describe.concurrent("finds nothing to say of", () => {
  it.each<[string, Files]>([
    [
      "another kind's Helm template",
      { ...sound, ...CHART, "web/templates/service.yaml": "{{- if .Values.on }}\nkind: Service\n{{- end }}\n" },
    ],
    [
      "a file that is not YAML and not ESO's",
      { ...sound, "proxy.json": '{ "admins": ${ADMINS} }', "old.yaml": Buffer.from([0x61, 0xe9]) },
    ],
    [
      "duplicates of other kinds",
      { ...sound, "east/a.yaml": configMap({ a: "1" }), "west/a.yaml": configMap({ a: "2" }) },
    ],
    [
      "another kind that quotes one of ESO's",
      {
        ...sound,
        "values.yaml": {
          apiVersion: "helm.toolkit.fluxcd.io/v2",
          kind: "HelmRelease",
          spec: { extra: [fragment({})] },
        },
      },
    ],
    [
      "one object in two environments",
      { "store.yaml": store(), "live/db.yaml": secret(), "test/db.yaml": secret({ refreshInterval: "1m" }) },
    ],
    [
      "one target in two folders that name no namespace",
      { "store.yaml": store(), "a/db.yaml": owner("a", {}, null), "b/db.yaml": owner("b", {}, null) },
    ],
    [
      "a store whose namespace a kustomization sets",
      {
        "db.yaml": secret({ secretStoreRef: { name: "own" } }),
        "store.yaml": manifest("SecretStore", "own", "other", { provider: FAKE }),
        "kustomization.yaml": kustomization({ namespace: "shop", resources: ["db.yaml", "store.yaml"] }),
      },
    ],
    ["a function of sprig", withStore(templated('{{ semverCompare ">=2" .password }}'))],
    [
      "a quoted scalar whose lines are not indented",
      { "a.yaml": yaml(store(), templated("TEXT")).replace("TEXT", "'{\n\"a\": {{ .password | toJson }}\n}'") },
    ],
    [
      "keys that dataFrom may give",
      withStore({
        ...templated("{{ .any }}"),
        spec: { ...templated("{{ .any }}").spec, dataFrom: [{ extract: { key: "db" } }] },
      }),
    ],
    [
      "a key that is tested for, and the fields of a parsed value",
      withStore(templated('{{ index . "a" | default "b" }}{{ with fromJson .password }}{{ .user }}{{ end }}')),
    ],
    [
      "two merges of different keys",
      withStore(
        owner("a", { creationPolicy: "Merge" }),
        secret({ target: { name: "db", creationPolicy: "Merge" }, data: [{ ...DATA[0], secretKey: "b" }] }, "b"),
      ),
    ],
    [
      "a selector that a label may yet meet",
      { "a.yaml": [onlyFor({ namespaceSelector: { matchLabels: { team: "a" } } }), secret()] },
    ],
    [
      "a generator, a PushSecret and a List",
      {
        "a.json": JSON.stringify({
          apiVersion: "v1",
          kind: "List",
          items: [store(), generator("Password", { length: 8 }), generated("Password"), push({ remoteKey: "a" })],
        }),
      },
    ],
    [
      "a file with a BOM, CRLF and a directive",
      { "a.yaml": `\ufeff%YAML 1.1\n---\n${yaml(store(), secret())}`.replaceAll("\n", "\r\n") },
    ],
  ])("%s", async (_, files) => {
    expect(await validate(files, "--strict")).toMatchObject({
      code: 0,
      stderr: "",
      stdout: expect.stringMatching(/^[1-9] objects checked, 0 not/),
    });
  });
});

describe.concurrent("warns, and fails only under --strict, of", () => {
  it.each<[string, Files, string]>([
    [
      "a Helm template",
      { ...CHART, "web/templates/db.yaml": secret({}, "db", "{{ .Release.Namespace }}") },
      "it is a Helm template, and is not checked. Pipe `helm template`",
    ],
    ["a Jinja template", { "a.yaml": yaml(secret()).replace("key: db", "key: {{ env }}/db") }, "it is a template"],
    ["a store that is kept elsewhere", { "db.yaml": secret() }, 'ClusterSecretStore "main" is not in the input'],
    [
      "a misspelt store",
      withStore(secret({ secretStoreRef: { ...MAIN, name: "mian" } })),
      'Write "main" if you meant that',
    ],
    [
      "a store of the other kind",
      withStore(secret({ secretStoreRef: { name: "main" } })),
      "Set kind to ClusterSecretStore",
    ],
    [
      "a patch",
      {
        ...base(secret()),
        ...overlay({ patches: [{ path: "p.yaml" }] }),
        "live/p.yaml": fragment({ refreshInterval: "5m" }),
      },
      "2 objects checked, 1 not checked",
    ],
    [
      "a patch that deletes",
      { ...sound, "drop.yaml": { $patch: "delete", ...fragment(undefined) } },
      "it is a kustomize patch",
    ],
    [
      "a fragment that no kustomization lists",
      { ...base(secret()), "base/old.yaml": fragment({ refreshInterval: "5m" }) },
      "does not list it",
    ],
    [
      "a base that an overlay completes",
      { ...base(unset), ...overlay(replacing("/spec/target/name", "d.*")) },
      "an overlay completes it",
    ],
    [
      "a base that a replacement completes",
      {
        ...base(unset),
        ...overlay({
          replacements: [{ targets: [{ select: { kind: "ExternalSecret" }, fieldPaths: ["spec.target.name"] }] }],
        }),
      },
      "an overlay completes it",
    ],
    [
      "a base that a component completes",
      {
        ...base(unset),
        ...overlay({ components: ["../part"] }),
        "part/kustomization.yaml": kustomization({ kind: "Component", ...replacing("/spec/target") }),
      },
      "an overlay completes it",
    ],
    [
      "a base that Flux's patch completes",
      { ...base(unset), "flux.yaml": { ...FLUX, spec: replacing("/spec/target/name") } },
      "an overlay completes it",
    ],
    [
      "Flux's variables",
      { "flux.yaml": FLUX, ...withStore(templated("{{ .password_${STAGE} }}", "${APP}-db")) },
      "it holds a variable",
    ],
    [
      "an API version that the chart does not serve",
      withStore({ ...secret(), apiVersion: "external-secrets.io/v1beta1" }),
      "no longer serves external-secrets.io/v1beta1",
    ],
    [
      "a key that only one branch names",
      withStore(templated("{{ if .password }}{{ .other }}{{ end }}")),
      'the key "other", which nothing fetches',
    ],
    [
      "a call that only older releases take",
      withStore(templated('{{ htpasswd "u" .password }}')),
      "a third argument for htpasswd",
    ],
    [
      "two owners in files side by side",
      { "store.yaml": store(), "a.yaml": owner("a"), "b.yaml": owner("b") },
      "declared twice",
    ],
    [
      "a merge into what another owns",
      withStore(owner("a"), owner("b", { creationPolicy: "Merge" })),
      "declared twice",
    ],
    [
      "an overlay for a namespace that is shut out",
      {
        "store.yaml": onlyFor({ namespaces: ["shop"] }),
        ...base(),
        "base/all.yaml": secret(),
        ...overlay({ namespace: "shop" }),
        ...overlay({ namespace: "test" }, "test"),
      },
      'shut namespace "test" out',
    ],
  ])("%s", async (_, files, words) => {
    expect(await validate(files)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^warning: /),
      output: expect.stringContaining(words),
    });
    expect(await validate(files, "--strict")).toMatchObject({ code: 2, stderr: expect.stringMatching(/^error: /) });
  });
});

describe.concurrent("fails on", () => {
  it.each<[string, Files, string]>([
    ["a scaffold's placeholder", withStore(secret({}, "<TEAM_NAME>-db")), "nothing fills <TEAM_NAME> in"],
    [
      "a slip in a ClusterExternalSecret",
      withStore(
        manifest("ClusterExternalSecret", "db", undefined, {
          externalSecretSpec: { secretStoreRef: MAIN, data: [{ secretKey: "a", remotRef: { key: "a" } }] },
        }),
      ),
      'data[0].remotRef: there is no such field. Write "remoteRef"',
    ],
    ["a slip in a PushSecret", withStore(push({ property: "a" })), "remoteRef.remoteKey: it is required"],
    ["a slip in a generator", { "a.yaml": generator("Password", { length: "long" }) }, "spec.length: it must be a"],
    [
      "a generator of no known kind",
      { "a.yaml": generated("Pasword") },
      '"Pasword" is not one of the choices. Write "Password"',
    ],
    [
      "a misspelt kind",
      { "a.yaml": { ...secret(), kind: "ExternalSecrets" } },
      'Write "ExternalSecret" if you meant that',
    ],
    [
      "a misspelt API group",
      withStore({ ...secret(), apiVersion: "external-secret.io/v1" }),
      "Write external-secrets.io/v1",
    ],
    [
      "a slip in another provider",
      {
        "a.yaml": store({
          provider: { onepassword: { vaults: {}, auth: { secretRef: { connectTokenSecretRef: {} } } } },
        }),
      },
      "connectHost: it is required",
    ],
    [
      "fields that exclude each other",
      { "a.yaml": store({ provider: { doppler: { auth: {} } } }) },
      "doppler.auth: its fields do not go together",
    ],
    [
      "a misspelt provider",
      { "a.yaml": store({ provider: { valut: {} } }) },
      'valut: there is no such field. Write "vault"',
    ],
    [
      "a short form that ESO lacks",
      { "a.yaml": store({ provider: azure }) },
      "azurekv.auth: only this package knows that field",
    ],
    [
      "a cluster store's key with no namespace",
      { "a.yaml": store({ provider: ibm({}) }) },
      "namespace: ESO requires it in a ClusterSecretStore",
    ],
    [
      "a key that its store cannot have",
      { "a.yaml": [store({ provider: ibm({ namespace: "a" }) }), secret()] },
      "is not a key of IBM Secrets Manager",
    ],
    [
      "a fault behind a duplicate",
      {
        "store.yaml": store(),
        "east/db.yaml": secret(),
        "west/db.yaml": secret({ target: { creationPolicy: "owner" } }),
      },
      "creationPolicy",
    ],
    [
      "a template that names a key which nothing fetches",
      withStore(templated("{{ .passwd }}")),
      'the key "passwd", which nothing fetches. Write "password"',
    ],
    [
      "the same in a ConfigMap beside it",
      { ...withStore(stored), "map.yaml": configMap({ out: "{{ $.passwd }}" }) },
      'the key "passwd"',
    ],
    [
      "a ConfigMap without that template",
      { ...withStore(stored), "map.yaml": configMap({}) },
      'ConfigMap "settings" has no key "out"',
    ],
    [
      "days, in a chart's plain file",
      { ...CHART, "web/templates/db.yaml": [store(), secret({ refreshInterval: "2d" })] },
      "refreshInterval: it is not a duration",
    ],
    [
      "an API version that is gone",
      withStore({ ...secret(), apiVersion: "external-secrets.io/v1alpha1" }),
      "apiVersion: ESO has no ExternalSecret",
    ],
    [
      "broken YAML",
      { "secrets.yaml": yaml(store(), secret()).replace("  data:\n    - secretKey", " data:\n    - secretKey") },
      "it is not valid YAML",
    ],
    [
      "a manifest in another encoding",
      { "a.yaml": Buffer.from(`# é\n${yaml(store())}`, "latin1") },
      "neither UTF-8 nor UTF-16",
    ],
    [
      "two owners of one Secret",
      withStore(owner("a"), owner("b")),
      'Secret "db" is declared twice: ExternalSecret "shop/a" at secrets.yaml',
    ],
    [
      "two owners that an overlay brings together",
      {
        ...base(owner("a", {}, null)),
        ...overlay({ namespace: "live", resources: ["../base", "b.yaml"] }),
        "live/b.yaml": owner("b"),
      },
      "declared twice",
    ],
    ["one name twice", withStore(secret(), secret({ refreshInterval: "1m" })), "it is also declared at"],
    [
      "a fault beside a variable",
      withStore(templated("${URL} {{ .db-password }}", "${APP}-db")),
      '{{ index . "db-password" }}',
    ],
    [
      "a fault that no overlay touches",
      {
        ...base(unset),
        ...overlay(replacing("/spec/refreshInterval")),
        ...overlay(replacing("/spec/target/name", "other"), "b"),
      },
      "spec.target.name",
    ],
    [
      "a slip in a patch",
      {
        ...base(secret()),
        ...overlay({ patchesStrategicMerge: ["p.yaml"] }),
        "live/p.yaml": fragment({ refreshIntervall: "5m" }),
      },
      'Write "refreshInterval"',
    ],
    [
      "a store that shuts the namespace out",
      { "a.yaml": [onlyFor({ namespaceRegexes: ["^team-"] }), secret()] },
      'shut namespace "shop" out',
    ],
    [
      "what the webhook refuses",
      withStore(secret({ target: { creationPolicy: "Merge", deletionPolicy: "Delete" } })),
      "only the owner of a Secret may delete it",
    ],
  ])("%s, with one error", async (_, files, words) => {
    const { code, stderr } = await validate(files);
    expect([code, stderr.match(/^error: .*/gm)]).toEqual([2, [expect.stringContaining(words)]]);
  });
});

it("passes over what --exclude matches, and follows a linked folder once", async () => {
  const broken = secret({}, "<NAME>");
  const cwd = repositoryOf({
    ...sound,
    "apps/scaffold/a.yaml": broken,
    "apps/a.tpl.yaml": broken,
    "docs/b/a.yaml": broken,
  });
  const outside = repositoryOf({ "other.yaml": secret({}, "other") });
  for (const [name, target] of Object.entries({ one: outside, two: outside, loop: cwd }))
    symlinkSync(target, join(cwd, name));
  const excluded = ["scaffold/", "*.tpl.yaml", "docs/**"].map((glob) => `--exclude=${glob}`);
  expect((await esoSync(["validate", "-f", cwd, ...excluded])).output).toBe(
    "3 objects checked, 0 not checked: 0 errors, 0 warnings\n",
  );
  for (const folder of [cwd, outside]) rmSync(folder, { recursive: true });
});

it("with --engine direct, takes our short forms and lists what that engine could not run", async () => {
  const files = {
    "a.yaml": [
      store({ provider: azure }),
      secret({ syncWindows: { kind: "allow", windows: [{ schedule: "* * * * *", duration: "1h" }] } }),
    ],
    "b.yaml": [manifest("SecretStore", "chef", "shop", { provider: { chef: {} } })],
  };
  const { code, stderr } = await validate(files, "--engine", "direct");
  expect([code, stderr.trim().split("\n")]).toEqual([
    2,
    [
      expect.stringContaining("spec.syncWindows: the direct engine cannot honour"),
      expect.stringContaining('the direct engine has no backend "chef"'),
    ],
  ]);
});

describe("for a pipeline", () => {
  const files = { "a, b/100%.yaml": [secret({ refreshInterval: "2d" })], "c.yaml": secret({}, "c") };
  const cause = "it is not a duration";

  it("prints JSON", async () => {
    const { summary, findings } = JSON.parse((await validate(files, "-o", "json")).stdout);
    expect(summary).toEqual({ checked: 2, notChecked: 0, errors: 1, warnings: 1 });
    expect(findings[0]).toEqual({
      severity: "error",
      file: "a, b/100%.yaml",
      line: 14,
      resource: 'ExternalSecret "shop/db"',
      field: "spec.refreshInterval",
      cause,
      fix: 'Write it as "30s" or "1h30m"',
      message: expect.stringContaining("a, b/100%.yaml:14: "),
    });
  });

  it("prints SARIF", async () => {
    const [{ results }] = JSON.parse((await validate(files, "-o", "sarif")).stdout).runs;
    const physicalLocation = { artifactLocation: { uri: "a%2C%20b/100%25.yaml" }, region: { startLine: 14 } };
    expect(results).toMatchObject([
      { level: "error", message: { text: expect.stringContaining(cause) }, locations: [{ physicalLocation }] },
      { level: "warning" },
    ]);
  });

  it("prints GitHub's annotations", async () => {
    const { code, stdout } = await validate(files, "-o", "github");
    expect([code, stdout.match(/^::.*?::/gm)]).toEqual([
      2,
      ["::error file=a%2C b/100%25.yaml,line=14::", "::warning file=c.yaml,line=7::"],
    ]);
  });

  it("has a pre-commit hook that checks the whole repository", async () => {
    const [{ entry, pass_filenames }] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
    const cwd = repositoryOf(files);
    expect([pass_filenames, (await esoSync(entry.split(" ").slice(1), { cwd })).stderr]).toEqual([
      false,
      expect.stringContaining(cause),
    ]);
    rmSync(cwd, { recursive: true });
  });
});
