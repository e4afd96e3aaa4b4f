// The steps of docs/guides/moving-in.md. Each Secret keeps its UID.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "vitest";
import { kube, putKv } from "../lab/clients.js";
import { ROOT } from "../lab/tools.js";
import { startIbm } from "../stand-ins/ibm.js";
import { esoSync, esoSyncOn, manifest } from "../support/cli.js";
import {
  createAll,
  esoPath,
  getSecret,
  listEso,
  listSecrets,
  newNamespace,
  putSecret,
  readyOf,
  textOf,
  watchDeletes,
} from "../support/cluster.js";
import { vaultProvider } from "../support/direct.js";
import { inVault, living, uidOf } from "../support/life.js";
import { Stack } from "../support/stack.js";
import { onEachEngine, THOROUGH } from "../support/thorough.js";

const soon = { timeout: 30_000, interval: 200 };
const V1ALPHA1 = "external-secrets.io/v1alpha1";

/** A TypeScript project, whose types Pulumi checks. */
async function projectOf(program: string) {
  const folder = Stack.newFolder();
  cpSync(join(ROOT, "examples", "switch-engines"), folder, { recursive: true });
  writeFileSync(join(folder, "index.ts"), program);
  return Stack.at(folder);
}

const contentsIn = async (ns: string) =>
  (await listSecrets(ns)).map(({ metadata: { name, uid }, type, data }) => ({ name, uid, type, data }));

describe.concurrent("from ESO's objects", () => {
  it("in a cluster, and on to the direct engine", async ({ expect }) => {
    const ns = await newNamespace();
    await putKv(ns, { a: "1", b: "2" });
    await putSecret(ns, "token", { token: process.env.VAULT_TOKEN });
    await putSecret(ns, "shared", { theirs: "x" });
    const provider = vaultProvider({ auth: { tokenSecretRef: { name: "token", key: "token", namespace: ns } } });
    const [own, cluster] = [{ name: "vault" }, { name: ns, kind: "ClusterSecretStore" }];
    const dataFrom = [{ extract: { key: ns } }];
    const objects = [
      manifest("SecretStore", "vault", ns, { provider }),
      manifest("ClusterSecretStore", ns, undefined, { provider }),
      { ...manifest("Password", "p", ns, { length: 12 }), apiVersion: `generators.${V1ALPHA1}` },
      {
        ...manifest("ExternalSecret", "plain", ns, { secretStoreRef: own, dataFrom }),
        metadata: { name: "plain", namespace: ns, labels: { team: "shop" } },
      },
      manifest("ExternalSecret", "object", ns, {
        secretStoreRef: cluster,
        dataFrom,
        target: { name: "other", template: { data: { u: '`${x}` "\\ {{ .a }}' } } },
      }),
      manifest("ExternalSecret", "merging", ns, {
        secretStoreRef: own,
        dataFrom,
        target: { name: "shared", creationPolicy: "Merge" },
      }),
      manifest("ExternalSecret", "made", ns, {
        refreshPolicy: "OnChange",
        dataFrom: [{ sourceRef: { generatorRef: { kind: "Password", name: "p" } } }],
      }),
      {
        ...manifest("PushSecret", "out", ns, {
          secretStoreRefs: [own],
          selector: { secret: { name: "made" } },
          data: [{ match: { remoteRef: { remoteKey: `${ns}/out` } } }],
        }),
        apiVersion: V1ALPHA1,
      },
    ];
    await createAll(objects);
    await expect
      .poll(
        async () => [(await listEso("externalsecrets", ns)).map(readyOf), (await inVault(`${ns}/out`))?.version],
        soon,
      )
      .toEqual([Array(4).fill("True"), 1]);
    const [before, deletes] = [await contentsIn(ns), await watchDeletes(ns)];

    const { stdout, stderr } = await esoSync(["import", "-n", ns]);
    expect(stderr).toContain('becomes "CreatedOnce"');
    expect(stdout).toContain("ClusterSecretStore.existing(");
    const stack = await projectOf(stdout);
    const untouched = await listSecrets(ns);
    expect(await stack.preview()).not.toMatch(/will (create|delete)|: [-+~]\w|warning: (?!using)/);
    expect(await listSecrets(ns)).toEqual(untouched);
    await stack.up();
    await stack.up("--expect-no-changes");
    expect(await contentsIn(ns)).toEqual(before);
    const { stdout: table, code } = await esoSync(["status", "-n", ns]);
    expect([code, table]).toEqual([
      0,
      expect.stringMatching(
        /other +operator +ExternalSecret "ns-\w+-object" of stack .* ClusterSecretStore\/ns-\w+ +20\S+ +synced/,
      ),
    ]);

    writeFileSync(
      join(stack.folder, "index.ts"),
      stdout.replace('Operator("eso", { install: false })', 'DirectSync("cluster")').replace("Operator", "DirectSync"),
    );
    await stack.up();
    expect([
      await contentsIn(ns),
      await deletes(),
      (await inVault(`${ns}/out`)).version,
      await listEso("externalsecrets", ns),
    ]).toEqual([before, [], 1, []]);
    expect((await getSecret(ns, "plain")).metadata.labels).toEqual({ team: "shop" });
  });

  it("in files, with a ClusterExternalSecret", THOROUGH, async ({ expect }) => {
    const ns = await newNamespace();
    const objects = [
      manifest("ClusterSecretStore", ns, undefined, { provider: { fake: { data: [{ key: "k", value: "v" }] } } }),
      manifest("ClusterExternalSecret", ns, undefined, {
        namespaces: [ns],
        externalSecretName: "child",
        externalSecretSpec: {
          secretStoreRef: { name: ns, kind: "ClusterSecretStore" },
          target: { name: "pull" },
          data: [{ secretKey: "a", remoteRef: { key: "k" } }],
        },
      }),
    ];
    await createAll(objects);
    await expect.poll(() => textOf(ns, "pull"), soon).toEqual({ a: "v" });
    const before = await contentsIn(ns);
    const stack = await projectOf((await esoSyncOn(objects, "import")).stdout);
    await stack.up();
    expect(await contentsIn(ns)).toEqual(before);
    await stack.destroy();
    expect([await listSecrets(ns), await kube("GET", esoPath("clusterexternalsecrets", undefined, ns))]).toEqual([
      [],
      undefined,
    ]);
  });

  it("as IBM's Terraform module leaves them", THOROUGH, async ({ expect }) => {
    const [ibm, ns] = [await startIbm(), await newNamespace()];
    const { id } = ibm.add("key", "arbitrary", { payload: "value" });
    const provider = await ibm.providerForController(ns);
    const byHelm = (object: ReturnType<typeof manifest>) => ({
      ...object,
      metadata: {
        ...object.metadata,
        labels: { "app.kubernetes.io/managed-by": "Helm" },
        annotations: { "meta.helm.sh/release-name": "es" },
      },
    });
    const template = {
      type: "Opaque",
      metadata: { annotations: { "reloader.stakater.com/auto": "true" } },
      data: { apikey: "{{ .secretid }}" },
    };
    const data = [{ secretKey: "secretid", remoteRef: { key: id } }];
    await createAll(
      [
        manifest("SecretStore", "sm", ns, { provider }),
        manifest("ExternalSecret", "app", ns, {
          secretStoreRef: { name: "sm" },
          target: { name: "app", template },
          data,
        }),
      ].map(byHelm),
    );
    await expect.poll(() => textOf(ns, "app"), soon).toEqual({ apikey: "value" });
    const before = await contentsIn(ns);
    const { stdout, stderr } = await esoSync(["import", "-n", ns]);
    expect(stderr).toContain("Helm applied some of these");
    const stack = await projectOf(stdout);
    await stack.up();
    const short = stdout.replace(
      /data: \[[\s\S]*onExisting/,
      `ibm: { opaque: { key: "arbitrary/${id}", as: "apikey" } }, reload: true, onExisting`,
    );
    expect(short).toContain("opaque");
    writeFileSync(join(stack.folder, "index.ts"), short);
    await stack.up();
    expect(await contentsIn(ns)).toEqual(before);
    await stack.destroy();
    ibm.server.close();
  });
});

onEachEngine(
  (engine) => {
    it("from a k8s.core.v1.Secret of the same stack", async ({ expect }) => {
      const { ns, stack, edit } = await living(() => ({ engine, store: "none" }));
      const adopted = { secrets: { db: { generate: { password: {} }, onExisting: "adopt" } } } as const;
      await edit({ plainSecret: { name: "db" } }).up();
      const before = await contentsIn(ns);
      expect(await edit(adopted).failingUp()).toContain(
        "whose delete would take it along. First give that retainOnDelete",
      );
      await edit({ plainSecret: { name: "db", retainOnDelete: true } }).up();
      await edit(adopted).up();
      expect(await contentsIn(ns)).toEqual(before);
      expect(await stack.exported("--show-secrets")).not.toContain(before[0].data.password);
    });

    it("from one stack to another, and back out", THOROUGH, async ({ expect }) => {
      const secrets = (ns: string, more = {}) => ({
        db: { dataFrom: [{ extract: ns }], ...more },
        made: { generate: { password: {} }, ...more },
      });
      const old = await living((ns) => ({ engine, secrets: secrets(ns) }));
      const { ns } = old;
      const { stack, edit } = await living(() => ({ engine, store: { name: `${ns}-new` } }), ns);
      const held = async () => [await uidOf(ns, "db"), await uidOf(ns, "made"), await textOf(ns, "made")];
      await putKv(ns, { a: "1" });
      await old.edit().up();
      const before = await held();
      expect(await edit({ secrets: secrets(ns) }).failingUp()).toContain(
        `set adoptFrom to "organization/test/${old.stack.name}"`,
      );
      await edit({ secrets: secrets(ns, { adoptFrom: old.stack.name }) }).up();
      await old.stack.destroy();
      expect(await held()).toEqual(before);

      await edit({ secrets: secrets(ns, { keepOnDestroy: true }) }).up();
      await stack.destroy();
      expect(await held()).toEqual(before);
      expect(
        JSON.stringify((await listSecrets(ns)).map(({ metadata: { managedFields, ...rest } }) => rest)),
      ).not.toMatch(/external-secrets|ownerReferences/);
    });
  },
  { concurrent: true },
);
