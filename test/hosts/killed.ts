// The chain of a rotation, on a host whose process is killed at each write in turn.
import { it } from "vitest";
import { killAll, type RunOptions } from "../lab/processes.js";
import { type Seen, startClusterProxy } from "../lab/proxy.js";
import { newWorkload, podTemplateOf } from "../support/cluster.js";
import { inVault } from "../support/life.js";
import { contentsOf, fine, newWorld } from "./support.js";
import { from, type TestHost, to, type World } from "./world.js";

/** Opens a host that runs its commands with these options. */
export type OpenKillable = (ns: string, options: RunOptions) => TestHost | Promise<TestHost>;

export function testKilledChain(name: string, open: OpenKillable, { isOperator = false } = {}) {
  it.concurrent(`${name} finishes a rotation that was killed at any step`, async ({ expect }) => {
    const [ns, cluster] = [await newWorld(), await startClusterProxy()];
    let pid = 0;
    const host = await open(ns, { env: { KUBECONFIG: cluster.kubeconfig }, onStart: (started) => (pid = started) });
    await newWorkload(ns, "api");
    const restart = isOperator ? undefined : [{ kind: "Deployment", name: "api" }];
    const world = (version: number): World => ({
      secrets: { db: { generate: { password: {}, version } } },
      pushes: { out: { secret: "db", data: to(`${ns}/db`, "password") } },
      readers: { app: { ...from(`${ns}/db`, "password"), restart } },
    });
    fine(await host.apply(world(0)));

    // The last write that gets through is the one before `step`. The push lies between two writes to the cluster.
    let step = 1;
    for (let wasKilled = true; wasKilled; step++) {
      const [before, template] = [await contentsOf(ns), await podTemplateOf(ns, "api")];
      let writes = 0;
      wasKilled = false;
      cluster.spoil = ({ method, path }: Seen) => {
        if (method === "GET" || path.includes("dryRun") || ++writes < step) return undefined;
        wasKilled = true;
        killAll(pid);
        return "cut before";
      };
      await host.apply(world(step));
      cluster.spoil = undefined;
      const { db: atKill } = await contentsOf(ns);
      fine(await host.apply(world(step)));
      const { db, app } = await contentsOf(ns);
      const isRestarted = (await podTemplateOf(ns, "api")) !== template;
      expect([app, (await inVault(`${ns}/db`)).password, isRestarted], `step ${step}`).toEqual([
        db,
        db.password,
        !isOperator,
      ]);
      expect(db).not.toEqual(before.db);
      // A password that was made before the kill is not made again.
      expect([before.db, db]).toContainEqual(atKill);
    }
    expect(step).toBeGreaterThan(4);
    cluster.close();
  });
}
