// Day 2 in Terraform: what holds on either engine, with either tool.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { it } from "vitest";
import { contentsOf } from "../hosts/support.js";
import { kube, putKv } from "../lab/clients.js";
import { killAll } from "../lab/processes.js";
import { startProxy } from "../lab/proxy.js";
import type { EngineName } from "../programs/parts.js";
import {
  encode,
  getSecret,
  leaksOf,
  newNamespace,
  newWorkload,
  podTemplateOf,
  putSecret,
  secretPath,
  textOf,
  unique,
  watchDeletes,
} from "../support/cluster.js";
import { inVault, label, uidOf } from "../support/life.js";
import { block, extract, forgotten, imported, MADE, moved, provider, start, store } from "./configs.js";
import type { Tool } from "./workspace.js";

const FIRST = { user: "app", password: "first" };
const [DB, PW] = ["externalsecrets_secret.db", "externalsecrets_secret.pw"];
const pw = (label = "pw", ...more: string[]) => block("secret", label, 'name = "pw"', MADE, ...more);

export function testLife(tool: Tool, engine: EngineName) {
  const isDirect = engine === "direct";

  it.concurrent("keeps each Secret through -replace, taint, create_before_destroy, moved and a new owner", async ({
    expect,
  }) => {
    const { ns, key, workspace, use, db } = await start(tool, engine);
    const set = (...more: string[]) =>
      block("secret_set", "apps", `secrets = { a = { ${extract(key)} }, b = { ${MADE} } }`, ...more);
    await use(db(), pw(), set()).apply();
    const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
    const replacing = [DB, PW, "externalsecrets_secret_set.apps", "externalsecrets_store.vault"].map(
      (one) => `-replace=${one}`,
    );
    await workspace.apply(...replacing);
    await workspace.must("taint", PW);
    await workspace.apply();
    const first = "lifecycle { create_before_destroy = true }";
    await use(db("db", first), pw("pw", first), set(first)).apply(...replacing);

    // What Terraform leaves when the create of such a replacement fails.
    const state = JSON.parse(workspace.read("terraform.tfstate"));
    state.resources.find(({ name }) => name === "pw").instances[0].deposed = "00000001";
    expect(await workspace.write(JSON.stringify(state), "terraform.tfstate").failing("plan")).toContain("state rm");
    await workspace.must("state", "rm", PW);
    await workspace.apply();

    expect(await use(db(), pw("next"), set()).failing("plan")).toContain(
      `removes Secret "${ns}/pw" in one place and declares it in another`,
    );
    workspace.write(
      provider(`${ns}-next`, engine) + store(ns) + db() + pw("next") + set() + moved(PW, "externalsecrets_secret.next"),
    );
    expect(await workspace.failing("plan", `-replace=${DB}`)).toContain(`set adopt_from to "terraform ${ns}"`);
    await workspace.apply();
    await workspace.mustRest();
    expect([await contentsOf(ns), await deleted()]).toEqual([before, []]);
    await workspace.destroy();
    expect(await contentsOf(ns)).toEqual({});
  });

  it.concurrent("refuses a replacement that also renames a Secret, and keeps its generated value", async ({
    expect,
  }) => {
    const { ns, workspace, use } = await start(tool, engine);
    const named = (name: string, ...more: string[]) =>
      use(
        block("secret", "pw", `name = "${name}"`, MADE, ...more),
        block("secret_set", "apps", `secrets = { a = { name = "${name}-a", ${MADE} } }`),
      );
    await named("old").apply();
    const before = await contentsOf(ns);
    const first = named("new", "lifecycle { create_before_destroy = true }");
    expect(await first.failing("plan", `-replace=${PW}`)).toContain("Apply the edit first");

    const both = [PW, "externalsecrets_secret_set.apps"];
    for (const address of both) await workspace.must("taint", address);
    expect(await named("new").failing("apply", "-auto-approve")).toContain("Run `untaint`");
    expect(await contentsOf(ns)).toEqual(before);
    for (const address of both) await workspace.must("untaint", address);
    await workspace.apply();
    expect(await contentsOf(ns)).toEqual({ new: before.old, "new-a": before["old-a"] });
  });

  it.concurrent("finds a hand edit and a deleted Secret, applies a saved plan after a rotation, and destroys with no manager", async ({
    expect,
  }) => {
    const { ns, key, workspace, db } = await start(tool, engine);
    const vault = await startProxy(process.env.VAULT_ADDR);
    await newWorkload(ns, "api");
    const use = (...more: string[]) =>
      workspace.write(`${provider(ns, engine) + store(ns, undefined, vault.url) + db("db", 'restart = [{ kind = "Deployment", name = "api" }]', ...more)}
output "db" { value = [${DB}.keys, ${DB}.revision, ${DB}.secret_name, ${DB}.namespace] }`);
    await use().must("plan", "-out=saved");
    expect(await getSecret(ns, "db")).toBeUndefined();
    await putKv(key, { ...FIRST, port: "5432" });
    await workspace.must("apply", "saved");
    expect(workspace.outputs.db).toEqual([["password", "port", "user"], "1", "db", ns]);
    await workspace.mustRest();

    // ESO repairs these by itself.
    if (isDirect) {
      await kube("PATCH", secretPath(ns, "db"), { data: encode({ user: "by hand" }) });
      expect(await workspace.run(["plan", "-detailed-exitcode"])).toMatchObject({
        code: 2,
        said: expect.stringContaining("~user"),
      });
      await kube("DELETE", secretPath(ns, "db"));
      expect(await workspace.apply()).toContain("+password, +port, +user");
      const template = await podTemplateOf(ns, "api");
      await putKv(key, FIRST);
      expect(await workspace.apply()).toContain(`Secret '${ns}/db': -port`);
      expect([await textOf(ns, "db"), await podTemplateOf(ns, "api")]).toEqual([
        FIRST,
        expect.not.stringContaining(template),
      ]);
    }
    await vault.close();
    await workspace.apply("-refresh-only");
    await workspace.destroy();
    expect(await contentsOf(ns)).toEqual({});
  });

  it.concurrent("deletes nothing under -target, removed or keep_on_destroy, and imports what it forgot", async ({
    expect,
  }) => {
    const { ns, key, workspace, use, db } = await start(tool, engine);
    const set = (...names: string[]) =>
      block("secret_set", "apps", `secrets = { for name in ${JSON.stringify(names)} : name => { ${extract(key)} } }`);
    await use(
      db(),
      pw(),
      set("a", "b"),
      block("secret", "kept", 'name = "kept"', MADE, "keep_on_destroy = true"),
    ).apply();
    const [before, deleted] = [await contentsOf(ns), await watchDeletes(ns)];
    use(db(), pw(), set("a"), block("secret", "b", 'name = "b"', extract(key)));
    expect(await workspace.failing("apply", "-auto-approve", "-target=externalsecrets_secret_set.apps")).toContain(
      "a plan with -target or -exclude",
    );
    expect(await workspace.failing("plan")).toContain("in one place and declares it in another");
    await use(db(), set("a", "b"), forgotten(PW)).apply();
    await use(db(), set("a", "b"), pw(), imported(PW, `${ns}/pw`)).apply();
    expect([await contentsOf(ns), await deleted()]).toEqual([before, []]);
    await use(db(), set("a"), pw()).apply();
    await workspace.destroy(`-target=${DB}`);
    expect(Object.keys(await contentsOf(ns))).toEqual(["a", "kept", "pw"]);
  });

  it.concurrent("shows no value and no credential in state, a saved plan, JSON or the trace", async ({ expect }) => {
    const { ns, key, workspace, db } = await start(tool, engine);
    const [value, pushed] = [randomUUID(), randomUUID()];
    await putKv(key, { password: value });
    const own = store(ns, '{ token = { credential = "vault" } }').replace(
      /\}$/,
      isDirect ? "}" : "credentials = { vault = var.token }\n}",
    );
    const push = block(
      "push",
      "out",
      'name = "out"',
      "values = { v = var.pushed }",
      `data = { v = { key = "${ns}/out", property = "v" } }`,
      'deletion_policy = "Delete"',
    );
    workspace.write(`variable "token" { ephemeral = true }\nvariable "pushed" { ephemeral = true }
${provider(ns, engine, isDirect ? "credentials = { vault = var.token }" : "") + own + db() + pw() + push}`);
    Object.assign(workspace.env, { TF_VAR_token: process.env.VAULT_TOKEN, TF_VAR_pushed: pushed, TF_LOG: "trace" });
    const said = [
      await workspace.must("plan", "-out=saved"),
      await workspace.must("show", "-json", "saved"),
      await workspace.must("apply", "saved"),
      await workspace.mustRest(),
      await workspace.must("show", "-json"),
    ];
    const state = workspace.read("terraform.tfstate");
    const hidden = JSON.parse(state).resources.map(({ instances }) => atob(instances[0].private));
    const saved = Object.values(unzipSync(readFileSync(join(workspace.folder, "saved")))).map((bytes) =>
      Buffer.from(bytes).toString(),
    );
    const all = [...said, state, ...hidden, ...saved].join();
    expect([all.includes("[TRACE]"), await textOf(ns, "db"), (await inVault(`${ns}/out`)).v]).toEqual([
      true,
      { password: value },
      pushed,
    ]);
    for (const secret of [value, pushed, process.env.VAULT_TOKEN, (await textOf(ns, "pw")).password])
      expect(leaksOf(secret, all)).toEqual([]);

    Object.assign(workspace.env, { TF_VAR_pushed: "next", TF_LOG: "" });
    await workspace.apply();
    expect((await inVault(`${ns}/out`)).v).toBe("next");
    await workspace.destroy();
    expect(await inVault(`${ns}/out`)).toBeUndefined();
  });

  it.concurrent("plans when the cluster, the namespace and any attribute come from the same apply", async ({
    expect,
  }) => {
    const { ns: other, key, workspace } = await start(tool, engine, "kubernetes");
    const ns = unique("late");
    const ambient = await startProxy(process.env.LAB_KUBE_SERVER);
    workspace.write(`
resource "terraform_data" "late" { input = { kubeconfig = "${process.env.KUBECONFIG}", key = "db", names = ["a"] } }
provider "kubernetes" { config_path = "${process.env.KUBECONFIG}" }
resource "kubernetes_namespace_v1" "late" {
  metadata { name = "${ns}" }
}
${provider(ns, engine, `kubernetes = { config_path = terraform_data.late.output.kubeconfig }\ncredentials = { vault = "${process.env.VAULT_TOKEN}" }`)}
${store("${kubernetes_namespace_v1.late.id}", '{ token = { credential = "vault" } }')}
${block("secret", "db", 'name = "db"', extract(`${other}/\${terraform_data.late.output.key}`))}
${block("secret_set", "apps", `secrets = { for name in terraform_data.late.output.names : name => { ${extract(key)} } }`)}
${block("secret_set", "more", `secrets = { b = { ${extract(`${other}/\${terraform_data.late.output.key}`)}, type = null, force_sync = 1 } }`)}`);
    Object.assign(workspace.env, {
      KUBE_HOST: "",
      KUBE_CONFIG_PATH: "",
      KUBECONFIG: join(workspace.folder, "ambient"),
    });
    workspace.write(
      readFileSync(process.env.KUBECONFIG, "utf8").replace(process.env.LAB_KUBE_SERVER, ambient.url),
      "ambient",
    );
    await workspace.apply();
    expect([await contentsOf(ns).then(({ a, db }) => [a, db]), ambient.requests, await contentsOf(other)]).toEqual([
      [FIRST, FIRST],
      [],
      {},
    ]);
    await workspace.mustRest();
    await ambient.close();
  });

  it.concurrent("spreads a Secret, pushes from each namespace, and follows the labels", async ({ expect }) => {
    const { ns, key, workspace } = await start(tool, engine);
    const [one, two] = [await newNamespace({ team: ns }), await newNamespace()];
    await putSecret(one, "own", { v: "theirs" });
    const auth = `{ token_secret_ref = { name = "token", key = "token", namespace = "${ns}" } }`;
    const ofCluster = (text: string) => text.replaceAll("externalsecrets_store", "externalsecrets_cluster_store");
    workspace.write(
      `${provider(ns, engine)}${ofCluster(
        store(ns, auth).replace('"vault"\n  namespace =', `"${ns}"\n  #`) +
          block(
            "cluster_secret",
            "db",
            'name = "db"',
            `cluster_external_secret_name = "${ns}"`,
            `namespace_selector = { match_labels = { team = "${ns}" } }`,
            extract(key),
          ) +
          block(
            "cluster_push",
            "own",
            `name = "${ns}"`,
            'secret = "own"',
            `namespaces = ["${one}"]`,
            `data = { v = { key = "${ns}/own", property = "v" } }`,
          ),
      )}\noutput "chosen" { value = externalsecrets_cluster_secret.db.chosen_namespaces }`,
    );
    await workspace.apply();
    expect([workspace.outputs.chosen, await textOf(one, "db"), (await inVault(`${ns}/own`)).v]).toEqual([
      [one],
      FIRST,
      "theirs",
    ]);
    await Promise.all([label(one, { team: null }), label(two, { team: ns })]);
    await workspace.apply();
    expect([workspace.outputs.chosen, await textOf(two, "db")]).toEqual([[two], FIRST]);
    await expect.poll(() => getSecret(one, "db"), { timeout: 20_000 }).toBeUndefined();
    await workspace.mustRest();
    await workspace.destroy();
    await expect.poll(() => getSecret(two, "db"), { timeout: 20_000 }).toBeUndefined();
  });

  it.concurrent.for(["SIGINT", "SIGKILL"])("carries on after a %s in the first apply", async (signal, { expect }) => {
    const { ns, key, workspace, use } = await start(tool, engine);
    use(
      pw(),
      block("secret_set", "apps", `secrets = { for n in range(${isDirect ? 150 : 6}) : "s\${n}" => { ${MADE} } }`),
      block("secret", "db", 'name = "db"', extract(key), `depends_on = [externalsecrets_secret_set.apps]`),
    );
    let pid = 0;
    const running = workspace.run(["apply", "-auto-approve"], { onStart: (started) => (pid = started) });
    await expect.poll(() => getSecret(ns, "s0"), { timeout: 60_000, interval: 10 }).toBeDefined();
    if (signal === "SIGKILL") killAll(pid);
    else process.kill(-pid, signal);
    expect((await running).code).not.toBe(0);
    const [before, uid] = [await contentsOf(ns), await uidOf(ns, "s0")];
    await workspace.apply();
    expect([await contentsOf(ns), await uidOf(ns, "s0")]).toEqual([
      expect.objectContaining({ ...before, db: FIRST }),
      uid,
    ]);
    await workspace.destroy();
    expect(await contentsOf(ns)).toEqual({});
  });
}
