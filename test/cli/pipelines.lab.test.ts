// The commands that run manifests, as a pipeline uses them.
import { describe, expect, it } from "vitest";
import { kube, kubeconfigOf } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { startClusterProxy } from "../lab/proxy.js";
import { esoSync, esoSyncOn } from "../support/cli.js";
import {
  listSecrets,
  namesOf,
  newAccount,
  newNamespace,
  putSecret,
  SECRET_RIGHTS,
  textOf,
  unique,
} from "../support/cluster.js";
import { CHART, FLUX, kustomization, repositoryOf, secret, store, templated, yaml } from "./repositories.js";

const namesIn = async (namespace: string) => namesOf(await listSecrets(namespace));

it("builds an overlay with the real kustomize for every command, and never guesses at one", async () => {
  const namespace = await newNamespace();
  const patch = yaml([{ op: "replace", path: "/spec/data/0/secretKey", value: "patched" }]);
  const cwd = repositoryOf({
    "base/all.yaml": [store(), secret()],
    "base/kustomization.yaml": kustomization({ resources: ["all.yaml"] }),
    "live/kustomization.yaml": kustomization({
      namespace,
      resources: ["../base"],
      patches: [{ target: { kind: "ExternalSecret" }, patch }],
    }),
  });
  const codeOf = async (...args: string[]) => (await esoSync(args, { cwd })).code;
  expect(await esoSync(["apply", "-f", "."], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("a kustomization in the input changes it. Pass"),
  });
  const codes = [];
  for (const command of ["validate", "eval", "doctor", "diff", "apply", "diff"])
    codes.push(await codeOf(command, "-k", "live"));
  expect([codes, await textOf(namespace, "db")]).toEqual([[0, 0, 0, 1, 0, 0], { patched: "example" }]);
  expect(await esoSync(["validate", "-k", "none"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("kustomize could not build it"),
  });
  expect((await esoSync(["validate", "-k", "live"], { cwd, env: { PATH: "" } })).stderr).toContain(
    "-k needs kubectl or kustomize",
  );
});

it.each([
  ["it is a Helm template", { ...CHART, "web/templates/a.yaml": [store(), templated('{{ "{{ .password }}" }}')] }],
  ["a variable that Flux fills in", { "flux.yaml": FLUX, "a.yaml": [store(), templated("${APP}")] }],
  ["the input holds no ExternalSecret", { "a.yaml": store() }],
])("apply and diff refuse where %s", async (words, files) => {
  for (const command of ["apply", "diff"])
    expect(await esoSync([command, "-f", repositoryOf(files)])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
});

it("prints JSON from every command, and a diff for a pull request", async () => {
  const namespace = await newNamespace();
  await putSecret(namespace, "taken", { password: "old", theirs: "x" });
  const input = [store(), secret({}, "db", namespace), secret({}, "taken", namespace)];
  const printed = async (command: string) => JSON.parse((await esoSyncOn(input, command, "-o", "json")).stdout);
  expect((await esoSyncOn(input, "diff", "-o", "markdown")).stdout).toBe(
    `**2 Secrets would change**, 0 unchanged, 0 failed\n\n\`\`\`diff\n@@ ${namespace}/db @@\n+ password\n@@ ${namespace}/taken @@\n! password\n- theirs\n\`\`\`\n`,
  );
  expect(await printed("apply")).toEqual({
    summary: { written: 1, unchanged: 0, failed: 1 },
    secrets: [{ secret: `${namespace}/db`, action: "created", changes: ["+password"] }],
    findings: [expect.objectContaining({ severity: "error", file: "stdin", field: "onExisting" })],
  });
  expect(await printed("diff")).toEqual({
    summary: { changed: 1, unchanged: 1, failed: 0 },
    secrets: [{ secret: `${namespace}/taken`, changes: ["~password", "-theirs"] }],
    findings: [],
  });
  expect(await printed("doctor")).toMatchObject({
    summary: { sound: 1, broken: 1 },
    secrets: [{}, { broken: { link: "target" } }],
  });
});

describe("apply --prune", () => {
  const applyAs = (owner: string, objects: object[], ...flags: string[]) =>
    esoSyncOn([store(), ...objects], "apply", "--owner", owner, ...flags);

  it("deletes what its owner no longer declares, in any namespace, and nothing of anyone else's", async () => {
    const [here, there, owner] = [await newNamespace(), await newNamespace(), unique("owner")];
    await putSecret(here, "shared", { theirs: "x" });
    const [stays, moved] = [secret({}, "stays", here), (name: string) => secret({ target: { name } }, "moved", here)];
    await esoSyncOn([store(), stays, secret({}, "unnamed", here)], "apply");
    await applyAs(`${owner}2`, [secret({}, "rival", here)]);
    const merged = secret({ target: { creationPolicy: "Merge" } }, "shared", here);
    const first = [
      stays,
      moved("before"),
      merged,
      secret({ target: { creationPolicy: "Orphan" } }, "kept", here),
      secret({}, "goes", there),
    ];
    expect((await applyAs(owner, first, "--prune")).code).toBe(0);

    const next = [stays, moved("after")];
    const before = await namesIn(here);
    expect((await esoSyncOn([store(), ...next], "diff", "--owner", owner, "--prune")).stdout).toContain(
      `Secret "${there}/goes"\n  it would be pruned`,
    );
    const broken = secret({ data: [{ secretKey: "a", remoteRef: { key: "absent" } }] }, "broken", here);
    for (const input of [[stays, broken], [stays, { ...broken, spec: { slip: 1 } }], []])
      expect([(await applyAs(owner, input, "--prune")).code, await namesIn(here), await namesIn(there)]).toEqual([
        2,
        before,
        ["goes"],
      ]);

    expect((await applyAs(owner, next, "--prune")).stdout).toContain("1 written, 1 unchanged, 4 pruned, 0 failed");
    expect([await namesIn(here), await namesIn(there), await textOf(here, "shared")]).toEqual([
      ["after", "kept", "rival", "shared", "stays", "unnamed"],
      [],
      { theirs: "x" },
    ]);
    expect((await applyAs(owner, next, "--prune")).stdout).toBe("0 written, 2 unchanged, 0 pruned, 0 failed\n");
    expect((await applyAs(`${owner}2`, [stays])).stderr).toContain("is declared twice");
  });

  it("lets a renamed manifest take over its own Secret", async () => {
    const [namespace, owner] = [await newNamespace(), unique("owner")];
    const uids = [];
    for (const name of ["old", "new"]) {
      expect((await applyAs(owner, [secret({ target: { name: "db" } }, name, namespace)], "--prune")).code).toBe(0);
      uids.push((await listSecrets(namespace)).map(({ metadata }) => metadata.uid));
    }
    expect(uids[1]).toEqual(uids[0]);
  });

  it("needs an owner, and names the right that it lacks", async () => {
    const namespace = await newNamespace();
    const { token } = await newAccount(namespace, [
      { ...SECRET_RIGHTS[0], verbs: [...SECRET_RIGHTS[0].verbs, "list"] },
    ]);
    const flags = ["--prune", "--kubeconfig", `${repositoryOf({ config: kubeconfigOf({ token }) })}/config`];
    const input = [secret({}, "db", namespace)];
    expect((await esoSyncOn(input, "apply", ...flags)).stderr).toContain("Pass --owner NAME");
    expect((await applyAs("a", input, ...flags)).stderr).toContain('Grant "list" on secrets, or pass -n');
    expect((await applyAs("a", input, ...flags, "-n", namespace)).code).toBe(0);
  });
});

describe("SIGTERM", () => {
  async function applyUntil(isTime: (request: { method: string; path: string }) => boolean, items: object[]) {
    const cluster = await startClusterProxy();
    const KUBECONFIG = cluster.kubeconfig;
    let pid: number | undefined;
    cluster.spoil = (request) => {
      // Later than the answer, by which time the command is at its next step.
      if (pid && isTime(request)) setTimeout(process.kill, 100, pid, "SIGTERM");
      if (isTime(request)) pid = undefined;
      return undefined;
    };
    const onStart = (id: number) => {
      pid = id;
    };
    cluster.latencyMs = 50;
    return esoSync(["apply", "-f", "-"], { input: JSON.stringify(items), env: { KUBECONFIG }, onStart }).finally(
      cluster.close,
    );
  }

  it("finishes the immutable Secrets that are under way, and starts no other", async () => {
    const namespace = await newNamespace();
    const all = (value: string) => [
      store({ provider: { fake: { data: [{ key: "db", value }] } } }),
      ...Array.from({ length: 400 }, (_, index) => secret({ target: { immutable: true } }, `s${index}`, namespace)),
    ];
    await esoSyncOn(all("old"), "apply");
    const { code, stdout, stderr } = await applyUntil(({ method }) => method === "DELETE", all("new"));
    const values = (await listSecrets(namespace)).map(({ data }) => atob(data.password));
    const written = values.filter((value) => value === "new").length;
    expect([code, stderr, values.length]).toEqual([2, "error: the run was stopped. Run it again.\n", 400]);
    expect([stdout.match(/^recreated/gm).length, written < 400]).toEqual([written, true]);
    await kube("DELETE", `/api/v1/namespaces/${namespace}`);
  });

  it("ends a template that is running", async () => {
    const namespace = await newNamespace();
    const slow = { template: { data: { a: '{{ range 95 }}{{ bcrypt "a" }}{{ end }}' } } };
    const { code, stderr } = await applyUntil(
      ({ method }) => method === "GET",
      [store(), secret({ target: slow }, "slow", namespace)],
    );
    expect([code, stderr, await namesIn(namespace)]).toEqual([2, "error: the run was stopped. Run it again.\n", []]);
  });
});

it.each([
  "'one\ntwo\n\nthree'",
  '"one \\\n two\n\tthree"',
  "'it''s\n# no comment\n}'",
  String.raw`"\'\e\N\_\x41\u00e9\U0001F511"`,
  '"touching"# a comment',
  "plain\n          and folded",
  "|+\n          kept\n\n",
  ">-\n          folded\n\n           indented\n          text",
  "|2\n            deep\n          shallow",
  "!!binary aGk=",
  "!!str 010",
  "!custom text",
  "2001-12-14T21:59:43Z",
  "1:30",
  "a:b #c",
  "\t'after a tab'",
  "=",
  "-x ?y",
])("reads the scalar %j as kubectl does", async (scalar) => {
  const input = `${yaml(store(), templated("TEXT")).replace("TEXT", () => scalar)}  refreshInterval: 1h\n  dataFrom: [\n{ find: { name: {\nregexp: "^$" } } }, # none\n]\n`;
  const { stdout } = await mustRun(
    "kubectl",
    ["label", "--local", "-f", "-", "a=b", "-o", "jsonpath={.spec.target.template.data.out}"],
    { input },
  );
  const ours = await esoSync(["eval", "-f", "-", "--reveal", "-o", "json"], { input });
  expect([ours.stderr, Buffer.from(JSON.parse(ours.stdout).items[0]?.data.out ?? "", "base64").toString()]).toEqual([
    "",
    stdout,
  ]);
});
