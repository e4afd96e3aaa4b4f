// A folder of Terraform's, driven through the real CLI.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { mustRun, type RunOptions, run } from "../lab/processes.js";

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

  get outputs() {
    const { outputs } = JSON.parse(this.read("terraform.tfstate"));
    return Object.fromEntries(Object.entries<{ value: never }>(outputs).map(([name, { value }]) => [name, value]));
  }
}
