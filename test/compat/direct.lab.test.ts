// Every later release must change no data in these stacks of the direct engine.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CLAIMS_ANNOTATION } from "../../core/sync/claims/claims.js";
import { kube, putKv } from "../lab/clients.js";
import { mustRun } from "../lab/processes.js";
import { listSecrets, newNamespace, putSecret, secretPath, textOf } from "../support/cluster.js";
import { openSaved } from "../support/saved-stack.js";
import { Stack } from "../support/stack.js";

it("opens a stack of format 1, changes no data, and loads no cloud SDK for Vault", async () => {
  await newNamespace({}, "saved");
  await putKv("saved/db", { password: "not a real one" });
  const stack = (await Stack.create("saved")).use("saved.direct");

  if (process.env.RECORD) await putSecret("saved", "shared", { theirs: "x" });
  await openSaved(stack, "format-1.json", { secrets: secretPath("saved") });

  // The claim of the salted template loses its seed.
  const secrets = async () =>
    (await listSecrets("saved")).map((one) => (one.metadata.name === "salted" ? [one.metadata.uid, one.data] : one));
  const before = await secrets();
  expect(await stack.up()).toMatch(/salted": metadata only[\s\S]*~ 1 updated/);
  await stack.up("--expect-no-changes");
  expect(await secrets()).toEqual(before);
  const loaded = readFileSync(join(stack.folder, "loaded"), "utf8");
  expect(loaded).toContain("dist/index.js");
  expect(loaded).not.toMatch(/dist\/(aws|azure|gcp|ibm)\.js|@pulumi\/(kubernetes|aws|azure)/);
  await stack.destroy();
  expect([(await listSecrets("saved")).length, await textOf("saved", "shared")]).toEqual([1, { theirs: "x" }]);
});

it("knows claims of the first release after the stack and a resource are renamed", async () => {
  await kube("DELETE", secretPath("saved", "shared"));
  await mustRun("pulumi", ["stack", "rm", "--yes", "saved"], { cwd: Stack.newFolder() });
  const stack = await Stack.create("saved");
  await openSaved(stack.use("saved.direct"), "format-1.json", { secrets: secretPath("saved") });
  const uids = async () => (await listSecrets("saved")).map(({ metadata }) => metadata.uid);
  const before = await uids();
  await stack.rename("saved-renamed");
  await stack.use("saved.direct", { name: "renamed" }).up("--parallel=1");
  expect(await uids()).toEqual(before);
  await stack.destroy();
  expect(await uids()).toHaveLength(1);
});

it("opens claims of format 2 with no change", async () => {
  await newNamespace({}, "unlisted");
  await putKv("saved/name", { name: "made-from-a-value" });
  const stack = (await Stack.create("unlisted")).use("saved.unlisted");
  if (process.env.RECORD) await putSecret("unlisted", "shared", { theirs: "x" });
  await openSaved(stack, "claims-format-2.json", { secrets: secretPath("unlisted") });

  const before = await listSecrets("unlisted");
  expect(before.map(({ metadata }) => JSON.parse(metadata.annotations[CLAIMS_ANNOTATION]).format)).toEqual([2, 2]);
  await stack.up("--expect-no-changes");
  expect(await listSecrets("unlisted")).toEqual(before);
  await stack.destroy();
  expect([(await listSecrets("unlisted")).length, await textOf("unlisted", "shared")]).toEqual([1, { theirs: "x" }]);
});
