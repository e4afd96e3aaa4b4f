import { expect, it, onTestFinished } from "vitest";
import { kube, putKv, vault } from "../lab/clients.js";
import { run } from "../lab/processes.js";
import { startIbm } from "../stand-ins/ibm.js";
import { manifest } from "../support/cli.js";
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
  unique,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { addKubernetesRole, enableKubernetesAuth } from "../support/vault.js";

const { VAULT_ADDR: server, VAULT_TOKEN } = process.env;

async function tenantsOn(engine: string, count: number) {
  const mountPath = await enableKubernetesAuth();
  const teams = Array.from({ length: count }, () => unique("team"));
  for (const team of teams) {
    await addKubernetesRole(mountPath, team, team, "secrets", team);
    await putKv(`${team}/db`, { password: team });
  }
  const stack = await Stack.example("multi-tenant", { engine, mountPath, vault: server });
  return {
    teams,
    mountPath,
    stack,
    upWith: async (some: string[]) => (await stack.configure({ teams: some.join(" ") })).up(),
  };
}

it("keeps a tenant from everything of another's, and removes one without touching the other", async () => {
  const { teams, mountPath, stack, upWith } = await tenantsOn("operator", 2);
  const [a, b] = teams;
  await upWith(teams);
  const asA = (args: string[], object?: object) =>
    run("kubectl", [`--as=${a}@example.com`, ...args], { input: JSON.stringify(object) });
  const create = (object: object) => asA(["create", "-f", "-"], object);
  const reading = (name: string, key: string, secretStoreRef: object, namespace = a) =>
    manifest("ExternalSecret", name, namespace, { secretStoreRef, dataFrom: [{ extract: { key } }] });
  const ready = (name: string) =>
    expect.poll(async () => readyOf(await kube("GET", esoPath("externalsecrets", a, name))), { timeout: 30_000 });

  expect((await asA(["get", "secret", "db", "-n", a, "-o", "jsonpath={.data.password}"])).stdout).toBe(btoa(a));
  expect((await create(reading("own", `${a}/db`, { name: a }))).code).toBe(0);
  await ready("own").toBe("True");

  // The manager refuses B's key to A's store, and a SecretStore of another namespace cannot be named at all.
  expect((await create(reading("theirs", `${b}/db`, { name: a }))).code).toBe(0);
  await ready("theirs").toBe("False");
  expect(await getSecret(a, "theirs")).toBeUndefined();

  await putSecret("default", a, { token: VAULT_TOKEN });
  await createAll([
    manifest("ClusterSecretStore", a, undefined, {
      provider: {
        vault: { server, path: "secret", auth: { tokenSecretRef: { namespace: "default", name: a, key: "token" } } },
      },
    }),
  ]);
  const storeAs = (kubernetes: object) =>
    manifest("SecretStore", "mine", a, {
      provider: { vault: { server, auth: { kubernetes: { mountPath, role: b, ...kubernetes } } } },
    });
  const attempts = {
    "B's Secret": () => asA(["get", "secret", "db", "-n", b]),
    "B's service account": () => asA(["create", "token", "secrets", "-n", b]),
    "B's store, from B's namespace": () => create(reading("x", `${b}/db`, { name: b }, b)),
    "B's store, by name": () => create(reading("x", `${b}/db`, { name: b })),
    "a cluster store": () => create(reading("x", `${b}/db`, { name: a, kind: "ClusterSecretStore" })),
    "a cluster store for one entry": () =>
      create(
        manifest("ExternalSecret", "x", a, {
          data: [
            {
              secretKey: "x",
              remoteRef: { key: `${b}/db` },
              sourceRef: { storeRef: { name: a, kind: "ClusterSecretStore" } },
            },
          ],
        }),
      ),
    "a generator": () =>
      create(
        manifest("ExternalSecret", "x", a, {
          dataFrom: [{ sourceRef: { generatorRef: { kind: "ClusterGenerator", name: "x" } } }],
        }),
      ),
    "a store on B's service account": () => create(storeAs({ serviceAccountRef: { name: "secrets", namespace: b } })),
    "a store on the operator's identity": () => create(storeAs({})),
    "an edit of its own store": () =>
      asA([
        "patch",
        "secretstore",
        a,
        "-n",
        a,
        "--type=merge",
        "-p",
        '{"spec":{"provider":{"vault":{"path":"other"}}}}',
      ]),
  };
  const expectAllForbidden = async () => {
    for (const [way, attempt] of Object.entries(attempts))
      expect((await attempt()).stderr, way).toMatch(/is forbidden/);
  };
  await expectAllForbidden();
  // The guard holds even where another role gives A every right in its own namespace.
  await run("kubectl", [
    "create",
    "rolebinding",
    "all",
    "-n",
    a,
    "--clusterrole=cluster-admin",
    `--user=${a}@example.com`,
  ]);
  expect((await asA(["auth", "can-i", "create", "secretstores", "-n", a])).stdout).toBe("yes\n");
  await expectAllForbidden();

  const ofB = async () => [await listSecrets(b), (await listEso("externalsecrets", b)).map(({ metadata }) => metadata)];
  const before = await ofB();
  // What the team has made itself keeps its namespace.
  expect(await upWith([b])).toMatch(new RegExp(`kept Namespace "${a}" with all that is in it: ExternalSecret own`));
  expect([await getSecret(a, "db"), await ofB()]).toEqual([undefined, before]);
  await kube("DELETE", `/api/v1/namespaces/${a}`);
  await kube("DELETE", esoPath("clustersecretstores", undefined, a));
  await stack.destroy();
});

it("gives each tenant a Vault role for its own keys, beside a shared store", async () => {
  const [mountPath, stack, teams] = [
    await enableKubernetesAuth(),
    await Stack.create(),
    [unique("team"), unique("team")],
  ];
  const [a, b] = teams;
  for (const key of [`${a}/db`, `${b}/db`, `${a}-other/db`, `${mountPath}/common`]) await putKv(key, { password: key });
  await newNamespace({}, mountPath);
  await stack.use("operator.withRoles", { teams, mountPath, prefix: "" }).up();
  expect([await textOf(a, "db"), await textOf(a, "common")]).toEqual([
    { password: `${a}/db` },
    { password: `${mountPath}/common` },
  ]);

  const jwt = (await kube("POST", `/api/v1/namespaces/${a}/serviceaccounts/secrets/token`, { spec: {} })).status.token;
  const logIn = (role: string) => vault("POST", `auth/${mountPath}/login`, { role, jwt });
  const headers = { "x-vault-token": (await logIn(a)).auth.client_token };
  const statusOf = async (key: string, init = {}) =>
    (await fetch(`${server}/v1/secret/data/${key}`, { headers, ...init })).status;
  const writing = { method: "POST", body: '{"data":{}}' };
  expect([
    await statusOf(`${a}/db`),
    await statusOf(`${b}/db`),
    await statusOf(`${a}-other/db`),
    await statusOf(`${a}/db`, writing),
  ]).toEqual([200, 403, 403, 403]);
  await expect(logIn(b)).rejects.toMatchObject({ status: 403 });

  const mayUse = async (secretStoreRef: object) => {
    const input = JSON.stringify(
      manifest("ExternalSecret", "x", a, { secretStoreRef, dataFrom: [{ extract: { key: "x" } }] }),
    );
    return (await run("kubectl", [`--as=${a}`, "create", "--dry-run=server", "-f", "-"], { input })).code === 0;
  };
  const cluster = (name: string) => ({ name, kind: "ClusterSecretStore" });
  expect([await mayUse({ name: a }), await mayUse(cluster(mountPath)), await mayUse(cluster("other"))]).toEqual([
    true,
    true,
    false,
  ]);

  const held = async (team: string) =>
    [await vault("GET", `auth/${mountPath}/role/${team}`), await vault("GET", `sys/policies/acl/${team}`)].map(Boolean);
  await stack.use("operator.withRoles", { teams: [a], mountPath, prefix: "renamed-" }).up();
  expect([await held(a), await held(b)]).toEqual([
    [true, true],
    [false, false],
  ]);
  await stack.destroy();
  expect(await held(a)).toEqual([false, false]);
});

it("adds the 51st tenant and changes nothing of the other 50", THOROUGH, async () => {
  const { teams, upWith } = await tenantsOn("operator", 51);
  const fifty = teams.slice(0, 50);
  await upWith(fifty);
  const before = await Promise.all(fifty.map(listSecrets));
  const summary = (await upWith(teams)).split("Resources:")[1];
  expect(summary).toMatch(/^\s*\+ 13 created\s+653 unchanged/);
  expect(await Promise.all(fifty.map(listSecrets))).toEqual(before);
  expect(await textOf(teams[50], "db")).toEqual({ password: teams[50] });
  for (const team of teams) await kube("DELETE", esoPath("externalsecrets", team));
});

it(
  "works on the direct engine, admits a team to a shared store, and refuses a login that is not the tenant's",
  THOROUGH,
  async () => {
    const {
      teams: [team],
      upWith,
    } = await tenantsOn("direct", 1);
    await upWith([team]);
    expect(await textOf(team, "db")).toEqual({ password: team });

    const [stack, guest] = [await Stack.create(), unique("guest")];
    await stack.use("operator.guest", { team, name: guest }).pulumi("up", "--yes");
    expect(await textOf(guest, "db")).toEqual({ password: team });

    stack.use("operator.sharedLogins");
    const output = await stack.failing("preview");
    expect(output).toContain(
      'Tenant "ambient", provider: this login is the engine\'s own, which every tenant would share.',
    );
    expect(output).toContain(
      'SecretStore "profile", provider.ibm.auth: ESO logs in to a trusted profile as its own service account, never as "secrets".',
    );
  },
);

it(
  "refuses a tenant whose IBM store would share a controller, also with a store of another stack",
  THOROUGH,
  async () => {
    const [ibm, first, second] = [await startIbm(), await Stack.create(), await Stack.create()];
    onTestFinished(() => void ibm.server.close());
    const [a, b] = [unique("team"), unique("team")];
    const provider = { ibm: { serviceUrl: ibm.server.url, auth: { apiKey: "key" } } };
    const using = (stack: Stack, ...teams: object[]) => stack.use("operator.onIbm", { teams, provider });
    const theirs = manifest("SecretStore", a, await newNamespace({}, a), {
      controller: "theirs",
      provider: {
        ibm: { serviceUrl: ibm.server.url, auth: { secretRef: { secretApiKeySecretRef: { name: "x", key: "x" } } } },
      },
    });
    await createAll([
      { ...theirs, metadata: { ...theirs.metadata, annotations: { "pulumi-external-secrets/tenant": "true" } } },
    ]);
    onTestFinished(() => kube("DELETE", esoPath("secretstores", a, a)));
    const refusal = /it would share a controller with \w*SecretStore .*controllerOnly/;
    expect(await using(first, { name: b, controllerClass: "theirs" }).failing("preview")).toMatch(refusal);
    expect(await using(second, { name: b, isPlain: true }).failing("preview")).toMatch(refusal);
    await using(second, { name: b, isPlain: true, controllerClass: "own" }).pulumi("preview");
  },
);
