// A job that stalls at one of its requests while a deployment runs.
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { SeamHost } from "../hosts/seam.js";
import { contentsOf, fine } from "../hosts/support.js";
import { from, to, type World } from "../hosts/world.js";
import { kube, putKv } from "../lab/clients.js";
import { startProxy } from "../lab/proxy.js";
import { secretPath } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { newScheduled } from "./support.js";

export const EDITS = ["edits", "renames", "relabels", "removes", "changes nothing"] as const;

/** Says whether the job came as far as that request. */
export async function race(edit: (typeof EDITS)[number], isDeleted: boolean, at: number) {
  const { ns, schedule, jobAt, tick } = await newScheduled();
  const [host, proxy] = [new SeamHost(ns), await startProxy(process.env.LAB_KUBE_SERVER)];
  const [a, b, pushed] = ["a", "b", "pushed"].map((name) => `${ns}/${name}`);
  const worldOf = (secrets: World["secrets"], source?: string): World => ({
    schedule,
    secrets: { ...secrets, stays: from(b, "v") },
    pushes: source ? { out: { secret: source, data: to(pushed, "v") } } : {},
  });
  const [world, name, value] = {
    edits: [worldOf({ db: from(b, "v") }, "db"), "db", "b"],
    renames: [worldOf({ db: { ...from(a, "v"), name: "next" } }, "next"), "next", "a2"],
    relabels: [worldOf({ other: { ...from(b, "v"), name: "db" } }, "db"), "db", "b"],
    removes: [worldOf({})],
    "changes nothing": [worldOf({ db: from(a, "v") }, "db"), "db", "a2"],
  }[edit] as [World, string?, string?];
  await Promise.all([putKv(a, { v: "a1" }), putKv(b, { v: "b" })]);
  fine(await host.apply(worldOf({ db: from(a, "v") }, "db")));
  await putKv(a, { v: "a2" });
  if (isDeleted) await kube("DELETE", secretPath(ns, "db"));

  let deployment: Promise<string> | undefined;
  proxy.spoil = async () => {
    if (proxy.requests.length !== at) return undefined;
    deployment = host.apply(world).then(fine);
    // The deployment waits for a job that has its mark on the input.
    await Promise.race([deployment.catch(() => undefined), sleep(2500)]);
    return undefined;
  };
  await (await jobAt(proxy.url))();
  proxy.close();
  await (deployment ?? host.apply(world).then(fine));
  const expected = { stays: { v: "b" }, ...(name && { [name]: { v: value } }) };
  const place = `a deployment that ${edit}, at request ${at}`;
  expect(await contentsOf(ns), place).toEqual(expected);
  expect([await tick(), await contentsOf(ns)], place).toEqual([[], expected]);
  if (name) expect((await inVault(pushed)).v, place).toBe(value);
  expect(fine(await host.plan(world)), place).toBe("");
  return deployment !== undefined;
}
