// `npm run start:terraform`: examples/terraform on the lab. It checks all that it shows.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { kube, putKv } from "./clients.js";
import { withLab } from "./lab.js";
import { mustRun } from "./processes.js";
import { ROOT } from "./tools.js";

const SECRET = "/api/v1/namespaces/default/secrets/db";

withLab(async ({ folder }) => {
  const cwd = join(folder, "example");
  cpSync(join(ROOT, "examples", "terraform"), cwd, { recursive: true });
  const env = { TF_VAR_vault_addr: process.env.VAULT_ADDR, TF_VAR_vault_token: process.env.VAULT_TOKEN };
  const terraform = async (...args: string[]) => (await mustRun("terraform", args, { cwd, env })).stdout;
  await terraform("init");
  for (const step of ["Putting a password into Vault", "Rotating it"]) {
    console.log(`\n==> ${step}, and running \`terraform apply\``);
    const password = randomUUID();
    await putKv("apps/db", { username: "app", password });
    const printed = await terraform("apply", "-auto-approve");
    console.log(printed);
    assert.equal(atob((await kube("GET", SECRET)).data.password), password);
    assert(!(printed + readFileSync(join(cwd, "terraform.tfstate"), "utf8")).includes(password), "the password shows");
    console.log('==> Secret "db" has the value that Vault has, and the state does not.');
  }
  await terraform("destroy", "-auto-approve");
  assert.equal(await kube("GET", SECRET), undefined);
  console.log("\n==> After `terraform destroy`, the Secret is gone.");
  return 0;
});
