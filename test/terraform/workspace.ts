// A folder of Terraform's, driven through the real CLI.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { mustRun, type RunOptions, run } from "../lab/processes.js";
import { ROOT } from "../lab/tools.js";

export const MODULES = join(ROOT, "terraform", "modules");
export const TOOLS = ["terraform", "tofu"] as const;
export type Tool = (typeof TOOLS)[number];

const SOURCES = { externalsecrets: "terraform.local/local/externalsecrets" };

export class Workspace {
  readonly folder = mkdtempSync(join(process.env.LAB_DIR, "terraform-"));
  // Reading the stand-ins' authority would slow each start of the provider.
  env: NodeJS.ProcessEnv = {
    NODE_EXTRA_CA_CERTS: undefined,
    TF_CLI_ARGS: "-no-color",
    TF_INPUT: "0",
    TF_IN_AUTOMATION: "1",
  };

  constructor(readonly tool: Tool) {}

  /** `others` are those of HashiCorp's providers that it uses. */
  static async create(tool: Tool, ...others: string[]) {
    const workspace = new Workspace(tool);
    const sources = { ...SOURCES, ...Object.fromEntries(others.map((name) => [name, `hashicorp/${name}`])) };
    const providers = Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, { source }]));
    workspace.write(JSON.stringify({ terraform: { required_providers: providers } }), "versions.tf.json");
    await workspace.must("init");
    return workspace;
  }

  /** A copy of one of a module's examples, which calls the module where it lies. */
  static async example(tool: Tool, module: string, name: string) {
    const [workspace, from] = [new Workspace(tool), join(MODULES, module, "examples", name)];
    const placed = (text: string) => text.replaceAll('"../..', `"${workspace.sourceOf(join(MODULES, module))}`);
    for (const file of readdirSync(from)) workspace.write(placed(readFileSync(join(from, file), "utf8")), file);
    workspace.env.KUBE_CONFIG_PATH = process.env.KUBECONFIG;
    await workspace.must("init");
    return workspace;
  }

  /** Terraform would copy a module that is named by an absolute path. */
  sourceOf = (module: string) => relative(this.folder, module);

  setVariables = (values: object) => this.write(JSON.stringify(values), "terraform.tfvars.json");

  write(text: string, file = "main.tf") {
    mkdirSync(dirname(join(this.folder, file)), { recursive: true });
    writeFileSync(join(this.folder, file), text);
    return this;
  }

  read = (file: string) => readFileSync(join(this.folder, file), "utf8");

  private options = (options: RunOptions = {}) => ({
    cwd: this.folder,
    ...options,
    env: { ...this.env, ...options.env },
  });

  /** `said` is the output on one line, as Terraform wraps it. */
  async run(args: string[], options?: RunOptions) {
    const outcome = await run(this.tool, args, this.options(options));
    return { ...outcome, said: outcome.output.replace(/\s+/g, " ") };
  }

  async must(...args: string[]) {
    return (await mustRun(this.tool, args, this.options())).output.replace(/\s+/g, " ");
  }

  async failing(...args: string[]) {
    const { code, said } = await this.run(args);
    if (code !== 1) throw new Error(`\`${this.tool} ${args.join(" ")}\` ended with ${code}:\n${said}`);
    return said;
  }

  apply = (...args: string[]) => this.must("apply", "-auto-approve", ...args);
  destroy = (...args: string[]) => this.must("destroy", "-auto-approve", ...args);
  /** Throws unless a plan has nothing to do. */
  mustRest = () => this.must("plan", "-detailed-exitcode");

  /** Saves a plan as "saved", and gives what its JSON says of each resource that changes. */
  async planned() {
    await this.must("plan", "-out=saved");
    const { resource_changes = [] } = JSON.parse((await this.run(["show", "-json", "saved"])).stdout);
    const marked = (marks) => {
      if (typeof marks !== "object") return marks;
      const entries = Object.entries(marks).map(([name, one]) => [name, marked(one)]);
      return Object.fromEntries(entries.filter(([, one]) => one === true || Object.keys(one).length > 0));
    };
    const changing = resource_changes.filter(({ change, mode }) => mode === "managed" && change.actions[0] !== "no-op");
    return Object.fromEntries(
      changing.map(({ address, change }) => [address, { ...change, unknown: marked(change.after_unknown) }]),
    );
  }

  get outputs() {
    const { outputs } = JSON.parse(this.read("terraform.tfstate"));
    return Object.fromEntries(Object.entries<{ value: never }>(outputs).map(([name, { value }]) => [name, value]));
  }
}
