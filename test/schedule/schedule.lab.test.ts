// The direct engine's schedule, on a lab whose nodes run our image.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { manifestsOf, pulumiHost } from "../hosts/others.js";
import { SeamHost } from "../hosts/seam.js";
import { contentsOf, fine } from "../hosts/support.js";
import { from, to, type World } from "../hosts/world.js";
import { kube, putKv, vault } from "../lab/clients.js";
import { startLab } from "../lab/lab.js";
import { withNodes } from "../lab/pods/nodes.js";
import { mustRun } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import { esoSync, esoSyncOn } from "../support/cli.js";
import {
  getSecret,
  leaksOf,
  newNamespace,
  newWorkload,
  podTemplateOf,
  putSecret,
  secretPath,
  textOf,
} from "../support/cluster.js";
import { inVault, label } from "../support/life.js";
import { THOROUGH } from "../support/thorough.js";
import { block, extract, provider, store } from "../terraform/configs.js";
import { Workspace } from "../terraform/workspace.js";
import { race } from "./races.js";
import { cronJobsPath, newScheduled, statusIn, tracesIn } from "./support.js";

const restart = [{ kind: "Deployment", name: "api" }];
const LONG = { timeout: 100_000, interval: 1000 };
/** A function, as this file's own lab sets Vault's address when it starts. */
const shortToken = () => ({
  vaultDynamicSecret: {
    provider: { server: process.env.VAULT_ADDR, auth: { tokenSecretRef: { name: "token", key: "token" } } },
    ...{ path: "auth/token/create", method: "POST", parameters: { ttl: "12s" }, resultType: "Auth" },
  },
});

let lab: Awaited<ReturnType<typeof withNodes>>;
beforeAll(async () => {
  lab = await withNodes(await startLab());
});
afterAll(() => lab.stop());

describe.concurrent("a schedule", () => {
  type Scheduled = Awaited<ReturnType<typeof newScheduled>>;
  const hosts = {
    async OpenTofu({ ns, schedule }: Scheduled) {
      const workspace = await Workspace.create("tofu");
      const db = block("secret", "db", 'name = "db"', extract(ns), `restart = ${JSON.stringify(restart)}`);
      await workspace.write(provider(ns, "direct", `schedule = ${JSON.stringify(schedule)}`) + store(ns) + db).apply();
      return { rest: () => workspace.mustRest(), destroy: () => workspace.destroy() };
    },
    async Pulumi({ ns, schedule }: Scheduled) {
      const [host, world] = [await pulumiHost(ns), { schedule, secrets: { db: { ...from(ns, "password"), restart } } }];
      fine(await host.apply(world));
      return {
        rest: async () => expect(fine(await host.plan(world))).not.toMatch(/will |to update/),
        destroy: async () => fine(await host.apply({})),
      };
    },
    async manifests({ ns, schedule: { every, image, namespace } }: Scheduled) {
      const manifests = manifestsOf(ns, { secrets: { db: { ...from(ns, "password"), restart } } });
      const flags = [`--owner=${ns}`, `--every=${every}`, `--image=${image}`, `--job-namespace=${namespace}`];
      const { stdout: input, stderr } = await esoSyncOn(
        manifests,
        "schedule",
        ...flags,
        "--node-selector=pool=edge",
        "--toleration=dedicated=edge:NoExecute",
      );
      expect(stderr).toBe("");
      await mustRun("kubectl", ["apply", "--validate=strict", "-f", "-"], { input });
      await esoSyncOn(manifests, "apply", `--owner=${ns}`);
      return {
        rest: async () => expect(await esoSyncOn(manifests, "diff", `--owner=${ns}`)).toMatchObject({ code: 0 }),
        async destroy() {
          await mustRun("kubectl", ["delete", "-f", "-"], { input });
          await mustRun("kubectl", ["delete", "-n", ns, "configmap/eso-sync-runs", "secret/db"]);
        },
      };
    },
  };
  // All wait for the same minute.
  it("carries a rotation to the Secret and its Deployment through the real CronJob, from each host", async ({
    expect,
  }) => {
    const life = async (deploy: (typeof hosts)[keyof typeof hosts]) => {
      const scheduled = await newScheduled("1m");
      const { ns, namespace } = scheduled;
      await Promise.all([putKv(ns, { password: "first" }), newWorkload(ns, "api")]);
      const { rest, destroy } = await deploy(scheduled);
      const before = await podTemplateOf(ns, "api");
      expect(await statusIn(ns)).toMatchObject({ code: 0 });
      await putKv(ns, { password: "second" });
      await expect.poll(() => podTemplateOf(ns, "api"), LONG).not.toBe(before);
      expect(await textOf(ns, "db")).toEqual({ password: "second" });
      await expect.poll(() => statusIn(ns), LONG).toMatchObject({ code: 0 });
      await rest();
      await destroy();
      expect([await contentsOf(ns), await tracesIn(ns, namespace)]).toEqual([{}, []]);
    };
    await Promise.all(Object.values(hosts).map(life));
  });

  it("a job syncs, pushes and restores with its own rights, and neither deletes nor generates", async () => {
    const { ns, namespace, schedule, logIn, tick } = await newScheduled();
    const [host, spread, key, pushed] = [new SeamHost(ns), await newNamespace({ spread: ns }), `${ns}/db`, `${ns}/out`];
    const proxy = await startProxy(process.env.LAB_KUBE_SERVER);
    const world: World = {
      schedule,
      stores: { inline: { auth: { token: process.env.VAULT_TOKEN } } },
      secrets: {
        db: { ...from(key, "v"), restart },
        pw: { generate: { password: {} } },
        fixed: { ...from(`${ns}/fixed`, "v"), immutable: true },
        given: { ...from(key, "v"), values: { own: "a value of the program" } },
      },
      set: { member: from(key, "v") },
      fanOuts: { wide: from(key, "v") },
      pushes: { out: { secret: "db", store: "inline", data: to(pushed, "v") } },
      readers: { reader: from(pushed, "v") },
    };
    await Promise.all([
      putKv(key, { v: "1" }),
      putKv(`${ns}/fixed`, { v: "1" }),
      newWorkload(ns, "api"),
      putSecret(ns, "other", {}),
    ]);
    expect((await host.plan(world)).text).toContain("keeps fresh");
    fine(await host.apply(world));
    const [first, pods, { token }] = [await contentsOf(ns), await podTemplateOf(ns, "api"), await logIn()];
    expect([await tick(proxy.url), proxy.count(/^(?!GET)/)]).toEqual([[], 1]);
    for (const path of [secretPath(ns, "other"), secretPath(ns), secretPath(namespace)])
      await expect(kube("GET", path, undefined, token)).rejects.toMatchObject({ status: 403 });
    await expect(kube("DELETE", secretPath(ns, "db"), undefined, token)).rejects.toMatchObject({ status: 403 });
    const maps = JSON.stringify(await kube("GET", `/api/v1/namespaces/${namespace}/configmaps`));
    expect(
      [process.env.VAULT_TOKEN, "a value of the program", first.pw.password].flatMap((one) => leaksOf(one, maps)),
    ).toEqual([]);

    await putKv(key, { v: "2" });
    for (const name of ["pw", "member"]) await kube("DELETE", secretPath(ns, name));
    expect(await statusIn(ns)).toMatchObject({ code: 1, output: expect.stringContaining("it is gone") });
    await tick();
    const second = { v: "2" };
    expect([await contentsOf(ns), await textOf(spread, "wide"), (await inVault(pushed)).v]).toEqual([
      { ...first, db: second, member: second, reader: second, given: { ...first.given, ...second } },
      second,
      "2",
    ]);
    expect(await podTemplateOf(ns, "api")).not.toBe(pods);
    expect([fine(await host.plan(world)), await statusIn(ns)]).toMatchObject(["", { code: 0 }]);

    await putKv(`${ns}/fixed`, second);
    for (const name of ["pw", "pw.generated"]) await kube("DELETE", secretPath(ns, name));
    await label(spread, { spread: null });
    await kube("DELETE", secretPath(spread, "wide"));
    expect((await tick()).sort()).toEqual([
      expect.stringMatching(/"fixed".*needs a delete/),
      expect.stringMatching(/"pw".*is in neither/),
    ]);
    expect([(await contentsOf(ns)).fixed, await textOf(ns, "pw"), await textOf(spread, "wide")]).toEqual([
      { v: "1" },
      undefined,
      undefined,
    ]);
    expect(await statusIn(ns)).toMatchObject({ code: 1, output: expect.stringContaining("needs a delete") });

    fine(await host.apply({ secrets: { db: from(key, "v") } }));
    expect(await tracesIn(namespace, ns, spread)).toEqual(["configmap/eso-sync-runs"]);
    proxy.close();
  });

  it("refresh runs the job now, trace --stale follows, and status sees a schedule that has stopped", async () => {
    const { ns, namespace, schedule, nameOfJob } = await newScheduled();
    const pinned = { data: [{ secretKey: "v", remoteRef: { key: ns, property: "v", version: "1" } }] };
    const [host, world] = [new SeamHost(ns), { schedule, secrets: { db: from(ns, "v"), pinned } }];
    await putKv(ns, { v: "1" });
    fine(await host.apply(world));
    const stale = () => esoSync(["trace", `secret/data/${ns}`, "--stale", "-n", ns]);
    expect(await stale()).toMatchObject({ code: 0 });
    await putKv(ns, { v: "2" });
    expect(await stale()).toMatchObject({ code: 1, output: expect.stringContaining(`"${ns}/db" is stale: ~v`) });
    expect(await esoSync(["refresh", ns, "-n", ns])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("pinned to version 1"),
    });
    expect(await stale()).toMatchObject({
      code: 1,
      output: `Secret "${ns}/pinned" is stale: ~v (it is pinned to version 1)\n`,
    });

    const path = `${cronJobsPath(namespace)}/${await nameOfJob()}`;
    for (const spoil of [() => kube("PATCH", path, { spec: { suspend: true } }), () => kube("DELETE", path)]) {
      await spoil();
      expect(await statusIn(ns)).toMatchObject({
        code: 1,
        output: expect.stringContaining("the schedule has stopped"),
      });
      fine(await host.apply(world));
      expect(await statusIn(ns)).toMatchObject({ code: 0 });
    }
  });

  it("a deployment refuses a login that the job lacks, and fails with the job's reason until that is mended", async () => {
    const { ns, schedule } = await newScheduled();
    const [host, front] = [new SeamHost(ns), await startProxy(process.env.VAULT_ADDR)];
    const through = (settings: object, more = {}): World => ({
      schedule: { ...schedule, ...more },
      stores: { own: settings as World["stores"][string] },
      secrets: {
        db: {
          data: [
            { ...from(ns, "v").data[0], sourceRef: { storeRef: { kind: "ClusterSecretStore", name: `${ns}-own` } } },
          ],
        },
      },
    });
    await putKv(ns, { v: "1" });
    expect((await host.plan(through({ auth: { kubernetes: { role: "a" } } }))).text).toContain(
      "logs in as the machine that deploys",
    );
    expect((await host.plan(through({}, { every: "7m" })).catch((error) => ({ text: error.message }))).text).toContain(
      "cannot keep that pace",
    );

    // Only the deployment's own read gets through.
    const world = through({ server: front.url });
    front.spoil = () => (front.count(/secret\/data/) > 1 ? { status: 403 } : undefined);
    expect(await host.apply(world)).toMatchObject({
      isFine: false,
      text: expect.stringMatching(/the job of CronJob .* failed: .*"db"/),
    });
    front.spoil = undefined;
    expect(fine(await host.plan(world))).toContain("keeps fresh");
    fine(await host.apply(world));
    const nowhere = { placement: { nodeSelector: { pool: "none" } }, timeout: "2s" };
    expect((await host.apply(through({ server: front.url }, nowhere))).text).toContain("no node takes its pod");
    fine(await host.apply(world));
    expect([fine(await host.plan(world)), await statusIn(ns)]).toMatchObject(["", { code: 0 }]);
    front.close();
  });

  it("a job renews a token, and leaves a rotation by age to the deployment", THOROUGH, async ({ expect }) => {
    const { ns, schedule, tick } = await newScheduled();
    const host = new SeamHost(ns);
    const world = {
      schedule,
      secrets: { short: { generate: shortToken() }, pw: { generate: { password: {}, rotateAfter: "1s" } } },
    };
    fine(await host.apply(world));
    const first = await contentsOf(ns);
    await expect.poll(async () => (await tick()).length, LONG).toBe(1);
    const second = await contentsOf(ns);
    expect([second.short.client_token === first.short.client_token, second.pw]).toEqual([false, first.pw]);
    expect(await vault("POST", "auth/token/lookup", { token: second.short.client_token })).toHaveProperty("data");
    expect(await statusIn(ns)).toMatchObject({ code: 1, output: expect.stringContaining("its rotation has been due") });
  });

  it("a job renews a token inside a text, also after a restore that dropped the owner references", async ({
    expect,
  }) => {
    const { ns, schedule, tick } = await newScheduled();
    const template = { data: { url: "{{ .client_token }}@{{ .host }}" } };
    const app = { generate: shortToken(), ...from(ns, "host"), template };
    await putKv(ns, { host: "db" });
    fine(await new SeamHost(ns).apply({ schedule, secrets: { app } }));
    const [first, stored] = [await textOf(ns, "app"), await getSecret(ns, "app.tokens")];
    await kube("PUT", secretPath(ns, "app.tokens"), { ...stored, metadata: { name: "app.tokens" } });
    await expect.poll(tick, LONG).not.toEqual([]);
    const [token, host] = (await textOf(ns, "app")).url.split("@");
    expect([first.url.includes(token), host]).toEqual([false, "db"]);
    expect(Object.values(await textOf(ns, "app.tokens"))).toEqual([expect.stringContaining(token)]);
    expect((await getSecret(ns, "app.tokens")).metadata.ownerReferences).toEqual(stored.metadata.ownerReferences);
  });

  it(
    "Terraform puts a Secret on it, changes it and takes it off, also in plans that read no value",
    THOROUGH,
    async () => {
      const { ns, namespace, schedule } = await newScheduled();
      const workspace = await Workspace.create("terraform");
      const using = (settings: string) =>
        workspace.write(
          provider(ns, "direct", settings) + store(ns) + block("secret", "db", 'name = "db"', extract(ns)),
        );
      const paceOf = async () => (await kube("GET", cronJobsPath(namespace))).items.map(({ spec }) => spec.schedule);
      await putKv(ns, { v: "1" });
      await using("").apply();
      for (const checks of ["skip", "warn"]) {
        for (const [every, cron] of [
          ["24h", ["0 0 * * *"]],
          ["12h", ["0 */12 * * *"]],
          [undefined, []],
        ] as const) {
          await using(
            `plan_checks = "${checks}"\n${every ? `schedule = ${JSON.stringify({ ...schedule, every })}` : ""}`,
          ).apply();
          await workspace.mustRest();
          expect(await paceOf()).toEqual(cron);
        }
      }
      expect([await tracesIn(namespace), await textOf(ns, "db")]).toEqual([[], { v: "1" }]);
    },
  );

  it("takes 10,000 Secrets", { ...THOROUGH, timeout: 900_000 }, async () => {
    const { ns, schedule, tick } = await newScheduled();
    const set = Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`s${index}`, from(ns, "v")]));
    await putKv(ns, { v: "1" });
    fine(await new SeamHost(ns).apply({ schedule, set }));
    await kube("DELETE", secretPath(ns, "s9999"));
    expect([await tick(), await textOf(ns, "s9999")]).toEqual([[`create Secret "${ns}/s9999": +v`], { v: "1" }]);
    expect(await statusIn(ns)).toMatchObject({ code: 0 });
  });

  it("a state that was lost leaves no input that could bring a Secret back", async () => {
    const { ns, namespace, schedule } = await newScheduled();
    const [host, world] = [new SeamHost(ns), { schedule, secrets: { db: from(ns, "v") } }];
    await putKv(ns, { v: "1" });
    fine(await host.apply(world));
    host.forget();
    fine(await host.apply(world));
    fine(await host.apply({ schedule }));
    expect(await tracesIn(ns, namespace)).toEqual([]);
  });

  it.for([
    ["edits", false, 5],
    ["removes", true, 7],
  ] as const)("a job does not undo a deployment that %s", async ([edit, isDeleted, at]) => {
    expect(await race(edit, isDeleted, at)).toBe(true);
  });
});
