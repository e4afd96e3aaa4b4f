/** @module-tag thorough */
// Follows docs/start/pulumi.md word for word, and holds each output that it shows against the real one.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { type Lab, startLab } from "../lab/lab.js";
import { withNodes } from "../lab/pods/nodes.js";
import { mustRun } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";
import { textOf } from "../support/cluster.js";
import { Stack } from "../support/stack.js";

const blocksOf = (page: string) =>
  [...readFileSync(join(ROOT, page), "utf8").matchAll(/```(\w+)\n([\s\S]*?)```/g)].map(([, language, text]) => ({
    language,
    text,
  }));
const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter(Boolean);

let lab: Lab;
beforeAll(async () => {
  lab = await withNodes(await startLab("current"));
});
afterAll(() => lab.stop());

it("the walk leads from an empty folder to a Deployment, with the output that it shows", async () => {
  const cwd = join(process.env.LAB_PROJECTS, "shop");
  mkdirSync(cwd);
  let [printed, outputs] = ["", 0];
  for (const { language, text } of blocksOf("docs/start/pulumi.md")) {
    // The lab has the packages already. test/compat/package.e2e.test.ts installs them.
    if (language === "sh")
      printed = (await mustRun("sh", ["-ec", text.replace(/^npm install .*/gm, "")], { cwd })).stdout;
    if (language === "ts") writeFileSync(join(cwd, "index.ts"), text);
    if (language !== "text") continue;
    expect(linesOf(printed), printed).toEqual(expect.arrayContaining(linesOf(text)));
    outputs++;
  }
  expect(outputs).toBe(4);
});

it("the README's program runs on today's Pulumi and Node.js", async () => {
  const stack = await Stack.create();
  writeFileSync(join(stack.folder, "Pulumi.yaml"), "name: test\nruntime: nodejs\n");
  writeFileSync(join(stack.folder, "index.ts"), blocksOf("README.md").find(({ language }) => language === "ts").text);
  await putKv("apps/db", { password: "p" });
  await stack.up();
  const versions = [await mustRun("pulumi", ["version"]), await mustRun("node", ["--version"])].map(
    ({ stdout }) => stdout,
  );
  expect([await textOf("default", "db"), ...versions]).toEqual([
    { password: "p" },
    "v3.277.0\n",
    expect.stringMatching(/^v24/),
  ]);
  await putKv("apps/db", { password: "rotated" });
  const shown = blocksOf("README.md").find(({ language }) => language === "text").text;
  const printed = await stack.preview();
  expect(linesOf(printed), printed).toEqual(expect.arrayContaining(linesOf(shown)));
  await stack.destroy();
});
