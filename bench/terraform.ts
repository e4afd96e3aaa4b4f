// The contenders in Terraform. Each gives the seconds of one `apply`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { issue } from "../test/lab/pki.js";
import { newNamespace } from "../test/support/cluster.js";
import { block, provider, store } from "../test/terraform/configs.js";
import { Workspace } from "../test/terraform/workspace.js";
import { checked, secondsOf } from "./setting.js";

async function applyOurs(count: number, server: string, secrets: string) {
  const [workspace, ns] = [await Workspace.create("terraform"), await newNamespace()];
  workspace.write(
    provider(ns, "direct", `credentials = { vault = "${process.env.VAULT_TOKEN}" }`) +
      store(ns, '{ token = { credential = "vault" } }', server) +
      secrets,
  );
  return checked(ns, count, () => workspace.apply());
}

export const applySet = (count: number, server: string) =>
  applyOurs(
    count,
    server,
    block(
      "secret_set",
      "all",
      `secrets = { for n in range(${count}) : "s\${n}" => { data = { password = { key = "bench/\${n}", property = "password" } } } }`,
    ),
  );

export async function applyPlain(count: number, server: string) {
  const [workspace, ns] = [await Workspace.create("terraform", "vault", "kubernetes"), await newNamespace()];
  workspace.write(`
provider "vault" {
  address          = "${server}"
  skip_child_token = true
}
provider "kubernetes" { config_path = "${process.env.KUBECONFIG}" }
data "vault_kv_secret_v2" "each" {
  count = ${count}
  mount = "secret"
  name  = "bench/\${count.index}"
}
resource "kubernetes_secret_v1" "each" {
  count = ${count}
  metadata {
    name      = "s\${count.index}"
    namespace = "${ns}"
  }
  data = data.vault_kv_secret_v2.each[count.index].data
}`);
  return checked(ns, count, () => workspace.apply());
}

export const applySeparate = (count: number, server: string) =>
  applyOurs(
    count,
    server,
    block(
      "secret",
      "each",
      `count = ${count}`,
      `name = "s\${count.index}"`,
      `data = { password = { key = "bench/\${count.index}", property = "password" } }`,
    ),
  );

export async function applyNothing(count = 1) {
  const workspace = new Workspace("terraform").write(`resource "terraform_data" "each" { count = ${count} }`);
  await workspace.must("init");
  return secondsOf(() => workspace.apply());
}

/** As Terraform starts it, with a certificate to answer. */
export async function handshake() {
  const folder = join(process.env.LAB_TERRAFORM_MIRROR, "terraform.local");
  const path = readdirSync(folder, { recursive: true, encoding: "utf8" }).find((one) =>
    one.includes("terraform-provider-"),
  );
  const env = {
    ...process.env,
    TMPDIR: process.env.LAB_DIR,
    TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    PLUGIN_CLIENT_CERT: issue("localhost").cert,
  };
  const start = performance.now();
  const child = spawn(join(folder, path), { env });
  await once(child.stdout, "data");
  const seconds = (performance.now() - start) / 1000;
  child.kill();
  return seconds;
}
