// One suite of declarations. Each host must give the same Secrets, the same plans and the same faults.

import { it } from "vitest";
import { putKv } from "../lab/clients.js";
import { newNamespace, putSecret } from "../support/cluster.js";
import { inVault, uidOf } from "../support/life.js";
import { contentsOf, fine, newWorld, type OpenHost } from "./support.js";
import { from, to, type World } from "./world.js";

/** The key changes that a plan names, by Secret. */
const plannedIn = (text: string) =>
  Object.fromEntries(
    [...text.replace(/\s+/g, " ").matchAll(/Secret "[\w-]+\/([\w-]+)": ((?:[+~-][\w.]+(?:, )?)+)/g)].map(
      ([, name, keys]) => [name, keys],
    ),
  );

/** `comparesValues` is false for the operator engine, whose plan cannot name a rotated key. */
export function testHost(name: string, open: OpenHost, comparesValues = true) {
  it.concurrent(`${name} creates, rotates, renames, refuses and removes`, async ({ expect }) => {
    const ns = await newWorld();
    const [host, key, other] = [await open(ns), `${ns}/db`, await newNamespace({ spread: ns })];
    await putKv(key, { user: "app", password: "first" });
    await putSecret(ns, "shared", { theirs: "x" });
    const url = { target: { template: { data: { url: "pg://{{ .user }}:{{ .password }}@db" } } } };
    const merge = { ...from(key, "user"), target: { name: "shared", creationPolicy: "Merge" } };
    const first: World = {
      secrets: { db: { dataFrom: [{ extract: { key } }] }, merge },
      set: { url: { ...from(key, "user", "password"), ...url }, gone: from(key, "user") },
      fanOuts: { spread: from(key, "password") },
    };
    const plan = async (world: World, expected: object) => {
      const planned = plannedIn(fine(await host.plan(world)));
      if (comparesValues) expect(planned).toEqual(expected);
    };
    await plan(first, { db: "+password, +user", shared: "+user", url: "+url", gone: "+user", spread: "+password" });
    expect(await contentsOf(ns)).toEqual({ shared: { theirs: "x" } });
    const pushes = { copy: { secret: "db", data: to(`${ns}/copy`, "password") } };
    fine(await host.apply({ ...first, pushes }));
    const synced = (password: string) => ({
      db: { user: "app", password },
      shared: { theirs: "x", user: "app" },
      url: { url: `pg://app:${password}@db` },
    });
    const everywhere = async () => [
      await contentsOf(ns),
      await contentsOf(other),
      (await inVault(`${ns}/copy`)).password,
    ];
    expect(await everywhere()).toEqual([
      { ...synced("first"), gone: { user: "app" } },
      { spread: { password: "first" } },
      "first",
    ]);

    await putKv(key, { user: "app", password: "second" });
    const uid = await uidOf(ns, "db");
    const forced = (form: object) => (comparesValues ? form : { ...form, forceSync: "2" });
    const second: World = {
      secrets: { renamed: forced({ ...first.secrets.db, target: { name: "db" } }), merge },
      set: { url: forced(first.set.url) },
      fanOuts: { spread: forced(first.fanOuts.spread) },
      pushes,
    };
    await plan(second, { db: "~password", url: "~url", spread: "~password" });
    fine(await host.apply(second));
    expect([await everywhere(), await uidOf(ns, "db")]).toEqual([
      [synced("second"), { spread: { password: "second" } }, "second"],
      uid,
    ]);

    await putSecret(ns, "foreign", { a: "x" });
    const broken = {
      ...second,
      set: { ...second.set, foreign: from(key, "user"), lost: from(`${ns}/nowhere`, "a") },
      fanOuts: {},
    };
    const { text, isFine } = await host.apply(broken);
    const said = text.replace(/\s+/g, " ");
    expect(said).toContain(`onExisting: Secret "${ns}/foreign" exists and belongs to "lab"; its keys are a`);
    if (comparesValues)
      expect(said).toContain(`data.a: ClusterSecretStore "${ns}" has no key "${ns}/nowhere" (property "a")`);
    expect([isFine, await contentsOf(other)]).toEqual([false, { spread: { password: "second" } }]);

    fine(await host.apply({ secrets: { renamed: second.secrets.renamed } }));
    expect(await everywhere()).toEqual([
      { db: synced("second").db, shared: { theirs: "x" }, foreign: { a: "x" } },
      {},
      "second",
    ]);
  });
}
