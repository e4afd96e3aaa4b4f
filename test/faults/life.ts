// One rotation of a generated password under faults: it is pushed, spread and restarted for. Then one clean run.
import { kube, putKv } from "../lab/clients.js";
import { killAll, run } from "../lab/processes.js";
import { type Mishap, startClusterProxy, startProxy } from "../lab/proxy.js";
import { CLI, manifest } from "../support/cli.js";
import { leaksOf, newNamespace, newWorkload, putSecret, textOf, workloadPath } from "../support/cluster.js";
import { vaultProvider } from "../support/direct.js";
import { inVault, living, uidOf } from "../support/life.js";
import { seeded } from "../support/random.js";

const MISHAPS: Mishap[] = [{ status: 409 }, { status: 500 }, "cut before", "cut after"];
const V1ALPHA1 = "external-secrets.io/v1alpha1";

interface Setting {
  ns: string;
  server: string;
  kubeconfig: string;
}

type Sync = (version: number, onStart?: (pid: number) => void) => Promise<{ code: number; output: string }>;

const providerOf = ({ ns, server }: Setting) =>
  vaultProvider({ server, auth: { tokenSecretRef: { name: "vault", key: "token", namespace: ns } } });

async function withCli(setting: Setting): Promise<Sync> {
  const { ns, kubeconfig } = setting;
  const store = { name: ns, kind: "ClusterSecretStore" };
  const itemsOf = (version: number) => [
    manifest("ClusterSecretStore", ns, undefined, {
      provider: providerOf(setting),
      retrySettings: { maxRetries: 1, retryInterval: "5ms" },
    }),
    { ...manifest("Password", "db", ns, {}), apiVersion: `generators.${V1ALPHA1}` },
    {
      ...manifest("ExternalSecret", "db", ns, {
        dataFrom: [{ sourceRef: { generatorRef: { kind: "Password", name: "db" } } }],
      }),
      metadata: {
        name: "db",
        namespace: ns,
        annotations: {
          "pulumi-external-secrets/version": String(version),
          "pulumi-external-secrets/restart": "Deployment/api",
        },
      },
    },
    {
      ...manifest("PushSecret", "db", ns, {
        secretStoreRefs: [store],
        selector: { secret: { name: "db" } },
        data: [{ match: { secretKey: "password", remoteRef: { remoteKey: `${ns}/db`, property: "password" } } }],
      }),
      apiVersion: V1ALPHA1,
    },
    manifest("ClusterExternalSecret", "spread", undefined, {
      namespaceSelectors: [{ matchLabels: { team: ns } }],
      externalSecretSpec: { secretStoreRef: store, dataFrom: [{ extract: { key: `${ns}/spread` } }] },
    }),
  ];
  const args = [CLI, "apply", "-f-", `--kubeconfig=${kubeconfig}`, `--owner=${ns}`, "--prune"];
  return (version, onStart) => run(process.execPath, args, { input: JSON.stringify(itemsOf(version)), onStart });
}

async function withPulumi(setting: Setting): Promise<Sync> {
  const { ns, kubeconfig } = setting;
  const { stack, edit } = await living(
    () => ({
      store: { provider: providerOf(setting) },
      direct: { kubeconfig },
      pushes: { db: { secret: "db", data: { password: { key: `${ns}/db`, property: "password" } } } },
      fanOuts: {
        spread: { namespaceSelector: { matchLabels: { team: ns } }, dataFrom: [{ extract: `${ns}/spread` }] },
      },
    }),
    ns,
  );
  return async (version, onStart) => {
    // A killed run leaves its lock behind.
    if (!onStart) await stack.run(["cancel", "--yes"]);
    const db = { generate: { password: {}, version }, restart: [{ kind: "Deployment", name: "api" } as const] };
    return edit({ secrets: { db } }).run(["up", "--yes", "--skip-preview"], { onStart });
  };
}

/** An odd seed kills the run at one request, after that has taken effect. An even one spoils requests at random. */
export async function runRotation(seed: number, through: "cli" | "pulumi" = "cli") {
  const { chance, pick } = seeded(Math.imul(seed, 2654435761));
  const ns = await newNamespace();
  const member = await newNamespace({ team: ns });
  const cluster = await startClusterProxy();
  const proxies = [await startProxy(process.env.VAULT_ADDR), cluster];
  await Promise.all([
    newWorkload(ns, "api"),
    putSecret(ns, "vault", { token: process.env.VAULT_TOKEN }),
    putKv(`${ns}/spread`, { a: "1" }),
  ]);
  const sync = await (through === "cli" ? withCli : withPulumi)({
    ns,
    server: proxies[0].url,
    kubeconfig: cluster.kubeconfig,
  });
  const password = async () => (await textOf(ns, "db")).password;
  let told = (await sync(1)).output;
  const [first, uid] = [await password(), await uidOf(member, "spread")];

  let [leader, requests] = [0, 0];
  for (const proxy of proxies) {
    proxy.spoil = () => {
      if (seed % 2 === 0) return chance(0.3) ? pick(MISHAPS) : undefined;
      return ++requests === (seed + 1) / 2 ? void killAll(leader) : undefined;
    };
  }
  const onStart = (pid: number) => {
    leader = pid;
  };
  told += (await sync(2, onStart)).output;
  for (const proxy of proxies) proxy.spoil = undefined;
  const between = await password();
  const clean = await sync(2);
  const last = await password();
  for (const proxy of proxies) proxy.close();

  const { generation } = (await kube("GET", workloadPath(ns, "api"))).metadata;
  const rules = {
    converges: clean.code === 0 && last !== first,
    "one password": (await inVault(`${ns}/db`)).password === last,
    "made once": between === first || between === last,
    "pushed once": (await inVault(`${ns}/db`)).version === 2,
    "restarted once": generation === 2,
    "never deleted": uid !== undefined && (await uidOf(member, "spread")) === uid,
    "no canary": [first, last].every((one) => leaksOf(one, told + clean.output).length === 0),
  };
  return Object.entries(rules).flatMap(([rule, holds]) => (holds ? [] : rule));
}
