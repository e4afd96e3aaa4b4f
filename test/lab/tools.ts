// Installs the lab's pinned tools, once, into a cache outside the checkout.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const ROOT = join(__dirname, "..", "..");
const CACHE =
  process.env.LAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "pulumi-external-secrets");

const PACKAGES = [
  "pulumi-core=3.125.0",
  "kubernetes-server=1.34.3",
  "kubernetes-client=1.34.3",
  "etcd=3.4.16",
  "kubernetes-helm=4.2.0",
  "vault=2.0.1",
];
const PROGRAMS = [
  "pulumi",
  "kube-apiserver",
  "kube-controller-manager",
  "kube-scheduler",
  "kubectl",
  "etcd",
  "helm",
  "vault",
];

const digest = (...parts: (string | Buffer)[]) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);

const onPath = (program: string) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);

function run(program: string, args: string[], whereToGet: string, options = {}) {
  if (!onPath(program) && !existsSync(program)) throw new Error(`The lab needs ${program}. ${whereToGet}`);
  const { status } = spawnSync(program, args, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) throw new Error(`\`${program} ${args.join(" ")}\` failed.`);
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Fills the folder unless that was done before. Two labs that start at once take turns. */
function cachedFolder(name: string, note: string, fill: (folder: string) => void) {
  const folder = join(CACHE, name);
  const [done, lock] = [join(folder, ".done"), `${folder}.lock`];
  mkdirSync(CACHE, { recursive: true });
  while (!existsSync(done)) {
    try {
      writeFileSync(lock, String(process.pid), { flag: "wx" });
    } catch {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
      if (existsSync(lock) && !isAlive(Number(readFileSync(lock, "utf8")))) rmSync(lock, { force: true });
      continue;
    }
    try {
      console.error(`lab: ${note}, into ${folder}`);
      rmSync(folder, { recursive: true, force: true });
      fill(folder);
      writeFileSync(done, "");
    } finally {
      rmSync(lock, { force: true });
    }
  }
  return folder;
}

function writeScript(path: string, command: string) {
  if (existsSync(path)) return;
  writeFileSync(`${path}.${process.pid}`, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  renameSync(`${path}.${process.pid}`, path);
}

function installWithConda(folder: string, packages: string[]) {
  const whereToGet = `Install it (https://mamba.readthedocs.io), or for \`npm test\` put these on PATH: ${PROGRAMS.join(", ")}`;
  run(
    "micromamba",
    ["create", "--yes", "--prefix", folder, "--override-channels", "--channel", "conda-forge", ...packages],
    whereToGet,
  );
}

/** The folders to put on PATH. A machine that has every tool, and Pulumi with its Node.js host, needs none. */
export function installTools(): string[] {
  const pulumi = onPath("pulumi");
  if (pulumi && PROGRAMS.every(onPath) && existsSync(join(dirname(realpathSync(pulumi)), "pulumi-language-nodejs")))
    return [];
  const prefix = cachedFolder(`tools-${digest(...PACKAGES)}`, `installing ${PACKAGES.join(", ")}`, (folder) =>
    installWithConda(folder, PACKAGES),
  );
  const bin = join(prefix, "bin");
  writeScript(join(bin, "pulumi-language-nodejs"), 'node "$LAB_HOST/language.cjs"');
  writeScript(join(bin, "pulumi-resource-pulumi-nodejs"), 'node "$LAB_HOST/provider.cjs"');
  writeScript(join(bin, "pulumi-analyzer-policy"), 'node "$LAB_HOST/policy.cjs"');
  return [bin];
}

const contentsOf = (folder: string) =>
  readdirSync(folder)
    .sort()
    .map((file) => readFileSync(join(folder, file)));

/** The folder to put on PATH. */
export function installCurrentNode() {
  const node = "nodejs=24.16.0";
  return join(
    cachedFolder(`node-${digest(node)}`, `installing ${node}`, (folder) => installWithConda(folder, [node])),
    "bin",
  );
}

/** The folder with `terraform`, `tofu` and `tflint` under `bin`, and HashiCorp's providers under `plugins`. */
export function installTerraformTools() {
  const providers = ["helm=3.1.2", "kubernetes=3.1.0", "vault=5.9.0"].map((one) => `terraform-provider-${one}`);
  const packages = ["terraform=1.15.5", "opentofu=1.11.5", "tflint=0.62.1", ...providers];
  return cachedFolder(`terraform-${digest(...packages)}`, `installing ${packages.join(", ")}`, (folder) =>
    installWithConda(folder, packages),
  );
}

/** The folder with `bin/actionlint`, which has `shellcheck` check a workflow's scripts. */
export function installActionlint() {
  const packages = ["actionlint=1.7.12", "shellcheck"];
  return cachedFolder(`actionlint-${digest(...packages)}`, `installing ${packages.join(", ")}`, (folder) =>
    installWithConda(folder, packages),
  );
}

/** A `node_modules` with the oldest Pulumi SDKs that we support, or the newest that we know. */
export function installSdks(age: "oldest" | "newest") {
  const source = join(__dirname, "sdks", age);
  const folder = cachedFolder(`sdks-${digest(...contentsOf(source))}`, `installing the ${age} Pulumi SDKs`, (cwd) => {
    cpSync(source, cwd, { recursive: true });
    run("npm", ["ci", "--ignore-scripts", "--loglevel=error"], "It comes with Node.js.", { cwd });
  });
  return join(folder, "node_modules");
}

const toolchainOf = (module: string) =>
  /^toolchain (\S+)/m.exec(readFileSync(join(module, "go.mod"), "utf8"))?.[1] ?? process.env.GOTOOLCHAIN;

/** The compiler spends much of its time collecting garbage. A module may ask for a newer Go, which Go then fetches. */
export const goEnvironment = (module: string) => ({
  CGO_ENABLED: "0",
  GOGC: "600",
  GOMEMLIMIT: "3GiB",
  GOTOOLCHAIN: toolchainOf(module),
});

function buildWithGo(module: string, note: string, fill: (go: (...args: string[]) => void, folder: string) => void) {
  const cwd = join(__dirname, "go", module);
  const options = { cwd, env: { ...process.env, ...goEnvironment(cwd) } };
  return cachedFolder(`${module}-${digest(...contentsOf(cwd))}`, `building ${note}`, (folder) => {
    mkdirSync(folder);
    fill((...args) => run("go", args, "Install Go 1.26 or later (https://go.dev/dl).", options), folder);
  });
}

const compile = (ldflags = "") => ["build", "-gcflags=all=-dwarf=false", `-ldflags=-s -w ${ldflags}`, "-o"];
export const GO_BUILD = compile();
const ESO = "github.com/external-secrets/external-secrets";
const PULUMI = "github.com/pulumi/pulumi";

/** Today's Pulumi CLI, and language hosts for it. conda-forge stops at 3.125, which stays in the lab as the oldest that we support. */
export function installCurrentPulumi() {
  return buildWithGo("pulumi", "the Pulumi CLI (about 5 minutes on two cores)", (go, into) => {
    const version = `-X ${PULUMI}/sdk/v3/go/common/version.Version=v3.277.0`;
    go(...compile(version), join(into, "pulumi"), `${PULUMI}/pkg/v3/cmd/pulumi`);
    go(...GO_BUILD, join(into, "pulumi-language-nodejs"), ".");
    for (const language of ["python", "go"])
      linkSync(join(into, "pulumi-language-nodejs"), join(into, `pulumi-language-${language}`));
  });
}

export function installYamlHost() {
  return buildWithGo("yaml", "Pulumi's YAML language host (about 2 minutes on two cores)", (go, into) =>
    go(...GO_BUILD, join(into, "pulumi-language-yaml"), `${PULUMI}-yaml/cmd/pulumi-language-yaml`),
  );
}

/** The path of crane, which checks, unpacks and publishes images. */
export function installCrane() {
  const packages = ["crane=0.21.6"];
  const folder = cachedFolder(`crane-${digest(...packages)}`, `installing ${packages.join(", ")}`, (into) =>
    installWithConda(into, packages),
  );
  return join(folder, "bin", "crane");
}

/** Writes one of our executables into the folder. */
export function installExecutable(name: "cli" | "plugin" | "terraform" | "image", folder: string) {
  const pack = [join(ROOT, "scripts", "pack.mjs"), name, "--unpacked", folder];
  run(process.execPath, pack, "", { cwd: ROOT, stdio: ["ignore", "ignore", 2] });
  return folder;
}

/** Gives the folder to put on PATH. A test's own lab shares it. */
export function installPlugin(folder: string) {
  process.env.LAB_PLUGIN ??= installExecutable("plugin", folder);
  return process.env.LAB_PLUGIN;
}

function installWithPip(folder: string, packages: string[]) {
  run("python3", ["-m", "venv", folder], "Install Python 3.10 or later (https://python.org).");
  run(join(folder, "bin", "pip"), ["install", "--quiet", ...packages], "");
}

/** Python with Pulumi's SDK, and pyright. */
export function installPython() {
  const packages = ["pulumi==3.272.0", "parver==0.5", "setuptools==80.9.0"];
  const folder = cachedFolder(`python-${digest(...packages)}`, `installing ${packages.join(", ")}`, (into) => {
    installWithPip(into, packages);
    run(
      "npm",
      ["install", "--prefix", into, "--ignore-scripts", "--loglevel=error", "pyright@1.1.414"],
      "It comes with Node.js.",
    );
  });
  return { python: join(folder, "bin", "python"), pyright: join(folder, "node_modules", ".bin", "pyright") };
}

/** moto's server, which plays AWS. */
export function installMoto() {
  const packages = ["moto[ssm]==5.2.7", "flask==3.1.3", "flask-cors==6.0.5"];
  const folder = cachedFolder(`moto-${digest(...packages)}`, `installing ${packages.join(", ")}`, (into) =>
    installWithPip(into, packages),
  );
  return join(folder, "bin", "moto_server");
}

/** A controller that is given is held to the release that `Operator` installs. */
export const ESO_RELEASE = process.env.ESO_CONTROLLER ? "2.9.0" : "0.16.2";

/** ESO's controller, and its CRDs generated from its API types. Go's module proxy has no release after 0.16.2. */
export function installController() {
  const { ESO_CONTROLLER: program, ESO_CRDS: crds } = process.env;
  if (program && crds) return { program, crds };
  if (program || crds)
    throw new Error("Set both ESO_CONTROLLER and ESO_CRDS, or neither. See docs/internals/testing.md.");
  const folder = buildWithGo("eso", "the ESO controller (about 8 minutes on two cores)", (go, into) => {
    go(...GO_BUILD, join(into, "external-secrets"), ESO);
    go("tool", "controller-gen", "crd", `paths=${ESO}/apis/...`, `output:crd:dir=${join(into, "crds")}`);
  });
  return { program: join(folder, "external-secrets"), crds: join(folder, "crds") };
}

export function installKubernetesProvider() {
  const name = "pulumi-resource-kubernetes";
  return buildWithGo("provider", "Pulumi's Kubernetes provider (about 8 minutes on two cores)", (go, into) =>
    go(...GO_BUILD, join(into, name), "."),
  );
}

/** The folder of the Secrets Store CSI driver's CRDs, generated from its API types. */
export function installCsiCrds() {
  return join(
    buildWithGo("csi", "the CSI driver's CRDs", (go, into) =>
      go(
        "tool",
        "controller-gen",
        "crd",
        "paths=sigs.k8s.io/secrets-store-csi-driver/apis/v1",
        `output:crd:dir=${join(into, "crds")}`,
      ),
    ),
    "crds",
  );
}

/** The folder of Flux's source and kustomize controllers, their CRDs, and Reloader. Not optimised: that builds faster. */
export function installGitOps() {
  return buildWithGo("gitops", "Flux and Reloader (about 7 minutes on two cores)", (go, into) => {
    const flux = ["source", "kustomize"].map((name) => `github.com/fluxcd/${name}-controller`);
    const quickly = ["-gcflags=all=-N -l -dwarf=false", "-ldflags=-s -w"];
    const generator = "sigs.k8s.io/controller-tools/cmd/controller-gen";
    go("build", ...quickly, "-o", into, ...flux, "github.com/stakater/Reloader");
    const paths = flux.map((module) => `paths=${module}/api/v1`);
    go("run", ...quickly, generator, "crd", ...paths, `output:crd:dir=${join(into, "crds")}`);
  });
}

/** The folder with `initdb`, `postgres` and `psql`. */
export function installPostgres() {
  const packages = ["postgresql=18.6"];
  return join(
    cachedFolder(`postgres-${digest(...packages)}`, `installing ${packages.join(", ")}`, (folder) =>
      installWithConda(folder, packages),
    ),
    "bin",
  );
}
