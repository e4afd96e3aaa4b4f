// A rotation on its way through a push to a reader.
import { it } from "vitest";
import { kube } from "../lab/clients.js";
import { newWorkload, workloadPath } from "../support/cluster.js";
import { contentsOf, fine, newWorld, type OpenHost } from "./support.js";
import { from, to, type World } from "./world.js";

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
    fine(await host.apply(world(2)));
    const second = await contentsOf(ns);
    expect([second.app, (await generation()) - before]).toEqual([second.db, restart ? 1 : 0]);
    expect(second.db).not.toEqual(first.db);
    expect(fine(await host.plan(world(2)))).not.toContain("pushes");
  });
}
