import { expect, it } from "vitest";
import { putKv } from "../../lab/clients.js";
import { getSecret, listSecrets, newNamespace, putSecret, textOf, watchDeletes } from "../../support/cluster.js";
import { Stack } from "../../support/stack.js";

it("fails on, adopts or merges into a Secret that exists", async () => {
  const ns = await newNamespace();
  await putKv(`${ns}/v`, { a: "1", b: "2", c: "3" });
  await putSecret(ns, "taken", { theirs: "x" }, { metadata: { annotations: { "meta.helm.sh/release-name": "shop" } } });
  await putSecret(ns, "shared", { theirs: "x" });
  const stack = await Stack.create();
  const program = (onExisting: string, keys: string[]) => stack.use("direct.existing", { ns, onExisting, keys });

  expect(await program("fail", ["a"]).failing("preview")).toContain(
    `ExternalSecret "taken", onExisting: Secret "${ns}/taken" exists and belongs to Helm release "shop"; its keys are theirs. Set onExisting to "adopt" to replace its content, or onExisting to "merge" to write only our keys.`,
  );
  await program("adopt", ["a"]).up();
  expect(await textOf(ns, "taken")).toEqual({ a: "1" });
  expect(await textOf(ns, "shared")).toEqual({ theirs: "x", a: "1", b: "2" });

  await program("fail", ["c"]).up();
  expect(await textOf(ns, "shared")).toEqual({ theirs: "x", c: "3", b: "2" });

  await stack.destroy();
  expect((await listSecrets(ns)).map(({ metadata }) => [metadata.name, metadata.annotations])).toEqual([
    ["kept", undefined],
    ["shared", undefined],
  ]);
  expect(await textOf(ns, "shared")).toEqual({ theirs: "x" });
  expect(await textOf(ns, "kept")).toEqual({ a: "1" });
});

it("keeps a Secret through renames, moves and replacements, and refuses a second declaration", async () => {
  const ns = await newNamespace();
  await putKv(`${ns}/v`, { a: "1" });
  const stack = await Stack.create();
  await stack.use("direct.beforeMoves", { ns }).up();
  const stays = await getSecret(ns, "stays");
  const deletes = await watchDeletes(ns);

  await stack.use("direct.afterMoves", { ns }).up();
  expect(await getSecret(ns, "stays")).toEqual(stays);
  expect(await stack.up("--replace", "**::new-secrets", "--replace", "**::set-secrets")).toMatch(/2 replaced/);
  expect(await stack.outputs()).toEqual({ revision: "1" });

  expect(await stack.use("direct.afterMoves", { ns, twice: true }).failingUp()).toContain(
    `ExternalSecret "again": Secret "${ns}/joins" is declared twice: SecretSet "set", member "joins" declares it too.`,
  );
  const other = (await Stack.create()).use("direct.rival", { ns });
  expect(await other.failingUp()).toContain(
    `is declared twice: ExternalSecret "new" of stack organization/test/${stack.name} has claimed it`,
  );

  expect((await deletes()).sort()).toEqual(["before", "dropped"]);
  expect((await listSecrets(ns)).map(({ metadata }) => metadata.name)).toEqual([
    "after",
    "joins",
    "leaves",
    "renamed",
    "stays",
  ]);
});

it("syncs the rest of a set of 200 when one member fails, and finishes the next time", async () => {
  const ns = await newNamespace();
  const names = Array.from({ length: 200 }, (_, index) => `s${index}`);
  await Promise.all(names.filter((name) => name !== "s77").map((name) => putKv(`${ns}/${name}`, { name })));
  const stack = await Stack.create();
  stack.use("direct.many", { ns, names });

  const output = await stack.failing("up", "--yes");
  expect(output).toContain("1 of 200 Secrets failed; the others are synced.");
  expect(output).toContain(
    `SecretSet "many", member "s77", dataFrom[0]: SecretStore "vault" has no key "${ns}/s77". Create it`,
  );
  const synced = await listSecrets(ns);
  expect(synced).toHaveLength(199);

  await putKv(`${ns}/s77`, { name: "s77" });
  await stack.up();
  expect(await textOf(ns, "s77")).toEqual({ name: "s77" });
  expect((await listSecrets(ns)).filter(({ metadata }) => metadata.name !== "s77")).toEqual(synced);
  expect((await stack.outputs()).all[`${ns}/s77`]).toEqual({ secretName: "s77", keys: ["name"], revision: "1" });
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
});
