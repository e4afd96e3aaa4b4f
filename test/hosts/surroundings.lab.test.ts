/** @module-tag thorough */
// A proxy, and a certificate's age, as each host meets them.
import { once } from "node:events";
import { createServer } from "node:http";
import { describe, it } from "vitest";
import { putKv } from "../lab/clients.js";
import { join } from "../lab/pods/relay.cjs";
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
])("%s", (_, open) => {
  it.concurrent("reaches Vault through a proxy that is named without a scheme, and ignores ALL_PROXY", async ({
    expect,
  }) => {
    const [ns, tunnels] = [await newWorld(), [] as string[]];
    const proxy = createServer().on("connect", ({ url }, socket) => {
      tunnels.push(url);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      join(socket, Number(new URL(process.env.VAULT_ADDR).port));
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
    const [host, world] = [await open(ns, {}), { secrets: { short: lasting(0), long: lasting(30) } }];
    await putKv(ns, { v: "1" });
    fine(await host.apply(world));
    const first = await contentsOf(ns);
    fine(await host.apply(world));
    const { short, long } = await contentsOf(ns);
    expect([short.crt === first.short.crt, long]).toEqual([false, first.long]);
  });
});
