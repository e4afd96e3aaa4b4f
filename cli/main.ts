#!/usr/bin/env node
import { Argument, Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { interruptWhen } from "../core/content/go/budget.js";
import { asFault, invalid } from "../core/schema/errors.js";
import { ERROR, type Flags, print, type Run } from "./command.js";
import { completionFor, SHELLS } from "./completion.js";
import { standardOutput } from "./output.js";
import { isStopping, runOnThread, type Task, task } from "./stopping.js";

/** Each command is loaded only when it runs, so that `validate` starts quickly. */
const THREADED: Record<string, () => Run> = {
  eval: () => require("./eval.js").evaluate,
  diff: () => require("./diff.js").diff,
  apply: () => require("./apply.js").apply,
  doctor: () => require("./doctor.js").doctor,
  status: () => require("./status.js").status,
  trace: () => (flags) => (flags.stale ? require("./incident.js").traceStale : require("./trace.js").trace)(flags),
  refresh: () => require("./refresh.js").refresh,
  schedule: () => require("./schedule.js").schedule,
  import: () => require("./import.js").importObjects,
};

const ON_MAIN_THREAD: Record<string, () => Run> = {
  validate: () => require("./validate.js").validate,
  "run-schedule": () => require("./run-schedule.js").runJob,
};

const append = (value: string, all: string[] = []): string[] => [...all, value];
const output = (description: string, ...formats: string[]): Option =>
  new Option("-o, --output <format>", description).choices(formats);

function ownerName(name: string): string {
  if (/^[\w./-]{1,100}$/.test(name)) return name;
  throw new InvalidArgumentError("Use up to 100 letters, digits, '-', '_', '.' and '/'.");
}

function commandLine(): Command {
  const program = new Command("eso-sync")
    .description("Checks External Secrets Operator's own YAML, and runs it without the operator.")
    // The build fills this in.
    .version(process.env.ESO_SYNC_VERSION ?? "unbuilt")
    .option("-f, --filename <path>", "a file, a directory, or - for standard input; repeatable", append)
    .option("-k, --kustomize <directory>", "what kustomize builds from a directory; repeatable", append)
    .option("--exclude <glob>", "files and folders of -f to pass over; repeatable", append)
    .option("-n, --namespace <name>", "for objects that name none (default: the context's, else default)")
    .option("--kubeconfig <path>", "the kubeconfig file (default: $KUBECONFIG, then ~/.kube/config, then the pod's)")
    .option("--context <name>", "the kubeconfig's context")
    .option("--request-timeout <duration>", "for one request (default: 15s to the cluster, 10s to a manager)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("afterAll", "\nExit codes: 0 fine, 1 differences found, 2 error.")
    .exitOverride();
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .action(async function (this: Command) {
        const flags = { ...this.optsWithGlobals<Flags>(), subjects: this.args };
        if (flags.prune && !flags.owner)
          throw invalid("--prune must know whose Secrets to delete", "Pass --owner NAME");
        process.exitCode = await (ON_MAIN_THREAD[name]?.()(flags) ?? runOnThread(__filename, name, flags));
      });
  const owner = (): Option =>
    new Option("--owner <name>", "who declares this input, such as a repository and its environment").argParser(
      ownerName,
    );
  const engine = new Option("--engine <engine>", "what will run the objects")
    .choices(["operator", "direct"])
    .default("operator");

  command("validate", "check every kind of ESO's objects, offline")
    .option("--strict", "make warnings errors, for input that is already rendered")
    .addOption(engine)
    .addOption(output("print for a pipeline", "json", "sarif", "github"));
  command("eval", "show the Secrets that would result, with their values masked")
    .option("--reveal", "print the values")
    .addOption(output("print a v1 List of Secrets", "json", "yaml"));
  command("diff", "name the keys that differ from the cluster; without input, for the cluster's own ExternalSecrets")
    .option("-A, --all-namespaces", "without -f, look in every namespace")
    .addOption(owner())
    .option("--prune", "also name what apply --prune would delete")
    .option("--base <path>", "compare with this earlier revision of the input, and ask no cluster; repeatable", append)
    .addOption(engine)
    .addOption(output("print for a pipeline or a pull request", "json", "markdown"));
  command("apply", "write the Secrets, and push those that are to be pushed")
    .addOption(
      new Option("--on-existing <choice>", "what to do with a Secret or a remote value that is not ours")
        .choices(["fail", "adopt", "merge"])
        .default("fail"),
    )
    .addOption(owner())
    .option("--prune", "delete what the owner wrote and no longer declares")
    .addOption(output("print for a pipeline", "json"));
  command("doctor", "find the first broken link of each ExternalSecret, in files or in the cluster")
    .option("-A, --all-namespaces", "without -f, look in every namespace")
    .addOption(owner())
    .addOption(output("print for a pipeline", "json"));
  command(
    "status",
    "list every Secret that either engine keeps; exits with 1 if anything is failing, or cannot be known",
  )
    .option("-A, --all-namespaces", "look in every namespace, as it does without -n")
    .addOption(output("print for a pipeline or a monitor", "json", "prometheus"));
  command("trace", "follow values from remote keys to workloads, in files or in the cluster")
    .argument("[subject]", "a remote key, or an object such as secret/NAME or deployment/NAME")
    .option("-A, --all-namespaces", "without -f, look in every namespace")
    .option("--stale", "name only the Secrets and pods that are behind the key, in every namespace unless -n is given")
    .option("--readers", "add who may read each Secret, by RBAC")
    .addOption(output("print for a pipeline or a page", "json", "mermaid"));
  command("refresh", "sync every reader of a remote key now, in every namespace unless -n is given")
    .argument("<key>", "the remote key")
    .option("-A, --all-namespaces", "look in every namespace, as it does without -n")
    .option("--timeout <duration>", "how long to wait for ESO or for a schedule's job", "3m")
    .addOption(owner());
  command("schedule", "print a CronJob that keeps the input's Secrets fresh, with its rights and its input")
    .addOption(owner().makeOptionMandatory())
    .requiredOption("--every <duration>", "the time from one run to the next, such as 10m")
    .requiredOption("--image <name>", "the image of eso-sync")
    .option("--job-namespace <name>", "where the job runs (default: as for -n)")
    .option("--node-selector <label=value>", "a label that its node must have; repeatable", append)
    .option("--toleration <key[=value][:effect]>", "a taint that it tolerates; repeatable", append)
    .option("--image-pull-secret <name>", "a Secret to pull the image with; repeatable", append)
    .addOption(output("print one v1 List in place of YAML", "json"));
  command("run-schedule", "what the pod of a schedule runs")
    .argument("<name>", "the CronJob, which is in -n")
    .option("--only <input>", "run only this input, and record nothing; repeatable", append);
  command("import", "print the TypeScript that takes ESO's objects over, from files or from the cluster")
    .argument("[objects...]", "take only these, each as KIND/NAME")
    .option("-A, --all-namespaces", "without -f, take every namespace, and the objects of the whole cluster");
  program
    .command("completion")
    .description("print the script that completes these commands in a shell")
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .action((shell: (typeof SHELLS)[number]) => print(completionFor(shell, program)));
  return program;
}

function report(error: unknown): number {
  if (!(error instanceof CommanderError)) console.error(`error: ${asFault(error).message}`);
  return error instanceof CommanderError && error.exitCode === 0 ? 0 : ERROR;
}

async function work({ command, flags }: Task): Promise<void> {
  interruptWhen(isStopping);
  process.exitCode = await THREADED[command]?.()(flags).catch(report);
  // Reads that were given up may still be waiting for an answer. On a thread, this ends the thread alone.
  if (isStopping()) process.exit(ERROR);
}

if (task) void work(task);
else {
  // A reader that has seen enough, such as `head`, must not stop a sync halfway.
  standardOutput.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code === "EPIPE") return;
    process.once("exit", () => {
      console.error(`error: the output could not be written whole (${code}). Check where it goes, and run again.`);
      process.exitCode = ERROR;
    });
  });
  commandLine()
    .parseAsync()
    .catch((error: unknown) => {
      process.exitCode = report(error);
    });
}
