// The programs that open each guide, and every example in HCL.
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

/** The keys of the Secrets that each adds to the first program. */
const RUN = {
  secrets: { app: ["password", "token"] },
  generators: { admin: ["password"] },
  push: { admin: ["password"] },
  "day-2": { app: ["password", "username"], login: ["password", "username"] },
  "moving-in": { legacy: ["password"] },
};

const blocksOf = (guide: string, language: string) =>
  [...read(`docs/guides/${guide}.md`).matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, "g"))].map(
    ([, code]) => code,
  );

async function inTerraform(guide: string, placed = (text: string) => text, added = blocksOf(guide, "hcl")[0]) {
  const workspace = new Workspace("tofu");
  symlinkSync(join(ROOT, "terraform"), join(workspace.folder, "terraform"));
  Object.assign(workspace.env, {
    TF_VAR_vault_addr: process.env.VAULT_ADDR,
    TF_VAR_vault_token: process.env.VAULT_TOKEN,
    TF_VAR_mail_key: "key",
    TF_VAR_token: "token",
  });
  await workspace.write(placed(read("examples/terraform/main.tf") + added)).must("init");
  return workspace;
}

async function inPulumi(guide: string, placed: (text: string) => string) {
  const stack = await Stack.create();
  const program = placed(
    read("examples/quick-start/index.ts").replace("{ ", "{ PushSecret, ") + blocksOf(guide, "ts")[0],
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

// Pipelines is about eso-sync alone.
const guides = readdirSync(join(ROOT, "docs", "guides"))
  .flatMap((name) => /(.*)\.md/.exec(name)?.[1] ?? [])
  .filter((guide) => guide !== "pipelines");

/** These would reach IBM, Helm's repositories, or a store that ESO keeps. */
const isOnlyValidated = (code: string) => /_ibm_|modules\/operator|data "externalsecrets_store"/.test(code);

async function planAll(blocks: string[]) {
  const ns = await newNamespace();
  await putKv(`${ns}/db`, { password: "p" });
  const placed = (text: string) => text.replaceAll("apps/", `${ns}/`);
  if (blocks.some(isOnlyValidated)) await (await inTerraform("", placed, blocks.join(""))).must("validate");
  return (await inTerraform("", placed, blocks.filter((code) => !isOnlyValidated(code)).join(""))).must("plan");
}

it.concurrent.for(guides)("every example of the guide %s is planned in Terraform", async (guide, { expect }) => {
  const blocks = blocksOf(guide, "hcl");
  // The other snippets of these are about Pulumi's own resources, or set one argument.
  if (!["gitops", "moving-in", "engines"].includes(guide))
    expect(blocks.length).toBeGreaterThanOrEqual(blocksOf(guide, "ts").length);
  expect(await planAll(blocks)).toMatch(/Plan: \d+ to add/);
});

it("every example of the provider's reference is planned", async ({ expect }) => {
  const folder = "scripts/generate/terraform-examples";
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter((name) => name.endsWith(".tf"));
  expect(await planAll(files.map((name) => read(`${folder}/${name}`)))).toContain("Plan: 13 to add");
});
