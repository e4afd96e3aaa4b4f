import { labFile, vault } from "../lab/clients.js";
import { unique } from "./cluster.js";

export async function policyFor(prefix: string, mayWrite = false) {
  const name = unique("policy");
  await vault("PUT", `sys/policies/acl/${name}`, {
    policy: mayWrite
      ? `path "secret/+/${prefix}/*" { capabilities = ["read", "create", "update", "delete"] }`
      : `path "secret/data/${prefix}/*" { capabilities = ["read"] }`,
  });
  return name;
}

export async function enableAuth(type: string) {
  const path = unique(type);
  await vault("POST", `sys/auth/${path}`, { type });
  return path;
}

export async function newAppRole(prefix: string, settings = {}) {
  const path = await enableAuth("approle");
  await vault("POST", `auth/${path}/role/app`, { token_policies: [await policyFor(prefix)], ...settings });
  const roleId = (await vault("GET", `auth/${path}/role/app/role-id`)).data.role_id;
  return { path, roleId, secretId: (await vault("POST", `auth/${path}/role/app/secret-id`)).data.secret_id };
}

export async function enableKubernetesAuth() {
  const path = await enableAuth("kubernetes");
  const { LAB_KUBE_SERVER, LAB_KUBE_TOKEN } = process.env;
  await vault("POST", `auth/${path}/config`, {
    kubernetes_host: LAB_KUBE_SERVER,
    kubernetes_ca_cert: labFile("ca.crt"),
    token_reviewer_jwt: LAB_KUBE_TOKEN,
  });
  return path;
}

export async function addKubernetesRole(
  path: string,
  role: string,
  namespace: string,
  account: string,
  prefix: string,
) {
  const bound = { bound_service_account_names: [account], bound_service_account_namespaces: [namespace] };
  await vault("POST", `auth/${path}/role/${role}`, { ...bound, token_policies: [await policyFor(prefix)] });
}

/** The tokens from logins at `path` that are still alive. */
export async function leasesOf(path: string) {
  return (await vault("GET", `sys/leases/lookup/auth/${path}/login?list=true`))?.data.keys ?? [];
}
