// What cannot be fetched again, on every host that has the feature.

import { it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { esoSync } from "../support/cli.js";
import {
  encode,
  esoPath,
  getSecret,
  listEso,
  listWithBackings,
  namesOf,
  newNamespace,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { inVault, uidOf } from "../support/life.js";
import { contentsOf, fine, newWorld, type OpenHost, said } from "./support.js";
import { from, to, type World } from "./world.js";

/** A `dataFrom` entry that gives one password, under `key`. */
export const passwordAs = (key: string, generator = "pw") => ({
  sourceRef: { generatorRef: { kind: "Password", name: generator } },
  rewrite: [{ regexp: { source: "^password$", target: key } }],
});

/** Dates a Secret's generated values back. */
export async function age(ns: string, secret: string, days: number) {
  const since = Date.now() - days * 86_400_000;
  for (const name of [secret, `${secret}.generated`]) {
    const { annotations } = (await getSecret(ns, name)).metadata;
    const older = JSON.stringify(annotations).replace(/(since\\":)\d+/, `$1${since}`);
    await kube("PATCH", secretPath(ns, name), { metadata: { annotations: JSON.parse(older) } });
  }
}

/** As after a rebuilt cluster. */
export async function wipe(ns: string) {
  for (const { metadata } of await listEso("externalsecrets", ns).catch(() => []))
    await kube("DELETE", esoPath("externalsecrets", ns, metadata.name));
  for (const name of namesOf(await listWithBackings(ns)))
    if (name !== "token") await kube("DELETE", secretPath(ns, name));
}

export function testGeneratedValues(name: string, open: OpenHost, { isOperator = false } = {}) {
  async function start() {
    const ns = await newWorld();
    return { ns, host: await open(ns), now: () => contentsOf(ns) };
  }
  const made = (version?: number, more = {}) => ({ generate: { password: {}, version }, ...more });
  const keyed = (...secretKeys: string[]) => ({ generate: { password: { secretKeys } } });

  it.concurrent(`${name} keeps a generated value through a new name, a template and a version that goes back`, async ({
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

    const inside = { template: { data: { password: "<{{ .password }}>" } } };
    fine(await host.apply(world(3, "next", inside)));
    expect((await now()).next).toEqual({ password: `<${first.db.password}>` });

    fine(await host.apply(world(4, "next")));
    const { next: rotated } = await now();
    expect(rotated).not.toEqual(first.db);
    expect(said({ text: fine(await host.apply(world(3, "next"))) })).toContain("it keeps the value of version 4");
    expect([(await now()).next, await inVault(`${ns}/db`)]).toEqual([rotated, { ...rotated, version: 3 }]);
  });

  it.concurrent(`${name} leaves each generated value under its key, and accepts one that was edited`, async ({
    expect,
  }) => {
    const { ns, host, now } = await start();
    const merge = (key: string) => ({ ...keyed(key), target: { name: "shared", creationPolicy: "CreateOrMerge" } });
    fine(await host.apply({ secrets: { db: keyed("admin"), one: merge("a"), two: merge("b") } }));
    const first = await now();
    const swapped = { db: keyed("app", "admin"), one: merge("b"), two: merge("a") };
    fine(await host.apply({ secrets: swapped }));
    const second = await now();
    expect(second).toEqual({ db: { ...first.db, app: expect.any(String) }, shared: first.shared });
    expect(second.db.app).not.toBe(first.db.admin);

    fine(await host.apply({ secrets: { ...swapped, db: keyed("app", "root") } }));
    fine(await host.apply({ secrets: swapped }));
    expect(await now()).toEqual(second);

    await kube("PATCH", secretPath(ns, "db"), { data: encode({ app: "by hand" }) });
    const status = async () => (await esoSync(["status", "-n", ns])).code;
    expect(await status()).toBe(1);
    const accepting = { secrets: { ...swapped, db: { ...swapped.db, onExisting: "adopt" } } };
    fine(await host.apply(accepting));
    expect([await status(), (await now()).db]).toEqual([0, { ...second.db, app: "by hand" }]);
  });

  it.concurrent(`${name} keeps a member's generated value through a new name, and then one for its Secret`, async ({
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

  it.concurrent(`${name} brings a value back after its Secret or its declaration, unless it was to be deleted`, async ({
    expect,
  }) => {
    const { ns, host, now } = await start();
    const db = made(1, { target: { template: { data: { url: "pg://{{ .password }}" } } } });
    const others = { secrets: { other: { ...made(), target: { name: "token", creationPolicy: "Merge" } } } };
    const world = { secrets: { ...others.secrets, db, brief: { generate: { password: {}, onRemoval: "delete" } } } };
    expect(said(await host.plan(world))).toContain(`Secret "${ns}/db.generated", which outlives the declaration`);
    fine(await host.apply(world));
    const first = await now();
    await kube("DELETE", secretPath(ns, "db"));
    expect(said(await host.apply(world))).toContain(
      `Secret "${ns}/db" was not there, and gets its generated value again`,
    );
    expect(await now()).toEqual(first);

    const removal = said(await host.plan(others));
    expect(removal).toContain(`the generated values of Secret "${ns}/db" stay in Secret "${ns}/db.generated"`);
    expect(removal).toContain(`the generated values of Secret "${ns}/brief" are deleted with it`);
    fine(await host.apply(others));
    expect(namesOf(await listWithBackings(ns)).filter((one) => !one.includes("credentials"))).toEqual([
      "db.generated",
      "token",
      "token.generated",
    ]);
    expect(said(await host.plan(world))).toContain("gets its generated value again");
    fine(await host.apply(world));
    expect([(await now()).db, (await now()).brief.password === first.brief.password]).toEqual([first.db, false]);
  });

  it.concurrent(`${name} keeps as the previous value the last whose rotation was finished`, async ({ expect }) => {
    const { ns, host, now } = await start();
    const template = { mergePolicy: "Merge", data: { user: "app_{{ .password_turn }}" } };
    const world = (version: number, store?: string): World => ({
      stores: { down: { auth: { tokenSecretRef: { name: "token", key: "none", namespace: ns } } } },
      secrets: { db: { generate: { password: {}, version, keepPrevious: true }, target: { template } } },
      pushes: { db: { secret: "db", store, data: to(`${ns}/db`, "password") } },
    });
    const working = (version: number) => ({ ...world(version), stores: {} });
    for (const version of [1, 2]) fine(await host.apply(working(version)));
    const inUse = (await now()).db;
    expect((await host.apply(world(3, "down"))).isFine).toBe(false);
    const skipped = (await now()).db;
    fine(await host.apply(working(4)));
    const { db } = await now();
    expect([db.password_previous, inUse.user, skipped.user, db.user]).toEqual([
      inUse.password,
      "app_1",
      "app_0",
      "app_0",
    ]);

    // A push that has been removed holds no rotation back.
    for (const version of [4, 5]) fine(await host.apply({ ...working(version), pushes: {} }));
    const { password } = (await now()).db;
    fine(await host.apply({ ...working(6), pushes: {} }));
    expect((await now()).db.password_previous).toBe(password);
  });

  it.concurrent(`${name} pushes over neither a backup nor another owner's value`, async ({ expect }) => {
    const [{ ns, host }, other] = [await start(), await start()];
    const pushes = { db: { secret: "db", data: to(`${ns}/db`, "password") } };
    const world = { secrets: { db: made() }, pushes };
    fine(await host.apply(world));
    const backup = await inVault(`${ns}/db`);
    expect(said(await other.host.apply(world))).toContain("has another value than the one that was just generated");
    expect(said(await other.host.apply(world))).toContain("generate.keepIn");
    await putKv(`${ns}/v`, { password: "theirs" });
    const pulled = {
      secrets: { pulled: from(`${ns}/v`, "password") },
      pushes: { db: { ...pushes.db, secret: "pulled" } },
    };
    expect(said(await other.host.apply(pulled))).toMatch(/"password" in .{1,80} was pushed by/);
    expect(await inVault(`${ns}/db`)).toEqual(backup);
    if (isOperator) return;

    await wipe(ns);
    await host.forget?.();
    expect([(await host.apply(world)).isFine, await inVault(`${ns}/db`)]).toEqual([false, backup]);
    await wipe(ns);
    await host.forget?.();
    fine(await host.apply({ secrets: { db: { generate: { password: {}, keepIn: `${ns}/db` } } } }));
    expect(await textOf(ns, "db")).toEqual({ password: backup.password });
  });

  it.concurrent(`${name} keeps a value in the manager, for a rebuilt cluster and for two at once`, async ({
    expect,
  }) => {
    const [one, two] = [await start(), await start()];
    const key = `${one.ns}/db`;
    const target = { template: { data: { DB: "{{ .password }}", user: "app_{{ .password_turn }}" } } };
    const world = (version: number, keepIn?: string): World => ({
      secrets: { db: { generate: { password: {}, version, keepIn, keepPrevious: true }, target } },
    });
    await putKv(key, { host: "db.example" });
    await putKv(`${one.ns}/taken`, { password: "another" });
    fine(await one.host.apply(world(1)));
    const [first, uid] = [await one.now(), await uidOf(one.ns, "db")];
    expect(said(await one.host.apply(world(1, `${one.ns}/taken`)))).toContain('holds another "password"');
    fine(await one.host.apply(world(1, key)));
    expect([await one.now(), await uidOf(one.ns, "db"), await getSecret(one.ns, "db.generated")]).toEqual([
      first,
      uid,
      undefined,
    ]);
    expect(await inVault(key)).toMatchObject({ host: "db.example", password: first.db.DB, version: 2 });

    for (const report of await Promise.all([one, two].map(({ host }) => host.apply(world(2, key))))) fine(report);
    const { password, version } = await inVault(key);
    const rotated = { db: { DB: password, DB_previous: first.db.DB, user: "app_1" } };
    expect([await one.now(), await two.now(), version]).toEqual([rotated, rotated, 3]);

    await wipe(one.ns);
    await one.host.forget?.();
    fine(await one.host.apply(world(2, key)));
    expect([await one.now(), (await inVault(key)).version]).toEqual([rotated, 3]);
    fine(await one.host.apply(world(2)));
    expect([await one.now(), (await textOf(one.ns, "db.generated")).password]).toEqual([rotated, password]);
  });

  it.concurrent(`${name} shares one value among a fan-out's namespaces`, async ({ expect }) => {
    const { ns, host } = await start();
    const members = [await newNamespace({ spread: ns }), await newNamespace({ spread: ns })];
    const place = isOperator ? { keepIn: `${ns}/shared` } : { backingNamespace: ns };
    const world = (version: number): World => ({
      fanOuts: { shared: { generate: { password: {}, version, ...place } } },
    });
    const values = async () => [
      ...new Set(await Promise.all(members.map(async (one) => (await textOf(one, "shared")).password))),
    ];
    fine(await host.apply(world(1)));
    const first = await values();
    members.push(await newNamespace({ spread: ns }));
    await kube("PATCH", secretPath(members[0], "shared"), { data: encode({ password: "a tenant's choice" }) });
    fine(await host.apply(world(1)));
    await expect.poll(values).toEqual([first[0]]);
    fine(await host.apply(world(2)));
    const stored = isOperator ? await inVault(`${ns}/shared`) : await textOf(ns, `${ns}-shared.generated-shared`);
    expect([await values(), stored.password === first[0]]).toEqual([[stored.password], false]);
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
