// A throw-away Pulumi project, driven through the real CLI.
import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { cached } from "../../core/schema/lazy.js";
import { mustRun, type RunOptions, run } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";

const PROJECT = "name: test\nruntime: { name: nodejs, options: { typescript: false } }\n";
export const POSTPONED = "stays until the next `pulumi up`";
const bundles = new Map<string, string>();

function compiled(file: string) {
  const options = { bundle: true, packages: "external", platform: "node", write: false, tsconfigRaw: {} } as const;
  const alias = Stack.usesPlugin ? { "pulumi-external-secrets": join(__dirname, "remote.ts") } : {};
  return cached(
    bundles,
    `${file} ${Stack.usesPlugin}`,
    () =>
      buildSync({ ...options, alias, entryPoints: [join(ROOT, "test", "programs", `${file}.ts`)] }).outputFiles[0].text,
  );
}

export class Stack {
  /** Whether the programs of test/programs get their components from the plugin. */
  static usesPlugin = process.env.LAB_USE_PLUGIN === "1";

  /** All that Pulumi has printed so far. */
  printed = "";
  env: NodeJS.ProcessEnv = {};

  protected constructor(
    readonly folder: string,
    public name: string,
  ) {}

  /** A stack of the project that is in `folder`. */
  static async at(
    folder: string,
    name = `s${randomUUID().slice(0, 8)}`,
    secretsProvider = process.env.LAB_SECRETS_PROVIDER ?? "passphrase",
  ) {
    const stack = new Stack(folder, name);
    const flags = ["--non-interactive", "--no-select", `--secrets-provider=${secretsProvider}`];
    await mustRun("pulumi", ["stack", "init", name, ...flags], { cwd: folder });
    return stack;
  }

  static newFolder() {
    const folder = join(process.env.LAB_PROJECTS ?? "", randomUUID());
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    writeFileSync(join(folder, "Pulumi.yaml"), PROJECT);
    return folder;
  }

  /** With no node_modules above it. */
  static bareFolder() {
    return mkdtempSync(join(process.env.LAB_DIR ?? "", "bare-"));
  }

  static create(name?: string) {
    return Stack.at(Stack.newFolder(), name);
  }

  /** A copy of one of the examples. Their types are checked once, by test/docs/manual.test.ts. */
  static async example(name: string, config: Record<string, string> = {}) {
    const folder = existsSync(join(ROOT, "examples", name, "index.ts")) ? Stack.newFolder() : Stack.bareFolder();
    cpSync(join(ROOT, "examples", name), folder, { recursive: true });
    const stack = await Stack.at(folder);
    stack.env.PULUMI_NODEJS_TRANSPILE_ONLY = "true";
    return stack.configure(config);
  }

  async configure(config: Record<string, string>) {
    const pairs = Object.entries(config).map(
      ([key, value]) => `--${/token|key$/i.test(key) ? "secret" : "plaintext"}=${key}=${value}`,
    );
    // The CLI reads its list flags as CSV, so a JSON value goes by itself.
    for (const [key, value] of Object.entries(config))
      if (value.startsWith("{")) await this.pulumi("config", "set", "--plaintext", key, value);
    await this.pulumi("config", "set-all", ...pairs.filter((pair) => !pair.includes("={")));
    return this;
  }

  /** Makes the project call one function of a file in test/programs. What that returns are the stack's outputs. */
  use(program: `${string}.${string}`, values: object = {}) {
    const [file, name] = program.split(".");
    writeFileSync(join(this.folder, "programs.js"), compiled(file));
    writeFileSync(
      join(this.folder, "index.js"),
      `module.exports = require("./programs.js").${name}(${JSON.stringify(values)}) ?? {};`,
    );
    return this;
  }

  async run(args: string[], options: RunOptions = {}) {
    const all = [...args, "--stack", this.name, "--non-interactive", "--color=never"];
    const outcome = await run("pulumi", all, { cwd: this.folder, env: this.env, ...options });
    this.printed += outcome.output;
    return outcome;
  }

  private async expecting(shouldPass: boolean, args: string[]) {
    const { code, output, stdout } = await this.run(args);
    if ((code === 0) !== shouldPass) throw new Error(`pulumi ${args.join(" ")} ended with ${code}:\n${output}`);
    return shouldPass ? stdout : output;
  }

  pulumi = (...args: string[]) => this.expecting(true, args);
  failing = (...args: string[]) => this.expecting(false, args);
  preview = (...args: string[]) => this.pulumi("preview", ...args);
  up = (...args: string[]) => this.pulumi("up", "--yes", "--skip-preview", ...args);
  /** The plugin leaves a postponed delete to the next run. */
  upToTheEnd = async (...args: string[]) => {
    if ((await this.up(...args)).includes(POSTPONED)) await this.up();
  };
  failingUp = (...args: string[]) => this.failing("up", "--yes", "--skip-preview", ...args);
  destroy = () => this.pulumi("destroy", "--yes", "--skip-preview");
  exported = (...args: string[]) => this.pulumi("stack", "export", ...args);

  imported(state: string) {
    writeFileSync(join(this.folder, "state.json"), state);
    return this.pulumi("stack", "import", "--file=state.json");
  }

  /** Has Pulumi delete every resource before it creates its replacement. */
  nameVerbatim(isOn = true) {
    writeFileSync(
      join(this.folder, "Pulumi.yaml"),
      PROJECT + (isOn ? "config: { pulumi:autonaming: { value: { mode: verbatim } } }\n" : ""),
    );
    return this;
  }

  async rename(name: string) {
    await this.pulumi("stack", "rename", name);
    this.name = name;
  }

  async outputs() {
    return JSON.parse(await this.pulumi("stack", "output", "--json"));
  }
}
