import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, it, onTestFinished } from "vitest";
import { KubeApi } from "../../../core/kube/api.js";
import { loadAccess } from "../../../core/kube/kubeconfig.js";
import { vault } from "../../lab/clients.js";
import { startClusterProxy } from "../../lab/proxy.js";
import { startVaultDatabase, type VaultDatabase } from "../../lab/vault-database.js";
import { json } from "../../stand-ins/stand-in.js";
import { esoSyncOn, manifest } from "../../support/cli.js";
import {
  getSecret,
  listSecrets,
  newNamespace,
  newWorkload,
  podTemplateOf,
  putSecret,
  textOf,
} from "../../support/cluster.js";
import { fakeProvider, storeOf, sync, syncAll } from "../../support/direct.js";
import { provider } from "../../terraform/configs.js";
import { TOOLS, Workspace } from "../../terraform/workspace.js";

let database: VaultDatabase;
beforeAll(async () => {
  database = await startVaultDatabase();
});
afterAll(() => database.stop());

const server = process.env.VAULT_ADDR;
const PATIENTLY = { timeout: 20_000 };

async function start(path: string) {
  const ns = await newNamespace();
  await newWorkload(ns, "api");
  const generate = { vaultDynamicSecret: { provider: { server, auth: { token: database.token } }, path } };
  const form = { generate, restart: [{ kind: "Deployment", name: "api" }] };
  return {
    ns,
    up: (more = {}, options = {}) =>
      sync(storeOf(fakeProvider({}), { namespace: ns }), { ...form, ...more }, options).then(() => textOf(ns, "app")),
    pods: () => podTemplateOf(ns, "api"),
  };
}

it.concurrent.for([{ rotation_period: "1h" }, { rotation_schedule: "0 0 1 1 *" }])(
  "a static role with %j is followed in the next run, and its countdown writes nothing",
  async (rotation, { expect }) => {
    const role = await database.staticRole(rotation);
    const { ns, up, pods } = await start(role);
    const first = await up({ refreshInterval: "1s" });
    const before = [await getSecret(ns, "app"), await pods()];
    await sleep(2100);
    await up({ refreshInterval: "1s" });
    expect([await getSecret(ns, "app"), await pods()]).toEqual(before);

    await vault("POST", role.replace("static-creds", "rotate-role"));
    const second = await up();
    expect([await database.logsIn(first), await database.logsIn(second)]).toEqual([false, true]);
    expect(await pods()).not.toEqual(before[1]);
  },
);

it.concurrent.for([
  ["as keys", {}],
  ["inside a text", { template: { data: { url: "{{ .username }}:{{ .password }}" } } }],
])("a lease whose values are %s is renewed, until Vault allows no more", async ([, form], { expect }) => {
  const { up, pods } = await start(await database.dynamicRole("10s", "19s"));
  const loginOf = ({ url, ...keys }) => (url ? { username: url.split(":")[0], password: url.split(":")[1] } : keys);
  const [first, began, before] = [await up(form), Date.now(), await pods()];
  await sleep(began + 6000 - Date.now());
  expect([await up(form), await pods()]).toEqual([first, before]);
  await sleep(began + 11_000 - Date.now());
  expect(await database.logsIn(loginOf(first))).toBe(true);

  await sleep(began + 15_000 - Date.now());
  const second = await up(form);
  expect([second, await pods()]).not.toContainEqual(expect.toBeOneOf([first, before]));
  expect(await database.logsIn(loginOf(second))).toBe(true);
});

it("a replaced credential lasts for a rollout, and one whose write is refused ends at once", async ({ expect }) => {
  const role = await database.dynamicRole();
  const { up } = await start(role);
  const [first, second] = [await up(), await up({ forceSync: "1" })];
  expect([await database.logsIn(first), await database.logsIn(second)]).toEqual([true, true]);
  expect(await database.leases(role)).toEqual([expect.closeTo(900, -2), expect.closeTo(3600, -2)]);

  const proxy = await startClusterProxy();
  onTestFinished(() => void proxy.close());
  proxy.spoil = ({ method }) => (method === "PUT" ? json(403, { kind: "Status", reason: "Forbidden" }) : undefined);
  const api = new KubeApi(loadAccess({ kubeconfig: proxy.kubeconfig }));
  await expect(up({ forceSync: "2" }, { api })).rejects.toThrow("Secret");
  await expect.poll(() => database.leases(role), PATIENTLY).toHaveLength(2);
  expect([await up({ forceSync: "1" }), await database.logsIn(second)]).toEqual([second, true]);
});

describe("a credential inside a text, beside a store's key", () => {
  async function startBeside(more = {}) {
    const [ns, role] = [await newNamespace(), await database.dynamicRole()];
    const form = {
      generate: { vaultDynamicSecret: { provider: { server, auth: { token: database.token } }, path: role } },
      data: { host: "host" },
      template: { data: { url: "{{ .username }}:{{ .password }}@{{ .host }}" } },
      ...more,
    };
    const up = async (host: string, edit = {}) => {
      const [{ fault, change }] = await syncAll(storeOf(fakeProvider({ host }), { namespace: ns }), [
        { ...form, ...edit },
      ]);
      if (fault) throw fault;
      return { change, url: (await textOf(ns, "app")).url };
    };
    return { ns, role, up };
  }
  const api = new KubeApi(loadAccess({}));
  const tokenSecretIn = (namespace: string) => ({ kind: "Secret" as const, namespace, name: "app.tokens" });

  it.concurrent.for([{}, { immutable: true }])(
    "follows that key, and stays the same, with %j",
    async (more, { expect }) => {
      const { ns, role, up } = await startBeside(more);
      const { url } = await up("one");
      const before = await listSecrets(ns);
      expect([await up("one"), await listSecrets(ns)]).toEqual([{ url }, before]);
      expect((await up("two")).url).toBe(url.replace(/one$/, "two"));
      expect(
        (await up("two", { template: { data: { url: "x{{ .username }}:{{ .password }}@{{ .host }}" } } })).url,
      ).toBe(`x${url.replace(/one$/, "two")}`);
      expect([await database.leases(role), (await getSecret(ns, "app.tokens")).metadata.ownerReferences]).toEqual([
        [expect.closeTo(3600, -2)],
        [expect.objectContaining({ uid: (await getSecret(ns, "app")).metadata.uid })],
      ]);
    },
  );

  it("is asked for again when its token Secret is gone, and only the newest is stored", async ({ expect }) => {
    const { ns, up } = await startBeside();
    const first = await up("one");
    await api.remove(tokenSecretIn(ns), await getSecret(ns, "app.tokens"));
    const [second, third] = [await up("two"), await up("two", { forceSync: "1" })];
    const [username, password, host] = second.url.split(/[:@]/);
    expect([host, first.url.includes(password), await database.logsIn({ username, password })]).toEqual([
      "two",
      false,
      true,
    ]);
    expect(Object.values(await textOf(ns, "app.tokens"))).toEqual([
      expect.stringContaining(third.url.split(/[:@]/)[1]),
    ]);
    expect(await up("two", { forceSync: "1" })).toEqual({ url: third.url });
  });

  it("loses its token Secret once each field has a key", async ({ expect }) => {
    const { ns, up } = await startBeside();
    const { url } = await up("one");
    const template = { mergePolicy: "Merge", data: { url: "{{ .username }}:{{ .password }}@{{ .host }}" } };
    expect([(await up("one", { template })).url, await api.get(tokenSecretIn(ns))]).toEqual([url, undefined]);
  });

  it("loses its token Secret with a Secret that is deleted by hand", async ({ expect }) => {
    const { ns, up } = await startBeside();
    await up("one");
    expect(await listSecrets(ns)).toHaveLength(2);
    await api.remove({ ...tokenSecretIn(ns), name: "app" }, await getSecret(ns, "app"));
    await expect.poll(() => listSecrets(ns), PATIENTLY).toEqual([]);
  });

  it("leaves someone else's Secret of that name alone, and fails", async ({ expect }) => {
    const { ns, up } = await startBeside();
    await putSecret(ns, "app.tokens", { theirs: "1" });
    await expect(up("one")).rejects.toThrow("is to hold its tokens, and is not ours");
    expect(await textOf(ns, "app.tokens")).toEqual({ theirs: "1" });
  });
});

it("renews a lease with the login beside the Secret, whatever namespace the generator names", async ({ expect }) => {
  const [{ ns, up }, path] = [await start(""), await database.dynamicRole()];
  await putSecret(ns, "token", { token: database.token });
  const auth = { tokenSecretRef: { name: "token", key: "token", namespace: await newNamespace() } };
  const generate = { vaultDynamicSecret: { path, provider: { server, auth } } };
  await up({ generate });
  await up({ generate, forceSync: "1" });
  expect(await database.leases(path)).toEqual([expect.closeTo(900, -2), expect.closeTo(3600, -2)]);
});

it("names a role that does not exist", async ({ expect }) => {
  const { up } = await start((await database.dynamicRole()).replace(/[^/]+$/, "shpo"));
  await expect(up()).rejects.toThrow('Check that the role "shpo" exists');
});

it("eso-sync sees a static role's rotation in diff, and ends the lease of what it prunes", async ({ expect }) => {
  const [ns, fixed, role] = [
    await newNamespace(),
    await database.staticRole({ rotation_period: "1h" }),
    await database.dynamicRole(),
  ];
  await putSecret(ns, "token", { token: database.token });
  const objectsOf = (name: string, path: string) => [
    {
      ...manifest("VaultDynamicSecret", name, ns, {
        path,
        provider: { server, auth: { tokenSecretRef: { name: "token", key: "token" } } },
      }),
      apiVersion: "generators.external-secrets.io/v1alpha1",
    },
    manifest("ExternalSecret", name, ns, {
      dataFrom: [{ sourceRef: { generatorRef: { kind: "VaultDynamicSecret", name } } }],
    }),
  ];
  const codeOf = async (items: object[], ...args: string[]) => (await esoSyncOn(items, ...args, "--owner", ns)).code;
  const both = [...objectsOf("fixed", fixed), ...objectsOf("leased", role)];
  expect([await codeOf(both, "apply"), await codeOf(both, "diff")]).toEqual([0, 0]);
  await vault("POST", fixed.replace("static-creds", "rotate-role"));
  expect([await codeOf(both, "diff"), await codeOf(objectsOf("fixed", fixed), "apply", "--prune")]).toEqual([1, 0]);
  expect([await database.logsIn(await textOf(ns, "fixed")), await database.leases(role)]).toEqual([
    true,
    [expect.closeTo(900, -2)],
  ]);
});

it.concurrent.for(TOOLS)(
  "%s destroy revokes the credential, and deletes its token Secret",
  async (tool, { expect }) => {
    const [ns, role, workspace] = [await newNamespace(), await database.dynamicRole(), await Workspace.create(tool)];
    const secret = `
resource "externalsecrets_secret" "app" {
  name      = "app"
  namespace = "${ns}"
  generate = {
    vault_dynamic_secret = { path = "${role}", provider = { server = "${server}", auth = { token = { credential = "vault" } } } }
  }
  values = { host = "db" }
  template = { data = { url = "{{ .username }}:{{ .password }}@{{ .host }}" } }
}`;
    await workspace.write(provider(ns, "direct", `credentials = { vault = "${database.token}" }`) + secret).apply();
    await workspace.mustRest();
    const [username, password] = (await textOf(ns, "app")).url.split(/[:@]/);
    const login = { username, password };
    expect(Object.keys(await textOf(ns, "app.tokens"))).toHaveLength(1);
    expect([await database.logsIn(login), workspace.read("terraform.tfstate").includes(database.token)]).toEqual([
      true,
      false,
    ]);
    await workspace.destroy();
    await expect.poll(() => database.leases(role), PATIENTLY).toEqual([]);
    expect([await database.logsIn(login), await listSecrets(ns)]).toEqual([false, []]);
  },
);
