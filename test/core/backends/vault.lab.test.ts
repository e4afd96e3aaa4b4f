import { createPublicKey } from "node:crypto";
import { beforeAll, describe, expect, it } from "vitest";
import { kube, labFile, putKv, vault } from "../../lab/clients.js";
import { issue } from "../../lab/pki.js";
import { startProxy, startServer } from "../../lab/proxy.js";
import { newAccount, newNamespace, putSecret, textOf, unique } from "../../support/cluster.js";
import { storeOf, sync, vaultProvider } from "../../support/direct.js";
import {
  addKubernetesRole,
  enableAuth,
  enableKubernetesAuth,
  leasesOf,
  newAppRole,
  policyFor,
} from "../../support/vault.js";

let namespace: string;
const { LAB_VAULT_TLS_ADDR: secureServer } = process.env;

async function read(config: object, remote: object = {}, more = {}) {
  const name = unique("s");
  await sync(storeOf(vaultProvider(config), { namespace }), {
    name,
    data: { v: { key: `${namespace}/db`, property: "password", ...remote } },
    ...more,
  });
  return (await textOf(namespace, name))?.v;
}

beforeAll(async () => {
  namespace = await newNamespace();
  await putKv(`${namespace}/db`, { password: "old" });
  await putKv(`${namespace}/db`, { password: "p" });
});

describe("logins", () => {
  it("takes a token from a Secret, and does not revoke it", async () => {
    const token = (await vault("POST", "auth/token/create", { policies: [await policyFor(namespace)] })).auth
      .client_token;
    await putSecret(namespace, "token", { token: `${token}\n` });
    for (const _ of [1, 2]) expect(await read({ auth: { tokenSecretRef: { name: "token", key: "token" } } })).toBe("p");
  });

  it("leaves no lease after ten AppRole runs, failing ones among them", async () => {
    const appRole = await newAppRole(namespace);
    for (let run = 0; run < 5; run++) {
      expect(await read({ auth: { appRole } })).toBe("p");
      await expect(read({ auth: { appRole } }, { key: "elsewhere/db" })).rejects.toThrow(
        'denies reading "secret/data/elsewhere/db"',
      );
    }
    expect(await leasesOf(appRole.path)).toEqual([]);
    await vault("POST", `auth/${appRole.path}/login`, { role_id: appRole.roleId, secret_id: appRole.secretId });
    expect(await leasesOf(appRole.path)).toHaveLength(1);
  });

  it("logs in as the store's service account, and as no other", async () => {
    const mountPath = await enableKubernetesAuth();
    const [ours, other] = [await newAccount(namespace, []), await newAccount(namespace, [])];
    await addKubernetesRole(mountPath, "app", namespace, ours.name, namespace);
    const as = ({ name }) => ({ auth: { kubernetes: { mountPath, role: "app", serviceAccountRef: { name } } } });
    expect(await read(as(ours))).toBe("p");
    await expect(read(as(other))).rejects.toThrow(
      `refused the login (Kubernetes role "app" for service account "${namespace}/${other.name}")`,
    );
    await expect(read(as({ name: "none" }))).rejects.toThrow(`ServiceAccount "${namespace}/none" does not exist`);
  });

  it("logs in with a JWT for Vault's audience", async () => {
    const [path, { name }] = [await enableAuth("jwt"), await newAccount(namespace, [])];
    await vault("POST", `auth/${path}/config`, {
      jwt_validation_pubkeys: [createPublicKey(labFile("tls.key")).export({ type: "spki", format: "pem" })],
    });
    const role = {
      role_type: "jwt",
      user_claim: "sub",
      bound_audiences: ["vault"],
      bound_subject: `system:serviceaccount:${namespace}:${name}`,
    };
    await vault("POST", `auth/${path}/role/app`, { ...role, token_policies: [await policyFor(namespace)] });
    expect(
      await read({
        auth: { jwt: { path, role: "app", kubernetesServiceAccountToken: { serviceAccountRef: { name } } } },
      }),
    ).toBe("p");
  });

  it("logs in with a certificate", async () => {
    const [path, { cert, key }] = [await enableAuth("cert"), issue("app")];
    await vault("POST", `auth/${path}/certs/app`, { certificate: cert, token_policies: [await policyFor(namespace)] });
    expect(
      await read({
        server: secureServer,
        caBundle: labFile("ca.crt"),
        auth: { cert: { path, clientCert: cert, secretRef: key } },
      }),
    ).toBe("p");
  });

  it("logs in with a password", async () => {
    const path = await enableAuth("userpass");
    await vault("POST", `auth/${path}/users/app`, { password: "pw", token_policies: [await policyFor(namespace)] });
    expect(await read({ auth: { userPass: { path, username: "app", secretRef: "pw" } } })).toBe("p");
  });

  it("takes empty fields for unset, and the first of two logins", async () => {
    const { roleId, ...appRole } = await newAppRole(namespace);
    await putSecret(namespace, "role", { id: roleId });
    const auth = {
      userPass: { username: "nobody", secretRef: "wrong" },
      appRole: { ...appRole, roleId: "", roleRef: { name: "role", key: "id" } },
    };
    expect(await read({ auth, tls: {}, caBundle: "" })).toBe("p");
    await expect(read({ auth: { ...auth, token: "hvs.wrong" } })).rejects.toThrow("does not accept the token");
  });

  it.each([301, 302, 307])("follows a standby's %i once, and never out of TLS", async (status) => {
    const standbyFor = (leader: string, certificate = "") =>
      startServer(({ path }) => ({ status, headers: { location: leader + path } }), { certificate });
    const [standby, secure] = [
      await standbyFor(process.env.VAULT_ADDR),
      await standbyFor(process.env.VAULT_ADDR, "tls"),
    ];
    const further = await standbyFor(standby.url);
    expect(await read({ server: standby.url, auth: { appRole: await newAppRole(namespace) } })).toBe("p");
    await expect(read({ server: further.url })).rejects.toThrow(`answered ${status}`);
    await expect(read({ server: secure.url, caBundle: labFile("ca.crt") })).rejects.toThrow("an address without TLS");
    for (const server of [standby, secure, further]) server.close();
  });

  it("sends its namespace", async () => {
    // Only Vault Enterprise has namespaces, so this shows no more than the header.
    const proxy = await startProxy(process.env.VAULT_ADDR);
    await read({
      server: proxy.url,
      namespace: "team/a",
      auth: { namespace: "team", appRole: await newAppRole(namespace) },
    });
    expect(proxy.requests.map(({ headers }) => headers["x-vault-namespace"])).toEqual(["team", "team/a", "team"]);
    proxy.close();
  });
});

describe("a private CA", () => {
  it("is trusted as text, as base64 and from a ConfigMap, and not otherwise", async () => {
    const ca = labFile("ca.crt");
    await kube("POST", `/api/v1/namespaces/${namespace}/configmaps`, { metadata: { name: "ca" }, data: { ca } });
    for (const trust of [
      { caBundle: ca },
      { caBundle: btoa(ca) },
      { caProvider: { type: "ConfigMap", name: "ca", key: "ca" } },
    ]) {
      expect(await read({ server: secureServer, ...trust })).toBe("p");
    }
    await expect(read({ server: secureServer })).rejects.toThrow(/certificate of Vault .* is not trusted/);
  });
});

describe("keys", () => {
  it("reads KV version 1", async () => {
    const path = unique("kv");
    await vault("POST", `sys/mounts/${path}`, { type: "kv", options: { version: "1" } });
    await vault("POST", `${path}/${namespace}/db`, { password: "one" });
    expect(await read({ path, version: "v1" })).toBe("one");
  });

  it("finds a key with or without its mount, and an older version", async () => {
    expect(await read({}, { key: `secret/data/${namespace}/db` })).toBe("p");
    expect(await read({ path: undefined }, { key: `secret/${namespace}/db` })).toBe("p");
    expect(await read({}, { version: "1" })).toBe("old");
  });

  it("keeps a key's text out of the URL's syntax", async () => {
    await putKv(`${namespace}/${encodeURIComponent("a b?c#d%e")}`, { password: "odd" });
    expect(await read({}, { key: `${namespace}/a b?c#d%e` })).toBe("odd");
    await expect(read({}, { key: "../../sys/config" })).rejects.toThrow("a path holds '.' or '..'");
  });

  it("takes a deleted version for missing, but not a wrong mount", async () => {
    await putKv(`${namespace}/gone`, { password: "p" });
    await vault("DELETE", `secret/data/${namespace}/gone`);
    expect(await read({}, { key: `${namespace}/gone` }, { deletionPolicy: "Delete" })).toBeUndefined();
    await expect(read({ path: "unmounted" }, {}, { deletionPolicy: "Delete" })).rejects.toThrow("answered 404");
  });
});
