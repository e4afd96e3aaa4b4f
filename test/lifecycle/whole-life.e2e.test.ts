// A secret's whole life, through the real Pulumi, on both engines.

import { it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { startClusterProxy } from "../lab/proxy.js";
import { HOOK_SECRET, startTokens } from "../stand-ins/tokens.js";
import { expectChildNames } from "../support/child-names.js";
import {
  esoPath,
  getSecret,
  leaksOf,
  listEso,
  listSecrets,
  newNamespace,
  newWorkload,
  podTemplateOf,
  putSecret,
  secretPath,
  textOf,
  unique,
  workloadPath,
} from "../support/cluster.js";
import { inVault, label, living, uidOf } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { onEachEngine, THOROUGH } from "../support/thorough.js";

const soon = { timeout: 30_000, interval: 200 };
const generate = { password: {} };

onEachEngine(
  (engine) => {
    const other = engine === "direct" ? "operator" : "direct";

    it("the example: made, pushed, spread to three namespaces, rotated and restarted", THOROUGH, async ({ expect }) => {
      const team = await newNamespace();
      const apps = [await newNamespace({ team }), await newNamespace({ team }), await newNamespace({ team })];
      await newWorkload(apps[0], "api");
      const cluster = await startClusterProxy();
      const config = { team, engine, vault: process.env.VAULT_ADDR, token: process.env.VAULT_TOKEN };
      const stacks = [
        await Stack.example("whole-life", { ...config, part: "platform" }),
        await Stack.example("whole-life", { ...config, part: "app" }),
      ];
      for (const stack of stacks) {
        stack.env.KUBECONFIG = cluster.kubeconfig;
      }
      const writes = () => cluster.count(/^(?!GET)/);
      const passwords: string[] = [];
      const expectSpread = async (version: number) => {
        const { password } = await textOf(team, "db");
        expect(await inVault(`${team}/db`)).toEqual({ password, version });
        for (const app of apps) expect(await textOf(app, `${team}-db`)).toEqual({ password });
        passwords.push(password);
      };

      await stacks[0].preview();
      expect([writes(), await inVault(`${team}/db`)]).toEqual([0, undefined]);
      const unstarted = await podTemplateOf(apps[0], "api");
      for (const stack of stacks) await stack.up();
      const before = writes();
      for (const stack of stacks) await stack.up("--expect-no-changes");
      await expectSpread(1);
      expect([writes(), await podTemplateOf(apps[0], "api")]).toEqual([before, unstarted]);

      for (const stack of stacks) await stack.configure({ version: "2" });
      expect(await stacks[0].preview()).toMatch(/with a new Password[\s\S]*push|push[\s\S]*with a new Password/);
      await expectSpread(1);
      for (const stack of stacks) await stack.up();
      await expectSpread(2);
      expect([new Set(passwords).size, await podTemplateOf(apps[0], "api")]).toEqual([
        2,
        expect.stringContaining("restarted-for"),
      ]);

      const states = await Promise.all(stacks.map((stack) => stack.exported("--show-secrets")));
      const told = [...states, ...stacks.map(({ printed }) => printed)].join();
      expect(passwords.flatMap((password) => leaksOf(password, told))).toEqual([]);
      for (const [index, part] of ["platform", "app"].entries())
        await expectChildNames(`whole-life-${part}-${engine}`, stacks[index]);

      await stacks[1].destroy();
      expect(await Promise.all(apps.map(listSecrets))).toEqual([[], [], []]);
      expect(
        JSON.stringify([
          await kube("GET", workloadPath(apps[0], "api")),
          await kube("GET", `/api/v1/namespaces/${apps[0]}`),
        ]),
      ).not.toMatch(/stakater|"finalizers":\["ext/);
      expect((await kube("GET", esoPath("clustersecretstores", undefined, team))) !== undefined).toBe(
        engine === "operator",
      );
      await stacks[0].destroy();
      expect([await listSecrets(team), (await inVault(`${team}/db`)).version]).toEqual([[], 2]);
      cluster.close();
    });

    it("a generated value outlasts a label, a rename and a change of engine, and its loss stops the run", async ({
      expect,
    }) => {
      const { ns, stack, edit } = await living(() => ({
        engine,
        store: "none",
        secrets: { db: { generate } },
        set: { id: { generate: { uuid: {} } } },
      }));
      await edit().up();
      const [first, uid] = [await textOf(ns, "db"), await uidOf(ns, "db")];
      const renamed = { name: "db", generate, labels: { team: "shop" } };
      await edit({ secrets: { renamed }, set: {} }).up("--refresh");
      expect(await getSecret(ns, "id")).toBeUndefined();
      const moved = { engine: other, set: undefined };
      await edit({ ...moved, secrets: { renamed } }).up();
      expect([await textOf(ns, "db"), await uidOf(ns, "db")]).toEqual([first, uid]);
      await edit({ ...moved, secrets: { renamed: { name: "new", generate } } }).up();
      expect([await textOf(ns, "new"), await getSecret(ns, "db")]).toEqual([first, undefined]);
      expect((await stack.outputs()).secrets.renamed).toMatchObject({
        metadata: { name: "new", namespace: ns },
        status: { keys: ["password"] },
      });

      await kube("DELETE", secretPath(ns, "new"));
      await stack.up("--refresh");
      expect(await textOf(ns, "new")).toEqual(first);
      for (const name of ["new", "new.generated"]) await kube("DELETE", secretPath(ns, name));
      expect(await stack.failingUp("--refresh")).toContain(`its generated value is in neither Secret "${ns}/new" nor`);
      await edit({ ...moved, secrets: { renamed: { name: "new", generate: { ...generate, version: 2 } } } }).up();
      expect(await textOf(ns, "new")).not.toEqual(first);
      await stack.destroy();
      expect(await listSecrets(ns)).toEqual([]);
    });

    it("tokens, a webhook and a ClusterGenerator", THOROUGH, async ({ expect }) => {
      const { githubAccessToken, webhook, issued, server } = await startTokens();
      const name = unique("passwords");
      const spec = {
        kind: "Password",
        generator: { passwordSpec: { length: 10, noUpper: false, allowRepeat: false } },
      };
      await kube("POST", "/apis/generators.external-secrets.io/v1alpha1/clustergenerators", {
        apiVersion: "generators.external-secrets.io/v1alpha1",
        kind: "ClusterGenerator",
        metadata: { name },
        spec,
      });
      const secrets = (labels = {}, version = 1) => ({
        github: { generate: { githubAccessToken } },
        made: { generate: { webhook, version }, labels },
        named: { dataFrom: [{ sourceRef: { generatorRef: { kind: "ClusterGenerator", name } } }], labels },
      });
      const { ns, stack, edit } = await living(() => ({ engine, store: "none", secrets: secrets() }));
      await putSecret(ns, ...HOOK_SECRET);
      await edit().preview();
      expect(issued).toEqual([]);
      await edit().up();
      await edit().up("--expect-no-changes");
      const kept = async () => [await textOf(ns, "made"), await textOf(ns, "named")];
      const first = await kept();
      expect(first).toEqual([
        { key: expect.any(String), port: "5432", nested: '{"a":[1],"b":"\\u003c"}' },
        { password: expect.stringMatching(/^.{10}$/) },
      ]);
      expect(issued).toEqual(expect.arrayContaining([first[0].key, (await textOf(ns, "github")).token]));
      await edit({ engine: other, secrets: secrets({ team: "shop" }) }).up();
      expect(await kept()).toEqual(first);
      await edit({ engine: other, secrets: secrets({}, 2) }).up();
      expect(await kept()).toEqual([{ ...first[0], key: issued.at(-1) }, first[1]]);
      await stack.destroy();
      expect((await listSecrets(ns)).map(({ metadata }) => metadata.name)).toEqual(["hook"]);
      server.close();
    });

    it(
      "an Output is pushed, taken over only on request, and deleted only when no longer pushed",
      THOROUGH,
      async ({ expect }) => {
        const { ns, stack, edit } = await living((ns) => ({ engine, pushesOutput: { key: `${ns}/queue` } }));
        const [key, url] = [`${ns}/queue`, unique("canary")];
        stack.env.PUSHED = url;
        await stack.configure({ token: process.env.VAULT_TOKEN });
        await putKv(key, { theirs: "x" });
        expect(await edit().failingUp()).toMatch(/someone else wrote/i);
        const pushesOutput = { key, onExisting: "adopt", deletionPolicy: "Delete" } as const;
        const pushes = { extra: { key, values: { a: "1", b: "2" }, deletionPolicy: "Delete" } } as const;
        await edit({ pushesOutput }).up();
        await edit({ pushesOutput, pushes }).up();
        const pushed = await inVault(key);
        expect(pushed).toMatchObject({ theirs: "x", url, a: "1", b: "2" });
        await edit({ pushesOutput, pushes, store: { name: `${ns}-renamed` } }).up();
        await edit({ pushesOutput, pushes: { renamed: pushes.extra }, engine: other }).up();
        expect(await inVault(key)).toEqual(pushed);
        await edit({ pushesOutput, pushes: { renamed: { ...pushes.extra, values: { a: "1" } } }, engine: other }).up();
        expect(Object.keys(await inVault(key))).toEqual(["a", "theirs", "url", "version"]);
        expect(leaksOf(url, stack.printed + (await stack.exported("--show-secrets")))).toEqual([]);
        expect(leaksOf(process.env.VAULT_TOKEN, await stack.exported())).toEqual([]);
        await stack.destroy();
        expect([Object.keys(await inVault(key)), await listSecrets(ns)]).toEqual([["theirs", "version"], []]);
      },
    );

    it(
      "fan-out follows labels and lists, and keeps each Secret through a move and a change of engine",
      THOROUGH,
      async ({ expect }) => {
        const team = unique("team");
        const [a, b, c] = [await newNamespace({ team }), await newNamespace({ team }), await newNamespace()];
        const content = { name: team, dataFrom: [{ extract: team }] };
        const byLabel = { pull: { ...content, namespaceSelector: { matchLabels: { team } } } };
        const { stack, edit } = await living(() => ({ engine, fanOuts: byLabel }));
        const uids = () => Promise.all([a, b, c].map((ns) => uidOf(ns, team)));
        await putKv(team, { a: "1" });
        const theirs = await putSecret(b, team, { theirs: "x" });
        expect(await edit().failingUp()).toContain("exists and belongs to");
        expect(await getSecret(b, team)).toEqual(theirs);
        await kube("DELETE", secretPath(b, team));
        await edit().up();
        await label(b, { team: null });
        await label(c, { team });
        await edit().up();
        await expect.poll(uids, soon).toEqual([expect.any(String), undefined, expect.any(String)]);
        expect((await stack.outputs()).fanOuts.pull).toEqual([a, c].sort());
        const before = await uids();

        const apart = {
          fanOuts: { renamed: { ...content, namespaces: [a, "no-such-namespace"] } },
          secrets: { own: { ...content, namespace: c } },
        };
        await edit(apart).up();
        expect(await uids()).toEqual(before);
        await edit().up();
        await edit({ engine: other }).up();
        await edit({ engine: other }).up("--expect-no-changes", "--refresh");
        expect(await uids()).toEqual(before);
        expect((await listEso("externalsecrets", a)).length).toBe(Number(other === "operator"));
        await edit({ engine: other, fanOuts: { pull: { ...content, namespaces: [a] } } }).up();
        expect(await uids()).toEqual([before[0], undefined, undefined]);
        await stack.destroy();
        expect(await uids()).toEqual([undefined, undefined, undefined]);
      },
    );

    it("a ClusterPushSecret pushes from each chosen namespace", THOROUGH, async ({ expect }) => {
      const team = await newNamespace({}, unique("team"));
      await label(team, { team });
      await putSecret(team, "source", { a: "1" });
      const push = {
        namespaceSelector: { matchLabels: { team } },
        secret: "source",
        data: { a: { key: team, property: "a" } },
        deletionPolicy: "Delete",
      } as const;
      const { stack, edit } = await living(() => ({ engine, clusterPushes: { [team]: push } }));
      await edit().up();
      await kube("PATCH", secretPath(team, "source"), { stringData: { a: "2" } });
      await edit().up();
      await edit().up("--expect-no-changes");
      expect(await inVault(team)).toEqual({ a: "2", version: 2 });
      await stack.destroy();
      expect(await inVault(team)).toBeUndefined();
    });

    it(
      "restarts for new content alone, with no difference to Pulumi's own Deployment",
      THOROUGH,
      async ({ expect }) => {
        const restart = (["Deployment", "StatefulSet", "DaemonSet"] as const).map((kind) => ({ kind, name: "api" }));
        const db = (ns: string, more = {}) => ({ db: { dataFrom: [{ extract: ns }], restart, ...more } });
        const { ns, stack, edit } = await living((ns) => ({ engine, secrets: db(ns), deployment: "api" }));
        const templates = () => Promise.all(restart.map(({ kind }) => podTemplateOf(ns, "api", kind)));
        for (const { kind } of restart.slice(1)) await newWorkload(ns, "api", kind);
        await putKv(ns, { a: "1" });
        await edit().up();
        const first = await templates();
        await edit().up("--expect-no-changes");
        await edit({ secrets: db(ns, { labels: { team: "shop" } }) }).up();
        expect(await templates()).toEqual(first);
        await putKv(ns, { a: "2" });
        await edit({ secrets: db(ns, { forceSync: "2" }) }).up();
        const second = await templates();
        expect(second.filter((one) => first.includes(one))).toEqual([]);
        await stack.pulumi("refresh", "--yes", "--skip-preview");
        await stack.up("--expect-no-changes");
        expect(await templates()).toEqual(second);
        const { annotations } = (await kube("GET", workloadPath(ns, "api"))).metadata;
        expect(annotations["secret.reloader.stakater.com/reload"]).toBe(engine === "operator" ? "db" : undefined);
        await stack.destroy();
      },
    );

    it("names the store of another stack, and leaves it", THOROUGH, async ({ expect }) => {
      const { ns, stack: platform, edit } = await living(() => ({ engine: "operator" }));
      const app = await living(
        () => ({ engine, store: "existing", secrets: { db: { dataFrom: [{ extract: ns }] } } }),
        ns,
      );
      await putKv(ns, { a: "1" });
      expect(await app.edit().preview()).toContain(
        engine === "direct" ? `ClusterSecretStore "${ns}" is not in the cluster` : "will create",
      );
      await edit().up();
      await app.edit().up();
      expect(await textOf(ns, "db")).toEqual({ a: "1" });
      await app.stack.destroy();
      await platform.up("--expect-no-changes");
      await platform.destroy();
    });
  },
  { concurrent: true },
);
