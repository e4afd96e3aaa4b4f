/** @module-tag thorough */
// The commands of docs/guides/pipelines.md, on what the package itself renders for Flux.
import { expect, it } from "vitest";
import { newWorld } from "../hosts/support.js";
import { vaultOf } from "../hosts/world.js";
import { putKv } from "../lab/clients.js";
import { esoSync, esoSyncOn } from "../support/cli.js";
import { textOf } from "../support/cluster.js";
import { living } from "../support/life.js";

it("follows Flux's Kustomizations", async () => {
  const ns = await newWorld();
  await putKv(`${ns}/db`, { password: "first" });
  const first = { store: { provider: vaultOf(ns) }, secrets: { db: { dataFrom: [{ extract: `${ns}/db` }] } } };
  const { stack, edit } = await living(() => first, ns);
  const into = (directory: string) => edit({ engine: { render: { directory, tool: "flux" } } });
  expect(await into("../elsewhere").failingUp()).toContain(
    "render.repositoryPath: Flux reads paths from the repository's root",
  );
  await into("clusters/prod").up();
  const run = (line: string) => esoSync(line.split(" "), { cwd: stack.folder });
  expect(await run("validate -f clusters -o github")).toMatchObject({ code: 0 });
  expect(await run("validate --strict -k clusters/prod")).toMatchObject({
    code: 0,
    output: expect.stringMatching(/^2 objects checked/),
  });
  expect(await run("validate --strict -k clusters/prod/4-secrets")).toMatchObject({ code: 0 });
  expect(await run("doctor -f clusters/prod")).toMatchObject({ code: 0, stderr: "" });
  expect(await run(`diff -k clusters/prod --owner ${ns} --prune -o markdown`)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("+ password"),
  });
  expect(await run(`apply -k clusters/prod --owner ${ns} --prune`)).toMatchObject({ code: 0 });
  expect(await textOf(ns, "db")).toEqual({ password: "first" });
});

it("does not pass a strict check of nothing", async () => {
  const other = [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } }];
  expect([(await esoSyncOn(other, "validate")).code, (await esoSyncOn(other, "validate", "--strict")).code]).toEqual([
    0, 2,
  ]);
});

it("rotates a generated value when the rendered files raise its version", async () => {
  const ns = await newWorld();
  const { stack, edit } = await living(
    () => ({ store: "none", engine: { install: false, render: { directory: "out", tool: "argocd" } } }),
    ns,
  );
  const apply = async (version: number) => {
    await edit({ secrets: { db: { generate: { password: {}, version } } } }).up();
    expect((await esoSync(["apply", "-k", "out", `--owner=${ns}`, "--prune"], { cwd: stack.folder })).code).toBe(0);
    return (await textOf(ns, "db")).password;
  };
  const [first, second, again] = [await apply(1), await apply(2), await apply(2)];
  expect([second === first, again, (await textOf(ns, "db.generated"))["password.1"]]).toEqual([false, second, first]);
});
