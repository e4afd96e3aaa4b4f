// The packed plugin under Pulumi's own YAML language host.
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it } from "vitest";
import { version } from "../../package.json";
import { kube, kubeconfigOf, putKv, vault } from "../lab/clients.js";
import { mustRun, run } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import { ROOT } from "../lab/tools.js";
import { API_KEY, CLUSTER, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import { expectChildNames } from "../support/child-names.js";
import {
  getSecret,
  leaksOf,
  listSecrets,
  namesOf,
  newAccount,
  newNamespace,
  putSecret,
  textOf,
  unique,
} from "../support/cluster.js";
import { Stack } from "../support/stack.js";
import { THOROUGH } from "../support/thorough.js";
import { of, vaultStore, yamlStack } from "./yaml.js";

const { LAB_KUBE_SERVER, LAB_KUBE_TOKEN, LAB_PLUGIN, VAULT_ADDR, VAULT_TOKEN } = process.env;
const WITHOUT_PLUGIN = process.env.PATH.split(delimiter)
  .filter((one) => one !== LAB_PLUGIN)
  .join(delimiter);

const reading = (key: string, more: object = {}, options?: object) =>
  of("ExternalSecret", { store: "${vault}", dataFrom: [{ extract: { key } }], ...more }, options);

async function start() {
  const [ns, canary, project] = [await newNamespace(), unique("canary"), await yamlStack()];
  await putKv(`${ns}/db`, { password: canary });
  const base = { engine: of("DirectSync"), vault: vaultStore(ns), db: reading(`${ns}/db`) };
  return { ns, canary, base, ...project };
}

const install = (stack: Stack, as: string, file = LAB_PLUGIN) =>
  mustRun("pulumi", ["plugin", "install", "resource", "external-secrets", as, "--file", file], { env: stack.env });

it.concurrent("previews, creates, does nothing, rotates, changes engine, is renamed and destroys", async () => {
  const { ns, canary, base, stack, write } = await start();
  const outputs = { keys: "${db.keys}", revision: "${db.revision}", status: "${db.status}" };
  expect(await write(base, outputs).preview()).toContain(`will create Secret "${ns}/db"`);
  expect(await listSecrets(ns)).toEqual([]);
  await stack.up();
  const { uid } = (await getSecret(ns, "db")).metadata;
  expect(await stack.outputs()).toEqual({
    keys: ["password"],
    revision: "1",
    status: { secretName: "db", keys: ["password"], revision: "1" },
  });
  await stack.up("--expect-no-changes");
  await putKv(`${ns}/db`, { password: `${canary}-2` });
  await stack.up("--debug", "--logtostderr", "--logflow", "-v=11");
  expect([await textOf(ns, "db"), (await stack.outputs()).revision]).toEqual([{ password: `${canary}-2` }, "2"]);
  await stack.exported("--show-secrets");

  await write({ ...base, engine: of("Operator", { install: false }) }).up();
  expect((await getSecret(ns, "db")).metadata).toMatchObject({ uid, ownerReferences: [{ kind: "ExternalSecret" }] });
  expect(leaksOf(VAULT_TOKEN, await stack.exported("--show-secrets"))).toEqual([]);
  await write({ engine: base.engine, vault: base.vault, database: reading(`${ns}/db`, { name: "db" }) }).up();
  expect((await getSecret(ns, "db")).metadata.uid).toBe(uid);
  await stack.destroy();
  expect([await listSecrets(ns), leaksOf(canary, stack.printed)]).toEqual([[], []]);
});

it.concurrent("names the user's field, at preview and with unknowns, and keeps a kubeconfig secret", async () => {
  const { ns, base, stack, write } = await start();
  const late = { store: "${vault}", name: "late-${db.revision}", dataFrom: [{ extract: { key: `${ns}/db` } }] };
  const refused: [object, string][] = [
    [
      { db: reading("k", { data: [{ secretKey: "a b", remoteRef: { key: "k" } }] }) },
      'ExternalSecret "db", data[0].secretKey: ',
    ],
    [{ late: of("ExternalSecret", { ...late, refreshInterval: "soon" }) }, 'ExternalSecret "late", refreshInterval: '],
    [{ vault: vaultStore(ns, { server: "vault" }) }, 'SecretStore "vault", provider.vault.server: '],
    [{ engine: of("DirectSync", { requestTimeout: "long" }) }, 'DirectSync "engine", requestTimeout: '],
    [{ db: reading("k", {}, { ignoreChanges: ["dataFrom"] }) }, 'ExternalSecret "db", ignoreChanges: '],
    [
      { db: reading(`${ns}/db`, { template: { data: { a: "{{ .password | b64dec | mustFromJson }}" } } }) },
      'ExternalSecret "db"',
    ],
  ];
  for (const [resources, message] of refused) {
    const output = await write({ ...base, ...resources }).failing("preview");
    expect(output).toContain(message);
    expect(output).not.toMatch(/bundle\.js|always\* a bug/);
  }
  expect(await write({ ...base, db: reading("nowhere") }).failingUp()).toContain('"nowhere"');

  const engine = of("DirectSync", { kubeconfig: kubeconfigOf({ token: LAB_KUBE_TOKEN }) });
  await write({ ...base, engine, late: of("ExternalSecret", late) }).pulumi("up", "--yes");
  await stack.pulumi("refresh", "--yes", "--skip-preview", "--expect-no-changes");
  expect([namesOf(await listSecrets(ns)), leaksOf(LAB_KUBE_TOKEN, await stack.exported())]).toEqual([
    ["db", "late-1"],
    [],
  ]);
});

it.concurrent("logs in once and reads a key once for many components, and logs out", async () => {
  const { ns, base, write } = await start();
  const manager = await startProxy(VAULT_ADDR);
  await vault("POST", `sys/auth/${ns}`, { type: "userpass" });
  await vault("PUT", `sys/policies/acl/${ns}`, { policy: `path "secret/data/${ns}/*" { capabilities = ["read"] }` });
  await vault("POST", `auth/${ns}/users/app`, { password: VAULT_TOKEN, token_policies: [ns] });
  const auth = { userPass: { path: ns, username: "app", secretRef: "${token}" } };
  const second = reading(`${ns}/db`, {}, { dependsOn: ["${db}"] });
  await write({ ...base, vault: vaultStore(ns, { server: manager.url, auth }), second }).up();
  expect([/login/, /secret\/data/, /revoke-self/].map(manager.count)).toEqual([1, 1, 1]);
  manager.close();
});

it.concurrent("stops on a cancel, and the next run finishes", async () => {
  const { ns, base, stack, write } = await start();
  const cluster = await startProxy(LAB_KUBE_SERVER);
  let leader = 0;
  cluster.spoil = ({ method }) => (method === "POST" && process.kill(leader, "SIGINT") ? "hang" : undefined);
  const engine = of("DirectSync", {
    kubeconfig: kubeconfigOf({ token: LAB_KUBE_TOKEN }, cluster.url),
    requestTimeout: "1h",
  });
  const onStart = (pid: number) => {
    leader = pid;
  };
  const { code, output } = await write({ ...base, engine }).run(["up", "--yes", "--skip-preview"], { onStart });
  expect([code > 0, output]).toEqual([true, expect.stringContaining('ExternalSecret "db": the run was cancelled')]);
  cluster.spoil = undefined;
  expect(await stack.up()).not.toContain("pending");
  expect(namesOf(await listSecrets(ns))).toEqual(["db"]);
  cluster.close();
});

it.concurrent("runs the example from an empty Pulumi home, and beside a later version", THOROUGH, async () => {
  const [ns, stack] = [await newNamespace(), await Stack.example("yaml")];
  await putKv("apps/db", { username: "app" });
  stack.env = { PATH: WITHOUT_PLUGIN, PULUMI_HOME: Stack.bareFolder() };
  await install(stack, version);
  await stack.configure({ vaultAddress: VAULT_ADDR, vaultToken: VAULT_TOKEN, namespace: ns });
  await stack.pulumi("up", "--yes");
  expect((await stack.outputs()).keys).toContain("username");
  await expectChildNames("yaml", stack);
  // Each provider is a process.
  expect((await stack.exported()).match(/"type": "pulumi:providers:external-secrets"/g)).toHaveLength(1);
  const { uid } = (await getSecret(ns, "db")).metadata;

  // The same code under the next number.
  const [next, folder] = ["9.0.0", Stack.bareFolder()];
  const copy = join(Stack.bareFolder(), "dist");
  cpSync(join(ROOT, "dist"), copy, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));
  const bundle = join(copy, "bin", "plugin", "bundle.js");
  writeFileSync(join(folder, "pulumi-resource-external-secrets"), `#!/bin/sh\nexec node ${bundle} "$@"`, {
    mode: 0o755,
  });
  writeFileSync(
    bundle,
    readFileSync(bundle, "utf8").replace(/(displayName:\s*"External Secrets",\s*version:\s*)"[^"]*"/, `$1"${next}"`),
  );
  await install(stack, next, folder);
  const program = join(stack.folder, "Pulumi.yaml");
  const original = readFileSync(program, "utf8");
  const pin = (versionOf: (kind: string) => string) =>
    writeFileSync(
      program,
      original.replace(
        /type: external-secrets:(\w+)/g,
        (line, kind) => `${line}\n    options: { version: ${versionOf(kind)} }`,
      ),
    );
  pin((kind) => (kind === "ExternalSecret" ? next : version));
  expect(await stack.failingUp()).toMatch(
    /conflicting version|"vault" belongs to another version or instance of the plugin/,
  );
  pin(() => next);
  expect(await stack.up()).not.toMatch(/replaced|deleted/);
  expect(await stack.exported()).toContain("default_9_0_0");
  expect((await getSecret(ns, "db")).metadata.uid).toBe(uid);
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
});

it.concurrent("keeps two instances of the plugin apart, and hands a Secret from one to the other", async () => {
  const { ns, base, stack, write } = await start();
  const options = { provider: "${own}" };
  const store = { ...base.vault, properties: { ...base.vault.properties, engine: "${second}" }, options };
  const other = { own: { type: "pulumi:providers:external-secrets" }, second: of("DirectSync", {}, options), store };
  await write({ ...base, ...other }).up();
  const { uid } = (await getSecret(ns, "db")).metadata;
  expect(await write({ ...base, ...other, db: reading(`${ns}/db`, { store: "${store}" }) }).failingUp()).toContain(
    'ExternalSecret "db", store: "store" belongs to another version or instance of the plugin',
  );
  await write({ ...base, ...other, db: reading(`${ns}/db`, { store: "${store}" }, options) }).up();
  expect((await getSecret(ns, "db")).metadata.uid).toBe(uid);
  await stack.destroy();
  expect(await listSecrets(ns)).toEqual([]);
});

it.concurrent("serves tenants, parameters, manifests, and rendered files", THOROUGH, async () => {
  const { ns, canary, base, stack, write } = await start();
  const tenant = unique("tenant");
  await putSecret(ns, "given", { port: "5432" });
  const remote = { key: `${ns}/db`, property: "password" };
  const spec = { secretStoreRef: { name: "vault" }, data: [{ secretKey: "password", remoteRef: remote }] };
  const file = {
    apiVersion: "external-secrets.io/v1",
    kind: "ExternalSecret",
    metadata: { name: "filed", namespace: ns },
    spec,
  };
  writeFileSync(join(stack.folder, "secret.yaml"), JSON.stringify(file));
  const references = [
    { at: ["db", "port"], secret: "given", key: "port", as: "json" },
    { at: ["list", "1"], store: "${vault}", remote },
  ];
  const resources = {
    ...base,
    shop: of("Tenant", {
      engine: "${engine}",
      namespace: tenant,
      provider: base.vault.properties.provider,
      secrets: { own: { data: spec.data } },
    }),
    more: reading(`${ns}/db`, { store: "${shop.store}" }),
    parameters: of("Parameters", {
      engine: "${engine}",
      namespace: ns,
      document: { db: { host: "h" }, list: [1] },
      references,
    }),
    files: of("Manifests", { engine: "${engine}", files: ["secret.yaml"], stores: ["${vault}"] }),
    gitops: of("Operator", { install: false, render: { directory: "out", tool: "argocd" } }),
    theirs: of("ClusterSecretStore", { engine: "${gitops}", name: "platform", existing: true }),
    rendered: reading("apps/db", { store: "${theirs}", namespace: ns }),
  };
  await write(resources, { shop: "${shop.secrets}", files: "${files.secrets}" }).pulumi("up", "--yes");
  const status = { keys: ["password"], revision: "1" };
  expect(await stack.outputs()).toEqual({
    shop: { [`${tenant}/own`]: { ...status, secretName: "own" } },
    files: { [`${ns}/filed`]: { ...status, secretName: "filed" } },
  });
  expect(await textOf(tenant, "more")).toEqual({ password: canary });
  expect(JSON.parse((await textOf(ns, "parameters"))["parameters.json"])).toEqual({
    db: { host: "h", port: 5432 },
    list: [1, canary],
  });
  expect((await mustRun("kubectl", ["kustomize", join(stack.folder, "out")])).stdout).toContain("name: platform");
  await stack.up("--expect-no-changes");
  await stack.destroy();
  expect(namesOf(await listSecrets(ns))).toEqual(["given"]);
  expect((await kube("GET", `/api/v1/namespaces/${tenant}`))?.status.phase).not.toBe("Active");
});

it.concurrent("makes a trusted profile, logs in with it, and removes it", async () => {
  const [ibm, namespace, { stack, write }] = [
    await startIbm(),
    await newNamespace(),
    await yamlStack({ key: API_KEY }),
  ];
  ibm.add("db", "arbitrary", { payload: "p" }, "shop");
  const { url } = ibm.server;
  const profile = {
    apiKey: "${key}",
    clusterCrn: CLUSTER,
    instanceId: INSTANCE,
    iamEndpoint: url,
    namespace,
    serviceAccount: (await newAccount(namespace, [])).name,
    secretGroups: [ibm.groups[0].id],
  };
  const provider = { ibm: { serviceUrl: url, iamEndpoint: url, auth: "${shop.auth}" } };
  await write({
    engine: of("DirectSync"),
    shop: of("IbmTrustedProfile", profile),
    ibm: of("SecretStore", { engine: "${engine}", namespace, provider }),
    db: of("ExternalSecret", { store: "${ibm}", data: [{ secretKey: "v", remoteRef: { key: "shop/arbitrary/db" } }] }),
  }).pulumi("up", "--yes");
  expect([await textOf(namespace, "db"), leaksOf(API_KEY, await stack.exported())]).toEqual([{ v: "p" }, []]);
  await stack.destroy();
  expect(ibm.iam.profiles.size).toBe(0);
  ibm.server.close();
});

// The lab has no provider for these clouds, so this goes as far as Pulumi's search for one.
it.concurrent.for([
  ["AwsPodIdentity", "aws", { clusterArn: "arn:aws:eks:eu-west-1:123456789012:cluster/a", region: "eu-west-1" }],
  ["GcpIdentity", "gcp", { projectID: "shop-project", clusterName: "a", clusterLocation: "europe-west1" }],
  [
    "AzureIdentity",
    "azure-native",
    {
      resourceGroupName: "a",
      oidcIssuerUrl: "https://issuer.example.com",
      vaultId:
        "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/a/providers/Microsoft.KeyVault/vaults/shop",
    },
  ],
] as const)("%s asks for the provider %s", async ([component, provider, args], { expect }) => {
  const identity = of(component, { ...args, namespace: "shop", serviceAccount: "app", secrets: ["db"] });
  expect(await (await yamlStack()).write({ identity }).failing("preview")).toContain(
    `no resource plugin 'pulumi-resource-${provider}'`,
  );
});

it.concurrent("is a bin of the npm package, and says when Node.js is too old", async () => {
  const bin = join(
    ROOT,
    JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).bin["pulumi-resource-external-secrets"],
  );
  const { ns, canary, base, stack, write } = await start();
  const folder = Stack.bareFolder();
  await mustRun("ln", ["-s", bin, join(folder, "pulumi-resource-external-secrets")]);
  stack.env.PATH = [folder, WITHOUT_PLUGIN].join(delimiter);
  await write(base).up();
  expect(await textOf(ns, "db")).toEqual({ password: canary });

  const old = join(folder, "old.js");
  writeFileSync(old, 'Object.defineProperty(process.versions, "node", { value: "18.20.0" });');
  expect(await run(bin, [], { env: { NODE_OPTIONS: `--require=${old}` } })).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^.* needs Node\.js 20\.19 or later.*\n$/),
  });
  stack.env.NODE_OPTIONS = `--require=${old}`;
  for (const command of [["preview"], ["destroy", "--yes"]])
    expect(await stack.failing(...command)).toContain("needs Node.js 20.19 or later");
});
