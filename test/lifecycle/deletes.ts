// What must hold of a delete, whichever engine syncs and whichever Pulumi runs.
import { expect, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import type { EngineName } from "../programs/parts.js";
import { encode, leaksOf, secretPath, unique } from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { deployed, FIRST } from "./deployed.js";

const KEPT = "is kept for now";

export function testDeletes(engine: EngineName) {
  it.concurrent("keeps what has retainOnDelete, its own or its parent's", async () => {
    const retainOnDelete = true;
    const resources = {
      db: { secrets: "db", options: { retainOnDelete } },
      set: { secrets: ["a", "b"], parent: { retainOnDelete } },
      plain: { secrets: "plain" },
    };
    const { stack, edit, before, uids } = await deployed({ engine, resources });
    await edit({ resources: { ...resources, set: { ...resources.set, secrets: ["a"] } } }).up();
    await stack.destroy();
    expect(await uids()).toEqual({ ...before, plain: undefined });
  });

  it.concurrent("deletes nothing in a run in which a resource fails, and settles it in the next good run", async () => {
    const { edit, before, uids } = await deployed({ engine, resources: { ...FIRST, late: { secrets: "late" } } });
    const resources = {
      renamed: { secrets: "db", waits: "input" },
      set: { secrets: ["a"], waits: "input" },
      inside: { secrets: "late", waits: "apply" },
    } as const;
    const why = Stack.usesPlugin ? "" : "a resource failed or was not created in this run. The next `pulumi up`";
    expect(await edit({ resources, foreign: { fails: true } }).failingUp("--continue-on-error")).toContain(
      `${KEPT}, as ${why}`,
    );
    expect(await uids()).toEqual(before);

    // No resource of ours can tell here that anything is amiss.
    await edit({ resources: { inside: resources.inside }, foreign: { fails: true } }).failingUp("--continue-on-error");
    expect(await uids()).toEqual(before);

    await edit({ resources, foreign: {} }).up();
    expect(await uids()).toEqual({ ...before, b: undefined });
  });

  it.concurrent("keeps a member that left its set, in a run that is aimed at the set", async () => {
    const { stack, edit, before, uids } = await deployed({ engine });
    edit({ resources: { db: FIRST.db, set: { secrets: ["a"] }, b: { secrets: "b" } } });
    expect(await stack.failingUp("--target=**::set", "--target-dependents")).toContain(KEPT);
    expect(await uids()).toEqual(before);
    await stack.up();
    expect(await uids()).toEqual(before);
    await stack.destroy();
    expect(await uids()).toEqual({});
  });

  it.concurrent("deletes a member that came and went in runs which skipped the roster", async () => {
    const { edit, before, uids } = await deployed({ engine });
    await edit({ resources: { ...FIRST, set: { secrets: ["a", "b", "c"] } } }).up("--target=**::set-*secrets");
    expect(await uids()).toHaveProperty("c");
    await edit().up();
    expect(await uids()).toEqual(before);
  });

  it.concurrent("knows its own claims after the stack is renamed", async () => {
    const { stack, edit, before, uids } = await deployed({ engine });
    await stack.rename(unique("renamed"));
    const resources = {
      db: { secrets: "next" },
      group: FIRST.set,
      database: { secrets: "db", waits: "input" },
    } as const;
    await edit({ resources, foreign: { fails: true } }).failingUp("--continue-on-error", "--parallel=1");
    await edit({ resources, foreign: {} }).pulumi("up", "--yes");
    expect(await uids()).toEqual({ ...before, next: expect.any(String) });
    await stack.destroy();
    expect(await uids()).toEqual({});
  });

  it.concurrent("deletes last also under deleteBeforeReplace", async () => {
    const { stack, edit, before, uids } = await deployed({ engine, everywhere: { deleteBeforeReplace: true } });
    await edit({ resources: { db: { secrets: "next", isBroken: true }, set: { secrets: ["a"] } } }).failingUp(
      "--continue-on-error",
    );
    expect(await uids()).toEqual(before);
    await edit({ resources: { db: { secrets: "next" }, set: { secrets: ["a"] } } }).upToTheEnd();
    expect(await uids()).toEqual({ a: before.a, next: expect.any(String) });
    const settled = await uids();
    await stack.up("--replace=**::*secrets", "--replace=**::*roster");
    await stack.up("--expect-no-changes");
    expect(await uids()).toEqual(settled);
    await stack.destroy();
    expect(await uids()).toEqual({});
  });

  it.concurrent("leaves the outputs of a resource that is not targeted, and previews no write for it", async () => {
    const { ns, stack, edit } = await deployed({ engine, foreign: { value: "1" } });
    const outputs = await stack.outputs();
    expect(outputs.db).toEqual({ secretName: "db", keys: ["a"], revision: "1" });
    await putKv(`${ns}/v`, { a: "rotated" });
    edit({ resources: { ...FIRST, db: { secrets: "next" } }, foreign: { value: "2" } });
    expect(await stack.pulumi("up", "--yes", "--target=**::foreign")).not.toMatch(/will \w+/);
    expect(await stack.outputs()).toEqual(outputs);
  });

  it.concurrent("reports a hand edit and a hand delete on refresh, and stores no value", async () => {
    const { ns, stack } = await deployed({ engine });
    const refresh = ["refresh", "--yes", "--skip-preview", "--expect-no-changes"];
    await stack.pulumi(...refresh);
    // The controller would repair a Secret at once, so there the edit is to what it does not repair.
    const pathOf = (name: string) =>
      engine === "direct"
        ? secretPath(ns, name)
        : `/apis/external-secrets.io/v1/namespaces/${ns}/externalsecrets/${name}`;
    const edit =
      engine === "direct" ? { data: encode({ a: "edited-by-hand" }) } : { spec: { secretStoreRef: { name: "other" } } };
    await kube("PATCH", pathOf("db"), edit);
    expect(await stack.failing(...refresh)).toMatch(/Secret "[\w-]+\/db" has drifted: it was edited at/);
    await kube("DELETE", pathOf("b"));
    expect(await stack.failing(...refresh)).toMatch(/Secret "[\w-]+\/b" has drifted: it was deleted/);
    await stack.exported("--show-secrets");
    expect(["edited-by-hand", `canary-${ns}`].flatMap((value) => leaksOf(value, stack.printed))).toEqual([]);
    await stack.up();
    expect((await kube("GET", pathOf("db"))).spec?.secretStoreRef.name).not.toBe("other");
    await stack.pulumi(...refresh);
  });
}
