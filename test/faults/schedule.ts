// One seeded schedule of faults against the real lab, and the rules that must hold after it.
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { build } from "esbuild";
import { lazy } from "../../core/schema/lazy.js";
import { kube, putKv } from "../lab/clients.js";
import { killAll, type Outcome, run } from "../lab/processes.js";
import { type Mishap, type Seen, startClusterProxy, startProxy } from "../lab/proxy.js";
import { ROOT } from "../lab/tools.js";
import { manifest } from "../support/cli.js";
import {
  decode,
  encode,
  leaksOf,
  listSecrets,
  newNamespace,
  putSecret,
  secretPath,
  watchDeletes,
} from "../support/cluster.js";
import { seeded } from "../support/random.js";
import { Stack } from "../support/stack.js";

export type Rule = "whole" | "never deleted" | "foreign untouched" | "no canary" | "converges" | "leaves nothing";

const MISHAPS: Mishap[] = [
  { status: 409 },
  { status: 429, headers: { "retry-after": "0" } },
  { status: 500 },
  { status: 503 },
  "hang",
  "cut before",
  "cut after",
];
const OURS = ["s0", "s1", "s2", "shared"];
const TIMEOUT = "400ms";

interface Setting {
  namespace: string;
  kubeconfig: string;
  server: string;
  dist: string;
}

interface Driver {
  /** `onStart` gets the process group to kill. */
  sync(names: string[], timeout: string, onStart?: (pid: number) => void): Promise<Outcome>;
  /** Gives whatever is stored. */
  recover(): Promise<string>;
  destroy(): Promise<unknown>;
}

/** Each Secret has two keys from two reads, so a half-written one shows. */
const entriesOf = (namespace: string, name: string) =>
  ["a", "b"].map((secretKey) => ({
    secretKey,
    remoteRef: { key: `${namespace}/${name}-${secretKey}`, property: "v" },
  }));

/** Builds what a schedule runs. `edit` may break a source file of the engine. */
export async function buildEngine(edit = (_path: string, source: string) => source) {
  const folder = mkdtempSync(join(process.env.LAB_DIR, "engine-"));
  const setup = ({ onLoad }) =>
    onLoad({ filter: /\.ts$/ }, ({ path }) => ({ contents: edit(path, readFileSync(path, "utf8")), loader: "ts" }));
  const entryPoints = ["cli/main.ts", "core/kube/api.ts", "core/kube/kubeconfig.ts", "core/sync/secret/release.ts"];
  const where = { absWorkingDir: ROOT, outdir: folder, entryNames: "[name]" };
  await build({
    ...where,
    entryPoints,
    bundle: true,
    packages: "external",
    platform: "node",
    plugins: [{ name: "edit", setup }],
  });
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}
const sound = lazy(() => buildEngine());

function withCli({ namespace, kubeconfig, server, dist }: Setting): Driver {
  const store = {
    provider: { vault: { server, path: "secret", auth: { tokenSecretRef: { name: "vault", key: "token" } } } },
    retrySettings: { maxRetries: 1, retryInterval: "5ms" },
  };
  const common = [
    {
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "vault", namespace },
      stringData: { token: process.env.VAULT_TOKEN },
    },
    manifest("SecretStore", "vault", namespace, store),
  ];
  const secretOf = (name: string) =>
    manifest("ExternalSecret", name, namespace, {
      secretStoreRef: { name: "vault" },
      target: { creationPolicy: name === "shared" ? "Merge" : "Owner" },
      data: entriesOf(namespace, name),
    });
  return {
    sync: (names, timeout, onStart) =>
      run(
        process.execPath,
        [join(dist, "main.js"), "apply", "-f-", `--kubeconfig=${kubeconfig}`, `--request-timeout=${timeout}`],
        { input: JSON.stringify([...common, ...names.map(secretOf)]), onStart },
      ),
    recover: async () => "",
    // The command line has no destroy, so this calls what Pulumi's does.
    destroy() {
      const load = createRequire(join(dist, "main.js"));
      const api = load("./api.js").connectTo(load("./kubeconfig.js").loadAccess({}));
      return Promise.all(
        [...OURS, "foreign"].map((name) =>
          load("./release.js").releaseSecret(api, { kind: "Secret", namespace, name }, () => true),
        ),
      );
    },
  };
}

async function withPulumi({ namespace, kubeconfig, server }: Setting): Promise<Driver> {
  const stack = await Stack.create();
  return {
    sync(names, timeout, onStart) {
      const secrets = Object.fromEntries(
        names.map((name) => [
          name,
          { data: entriesOf(namespace, name), onExisting: name === "shared" ? "merge" : "fail" },
        ]),
      );
      return stack
        .use("direct.underFaults", { namespace, kubeconfig, server, timeout, secrets })
        .run(["up", "--yes", "--skip-preview"], { onStart });
    },
    // A killed run leaves its lock behind.
    recover: () => stack.run(["cancel", "--yes"]).then(() => stack.exported("--show-secrets")),
    destroy: () => stack.destroy(),
  };
}

/** Gives the rules that were broken. */
export async function runSchedule(seed: number, { through = "cli", built = sound() } = {}) {
  const dist = await built;
  const { below, chance, pick } = seeded(Math.imul(seed, 2654435761));
  const plan = {
    odds: pick([0.1, 0.25, 0.5]),
    mishaps: MISHAPS.filter(() => chance(0.6)),
    rival: chance(0.5),
    twice: chance(0.3),
    killAt: through === "pulumi" || chance(0.3) ? 4 + below(16) : 0,
  };
  const namespace = await newNamespace();
  const [vault, cluster] = [await startProxy(process.env.VAULT_ADDR), await startClusterProxy()];
  const driver = await (through === "pulumi" ? withPulumi : withCli)({
    namespace,
    kubeconfig: cluster.kubeconfig,
    server: vault.url,
    dist,
  });

  const [old, fresh] = [randomUUID(), randomUUID()];
  const fill = (v: string) =>
    Promise.all(
      [...OURS, "foreign"].flatMap((name) => ["a", "b"].map((key) => putKv(`${namespace}/${name}-${key}`, { v }))),
    );
  const foreign = await putSecret(namespace, "foreign", { theirs: "x" });
  const theirs: Record<string, string> = { theirs: "x" };
  await putSecret(namespace, "shared", theirs);
  const broken = new Set<Rule>();
  const expectRule = (rule: Rule, holds: unknown) => holds || broken.add(rule);
  const inspect = async () => {
    const all = await listSecrets(namespace);
    const { a: _a, b: _b, ...rest } = decode(all.find(({ metadata }) => metadata.name === "shared")?.data);
    expectRule(
      "foreign untouched",
      isDeepStrictEqual(rest, theirs) && all.some((one) => isDeepStrictEqual({ ...foreign, ...one }, foreign)),
    );
    told += JSON.stringify(all.map(({ metadata }) => metadata));
    return all
      .filter(({ metadata }) => OURS.includes(metadata.name))
      .map(({ metadata, data }) => ({ ...decode(data), claims: metadata.annotations }));
  };

  // s2 is first created under the faults.
  await fill(old);
  let told = (
    await driver.sync(
      OURS.filter((name) => name !== "s2"),
      "15s",
    )
  ).output;
  await fill(fresh);
  const deletes = await watchDeletes(namespace);

  const [pids, rivals] = [[] as number[], [] as Promise<unknown>[]];
  let requests = 0;
  const spoil = async ({ method, path }: Seen) => {
    if (++requests === plan.killAt) killAll(pids[0]);
    if (plan.rival && method === "PUT" && path.includes("/shared") && rivals.length < 3) {
      theirs[`rival${requests}`] = "x";
      rivals.push(kube("PATCH", secretPath(namespace, "shared"), { data: encode(theirs) }));
      await rivals.at(-1);
    }
    const mishap = chance(plan.odds) ? pick(plan.mishaps) : undefined;
    return typeof mishap === "object"
      ? { ...mishap, body: JSON.stringify({ message: fresh, errors: [fresh] }) }
      : mishap;
  };
  [vault.spoil, cluster.spoil] = [spoil, spoil];
  const runs = Array.from({ length: plan.twice ? 2 : 1 }, () =>
    driver.sync([...OURS, "foreign"], TIMEOUT, (pid) => pids.push(pid)),
  );
  for (const { output } of await Promise.all(runs)) told += output;
  [vault.spoil, cluster.spoil] = [undefined, undefined];
  await Promise.all(rivals);
  expectRule(
    "whole",
    (await inspect()).every(({ a, b }) => a === b && (a === old || a === fresh)),
  );
  told += await driver.recover();

  const clean = await driver.sync(OURS, "15s");
  const converged = await inspect();
  expectRule(
    "converges",
    clean.code === 0 && converged.length === OURS.length && converged.every(({ a, b }) => a === fresh && b === fresh),
  );
  expectRule("never deleted", (await deletes()).length === 0);
  expectRule(
    "no canary",
    [old, fresh].every((canary) => leaksOf(canary, told + clean.output).length === 0),
  );

  await driver.destroy();
  expectRule("leaves nothing", isDeepStrictEqual(await inspect(), [{ ...theirs, claims: undefined }]));
  for (const proxy of [vault, cluster]) proxy.close();
  return [...broken];
}
