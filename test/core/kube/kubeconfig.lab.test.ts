import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect, createServer as createSocketServer } from "node:net";
import { delimiter, join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { stringify } from "yaml";
import { KubeApi } from "../../../core/kube/api.js";
import { type ClusterAccess, loadAccess, loadUntrustedAccess } from "../../../core/kube/kubeconfig.js";
import { kubeconfigOf, labFile } from "../../lab/clients.js";
import { issue } from "../../lab/pki.js";
import { startProxy } from "../../lab/proxy.js";
import { esoSync } from "../../support/cli.js";

const { LAB_KUBE_TOKEN: token, LAB_KUBE_SERVER: server, LAB_DIR } = process.env;
const folder = mkdtempSync(join(LAB_DIR, "kubeconfig-"));
const file = (name: string, content: string | Buffer) => {
  writeFileSync(join(folder, name), content, { mode: 0o700 });
  return join(folder, name);
};
const reach = async (access: ClusterAccess) =>
  (await new KubeApi(access).get({ kind: "Namespace", name: "default" }))?.metadata.name;
const asYaml = (user: object) => `# mine\n${stringify(JSON.parse(kubeconfigOf(user)))}`;

afterEach(() => vi.unstubAllEnvs());

it.each([
  { as: "YAML text", kubeconfig: () => asYaml({ token }) },
  { as: "JSON text", kubeconfig: () => kubeconfigOf({ token }) },
  {
    as: "a file with a BOM and CRLF",
    kubeconfig: () => file("windows", `\ufeff${asYaml({ token }).replaceAll("\n", "\r\n")}`),
  },
  { as: "a file in UTF-16", kubeconfig: () => file("utf16", Buffer.from(`\ufeff${asYaml({ token })}`, "utf16le")) },
  {
    as: "a file with a relative token file",
    kubeconfig: () => file("token", `${token}\n`) && file("relative", asYaml({ tokenFile: "token" })),
  },
  { as: "nothing", kubeconfig: () => undefined },
])("reaches the cluster with a kubeconfig as $as", async ({ kubeconfig }) => {
  expect(await reach(loadAccess({ kubeconfig: kubeconfig() }))).toBe("default");
});

it("logs in with a client certificate", async () => {
  const { cert, key } = issue("nobody", { issuer: { cert: labFile("ca.crt"), key: labFile("ca.key") } });
  const kubeconfig = kubeconfigOf({ "client-certificate-data": btoa(cert), "client-key-data": btoa(key) });
  await expect(reach(loadAccess({ kubeconfig }))).rejects.toThrow(
    'does not let us get Namespace "default". Grant "get" on namespaces',
  );
});

it("checks the cluster's certificate through a proxy, and names a key that cannot be read", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", (request, client) => {
    tunnels.push(request.url);
    const upstream = connect(Number(new URL(server).port), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ])
      from
        .on("error", () => to.destroy())
        .unref()
        .pipe(to);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const access = {
    ...loadAccess({ kubeconfig: kubeconfigOf({ token }) }),
    proxyUrl: `http://127.0.0.1:${proxy.address().port}`,
  };

  expect([await reach(access), tunnels]).toEqual(["default", [new URL(server).host]]);
  await expect(reach({ ...access, tls: {} })).rejects.toThrow("is not trusted");
  expect(await reach({ ...access, tls: { rejectUnauthorized: false } })).toBe("default");
  await expect(reach({ ...access, tls: { ...access.tls, cert: "x", key: "y" } })).rejects.toThrow(
    /no request to the cluster .* could be made \(ERR_/,
  );
});

it("merges KUBECONFIG's files as kubectl does, and takes a context", async () => {
  const first = file(
    "first",
    stringify({
      "current-context": "wrong",
      contexts: [{ name: "wrong", context: { cluster: "lab", user: "wrong" } }],
      users: [{ name: "lab", user: { token } }],
    }),
  );
  vi.stubEnv(
    "KUBECONFIG",
    [first, join(folder, "absent"), file("second", asYaml({ token: "shadowed" }))].join(delimiter),
  );
  expect(await reach(loadAccess({ context: "lab" }))).toBe("default");
  await expect(reach(loadAccess({}))).rejects.toThrow("does not let us");
  expect(() => loadAccess({ context: "prod" })).toThrow(
    'context: the kubeconfig has no context "prod". Choose one of: lab, wrong.',
  );
});

it("runs an exec plugin once, and again when its token is refused", async () => {
  file(
    "plugin",
    `#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >> "$1"\n[ $(wc -l < "$1") = 1 ] && T=stale\necho '{"status":{"token":"'$T'"}}'\n`,
  );
  const exec = {
    apiVersion: "client.authentication.k8s.io/v1",
    command: "./plugin",
    args: [join(folder, "calls")],
    env: [{ name: "T", value: token }],
  };
  const api = new KubeApi(loadAccess({ kubeconfig: file("exec", asYaml({ exec })) }));
  await Promise.all(Array.from({ length: 20 }, () => api.get({ kind: "Namespace", name: "default" })));
  const calls = readFileSync(join(folder, "calls"), "utf8").trim().split("\n");
  expect(calls.map((line) => JSON.parse(line).apiVersion)).toEqual([exec.apiVersion, exec.apiVersion]);
});

it("keeps a failing plugin's output to itself", async () => {
  const kubeconfig = asYaml({
    exec: { command: file("failing", "#!/bin/sh\necho canary; echo Log in first >&2; exit 3\n") },
  });
  const message = await reach(loadAccess({ kubeconfig })).catch(String);
  expect(message).toContain("failed (exit 3), and said: Log in first");
  expect(message).not.toContain("canary");
});

it("uses the pod's service account when there is no kubeconfig", async () => {
  for (const [name, content] of Object.entries({ token, "ca.crt": labFile("ca.crt"), namespace: "pod" }))
    file(name, content);
  vi.stubEnv("KUBECONFIG", join(folder, "absent"));
  expect(() => loadAccess({}, folder)).toThrow("there is none, and this is not a pod");
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "127.0.0.1");
  vi.stubEnv("KUBERNETES_SERVICE_PORT", new URL(server).port);
  expect(await reach(loadAccess({}, folder))).toBe("default");
});

it.each([{ exec: { command: "true" } }, { tokenFile: "token" }, { "client-key": "key" }])(
  "lets no kubeconfig from a Secret use %j",
  (user) => {
    expect(() => loadUntrustedAccess(kubeconfigOf(user))).toThrow("may not name files or programs");
  },
);

function withCluster(more: object, user: object = { token }) {
  const kubeconfig = JSON.parse(kubeconfigOf(user));
  Object.assign(kubeconfig.clusters[0].cluster, more);
  return JSON.stringify(kubeconfig);
}

it("trusts an intermediate certificate without its root", async () => {
  const middle = issue("middle", { issuer: issue("root"), isAuthority: true });
  const secure = createSecureServer(issue("localhost", { issuer: middle }), (_, response) =>
    response.end('{"metadata":{"name":"default"}}'),
  );
  await once(secure.listen(0, "127.0.0.1"), "listening");
  const trusting = (ca: string) =>
    reach(
      loadAccess({
        kubeconfig: withCluster({
          server: `https://127.0.0.1:${secure.address().port}`,
          "certificate-authority-data": btoa(ca),
        }),
      }),
    );
  expect(await trusting(middle.cert)).toBe("default");
  await expect(trusting(issue("middle").cert)).rejects.toThrow("is not trusted");
  secure.close().closeAllConnections();
});

it("goes through a SOCKS5 proxy", async () => {
  const asked: number[] = [];
  const proxy = createSocketServer(async (client) => {
    await once(client, "data");
    const [request] = await once(client.on("error", () => undefined).write(Buffer.from([5, 0])) && client, "data");
    asked.push(request.readUInt16BE(request.length - 2));
    client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    client.pipe(connect(asked[0], "127.0.0.1").on("error", () => undefined)).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const kubeconfig = withCluster({ "proxy-url": `socks5://127.0.0.1:${proxy.address().port}` });
  expect([await reach(loadAccess({ kubeconfig })), asked]).toEqual(["default", [Number(new URL(server).port)]]);
});

it("impersonates with extra fields", async () => {
  const proxy = await startProxy(server);
  const user = {
    token,
    as: "jane",
    "as-groups": ["system:masters"],
    "as-user-extra": { "example.com/team": ["shop"] },
  };
  expect(await reach(loadAccess({ kubeconfig: kubeconfigOf(user, proxy.url) }))).toBe("default");
  expect(proxy.requests[0].headers).toMatchObject({ "impersonate-extra-example.com%2fteam": "shop" });
  proxy.close();
});

it("shows an exec plugin's stderr and not its stdout, and tells it all of the cluster", async () => {
  const command = file("asking", '#!/bin/sh\necho canary; echo "Log in: $KUBERNETES_EXEC_INFO" >&2; exit 1\n');
  const cluster = {
    "tls-server-name": "localhost",
    "insecure-skip-tls-verify": true,
    "proxy-url": "http://127.0.0.1:1",
  };
  const extensions = [{ name: "client.authentication.k8s.io/exec", extension: { audience: "a" } }];
  const kubeconfig = file(
    "asks",
    withCluster({ ...cluster, extensions }, { exec: { command, provideClusterInfo: true } }),
  );
  const { output } = await esoSync(["doctor", "--kubeconfig", kubeconfig]);
  expect(JSON.parse(/Log in: (.*)/.exec(output)[1]).spec.cluster).toMatchObject({
    ...cluster,
    server,
    config: { audience: "a" },
  });
  expect(output).not.toContain("canary");
});
