// The programs that open each guide.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { putKv } from "../lab/clients.js";
import { ROOT } from "../lab/tools.js";
import { newNamespace, putSecret } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { Workspace } from "../terraform/workspace.js";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const firstBlock = (guide: string, language: string) =>
  new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(read(`docs/guides/${guide}.md`))[1];

/** The keys of the Secrets that each adds to the first program. */
const RUN = {
  secrets: { app: ["password", "token"] },
  generators: { admin: ["password"] },
  push: { admin: ["password"] },
  "day-2": { app: ["password", "username"], login: ["password", "username"] },
  "moving-in": { legacy: ["password"] },
};

async function inTerraform(guide: string, placed = (text: string) => text) {
  const workspace = new Workspace("tofu");
  symlinkSync(join(ROOT, "terraform"), join(workspace.folder, "terraform"));
  Object.assign(workspace.env, {
    TF_VAR_vault_addr: process.env.VAULT_ADDR,
    TF_VAR_vault_token: process.env.VAULT_TOKEN,
  });
  await workspace.write(placed(read("examples/terraform/main.tf") + firstBlock(guide, "hcl"))).must("init");
  return workspace;
}

async function inPulumi(guide: string, placed: (text: string) => string) {
  const stack = await Stack.create();
  const program = placed(
    read("examples/quick-start/index.ts").replace("{ ", "{ PushSecret, ") + firstBlock(guide, "ts"),
  );
  writeFileSync(join(stack.folder, "index.js"), transformSync(program, { loader: "ts", format: "cjs" }).code);
  return { apply: () => stack.up() };
}

for (const open of [inPulumi, inTerraform]) {
  it.concurrent.for(Object.keys(RUN))(`the guide %s runs, ${open.name}`, async (guide, { expect }) => {
    const ns = await newNamespace();
    await Promise.all([putKv(`${ns}/db`, { password: "p" }), putKv(`${ns}/api`, { token: "t" })]);
    if (guide === "moving-in") await putSecret(ns, "legacy", { password: "from before" });
    await (await open(guide, (text) => text.replace('"default"', `"${ns}"`).replaceAll("apps/", `${ns}/`))).apply();
    const all = await contentsOf(ns);
    const keys = Object.fromEntries(Object.entries(all).map(([name, data]) => [name, Object.keys(data)]));
    expect(keys).toEqual({ db: ["password"], ...RUN[guide] });
    if (guide === "moving-in") expect(all.legacy.password).toBe("from before");
  });
}

// These install ESO, need a Vault of their own, or render. Pipelines has no such program.
const others = readdirSync(join(ROOT, "docs", "guides"))
  .flatMap((name) => /(.*)\.md/.exec(name)?.[1] ?? [])
  .filter((guide) => !(guide in RUN) && guide !== "pipelines");

it.concurrent.for(others)("the guide %s is valid in Terraform", async (guide, { expect }) => {
  // A plan would have Helm fetch the real charts.
  const [command, said] = guide === "engines" ? ["validate", /is valid/] : ["plan", /Plan: \d+ to add/];
  expect(await (await inTerraform(guide)).must(command)).toMatch(said);
});
