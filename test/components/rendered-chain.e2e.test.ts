/** @module-tag thorough */
import { join } from "node:path";
import { expect, it } from "vitest";
import { contentsOf, newWorld } from "../hosts/support.js";
import { from, to } from "../hosts/world.js";
import { mustRun } from "../lab/processes.js";
import { Stack } from "../support/stack.js";

it("rendered files carry a new version through a push to its reader", async () => {
  const [ns, stack] = [await newWorld(), await Stack.create()];
  const deploy = async (version: number) => {
    const world = {
      secrets: { db: { generate: { password: {}, version } } },
      pushes: { out: { secret: "db", data: to(`${ns}/db`, "password") } },
      readers: { app: from(`${ns}/db`, "password") },
    };
    await stack
      .use("world.declare", { ns, engine: "operator", render: { directory: "out", tool: "argocd" }, world })
      .up();
    await mustRun("kubectl", ["apply", "--server-side", "-k", join(stack.folder, "out")]);
  };
  const carried = async (old?: string) => {
    const { db, app } = await contentsOf(ns);
    return app && app.password === db.password && db.password !== old;
  };
  await deploy(1);
  await expect.poll(() => carried(), { timeout: 90_000 }).toBe(true);
  const { password } = (await contentsOf(ns)).db;
  await deploy(2);
  await expect.poll(() => carried(password), { timeout: 90_000 }).toBe(true);
});
