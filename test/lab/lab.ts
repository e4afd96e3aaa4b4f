// A real etcd, kube-apiserver, kube-controller-manager and Vault on loopback, and Pulumi on a file backend.
import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { kube, kubeconfigOf, vault } from "./clients.js";
import { issue } from "./pki.js";
import { freePorts, startServer } from "./processes.js";
import { installTerraform } from "./terraform.js";
import {
  installCurrentNode,
  installCurrentPulumi,
  installKubernetesProvider,
  installPlugin,
  installSdks,
  installTools,
  installYamlHost,
  ROOT,
} from "./tools.js";

const CONTROLLERS =
  "garbagecollector,namespace,serviceaccount,deployment,replicaset,endpoint,endpointslice,root-ca-cert-publisher,job,cronjob,ttl-after-finished";
/** Whatever of these the user has set must not lead a test to a real account. */
const FOREIGN = /^(PULUMI_|VAULT_|KUBE|AWS_|AZURE_|GOOGLE_|GCLOUD_|IBM|IDENTITY_|MSI_|TF_)/;

/** The servers trust the stand-ins, and whatever they send beyond loopback goes to a closed port. */
const serverEnvironment = () => ({
  SSL_CERT_FILE: process.env.NODE_EXTRA_CA_CERTS,
  HTTP_PROXY: "http://127.0.0.1:1",
  HTTPS_PROXY: "http://127.0.0.1:1",
  // The API server reaches a Service's name through the lab's tunnels.
  NO_PROXY: "localhost,.svc",
  MSI_ENDPOINT: process.env.LAB_AZURE_IDENTITY,
  MSI_SECRET: "lab",
});

export type Lab = Awaited<ReturnType<typeof startLab>>;

/** Where the tests' Pulumi projects go: below a copy of the built package, which finds the chosen SDKs beside it. */
function installProjects(folder: string, sdks: string, built = process.env.LAB_PACKAGE ?? ROOT) {
  const modules = join(folder, "projects", "node_modules");
  mkdirSync(modules, { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  symlinkSync(join(sdks, "@pulumi"), join(modules, "@pulumi"));
  for (const part of ["dist", "package.json"])
    cpSync(join(built, part), join(modules, "pulumi-external-secrets", part), { recursive: true });
  return join(folder, "projects");
}

/**
 * Sets this process's environment, which whatever it starts inherits. With "current" it has today's Pulumi CLI, its
 * newest SDKs, its Kubernetes provider, our plugin and Node.js 24; otherwise the oldest CLI and SDKs that we support, and no Go.
 */
export async function startLab(pulumi: "oldest" | "current" = "oldest") {
  const current =
    pulumi === "current"
      ? [installCurrentPulumi(), installYamlHost(), installKubernetesProvider(), installCurrentNode()]
      : [];
  const tools = [...current, ...installTools()];
  const sdks = installSdks(pulumi === "current" ? "newest" : "oldest");
  const folder = mkdtempSync(join(tmpdir(), "eso-lab-"));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  process.on("exit", removeFolder);
  if (pulumi === "current") tools.push(installPlugin(join(folder, "plugin")));
  const terraform = installTerraform(join(folder, "terraform"));
  const file = (name: string, content: string) => {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    return join(folder, name);
  };
  const [etcdPort, peerPort, kubePort, vaultPort, vaultTlsPort] = await freePorts(5);
  const authority = issue("lab authority");
  const serving = issue("localhost", { issuer: authority });
  const [ca, cert, key] = [file("ca.crt", authority.cert), file("tls.crt", serving.cert), file("tls.key", serving.key)];
  file("ca.key", authority.key);
  // The cloud SDKs take no authority of their own, so their stand-ins get one that every process trusts.
  const cloud = issue("localhost");
  const trusted = [
    cloud.cert,
    process.env.NODE_EXTRA_CA_CERTS && readFileSync(process.env.NODE_EXTRA_CA_CERTS, "utf8"),
  ];
  file("cloud.crt", cloud.cert);
  file("cloud.key", cloud.key);
  mkdirSync(join(folder, "state"));

  for (const name of Object.keys(process.env)) if (FOREIGN.test(name)) delete process.env[name];
  Object.assign(process.env, {
    ...terraform.env,
    PATH: [...tools, terraform.bin, join(ROOT, "node_modules", ".bin"), process.env.PATH].join(delimiter),
    NODE_EXTRA_CA_CERTS: file("trusted.crt", trusted.join("\n")),
    LAB_DIR: folder,
    LAB_PROJECTS: installProjects(join(folder, "work"), sdks),
    NODE_COMPILE_CACHE: join(folder, "compiled"),
    LAB_HOST: join(__dirname, "host"),
    LAB_KUBE_SERVER: `https://127.0.0.1:${kubePort}`,
    LAB_KUBE_TOKEN: randomUUID(),
    LAB_VAULT_TLS_ADDR: `https://127.0.0.1:${vaultTlsPort}`,
    VAULT_ADDR: `http://127.0.0.1:${vaultPort}`,
    VAULT_TOKEN: randomUUID(),
    KUBECONFIG: join(folder, "kubeconfig"),
    KUBECACHEDIR: join(folder, "kube-cache"),
    HELM_CACHE_HOME: join(folder, "helm"),
    PULUMI_HOME: join(folder, "pulumi"),
    // The backend rewrites a file's metadata in place, and cannot load a state whose metadata a kill has cut short.
    PULUMI_BACKEND_URL: `file://${join(folder, "state")}?metadata=skip`,
    PULUMI_CONFIG_PASSPHRASE: "lab",
    // A test's own lab lacks the key that the shared one has in Vault.
    LAB_SECRETS_PROVIDER: "passphrase",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: join(folder, "none"),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, "none"),
    METADATA_SERVER_DETECTION: "none",
  });
  const kubeconfig = file("kubeconfig", kubeconfigOf({ token: process.env.LAB_KUBE_TOKEN }));

  // The API server reaches a webhook's pod only through this socket, so it never dials an address of the cluster.
  const tunnels = join(folder, "tunnels.sock");
  const connection = { proxyProtocol: "HTTPConnect", transport: { uds: { udsName: tunnels } } };
  const egress = {
    apiVersion: "apiserver.k8s.io/v1beta1",
    kind: "EgressSelectorConfiguration",
    egressSelections: [{ name: "cluster", connection }],
  };

  const servers: ReturnType<typeof startServer>[] = [];
  const start = (program: string, ...args: string[]) => {
    // ESO would use a token in its environment in place of a store's login, and then revoke it.
    const server = startServer(
      folder,
      { ...process.env, VAULT_TOKEN: undefined, ...serverEnvironment() },
      program,
      args,
    );
    servers.push(server);
    return server;
  };
  const stop = async () => {
    await Promise.all(servers.map((server) => server.stop()));
    removeFolder();
  };

  try {
    const [clients, peers] = [`http://127.0.0.1:${etcdPort}`, `http://127.0.0.1:${peerPort}`];
    start(
      "etcd",
      `--data-dir=${join(folder, "etcd")}`,
      "--unsafe-no-fsync",
      `--listen-client-urls=${clients}`,
      `--advertise-client-urls=${clients}`,
      `--listen-peer-urls=${peers}`,
      `--initial-advertise-peer-urls=${peers}`,
      `--initial-cluster=default=${peers}`,
    );
    const listener = {
      listener: { tcp: { address: `127.0.0.1:${vaultTlsPort}`, tls_cert_file: cert, tls_key_file: key } },
    };
    const vaultServer = start(
      "vault",
      "server",
      "-dev",
      "-dev-no-store-token",
      `-dev-root-token-id=${process.env.VAULT_TOKEN}`,
      `-dev-listen-address=127.0.0.1:${vaultPort}`,
      `-config=${file("vault.json", JSON.stringify(listener))}`,
    );
    const apiServer = start(
      "kube-apiserver",
      `--etcd-servers=${clients}`,
      "--bind-address=127.0.0.1",
      "--advertise-address=127.0.0.1",
      `--secure-port=${kubePort}`,
      "--endpoint-reconciler-type=none",
      `--tls-cert-file=${cert}`,
      `--tls-private-key-file=${key}`,
      `--client-ca-file=${ca}`,
      `--token-auth-file=${file("tokens.csv", `${process.env.LAB_KUBE_TOKEN},admin,admin,system:masters\n`)}`,
      "--authorization-mode=RBAC",
      `--service-account-key-file=${key}`,
      `--service-account-signing-key-file=${key}`,
      "--service-account-issuer=https://lab.invalid",
      "--service-cluster-ip-range=10.96.0.0/16",
      `--egress-selector-config-file=${file("egress.json", JSON.stringify(egress))}`,
      "--enable-aggregator-routing",
    );
    await apiServer.until(async () => (await kube("GET", "/readyz")) && kube("GET", "/api/v1/namespaces/default"));
    start(
      "kube-controller-manager",
      `--kubeconfig=${kubeconfig}`,
      "--secure-port=0",
      "--leader-elect=false",
      `--controllers=${CONTROLLERS}`,
      `--root-ca-file=${ca}`,
    );
    await vaultServer.until(() => vault("GET", "secret/config"));
  } catch (error) {
    await stop();
    throw error;
  }
  return { folder, tunnels, start, stop };
}

/** Runs a script with the lab up, and ends the process with its exit code. */
export function withLab(script: (lab: Lab) => Promise<number | undefined>, start = () => startLab()) {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // A script that has handlers of its own decides when to end.
    process.on(signal, () => process.listenerCount(signal) === 1 && process.exit(signal === "SIGINT" ? 130 : 143));
  }
  const main = async () => {
    console.error("lab: starting etcd, kube-apiserver, kube-controller-manager and Vault");
    const lab = await start();
    return script(lab).finally(lab.stop);
  };
  main().then(
    (code) => process.exit(code ?? 0),
    (error) => {
      console.error(error instanceof Error ? error.message : error);
      process.exit(1);
    },
  );
}
