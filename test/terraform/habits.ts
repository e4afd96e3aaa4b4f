// What real configurations do: unknown values, `ignore_changes`, sensitive variables, typos, tests and saved plans.

import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { it } from "vitest";
import { age } from "../hosts/generated-values.js";
import { contentsOf } from "../hosts/support.js";
import { kubeconfigOf, putKv, vault } from "../lab/clients.js";
import { startClusterProxy, startProxy } from "../lab/proxy.js";
import { API_KEY, CLUSTER as CLUSTER_CRN, INSTANCE, startIbm } from "../stand-ins/ibm.js";
import {
  getSecret,
  leaksOf,
  listWithBackings,
  newAccount,
  newWorkload,
  SECRET_RIGHTS,
  textOf,
} from "../support/cluster.js";
import { inVault, uidOf } from "../support/life.js";
import { newAppRole, policyFor } from "../support/vault.js";
import { block, extract, imported, MADE, moved, provider, start, store } from "./configs.js";
import { type Tool, Workspace } from "./workspace.js";

const FIRST = { user: "app", password: "first" };
const [DB, PW] = ["externalsecrets_secret.db", "externalsecrets_secret.pw"];
const pw = (label = "pw", ...more: string[]) => block("secret", label, 'name = "pw"', MADE, ...more);
const CLUSTER = () => `\nprovider "kubernetes" { config_path = "${process.env.KUBECONFIG}" }`;

/** Its `output` is unknown in the plan that changes it. */
const late = (value: unknown) => `\nresource "terraform_data" "late" { input = ${JSON.stringify(value)} }`;
const LATE = "terraform_data.late.output";

const pushOf = (ns: string, ...more: string[]) =>
  block("push", "out", 'name = "out"', `data = { password = { key = "${ns}/out", property = "password" } }`, ...more);
const readerOf = (ns: string) =>
  block("secret", "app", 'name = "app"', extract(`${ns}/out`), "depends_on = [externalsecrets_push.out]");

const deployment = (ns: string, secret: string, more = "") => `
resource "kubernetes_deployment_v1" "api" {
  wait_for_rollout = false
  metadata {
    name      = "api"
    namespace = "${ns}"
  }
  spec {
    replicas = 0
    selector { match_labels = { app = "api" } }
    template {
      metadata { labels = { app = "api" } }
      spec {
        container {
          name  = "api"
          image = "example.invalid/api"
          env_from {
            secret_ref { name = ${secret} }
          }
        }
        ${more}
      }
    }
  }
}`;

export function testHabits(tool: Tool) {
  const test = it.concurrent;

  test("an unknown version, or unknown values, reach the push and its reader in one apply", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    const chain = (version: number) =>
      use(
        late(version),
        block("secret", "pw", 'name = "pw"', `generate = { password = {}, version = ${LATE} }`),
        pushOf(ns, `secret = ${PW}.secret_name`),
        readerOf(ns),
      );
    await chain(1).apply();
    const before = await contentsOf(ns);
    await chain(2).apply();
    const { pw: after, app } = await contentsOf(ns);
    expect([app, after]).toEqual([after, expect.not.objectContaining(before.pw)]);
    await use(late("given"), pushOf(ns, `values = { password = ${LATE} }`), readerOf(ns)).apply();
    expect(await textOf(ns, "app")).toEqual({ password: "given" });
    await workspace.mustRest();
  });

  test("ignore_changes and impure functions mean what they mean on any resource", async ({ expect }) => {
    const { ns, workspace, use, db } = await start(tool);
    const all = (version: number) =>
      use(
        block(
          "secret",
          "pw",
          'name = "pw"',
          `generate = { password = {}, version = ${version} }`,
          `labels = { at = "${version}" }`,
          "lifecycle { ignore_changes = [generate] }",
        ),
        block(
          "secret",
          "own",
          'name = "own"',
          `values = { a = "${version}" }`,
          "lifecycle { ignore_changes = [values] }",
        ),
        pushOf(ns, `values = { password = "${version}" }`, "lifecycle { ignore_changes = [values] }"),
        db("db", "force_sync = uuid()", "annotations = { at = timestamp() }"),
      );
    await all(1).apply();
    const before = await contentsOf(ns);
    await all(2).apply();
    await workspace.apply();
    expect([await contentsOf(ns), (await getSecret(ns, "pw")).metadata.labels, await inVault(`${ns}/out`)]).toEqual([
      before,
      { at: "2" },
      { password: "1", version: 1 },
    ]);
    workspace.write(workspace.read("main.tf").replace('name = "own"', 'name = "own"\nlabels = { a = "b" }'));
    expect(await workspace.failing("plan")).toContain("ignore_changes hides it");
  });

  test("a saved plan generates nothing that it did not announce", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    const aging = (at: string) =>
      use(
        block(
          "secret",
          "pw",
          'name = "pw"',
          'generate = { password = {}, rotate_after = "1h" }',
          `labels = { at = "${at}" }`,
        ),
        pushOf(ns, `secret = ${PW}.secret_name`),
      );
    await aging("1").apply();
    const before = await textOf(ns, "pw");
    const planned = await aging("2").planned();
    expect(planned[PW].unknown).toEqual({});
    await age(ns, "pw", 1 / 24);
    await workspace.must("apply", "saved");
    expect(await textOf(ns, "pw")).toEqual(before);
    expect((await workspace.planned())[PW].unknown).toMatchObject({ generations: true, revision: true });
    await workspace.must("apply", "saved");
    const { password } = await textOf(ns, "pw");
    expect([password === before.password, (await inVault(`${ns}/out`)).password]).toEqual([false, password]);
  });

  test("a plan has as unknown only what changes, and an ordinary write is no warning", async ({ expect }) => {
    const { ns, key, workspace, use } = await start(tool);
    await Promise.all([putKv(`${ns}/other`, { a: "1" }), newWorkload(ns, "api")]);
    const all = (at: string, ...keys: string[]) =>
      use(
        block("secret", "db", 'name = "db"', extract(key), `labels = { at = "${at}" }`),
        block(
          "secret",
          "few",
          'name = "few"',
          `data = { ${keys.map((one) => `${one} = { key = "${key}", property = "${one}" }`)} }`,
        ),
        block(
          "secret_set",
          "apps",
          `secrets = { a = { ${extract(`${ns}/other`)}, restart = [{ kind = "Deployment", name = "api" }] }, b = { ${extract(key)} } }`,
        ),
        `\nresource "terraform_data" "job" { triggers_replace = ${DB}.revision }`,
        '\nresource "terraform_data" "each" {\nfor_each = externalsecrets_secret_set.apps.synced\ninput = each.value.revision\n}',
      );
    expect(await all("1", "user").apply()).not.toContain("Warning");
    await putKv(`${ns}/other`, { a: "2" });
    const planned = await all("2", "user", "password").planned();
    expect(Object.keys(planned)).toEqual([
      DB,
      "externalsecrets_secret.few",
      "externalsecrets_secret_set.apps",
      `terraform_data.each["${ns}/a"]`,
    ]);
    expect(planned[DB].unknown).toEqual({});
    expect(planned["externalsecrets_secret.few"]).toMatchObject({
      after: { keys: ["password", "user"] },
      unknown: { revision: true },
    });
    expect(planned["externalsecrets_secret_set.apps"]).toMatchObject({
      before: { drift: `will update Secret '${ns}/a': ~a, and restart Deployment '${ns}/api'` },
      unknown: { synced: { [`${ns}/a`]: { revision: true, restarts: true } } },
    });
    expect(Object.keys(planned["externalsecrets_secret_set.apps"].unknown.synced)).toEqual([`${ns}/a`]);
    // A rotation that comes after the plan must not make the apply disagree with it.
    await putKv(key, { ...FIRST, password: "second" });
    expect(await workspace.must("apply", "saved")).toContain("newer content than its plan saw");
    expect([await textOf(ns, "db"), Object.keys(await workspace.planned())]).toEqual([
      { ...FIRST, password: "second" },
      expect.arrayContaining(["terraform_data.job"]),
    ]);
  });

  test("plan_checks fails a plan for a missing key, or plans without reading a value", async ({ expect }) => {
    const { ns, key, workspace, db } = await start(tool);
    const vault = await startProxy(process.env.VAULT_ADDR);
    const use = (checks: string, ...more: string[]) =>
      workspace.write(
        provider(ns, "direct", `plan_checks = "${checks}"`) + store(ns, undefined, vault.url) + db() + more.join(""),
      );
    const absent = block("secret", "absent", 'name = "absent"', extract(`${key}-not`));
    expect(await use("warn", absent).must("plan")).toContain("Warning");
    expect(await use("fail", absent).failing("plan")).toContain(`has no key "${key}-not"`);
    await use("skip").apply();
    const { token } = await newAccount(ns, []);
    workspace.write(kubeconfigOf({ token }), "blind").env.KUBECONFIG = join(workspace.folder, "blind");
    const asked = vault.requests.length;
    expect(Object.keys(await use("skip", absent).planned())).toEqual(["externalsecrets_secret.absent"]);
    expect([vault.requests.length, await textOf(ns, "db")]).toEqual([asked, FIRST]);
    await vault.close();
  });

  test("a slip in a selector, a key or the cluster is refused", async ({ expect }) => {
    const { ns, key, workspace, use, db } = await start(tool);
    const spread = (selector: string) =>
      block("cluster_secret", "all", 'name = "all"', `namespace_selector = ${selector}`, MADE);
    expect(await use(spread('{ matchLabels = { a = "b" } }')).failing("validate")).toContain('Write "match_labels"');
    expect(await use(spread("{ match_labels = null }")).failing("validate")).toContain("would select everything");
    expect(
      await use(
        block("secret", "db", 'name = "db"', `data = { a = { key = "${key}", propery = "password" } }`),
      ).failing("validate"),
    ).toContain('Write "property"');
    const on = (cluster: string) =>
      workspace
        .write(provider(ns, "direct", `kubernetes = ${cluster}`) + store(ns) + db())
        .failing("apply", "-auto-approve");
    expect(await on('{ kubeconfig = "x" }')).toContain('there is no attribute "kubeconfig"');
    expect(await on("{ host = null, token = null }")).toContain("none that names a cluster");
    expect(await contentsOf(ns)).toEqual({});
  });

  test("strings and numbers arrive as they were written", async ({ expect }) => {
    const { ns, workspace } = await start(tool);
    const text = `\ufeff${"x".repeat(300)}`;
    workspace.write(
      provider(ns) +
        store(ns).replace(/\}$/, "limits = { requests_per_second = 1.1 }\n}") +
        block(
          "secret",
          "db",
          'name = "db"',
          `values = { a = "${text}" }`,
          `annotations = { a = "${text}" }`,
          `template = { merge_policy = "Merge", data = { b = "${text}" } }`,
        ) +
        block("secret_set", "apps", "secrets = { a = { generate = { password = {}, version = 20260101123456789 } } }"),
    );
    await workspace.apply();
    expect([await textOf(ns, "db"), (await getSecret(ns, "db")).metadata.annotations.a]).toEqual([
      { a: text, b: text },
      text,
    ]);
    expect((await getSecret(ns, "a")).metadata.annotations["pulumi-external-secrets/claims"]).toContain(
      '"20260101123456789"',
    );
    await workspace.mustRest();
  });

  test("values stand beside a manager's keys, follow the configuration, or are written once", async ({ expect }) => {
    const { ns, workspace, use, db } = await start(tool);
    const all = (version: number) =>
      use(
        '\nvariable "v" { ephemeral = true }',
        db(
          "db",
          "values = { own = var.v }",
          'template = { merge_policy = "Merge", data = { url = "{{ .user }}:{{ .own }}" } }',
        ),
        block(
          "secret",
          "once",
          'name = "once"',
          'type = "kubernetes.io/basic-auth"',
          "values = { password = var.v }",
          "write_once = true",
          `generate = { version = ${version} }`,
        ),
        pushOf(ns, "values = { password = var.v }", 'update_policy = "IfNotExists"'),
      );
    const [one, two] = [randomUUID(), randomUUID()];
    const said = [await all(1).apply(`-var=v=${one}`), await workspace.apply(`-var=v=${two}`)];
    expect([await contentsOf(ns), (await inVault(`${ns}/out`)).password]).toEqual([
      { db: { ...FIRST, own: two, url: `app:${two}` }, once: { password: one } },
      one,
    ]);
    await workspace.must("plan", "-detailed-exitcode", `-var=v=${two}`);
    said.push(
      await all(2).apply(`-var=v=${two}`),
      workspace.read("terraform.tfstate"),
      JSON.stringify((await listWithBackings(ns)).map(({ metadata }) => metadata)),
    );
    expect([await textOf(ns, "once"), leaksOf(one, said.join()), leaksOf(two, said.join())]).toEqual([
      { password: two },
      [],
      [],
    ]);
  });

  test("a second workspace takes nothing of the first, unless it imports that", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    await use(pw()).apply();
    const [before, uid] = [await contentsOf(ns), await uidOf(ns, "pw")];
    await workspace.must("workspace", "new", "second");
    expect(await workspace.failing("apply", "-auto-approve")).toContain(`of terraform ${ns} has claimed it`);
    await workspace.destroy();
    const stranger = await Workspace.create(tool);
    stranger.write(provider(`${ns}-other`) + store(ns) + pw() + imported(PW, `${ns}/pw`));
    expect(await stranger.failing("plan")).toContain("set adopt_from");
    await use(pw(), imported(PW, `${ns}/pw`)).apply();
    await workspace.must("workspace", "select", "default");
    await use().apply();
    expect([await contentsOf(ns), await uidOf(ns, "pw")]).toEqual([before, uid]);
  });

  test("no rename or replacement with an unknown input loses a generated value", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    await use(late("1"), pw()).apply();
    const before = await contentsOf(ns);
    const unknown = `annotations = { at = ${LATE} }`;
    expect(await use(late("2"), pw("next", unknown)).failing("plan")).toContain(
      "in one place and declares it in another",
    );
    expect(
      await use(late("2"), block("secret", "pw", 'name = "new"', MADE, unknown)).failing("plan", `-replace=${PW}`),
    ).toContain("Apply the edit first");
    await use(late("2"), pw("pw", unknown)).apply(`-replace=${PW}`);
    // Another alias is another process, so neither plan sees the other block.
    await use(provider(ns, "direct", 'alias = "again"'), pw("next", "provider = externalsecrets.again")).apply();
    expect(await contentsOf(ns)).toEqual(before);
    await workspace.must("taint", "externalsecrets_secret.next");
    const first = (name: string) =>
      use(
        provider(ns, "direct", 'alias = "again"'),
        block("secret", "next", `name = "${name}"`, MADE, "lifecycle { create_before_destroy = true }"),
      );
    // Terraform tells this create nothing of the old name, whose value stays for the edit's undoing.
    await first("new").apply();
    await use().apply();
    await first("pw").apply();
    expect(await contentsOf(ns)).toEqual(before);
  });

  test("a member that leaves a set with prevent_destroy keeps its value", async ({ expect }) => {
    const { ns, use } = await start(tool);
    const set = (...names: string[]) =>
      use(
        block(
          "secret_set",
          "apps",
          `secrets = { ${names.map((name) => `${name} = { ${MADE} }`)} }`,
          "lifecycle { prevent_destroy = true }",
        ),
      );
    await set("a", "b").apply();
    const before = await contentsOf(ns);
    expect(await set("a").apply()).toContain(`${ns}/b.generated`);
    await set("a", "b").apply();
    expect(await contentsOf(ns)).toEqual(before);
  });

  test("SIGTERM ends a run whole, and a resource without private state is recovered", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    const cluster = await startClusterProxy();
    workspace.env.KUBECONFIG = cluster.kubeconfig;
    const all = (name: string, at: string) =>
      use(
        block("secret", "pw", `name = "${name}"`, MADE, `labels = { at = "${at}" }`),
        block("secret_set", "apps", `secrets = { a = { ${MADE} } }`),
        pushOf(ns, 'values = { password = "p" }', 'deletion_policy = "Delete"'),
      );
    await all("pw", "1").apply();
    const before = await contentsOf(ns);
    let pid = 0;
    cluster.spoil = async ({ method }) =>
      void (method === "PUT" && process.kill(-pid, "SIGTERM") && (await sleep(500)));
    await all("pw", "2").run(["apply", "-auto-approve"], { onStart: (started) => (pid = started) });
    cluster.spoil = undefined;
    const state = JSON.parse(workspace.read("terraform.tfstate"));
    expect(state.resources.filter(({ instances }) => !instances[0].private)).toEqual([]);
    for (const { instances } of state.resources) delete instances[0].private;
    workspace.write(JSON.stringify(state), "terraform.tfstate");
    await all("new", "2").apply();
    expect(await contentsOf(ns)).toEqual({ new: before.pw, a: before.a });
    const again = JSON.parse(workspace.read("terraform.tfstate"));
    for (const { instances, type } of again.resources) if (type !== "externalsecrets_push") delete instances[0].private;
    await workspace.write(JSON.stringify(again), "terraform.tfstate").destroy();
    expect([await contentsOf(ns), await inVault(`${ns}/out`)]).toEqual([{}, undefined]);
    await cluster.close();
  });

  test("a push can be deleted after an apply whose login was refused", async ({ expect }) => {
    const { ns, workspace } = await start(tool);
    const push = pushOf(ns, 'values = { password = "a" }', 'deletion_policy = "Delete"');
    const using = (token: string) =>
      workspace.write(
        provider(ns, "direct", `credentials = { right = "${process.env.VAULT_TOKEN}", wrong = "wrong" }`) +
          store(ns, `{ token = { credential = "${token}" } }`) +
          push,
      );
    await using("right").apply();
    expect(await using("wrong").failing("apply", "-auto-approve")).toContain("does not accept the token");
    await workspace.destroy();
    expect(await inVault(`${ns}/out`)).toBeUndefined();
  });

  test("a workload of Terraform's keeps the old name while it uses it, and is not restarted behind its back", async ({
    expect,
  }) => {
    const { ns, key, workspace, use } = await start(tool, "direct", "kubernetes");
    const all = (name: string, ofPod = "", ...more: string[]) =>
      use(
        CLUSTER(),
        block("secret", "db", `name = "${name}"`, extract(key), ...more),
        deployment(ns, `${DB}.secret_name`, ofPod),
      );
    await all("old").apply();
    expect(await all("old", "", 'restart = [{ kind = "Deployment", name = "api" }]').failing("plan")).toContain(
      "put this resource's revision into an annotation",
    );
    await all("new", 'service_account_name = "NOT A NAME"').failing("apply", "-auto-approve");
    expect(await contentsOf(ns)).toEqual({ old: FIRST, new: FIRST });
    await all("new").apply();
    expect((await workspace.planned())[DB]).toMatchObject({
      before: { drift: `will delete ${ns}/old` },
      unknown: { drift: true },
    });
    await workspace.must("apply", "saved");
    expect(await contentsOf(ns)).toEqual({ new: FIRST });
    await workspace.mustRest();
  });

  test("a move from kubernetes_secret_v1 names the keys that go", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool, "direct", "kubernetes");
    await workspace
      .write(
        `${CLUSTER()}\nresource "kubernetes_secret_v1" "pw" {\nmetadata {\nname = "pw"\nnamespace = "${ns}"\n}\ndata = { password = "p", a = "1", b = "2" }\n}`,
      )
      .apply();
    const planned = await use(CLUSTER(), pw(), moved("kubernetes_secret_v1.pw", PW)).planned();
    expect(planned[PW]).toMatchObject({ before: { keys: ["a", "b", "password"] }, after: { keys: ["password"] } });
  });

  test("an ephemeral Secret follows a push and a generator of the same apply, with one login", async ({ expect }) => {
    const { ns, workspace } = await start(tool);
    const [manager, login, account] = [
      await startProxy(process.env.VAULT_ADDR),
      await newAppRole(ns, { token_policies: [await policyFor(ns, true)] }),
      await newAccount(ns, SECRET_RIGHTS),
    ];
    const copy = (name: string, of: string) =>
      block(
        "push",
        name,
        `name = "${name}"`,
        `values = { password = ephemeral.externalsecrets_secret.${of}.values.password }`,
        `data = { password = { key = "${ns}/${name}", property = "password" } }`,
        'deletion_policy = "Delete"',
      );
    const all = (version: number) =>
      workspace.write(`${provider(ns, "direct", `credentials = { id = "${login.secretId}", cluster = "${account.token}" }`)}
${store(ns, `{ app_role = { path = "${login.path}", role_id = "${login.roleId}", secret_ref = { credential = "id" } } }`, manager.url)}
${block("secret", "pw", 'name = "pw"', `generate = { password = {}, version = ${version} }`) + pushOf(ns, `secret = ${PW}.secret_name`, 'deletion_policy = "Delete"')}
resource "externalsecrets_store" "cluster" {
  name       = "cluster"
  namespace  = "${ns}"
  kubernetes = { remote_namespace = "${ns}", auth = { token = { bearer_token = { credential = "cluster" } } } }
}
ephemeral "externalsecrets_secret" "pushed" {
  count      = 20
  store      = externalsecrets_store.vault.ref
  ${extract(`${ns}/out`)}
  depends_on = [externalsecrets_push.out]
}
ephemeral "externalsecrets_secret" "generated" {
  store     = externalsecrets_store.cluster.ref
  data_from = [{ extract = { key = ${PW}.secret_name } }]
}${copy("one", "pushed[19]") + copy("two", "generated")}`);
    const loginsOf = async (...args: string[]) => {
      manager.requests.length = 0;
      await workspace.must(...args);
      return manager.count(/login$/);
    };
    for (const version of [1, 2]) {
      await all(version).apply();
      const { password } = await textOf(ns, "pw");
      expect([(await inVault(`${ns}/one`)).password, (await inVault(`${ns}/two`)).password]).toEqual([
        password,
        password,
      ]);
    }
    expect(await loginsOf("plan", "-detailed-exitcode")).toBe(1);
    await workspace.must("plan", "-destroy", "-out=saved");
    expect([await loginsOf("apply", "saved"), await inVault(`${ns}/one`)]).toEqual([1, undefined]);
    await manager.close();
  });

  test("its own test command works with a mock, and with the provider's block in the test file", async ({ expect }) => {
    const { ns, workspace, db } = await start(tool);
    const run = (name: string, command: string) =>
      `\nrun "${name}" {\ncommand = ${command}\nassert {\ncondition = ${DB}.name == "db"\nerror_message = "no"\n}\n}`;
    workspace
      .write(store(ns) + db())
      .write(`mock_provider "externalsecrets" {}${run("one", "apply")}`, "mock.tftest.hcl");
    workspace.write(provider(ns) + run("one", "plan") + run("two", "apply") + run("three", "apply"), "real.tftest.hcl");
    expect([await workspace.must("test"), await contentsOf(ns)]).toEqual([
      expect.stringContaining("4 passed, 0 failed"),
      {},
    ]);
  });

  test("a store that is gone fails its data source, and a cluster that is gone can be passed over", async ({
    expect,
  }) => {
    const { ns, workspace, db } = await start(tool);
    const cluster = await startClusterProxy();
    workspace.env.KUBECONFIG = cluster.kubeconfig;
    const use = (settings: string, more = "") =>
      workspace.write(provider(ns, "direct", settings) + store(ns) + db("db", 'timeouts { update = "1s" }') + more);
    expect(await use("", '\ndata "externalsecrets_store" "gone" { name = "gone" }').failing("plan")).toContain(
      'ClusterSecretStore "gone" is not in the cluster',
    );
    await use("").apply();
    await cluster.close();
    expect(await workspace.failing("destroy", "-auto-approve")).toContain("set delete_unreachable = true");
    await use("delete_unreachable = true").destroy();
    expect([await workspace.must("state", "list"), await textOf(ns, "db")]).toEqual(["", FIRST]);
  });

  test("timeouts bound an apply", async ({ expect }) => {
    const { ns, workspace, use } = await start(tool);
    const cluster = await startClusterProxy();
    workspace.env.KUBECONFIG = cluster.kubeconfig;
    cluster.spoil = async ({ method }) => void (method === "POST" && (await sleep(1500)));
    use(
      block(
        "secret_set",
        "apps",
        `secrets = { for n in range(200) : "s\${n}" => { ${extract(`${ns}/db`)} } }`,
        'timeouts { create = "1s" }',
      ),
    );
    expect(await workspace.failing("apply", "-auto-approve")).toContain(
      "The time that `timeouts` gives it has run out",
    );
    expect(Object.keys(await contentsOf(ns)).length).toBeLessThan(200);
    await cluster.close();
  });

  test("a fan-out has a revision, and a tenant's removal leaves its plan clean", async ({ expect }) => {
    const { ns, key, workspace } = await start(tool);
    const all = (...tenants: string[]) =>
      workspace.write(`${provider(ns)}
resource "externalsecrets_cluster_store" "vault" {
  name       = "${ns}"
  conditions = [{ namespace_selector = { match_labels = { team = "${ns}" } } }]
  vault      = { server = "${process.env.VAULT_ADDR}", path = "secret", auth = { token_secret_ref = { name = "token", key = "token", namespace = "${ns}" } } }
}
resource "externalsecrets_tenant" "each" {
  for_each      = toset(${JSON.stringify(tenants)})
  namespace     = "${ns}-\${each.key}"
  shared_stores = [externalsecrets_cluster_store.vault.ref]
}
resource "externalsecrets_cluster_secret" "db" {
  name               = "db"
  store              = externalsecrets_cluster_store.vault.ref
  namespace_selector = { match_labels = { team = "${ns}" } }
  ${extract(key)}
  depends_on         = [externalsecrets_tenant.each]
}
output "db" { value = [externalsecrets_cluster_secret.db.revision, externalsecrets_cluster_secret.db.chosen_namespaces] }`);
    await all("a", "b").apply();
    await putKv(key, { password: "second" });
    await workspace.apply();
    expect(workspace.outputs.db).toEqual(["2", [`${ns}-a`, `${ns}-b`]]);
    await all("a").apply();
    expect(await workspace.planned()).toEqual({});
  });

  test("of two pushes to one key's name in two mounts, the one that is removed is deleted", async ({ expect }) => {
    const { ns, use } = await start(tool);
    await vault("POST", `sys/mounts/${ns}`, { type: "kv", options: { version: "2" } });
    const second = store(ns).replaceAll('"vault"', '"second"').replace('path = "secret"', `path = "${ns}"`);
    const push = pushOf(ns, 'values = { password = "p" }', 'deletion_policy = "Delete"');
    await use(second, push, push.replaceAll('"out"', '"other"').replace("store.vault", "store.second")).apply();
    await use(second, push).apply();
    expect([await vault("GET", `${ns}/data/${ns}/out`), (await inVault(`${ns}/out`)).password]).toEqual([
      undefined,
      "p",
    ]);
  });

  test("a trusted profile is made, repaired and removed", async ({ expect }) => {
    const [{ ns, workspace }, ibm] = [await start(tool), await startIbm()];
    workspace.env.NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS;
    workspace.write(`${provider(ns, "direct", `credentials = { admin = "${API_KEY}" }`)}
resource "externalsecrets_ibm_trusted_profile" "it" {
  name            = "shop"
  credential      = "admin"
  iam_endpoint    = "${ibm.server.url}"
  cluster_crn     = "${CLUSTER_CRN}"
  instance_id     = "${INSTANCE}"
  namespace       = "${ns}"
  service_account = "eso"
}
output "id" { value = externalsecrets_ibm_trusted_profile.it.profile_id }`);
    const { profiles, policies } = ibm.iam;
    await workspace.apply();
    await workspace.mustRest();
    policies.clear();
    await workspace.apply();
    expect([[...profiles.keys()], policies.size]).toEqual([[workspace.outputs.id], 1]);
    await workspace.destroy();
    expect([profiles.size, policies.size]).toEqual([0, 0]);
    ibm.server.close();
  });

  test("a role in Vault is made, repaired, renamed and removed", async ({ expect }) => {
    const { ns, workspace } = await start(tool);
    await vault("POST", `sys/auth/${ns}`, { type: "kubernetes" });
    const role = (name: string, credential = process.env.VAULT_TOKEN) =>
      workspace.write(`${provider(ns, "direct", `credentials = { admin = "${credential}" }`)}
resource "externalsecrets_vault_role" "it" {
  name            = "${name}"
  server          = "${process.env.VAULT_ADDR}"
  credential      = "admin"
  mount_path      = "${ns}"
  namespace       = "${ns}"
  service_account = "eso"
  prefixes        = ["teams/shop"]
  ttl             = "15m"
  audience        = "vault"
}`);
    const live = async (name: string) => (await vault("GET", `auth/${ns}/role/${name}`))?.data;
    workspace.env.KUBECONFIG = "/nowhere";
    expect(await role(ns, "refused").failing("apply", "-auto-approve")).toMatch(/token/);
    await role(ns).apply();
    await workspace.mustRest();
    await vault("POST", `auth/${ns}/role/${ns}`, { token_ttl: 5 });
    await workspace.apply();
    expect(await live(ns)).toMatchObject({ token_ttl: 900, audience: "vault", token_policies: [ns] });
    await role(`${ns}-next`).apply();
    expect([await live(ns), await vault("GET", `sys/policies/acl/${ns}`), Boolean(await live(`${ns}-next`))]).toEqual([
      undefined,
      undefined,
      true,
    ]);
    await workspace.destroy();
    expect(await live(`${ns}-next`)).toBeUndefined();
  });
}
