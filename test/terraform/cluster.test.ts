// The provider's `kubernetes`, which takes what hashicorp/kubernetes takes.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { accessFor } from "../../terraform/provider/cluster.js";

const folder = mkdtempSync(join(tmpdir(), "kubeconfig-"));
afterAll(() => rmSync(folder, { recursive: true }));

const server = "https://cluster.invalid";
function kubeconfig(name: string, more = {}) {
  const parts = {
    clusters: [{ name: "c", cluster: { server, "certificate-authority-data": btoa("authority") } }],
    users: [{ name: "u", user: { token: "token" } }],
  };
  writeFileSync(join(folder, name), JSON.stringify({ ...parts, ...more }));
  return join(folder, name);
}
const configPath = kubeconfig("whole", {
  "current-context": "x",
  contexts: [{ name: "x", context: { cluster: "c", user: "u" } }],
});

it.each([
  ["an empty context", { configPath, configContext: "" }],
  ["an empty authority", { configPath, clusterCaCertificate: "" }],
  ["one missing file among several", { configPaths: [join(folder, "absent"), configPath] }],
  [
    "a cluster and a user with no context",
    { configPath: kubeconfig("bare"), configContextCluster: "c", configContextAuthInfo: "u" },
  ],
])("takes %s", (_, given) => {
  expect(accessFor(given, {})).toMatchObject({ server, token: "token", tls: { ca: Buffer.from("authority") } });
});

it.each(["http://cluster.invalid", "https://other.invalid"])("sends the environment's token to no host %s", (host) => {
  const { server, token } = accessFor({ host }, { KUBE_CONFIG_PATH: configPath });
  expect([server, token]).toEqual([host, undefined]);
});
