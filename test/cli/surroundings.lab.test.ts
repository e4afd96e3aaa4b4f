// What the machine around a command decides: whom it trusts, which proxy it takes, and where its output goes.
import { mkdtempSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { kubeconfigOf, labFile } from "../lab/clients.js";
import { run } from "../lab/processes.js";
import { startServer } from "../lab/proxy.js";
import { json } from "../stand-ins/stand-in.js";
import { CLI, esoSync, manifest } from "../support/cli.js";

const folder = mkdtempSync(join(process.env.LAB_DIR, "surroundings-"));
const inputOf = (provider: object) =>
  JSON.stringify({
    apiVersion: "v1",
    kind: "List",
    items: [
      { apiVersion: "v1", kind: "Secret", metadata: { name: "login", namespace: "a" }, stringData: { key: "x" } },
      manifest("SecretStore", "store", "a", { provider, retrySettings: { maxRetries: 0 } }),
      manifest("ExternalSecret", "app", "a", {
        secretStoreRef: { name: "store" },
        data: [{ secretKey: "v", remoteRef: { key: "group/arbitrary/db" } }],
      }),
    ],
  });
const login = { name: "login", key: "key" };
const MANAGERS = {
  Vault: (server: string) => ({ vault: { server, path: "secret", auth: { tokenSecretRef: login } } }),
  IBM: (url: string) => ({
    ibm: { serviceUrl: url, auth: { secretRef: { secretApiKeySecretRef: login, iamEndpoint: url } } },
  }),
};

it.each(Object.keys(MANAGERS))("%s is trusted through SSL_CERT_FILE or SSL_CERT_DIR", async (name) => {
  const server = await startServer(() => json(403, {}), { certificate: "tls" });
  onTestFinished(() => void server.close());
  const own = mkdtempSync(join(folder, "ca-"));
  writeFileSync(join(own, "company.pem"), labFile("ca.crt"));
  const isReached = async (env: object) => {
    server.requests.length = 0;
    const input = inputOf(MANAGERS[name](server.url));
    await esoSync(["eval", "-f", "-"], {
      input,
      env: { NODE_EXTRA_CA_CERTS: undefined, SSL_CERT_FILE: undefined, ...env },
    });
    return server.requests.length > 0;
  };
  expect([
    await isReached({}),
    await isReached({ SSL_CERT_FILE: join(own, "company.pem") }),
    await isReached({ SSL_CERT_DIR: own, ALL_PROXY: "http://127.0.0.1:1", npm_config_proxy: "http://127.0.0.1:1" }),
  ]).toEqual([false, true, true]);
});

it("sends no kubeconfig's token without TLS", async () => {
  const server = await startServer(() => json(200, { items: [] }));
  onTestFinished(() => void server.close());
  writeFileSync(join(folder, "plain"), kubeconfigOf({ token: "canary" }, server.url));
  await esoSync(["status", "--kubeconfig", join(folder, "plain")]);
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
});

it.each([
  ["a full device", "eval -o yaml", "exec >/dev/full"],
  ["a full device", "validate -o json", "exec >/dev/full"],
  [
    "a file that fills up halfway",
    "eval --reveal -o yaml",
    `trap '' XFSZ; ulimit -f 1; exec >"${join(folder, "out")}"`,
  ],
])("fails when its output goes to %s: %s", async (place, command, redirect) => {
  const input = inputOf({ fake: { data: [{ key: "group/arbitrary/db", value: "x".repeat(5000) }] } });
  const script = `${redirect}; exec "${process.execPath}" "${CLI}" ${command} -f -`;
  expect(await run("bash", ["-c", script], { input })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("the output could not be written whole"),
  });
  if (place.includes("halfway")) expect(statSync(join(folder, "out")).size).toBe(1024);
});
