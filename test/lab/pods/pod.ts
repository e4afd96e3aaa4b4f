// The first container of a pod, as a process in the root of its image.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { dirname, join } from "node:path";
import { mustRun, startServer } from "../processes.js";
import type { Image } from "./images.js";
import { expanded, filesOf, variablesOf } from "./inputs.js";

export interface Sandbox {
  root: string;
  binds: [from: string, to: string][];
  isReadOnly: boolean;
  /** Set where it has a network of its own. Each end is a port on loopback, or a Unix socket. */
  relays?: [from: number | string, to: number | string][];
  user: number;
  group: number;
  command: string[];
  env: Record<string, string>;
}

/** Whatever a pod sends beyond loopback goes to a closed port. */
const NO_WAY_OUT = { HTTP_PROXY: "http://127.0.0.1:1", HTTPS_PROXY: "http://127.0.0.1:1" };

function write(path: string, content: string | Buffer) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, content);
  renameSync(`${path}.new`, path);
}

export class Container {
  exit?: { exitCode: number; message?: string; finishedAt: string };
  readonly startedAt = new Date().toISOString();
  private readonly spec;
  private readonly root: string;
  private readonly probePort?: number;
  private process?: ReturnType<typeof startServer>;

  constructor(
    private readonly pod,
    private readonly folder: string,
  ) {
    [this.spec, this.root] = [pod.spec.containers[0], join(folder, "root")];
    const port = this.spec.readinessProbe?.httpGet?.port;
    this.probePort = this.spec.ports?.find(({ name }) => name && name === port)?.containerPort ?? port;
  }

  socketOf = (port: number) => join(this.folder, `${port}.sock`);

  private get mounts() {
    return (this.spec.volumeMounts ?? []).map(({ name, mountPath }) => ({
      volume: this.pod.spec.volumes.find((one) => one.name === name),
      at: join(this.root, mountPath),
    }));
  }

  async writeVolumes(withTokens = false) {
    for (const { volume, at } of this.mounts) {
      mkdirSync(at, { recursive: true });
      for (const [path, content] of await filesOf(this.pod, volume, withTokens)) write(join(at, path), content);
    }
  }

  /** A container that has ports gets a network of its own, in which `outside` has the lab's ports that it can reach. */
  async start(image: Image, outside: Map<number, string>) {
    const { pod, spec, root, folder } = this;
    const security = { ...pod.spec.securityContext, ...spec.securityContext };
    const [user, group] = image.User.split(":").map(Number);
    if (security.runAsNonRoot && !(security.runAsUser ?? user)) throw new Error("the container would run as root");
    const env = {
      ...NO_WAY_OUT,
      ...Object.fromEntries((image.Env ?? []).map((one) => one.split(/=(.*)/s))),
      ...(await variablesOf(pod, spec)),
    };
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await mustRun("cp", ["-al", image.root, root]);
    await this.writeVolumes(true);
    write(join(root, "etc", "hosts"), "127.0.0.1 localhost\n");
    for (const file of ["/dev/null", spec.terminationMessagePath]) write(join(root, file), "");
    mkdirSync(join(root, "proc"));
    const writable = this.mounts.flatMap(({ volume, at }) => (volume.emptyDir ? at : []));
    const ports = new Set<number>([spec.ports?.map(({ containerPort }) => containerPort), this.probePort].flat());
    const sandbox: Sandbox = {
      root,
      binds: [
        ...["/dev/null", "/proc"].map((path): [string, string] => [path, join(root, path)]),
        ...[...writable, join(root, spec.terminationMessagePath)].map((path): [string, string] => [path, path]),
      ],
      isReadOnly: security.readOnlyRootFilesystem,
      relays: spec.ports && [...outside, ...[...ports].filter(Boolean).map((port) => [this.socketOf(port), port])],
      user: security.runAsUser ?? user,
      group: security.runAsGroup ?? group ?? 0,
      command: [...(spec.command ?? image.Entrypoint), ...(spec.args ?? [])].map((word) => expanded(word, env)),
      env,
    };
    const namespaces = ["--map-root-user", "--mount", ...(sandbox.relays ? ["--net"] : [])];
    const args = [...namespaces, process.execPath, join(__dirname, "sandbox.cjs"), JSON.stringify(sandbox)];
    this.process = startServer(folder, { PATH: process.env.PATH }, "unshare", args, "container");
    void this.process.exited.then(async ([code]) => {
      await this.process.stop();
      this.exit = { exitCode: code ?? 137, message: this.lastWords(code), finishedAt: new Date().toISOString() };
    });
  }

  private lastWords(code: number) {
    const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");
    const fallsBack = code !== 0 && this.spec.terminationMessagePolicy === "FallbackToLogsOnError";
    const own = read(join(this.root, this.spec.terminationMessagePath)).slice(-4096);
    return own || (fallsBack ? read(join(this.folder, "container.log")).slice(-2048) : undefined);
  }

  isReady() {
    if (this.exit || !this.probePort) return !this.exit;
    const options = { socketPath: this.socketOf(this.probePort), path: this.spec.readinessProbe.httpGet.path };
    return new Promise<boolean>((resolve) =>
      get({ ...options, agent: false, signal: AbortSignal.timeout(1000) }, (answer) =>
        resolve(answer.resume().statusCode < 400),
      ).on("error", () => resolve(false)),
    );
  }

  terminate() {
    if (!this.exit) process.kill(this.process.pid);
  }

  kill = () => this.process?.stop();
}
