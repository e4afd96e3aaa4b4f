// `eso-sync diff --base`, and the Action that runs it. Neither has a cluster.
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { matcherOf } from "../../core/inspect/trace/spellings.js";
import { cronOf } from "../../core/schema/schedule.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { CLI, esoSync } from "../support/cli.js";
import { repositoryOf, secret, store } from "./repositories.js";

const namespace = (name: string) => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } });
const reading = (key: string, name: string) => secret({ data: [{ secretKey: "v", remoteRef: { key } }] }, name);
const generated = (name: string, version: string, more = {}) => ({
  ...secret({
    data: undefined,
    dataFrom: [{ sourceRef: { generatorRef: { kind: "Password", name: "pw" } } }],
    ...more,
  }),
  metadata: { name, namespace: "shop", annotations: { "pulumi-external-secrets/version": version } },
});
const api = {
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name: "api", namespace: "shop" },
  spec: { template: { spec: { containers: [{ envFrom: [{ secretRef: { name: "gone" } }] }] } } },
};
const BASE = [
  store(),
  namespace("old"),
  api,
  secret({}, "same"),
  secret({}, "gone"),
  reading("a", "moved"),
  generated("pw", "1"),
  generated("edited", "1"),
];
const HEAD = [
  store(),
  api,
  secret({}, "same"),
  secret({}, "new"),
  reading("b", "moved"),
  generated("pw", "2"),
  generated("edited", "1", { refreshInterval: "2h" }),
];

const diff = (base: object[], head: object[], ...args: string[]) =>
  esoSync(["diff", "-f", repositoryOf({ "all.yaml": head }), "--base", repositoryOf({ "all.yaml": base }), ...args], {
    env: { KUBECONFIG: "/absent" },
  });

it("names what is added, removed, re-sourced and generated anew, and what that reaches", async () => {
  const { code, stdout } = await diff(BASE, HEAD);
  expect([code, stdout]).toEqual([
    1,
    `Namespace "old"
  -it is removed, with all that it holds
Secret "shop/edited"
  ~it is generated anew, as ESO runs its generators at each edit
Secret "shop/gone"
  -it is removed
  this reaches Deployment "shop/api"
Secret "shop/moved"
  -it no longer reads a of ClusterSecretStore "main"
  +it reads b of ClusterSecretStore "main"
Secret "shop/new"
  +it is added, from db of ClusterSecretStore "main"
Secret "shop/pw"
  ~it is generated anew, as its version goes from 1 to 2
`,
  ]);
  expect((await diff(BASE, HEAD, "--engine=direct")).stdout).toContain(
    '"shop/edited"\n  ~its keys, template or settings change',
  );
});

it("is quiet for the same manifests, sees a store's change, and fails for a revision that it cannot read", async () => {
  expect(await diff(BASE, BASE.toReversed())).toMatchObject({ code: 0, output: "" });
  const other = store({ provider: { fake: { data: [] } } });
  expect((await diff([store(), secret()], [other, secret()])).stdout).toContain("re-sourced");
  expect(await diff([secret({ dta: [] })], [secret()])).toMatchObject({ code: 2 });
  expect(await esoSync(["diff", "-f", repositoryOf({ "a.yaml": HEAD }), "--base", "/absent"])).toMatchObject({
    code: 2,
  });
});

it("the Action compares a folder with the base commit, into the job's summary", async () => {
  const [cwd, temp] = [repositoryOf({ "live/all.yaml": BASE }), repositoryOf({})];
  const git = (...args: string[]) =>
    mustRun("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd });
  for (const args of [["init"], ["add", "."], ["commit", "-m", "a"]]) await git(...args);
  repositoryOf({ "live/all.yaml": HEAD }, cwd);
  symlinkSync(CLI, join(temp, "eso-sync"));
  const files = { GITHUB_STEP_SUMMARY: join(temp, "summary"), GITHUB_OUTPUT: join(temp, "output"), RUNNER_TEMP: temp };
  const env = { ...files, FOLDER: "live", BASE: "HEAD", PATH: [temp, process.env.PATH].join(delimiter) };
  await mustRun(
    "bash",
    ["-eo", "pipefail", "-c", parse(readFileSync(join(ROOT, "action.yml"), "utf8")).runs.steps[1].run],
    { cwd, env },
  );
  expect(readFileSync(files.GITHUB_STEP_SUMMARY, "utf8")).toContain(
    "**5 Secrets would change, and 1 namespace would go**, 1 unchanged",
  );
});

it.each([
  ["arn:aws:secretsmanager:eu-west-1:123456789012:secret:apps/db-AbC123", "apps/db", true],
  ["apps/db", "arn:aws:secretsmanager:eu-west-1:123456789012:secret:apps/db-AbC123", true],
  ["arn:aws:ssm:eu-west-1:123456789012:parameter/apps/db", "/apps/db", true],
  ["projects/1/secrets/db/versions/3", "db", true],
  ["https://shop.vault.azure.net/secrets/DB/0a1b", "secret/db", true],
  [
    "crn:v1:bluemix:public:secrets-manager:eu-de:a/1:2:secret:0b5571f7-21e6-42b7-91c5-3f5ac9793a46",
    "kv/0b5571f7-21e6-42b7-91c5-3f5ac9793a46",
    true,
  ],
  ["other/apps/db", "apps/db", false],
])("trace %s finds the key %s: %s", (subject, key, isFound) => expect(matcherOf(subject)([key])).toBe(isFound));

it.each([
  ["1m", "*/1 * * * *"],
  ["30m", "*/30 * * * *"],
  ["1h", "0 */1 * * *"],
  ["24h", "0 0 * * *"],
  ...["0s", "30s", "7m", "90m", "5h", "48h"].map((every) => [every, undefined]),
])("a schedule of every %s is %s", (every, cron) => expect(cronOf(every)).toBe(cron));
