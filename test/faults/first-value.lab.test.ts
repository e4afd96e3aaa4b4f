// A kill at each request of a first run, and of a rotation, leaves one value.

import { it } from "vitest";
import { cliHost } from "../hosts/others.js";
import { fine, newWorld } from "../hosts/support.js";
import { to, type World } from "../hosts/world.js";
import { killAll } from "../lab/processes.js";
import { startClusterProxy, startProxy } from "../lab/proxy.js";
import { textOf } from "../support/cluster.js";
import { inVault } from "../support/life.js";

it.concurrent.for(["a backing Secret", "the manager"])(
  "a value in %s outlasts a kill at each request",
  async (home, { expect }) => {
    const cluster = await startClusterProxy();
    const proxies = [await startProxy(process.env.VAULT_ADDR), cluster];
    let step = 1;
    for (let wasKilled = true; wasKilled; step++) {
      const ns = await newWorld();
      const [KUBECONFIG, key] = [cluster.kubeconfig, `${ns}/db`];
      let [pid, last] = [0, undefined];
      const host = cliHost(ns, { env: { KUBECONFIG }, onStart: (started) => (pid = started) });
      const keepIn = home === "the manager" ? key : undefined;
      const world = (version: number): World => ({
        stores: { near: { server: proxies[0].url } },
        secrets: {
          db: {
            generate: { password: {}, version, keepIn, keepPrevious: true },
            secretStoreRef: { name: `${ns}-near`, kind: "ClusterSecretStore" },
          },
        },
        pushes: keepIn ? {} : { db: { secret: "db", store: "near", data: to(key, "password") } },
      });
      const seen = async () =>
        [await textOf(ns, "db"), await textOf(ns, "db.generated"), await inVault(key)].map((one) => one?.password);
      wasKilled = false;
      for (const version of [1, 2]) {
        let requests = 0;
        // The request takes effect, and its answer finds no one.
        const spoil = () => {
          if (++requests !== step) return undefined;
          wasKilled = true;
          return void killAll(pid);
        };
        for (const proxy of proxies) proxy.spoil = spoil;
        await host.apply(world(version));
        for (const proxy of proxies) proxy.spoil = undefined;
        const atKill = await seen();
        fine(await host.apply(world(version)));
        const values = new Set([...atKill, ...(await seen())].filter((one) => one !== undefined && one !== last));
        const { password, password_previous } = await textOf(ns, "db");
        expect([[...values], password_previous, (await inVault(key)).version], `request ${step}`).toEqual([
          [password],
          last ?? password,
          version,
        ]);
        last = password;
      }
    }
    expect(step).toBeGreaterThan(8);
    for (const proxy of proxies) proxy.close();
  },
);
