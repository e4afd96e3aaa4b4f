// A schedule's job with nothing to change, as its executable runs it under its own service account.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, lazy } from "../core/schema/lazy.js";
import { kube, kubeconfigOf } from "../test/lab/clients.js";
import { mustRun } from "../test/lab/processes.js";
import { installExecutable } from "../test/lab/tools.js";
import { CLI } from "../test/support/cli.js";
import { createAll, newNamespace } from "../test/support/cluster.js";
import { Stack } from "../test/support/stack.js";
import { manifestsOf, yamlFile } from "./contenders.js";
import { CONCURRENCY, checked } from "./setting.js";

const executable = lazy(() => join(installExecutable("cli", Stack.bareFolder()), "eso-sync"));
/** Runs its arguments, and prints their peak memory in KiB last. */
const PEAK =
  "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)";

async function newJob(count: number, server: string) {
  const [namespace, folder] = [await newNamespace(), Stack.bareFolder()];
  const { store, secrets } = manifestsOf(namespace, count, server);
  await createAll(store.slice(0, 1));
  const input = ["-f", yamlFile([...store, ...secrets]), "--owner=bench", "-n", namespace];
  await mustRun(process.execPath, [CLI, "apply", ...input]);
  const printed = await mustRun(process.execPath, [
    CLI,
    "schedule",
    ...input,
    "--every=24h",
    "--image=unused",
    "-o",
    "json",
  ]);
  await mustRun("kubectl", ["apply", "-f", "-"], { input: printed.stdout });
  const { name } = JSON.parse(printed.stdout).items.at(-1).metadata;
  const { token } = (
    await kube("POST", `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`, {
      spec: { expirationSeconds: 7200 },
    })
  ).status;
  const env = { KUBECONFIG: join(folder, "config") };
  writeFileSync(env.KUBECONFIG, kubeconfigOf({ token }));
  const command = [executable(), "run-schedule", name, "-n", namespace];
  const run = async (program: string, ...args: string[]) => {
    const { stdout } = await mustRun(program, args, { env });
    assert.match(stdout, new RegExp(`^0 written, ${count} unchanged, 0 failed`));
    return stdout;
  };
  const floor = [join(__dirname, "floor.cjs"), server, namespace, String(count), String(CONCURRENCY), "only read"];
  return {
    seconds: () => checked(namespace, count, () => run(command[0], ...command.slice(1))),
    peakMiB: async () => Number((await run("python3", "-c", PEAK, ...command)).trim().split("\n").at(-1)) / 1024,
    floor: () => checked(namespace, count, () => mustRun(process.execPath, floor)),
  };
}

const jobs = new Map<number, ReturnType<typeof newJob>>();
export const jobOf = (count: number, server: string) => cached(jobs, count, () => newJob(count, server));

export const residentMiB = (pid: number) =>
  Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
