// What cannot be fetched again, on every host that has the feature.

import { it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { esoSync } from "../support/cli.js";
import {
  encode,
  getSecret,
  newNamespace,
  newWorkload,
  secretPath,
  textOf,
  unique,
  workloadPath,
} from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { contentsOf, fine, newWorld, type OpenHost } from "./support.js";
import { from, to, type World } from "./world.js";

/** A `dataFrom` entry that gives one password, under `key`. */
export const passwordAs = (key: string, generator = "pw") => ({
  sourceRef: { generatorRef: { kind: "Password", name: generator } },
  rewrite: [{ regexp: { source: "^password$", target: key } }],
});

const said = ({ text }: { text: string }) => text.replace(/\s+/g, " ");

/** Dates a Secret's made values back. */
async function age(ns: string, name: string, days: number) {
  const { annotations } = (await getSecret(ns, name)).metadata;
  const older = JSON.stringify(annotations).replace(/(since\\":)\d+/, `$1${Date.now() - days * 86_400_000}`);
  await kube("PATCH", secretPath(ns, name), { metadata: { annotations: JSON.parse(older) } });
}

export function testMadeValues(name: string, open: OpenHost, { isOperator = false } = {}) {
  async function start() {
    const ns = await newWorld();
    return { ns, host: await open(ns), now: () => contentsOf(ns) };
  }
  const made = (version?: number, more = {}) => ({ generate: { password: {}, version }, ...more });
  const keyed = (...secretKeys: string[]) => ({ generate: { password: { secretKeys } } });

  it.concurrent(`${name} keeps a made value through a new name, a template and a version that goes back`, async ({
    expect,
  }) => {
    const { ns, host, now } = await start();
    const world = (version: number, name: string, more = {}): World => ({
      secrets: { db: made(version, { target: { name, ...more } }) },
      set: { member: made(1, { target: { name: `${name}-member` } }) },
      pushes: { db: { secret: name, data: to(`${ns}/db`, "password") } },
    });
    fine(await host.apply(world(3, "db")));
    const first = await now();
    fine(await host.apply(world(3, "next")));
    expect(await now()).toEqual({ next: first.db, "next-member": first["db-member"] });

    const hiding = await host.apply(world(3, "next", { template: { data: { user: "admin" } } }));
    expect([hiding.isFine, said(hiding)]).toEqual([
      false,
      expect.stringContaining("password would no longer be a key of the Secret"),
    ]);
    expect((await now()).next).toEqual(first.db);

    fine(await host.apply(world(4, "next")));
    const { next: rotated } = await now();
    expect(rotated).not.toEqual(first.db);
    expect(said({ text: fine(await host.apply(world(3, "next"))) })).toContain("it keeps the value of version 4");
    expect([(await now()).next, await inVault(`${ns}/db`)]).toEqual([rotated, { ...rotated, version: 2 }]);
  });

  it.concurrent(`${name} leaves each made value under its key, and accepts one that was edited`, async ({ expect }) => {
    const { ns, host, now } = await start();
    const merge = (key: string) => ({ ...keyed(key), target: { name: "shared", creationPolicy: "CreateOrMerge" } });
    fine(await host.apply({ secrets: { db: keyed("admin"), one: merge("a"), two: merge("b") } }));
    const first = await now();
    const swapped = { db: keyed("app", "admin"), one: merge("b"), two: merge("a") };
    fine(await host.apply({ secrets: swapped }));
    const second = await now();
    expect(second).toEqual({ db: { ...first.db, app: expect.any(String) }, shared: first.shared });
    expect(second.db.app).not.toBe(first.db.admin);

    const renaming = await host.apply({ secrets: { ...swapped, db: keyed("app", "root") } });
    expect([said(renaming), await now()]).toEqual([
      expect.stringContaining("drops the made value in admin, and asks for another"),
      second,
    ]);

    await kube("PATCH", secretPath(ns, "db"), { data: encode({ app: "by hand" }) });
    const status = async () => (await esoSync(["status", "-n", ns])).code;
    expect(await status()).toBe(1);
    const accepting = { secrets: { ...swapped, db: { ...swapped.db, onExisting: "adopt" } } };
    fine(await host.apply(accepting));
    expect([await status(), (await now()).db]).toEqual([0, { ...second.db, app: "by hand" }]);
  });

  it.concurrent(`${name} keeps a member's made value through a new name, and then one for its Secret`, async ({
    expect,
  }) => {
    const { host, now } = await start();
    const world = (member: string, name: string): World => ({ set: { [member]: made(1, { target: { name } }) } });
    fine(await host.apply(world("one", "db")));
    const { db } = await now();
    fine(await host.apply(world("two", "db")));
    fine(await host.apply(world("two", "next")));
    expect(await now()).toEqual({ next: db });
  });

  it.concurrent(`${name} keeps the previous value, and rotates by age`, async ({ expect }) => {
    const { ns, host, now } = await start();
    const world = (version: number): World => ({
      secrets: { db: { generate: { password: {}, version, keepPrevious: true, rotateAfter: "90d" } } },
    });
    fine(await host.apply(world(1)));
    const { password: first, password_previous } = (await now()).db;
    fine(await host.apply(world(2)));
    const { db: second } = await now();
    expect([password_previous, second.password_previous, second.password === first]).toEqual([first, first, false]);

    await age(ns, "db", 85);
    expect(said({ text: fine(await host.apply(world(2))) })).toContain("by rotateAfter, the first run after 20");
    expect((await now()).db).toEqual(second);
    await age(ns, "db", 91);
    expect(said(await host.plan(world(2)))).toContain("rotateAfter");
    fine(await host.apply(world(2)));
    const { db: third } = await now();
    expect([third.password_previous, third.password === second.password]).toEqual([second.password, false]);
    fine(await host.apply(world(2)));
    expect((await now()).db).toEqual(third);
  });

  it.concurrent(`${name} pushes no doubtful value`, async ({ expect }) => {
    const { ns, host } = await start();
    const [key, copy] = [`${ns}/db`, `${ns}/copy`];
    await putKv(key, { a: "1", b: "2" });
    const pushes = { copy: { secret: "db", data: to(copy, "a") } };
    fine(await host.apply({ secrets: { db: from(key, "a", "b") }, pushes }));
    const looping = { ...from(copy, "a"), target: { template: { data: { a: "x{{ .a }}" } } } };
    const loop = await host.apply({
      secrets: { db: from(key, "a", "b"), loop: looping },
      pushes: { loop: { secret: "loop", data: to(copy, "a") } },
    });
    expect([said(loop), (await inVault(copy)).version]).toEqual([
      expect.stringContaining("the value would change in every run"),
      1,
    ]);
    // ESO pushes by itself, whatever a run finds.
    if (isOperator) return;

    await putKv(copy, { a: "newer" });
    const failing = await host.apply({ secrets: { db: from(`${ns}/nowhere`, "a", "b") }, pushes });
    expect([failing.isFine, (await inVault(copy)).a]).toEqual([false, "newer"]);

    const rival = {
      secret: "db",
      store: "other",
      data: [{ match: { secretKey: "b", remoteRef: { remoteKey: `secret/${copy}`, property: "a" } } }],
    };
    const stores = { other: { server: process.env.VAULT_ADDR.replace("127.0.0.1", "localhost") } };
    const twice = await host.apply({ stores, secrets: { db: from(key, "a", "b") }, pushes: { ...pushes, rival } });
    expect([said(twice), (await inVault(copy)).a]).toEqual([
      expect.stringContaining("pushes another value there"),
      expect.not.stringMatching("2"),
    ]);
  });
}

export function testOffboarding(name: string, open: OpenHost, { previews = true } = {}) {
  it.concurrent(`${name} offboards tenants as it shows`, async ({ expect }) => {
    const ns = await newWorld();
    const [host, gone, kept, found] = [
      await open(ns),
      unique("gone"),
      unique("kept"),
      await newNamespace({ theirs: "x" }),
    ];
    await putKv(`${ns}/v`, { a: "first" });
    const fanOuts = { spread: from(`${ns}/v`, "a") };
    fine(await host.apply({ fanOuts, tenants: { [gone]: {}, [kept]: { onRemoval: "keep" }, [found]: {} } }));
    for (const tenant of [gone, kept, found]) expect(await textOf(tenant, "spread")).toEqual({ a: "first" });
    await newWorkload(gone, "api");

    const goes = `Namespace "${gone}" with all that is in it: Deployment api`;
    if (previews) expect(said(await host.plan({ fanOuts }))).toContain(`will delete ${goes}`);
    expect(said({ text: fine(await host.apply({ fanOuts })) })).toContain(`deleted ${goes}`);
    const leftIn = async (name: string) => [
      Object.keys((await kube("GET", `/api/v1/namespaces/${name}`)).metadata.labels),
      await getSecret(name, "spread"),
    ];
    expect([await kube("GET", `/api/v1/namespaces/${gone}`), await leftIn(kept), await leftIn(found)]).toEqual([
      undefined,
      [["kubernetes.io/metadata.name"], undefined],
      [["kubernetes.io/metadata.name", "theirs"], undefined],
    ]);
  });
}

export function testChain(name: string, open: OpenHost, { isOperator = false } = {}) {
  it.concurrent(`${name} carries a rotation through a push to its reader, in one run`, async ({ expect }) => {
    const ns = await newWorld();
    const host = await open(ns);
    await newWorkload(ns, "api");
    const restart = isOperator ? undefined : [{ kind: "Deployment", name: "api" }];
    const world = (version: number): World => ({
      secrets: { db: { generate: { password: {}, version } } },
      pushes: { out: { secret: "db", data: to(`${ns}/db`, "password") } },
      readers: { app: { ...from(`${ns}/db`, "password"), restart } },
    });
    fine(await host.apply(world(1)));
    const first = await contentsOf(ns);
    expect(first.app).toEqual(first.db);

    expect(fine(await host.plan(world(2))).replace(/\s+/g, " ")).toMatch(
      /Secret "[\w-]+\/app".{1,20} what .{1,60} pushes/,
    );
    const generation = async () => (await kube("GET", workloadPath(ns, "api"))).metadata.generation;
    const before = await generation();
    expect(fine(await host.apply(world(2)))).not.toContain("comes before it");
    const second = await contentsOf(ns);
    expect([second.app, (await generation()) - before]).toEqual([second.db, restart ? 1 : 0]);
    expect(second.db).not.toEqual(first.db);
    expect(fine(await host.plan(world(2)))).not.toContain("pushes");
  });
}
