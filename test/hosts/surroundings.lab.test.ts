/** @module-tag thorough */
// A proxy, and a certificate's age, as each host meets them.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, it } from "vitest";
import { repositoryOf } from "../cli/repositories.js";
import { putKv } from "../lab/clients.js";
import { join as joinSockets } from "../lab/pods/relay.cjs";
import type { RunOptions } from "../lab/processes.js";
import { inVault } from "../support/life.js";
import { TerraformHost } from "../terraform/host.js";
import { cliHost, pulumiHost } from "./others.js";
import { contentsOf, fine, newWorld } from "./support.js";
import { from, type TestHost, to } from "./world.js";

describe.each<[string, (ns: string, options: RunOptions) => TestHost | Promise<TestHost>]>([
  ["eso-sync", cliHost],
  ["Pulumi", (ns, options) => pulumiHost(ns, "direct", options)],
  ["OpenTofu", async (ns, options) => Object.assign(await TerraformHost.open("tofu")(ns), { options })],
])("%s", (name, open) => {
  it.concurrent("reaches Vault through a proxy that is named without a scheme, and ignores ALL_PROXY", async ({
    expect,
  }) => {
    const [ns, tunnels] = [await newWorld(), [] as string[]];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      joinSockets(socket, Number(new URL(process.env.VAULT_ADDR).port));
    });
    await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
    const env = {
      HTTP_PROXY: `127.0.0.1:${proxy.address().port}`,
      NO_PROXY: "10.0.0.0/8,other.invalid",
      ALL_PROXY: "http://127.0.0.1:1",
    };
    await putKv(ns, { v: "1" });
    const world = {
      stores: { far: { server: "http://vault.corp.invalid:8200" } },
      secrets: { db: from(ns, "v") },
      pushes: {
        out: { secret: "db", store: "far", data: to(`${ns}/out`, "v") },
      },
    };
    fine(await (await open(ns, { env })).apply(world));
    expect([(await inVault(`${ns}/out`)).v, new Set(tunnels)]).toEqual(["1", new Set(["vault.corp.invalid:8200"])]);
  });

  it.concurrent("renews a generated certificate that is near its end, and no other", async ({ expect }) => {
    const ns = await newWorld();
    const lasting = (days: number) => ({
      ...from(ns, "v"),
      target: {
        template: {
          data: { crt: `{{ (genSelfSignedCertWithKey "a" nil nil ${days} (genPrivateKey "ed25519")).Cert }}` },
        },
      },
    });
    const worldOf = (more = {}) => ({
      secrets: { short: { ...lasting(30), ...more }, long: { ...lasting(90), ...more } },
    });
    await putKv(ns, { v: "1" });
    // The first run is 25 days ago.
    const clock = join(
      repositoryOf({ "clock.cjs": "const { now } = Date; Date.now = () => now() - 25 * 864e5;" }),
      "clock.cjs",
    );
    fine(await cliHost(ns, { env: { NODE_OPTIONS: `--require=${clock}` } }).apply(worldOf()));
    const first = await contentsOf(ns);
    fine(await (await open(ns, {})).apply(worldOf(name === "eso-sync" ? {} : { adoptFrom: "eso-sync" })));
    const { short, long } = await contentsOf(ns);
    expect([short.crt === first.short.crt, long]).toEqual([false, first.long]);
  });
});
