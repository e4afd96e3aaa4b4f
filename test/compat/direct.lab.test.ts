// Every later release must find nothing to do in this stack of the direct engine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { listSecrets, newNamespace, putSecret, secretPath, textOf } from "../support/cluster.js";
import { record, restore } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";

it("opens a stack of format 1 with no change, and loads no cloud SDK for Vault", async () => {
  await newNamespace({}, "saved");
  await putKv("saved/db", { password: "not a real one" });
  const stack = (await Stack.create("saved")).use("saved.direct");

  if (process.env.RECORD) await putSecret("saved", "shared", { theirs: "x" });
  await (process.env.RECORD ? record : restore)(stack, "format-1.json", { secrets: secretPath("saved") });

  const before = await listSecrets("saved");
  await stack.up("--expect-no-changes");
  expect(await listSecrets("saved")).toEqual(before);
  const loaded = readFileSync(join(stack.folder, "loaded"), "utf8");
  expect(loaded).toContain("dist/index.js");
  expect(loaded).not.toMatch(/@aws-sdk|@azure|google-(cloud|auth|gax)|ibm-cloud|@pulumi\/(kubernetes|aws|azure)/);
  await stack.destroy();
  expect([(await listSecrets("saved")).length, await textOf("saved", "shared")]).toEqual([1, { theirs: "x" }]);
});
