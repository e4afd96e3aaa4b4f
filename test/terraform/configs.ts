// Pieces of HCL that the tests put together.
import { newWorld } from "../hosts/support.js";
import { putKv } from "../lab/clients.js";
import type { EngineName } from "../programs/parts.js";
import { type Tool, Workspace } from "./workspace.js";

export const provider = (owner: string, engine: EngineName = "direct", more = "") => `
provider "externalsecrets" {
  engine = "${engine}"
  owner  = "${owner}"
  ${more}
}`;

export const store = (
  ns: string,
  auth = '{ token_secret_ref = { name = "token", key = "token" } }',
  server = process.env.VAULT_ADDR,
) => `
resource "externalsecrets_store" "vault" {
  name      = "vault"
  namespace = "${ns}"
  vault     = { server = "${server}", path = "secret", auth = ${auth} }
}`;

export const block = (type: string, label: string, ...lines: string[]) => `
resource "externalsecrets_${type}" "${label}" {
  store = externalsecrets_store.vault.ref
  ${lines.join("\n  ")}
}`;

export const extract = (key: string) => `data_from = [{ extract = { key = "${key}" } }]`;
export const MADE = "generate = { password = {} }";

export const moved = (from: string, to: string) => `\nmoved {\n  from = ${from}\n  to   = ${to}\n}`;
export const imported = (to: string, id: string) => `\nimport {\n  to = ${to}\n  id = "${id}"\n}`;
export const forgotten = (from: string) => `\nremoved {\n  from = ${from}\n  lifecycle {\n    destroy = false\n  }\n}`;

/** A namespace, a key in Vault and a workspace. `use` writes the provider, a store and these blocks. */
export async function start(tool: Tool, engine: EngineName = "direct", ...others: string[]) {
  const ns = await newWorld();
  const [key, workspace] = [`${ns}/db`, await Workspace.create(tool, ...others)];
  await putKv(key, { user: "app", password: "first" });
  const use = (...blocks: string[]) => workspace.write(provider(ns, engine) + store(ns) + blocks.join(""));
  return {
    ns,
    key,
    workspace,
    use,
    db: (label = "db", ...more: string[]) => block("secret", label, 'name = "db"', extract(key), ...more),
  };
}
