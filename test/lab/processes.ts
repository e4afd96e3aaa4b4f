import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** The server dies with our end of its stdin, so not even a kill -9 of this process leaves it running. */
const TETHER = 'exec 3<&0; (read _ <&3; kill -9 0) & exec "$@" 3<&- </dev/null';

export function startServer(
  folder: string,
  env: NodeJS.ProcessEnv,
  program: string,
  args: string[],
  name = basename(program),
) {
  const log = join(folder, `${name}.log`);
  const output = openSync(log, "a");
  const child = spawn("sh", ["-c", TETHER, "sh", program, ...args], {
    env,
    detached: true,
    stdio: ["pipe", output, output],
  });
  const exited = once(child, "exit");
  return {
    pid: child.pid as number,
    exited,
    async stop() {
      child.stdin?.destroy();
      await exited;
    },
    /** Asks until `isUp` neither throws nor says no. */
    async until(isUp: () => Promise<unknown>) {
      for (const deadline = Date.now() + 90_000; !(await isUp().catch(() => false)); await sleep(100)) {
        if (child.exitCode === null && child.signalCode === null && Date.now() < deadline) continue;
        throw new Error(`${program} did not start:\n${readFileSync(log, "utf8").slice(-3000)}`);
      }
    },
  };
}

/** Kills a command that `run` started with `onStart`, and the plugins to which Pulumi gave groups of their own. */
export function killAll(leader: number) {
  for (const pid of [leader, ...readdirSync("/proc").map(Number).filter(Boolean)]) {
    try {
      const [, , , session] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
      if (Number(session) === leader) process.kill(pid, "SIGKILL");
    } catch {
      // It has ended meanwhile.
    }
  }
}

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
  /** Both streams. */
  output: string;
}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  /** Gets the id of the command's own process group. */
  onStart?(pid: number): void;
}

export async function run(
  program: string,
  args: string[],
  { cwd, env, input, onStart }: RunOptions = {},
): Promise<Outcome> {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, detached: onStart !== undefined });
  onStart?.(child.pid as number);
  const streams = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      streams[name] += text;
    });
  }
  child.stdin.on("error", () => undefined).end(input);
  const [code] = await once(child, "close");
  return { code: code ?? 137, ...streams, output: streams.stdout + streams.stderr };
}

export async function mustRun(program: string, args: string[], options?: RunOptions) {
  const outcome = await run(program, args, options);
  if (outcome.code !== 0)
    throw new Error(`\`${program} ${args.join(" ")}\` ended with ${outcome.code}:\n${outcome.output}`);
  return outcome;
}
