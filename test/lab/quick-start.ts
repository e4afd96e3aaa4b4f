// `npm start`: the root Pulumi project on the lab. It checks all that it shows.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { kube, putKv } from "./clients.js";
import { withLab } from "./lab.js";
import { mustRun } from "./processes.js";
import { ROOT } from "./tools.js";

const SECRET = "/api/v1/namespaces/default/secrets/db";
const say = (text: string) => console.log(`\n==> ${text}`);

withLab(async () => {
  const pulumi = async (...args: string[]) =>
    (await mustRun("pulumi", [...args, "--non-interactive"], { cwd: ROOT })).stdout;

  const sync = async () => {
    const password = randomUUID();
    await putKv("apps/db", { username: "app", password });
    const printed = await pulumi("up", "--yes");
    console.log(printed);
    const outputs = JSON.parse(await pulumi("stack", "output", "--json"));
    assert.deepEqual((await kube("GET", SECRET)).data, { username: btoa("app"), password: btoa(password) });
    assert.deepEqual(outputs.keys, ["password", "username"]);
    const told = printed + (await pulumi("stack", "export", "--show-secrets"));
    assert(!told.includes(password) && !told.includes(btoa(password)), "the password is in the output or the state");
    say(
      `Secret "${outputs.secretName}" has the keys ${outputs.keys.join(", ")} and revision ${outputs.revision}. Its values are Vault's, and are not in state.`,
    );
    return outputs.revision;
  };

  process.on("exit", () => rmSync(join(ROOT, "Pulumi.lab.yaml"), { force: true }));
  await pulumi("stack", "init", "lab");
  say("Putting a password into Vault, and running `pulumi up`");
  const first = await sync();
  say("Rotating the password in Vault, and running `pulumi up` again");
  assert.notEqual(await sync(), first);
  say("Running `pulumi destroy`");
  console.log(await pulumi("destroy", "--yes"));
  assert.equal(await kube("GET", SECRET), undefined);
  say("The Secret is gone.");
  return 0;
});
