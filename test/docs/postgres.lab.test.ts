// The recipe of docs/guides/day-2.md, on a real PostgreSQL. A provisioner runs the Job's script.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startPostgres } from "../lab/postgres.js";
import { ROOT } from "../lab/tools.js";
import { textOf } from "../support/cluster.js";
import { start } from "../terraform/configs.js";

const page = readFileSync(join(ROOT, "docs/guides/day-2.md"), "utf8").split("### Rotating a database's password")[1];
const snippet = (language: string) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(page)[1];

it("never refuses a client during three rotations, one of which fails at first", async () => {
  const [{ ns, workspace, use }, database] = [await start("terraform"), await startPostgres()];
  onTestFinished(database.stop);
  await database.query("create role app_0 login; create role app_1 login");
  Object.assign(workspace.env, database.env);
  const read = (key: string) =>
    `$(kubectl get secret login -n ${ns} -o go-template='{{ .data.${key} | base64decode }}')`;
  workspace.write(
    `set -e\n[ -z "$BROKEN" ]\nexport username="${read("username")}" password="${read("password")}"\n${snippet("sh")}`,
    "job.sh",
  );
  const job = `
resource "terraform_data" "set_password" {
  triggers_replace = externalsecrets_secret.login.revision
  provisioner "local-exec" { command = "sh job.sh" }
}`;
  const recipe = `\n${snippet("hcl")}`
    .replace(/secret_name\n/, "$&depends_on = [terraform_data.set_password]\n")
    .replaceAll("apps/login", `${ns}/login`);
  const apply = (version: number, env = {}) =>
    use(recipe.replace(/version += 1/, `version = ${version}`), job).run(["apply", "-auto-approve"], { env });
  expect(await apply(1)).toMatchObject({ code: 0, stderr: "" });

  // The old pods keep their login until a run has ended. New ones take what the Secret has at that moment.
  let [ofOldPods, isRunning] = [await textOf(ns, "app"), true];
  const logins: (string | undefined)[] = [];
  const client = (async () => {
    while (isRunning)
      for (const { username, password } of [ofOldPods, await textOf(ns, "app")])
        logins.push(await database.query("select current_user", username, password));
  })();
  const first = ofOldPods;
  for (const [version, BROKEN] of [[2], [3, "yes"], [4], [5]] as const) {
    expect((await apply(version, { BROKEN })).code).toBe(BROKEN ? 1 : 0);
    ofOldPods = await textOf(ns, "app");
  }
  isRunning = false;
  await client;
  expect([[...new Set(logins)], ofOldPods.username]).toEqual([["app_0", "app_1"], "app_1"]);
  expect(await database.query("select 1", first.username, first.password)).toBeUndefined();
});
