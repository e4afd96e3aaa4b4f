#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { asFault } from "../core/schema/errors.js";
import { ERROR, type Flags, type Run } from "./command.js";

const append = (value: string, all: string[] = []): string[] => [...all, value];

const program = new Command("eso-sync")
  .description("Runs External Secrets Operator's own YAML without the operator.")
  // The build fills this in.
  .version(process.env.ESO_SYNC_VERSION ?? "unbuilt")
  .option("-f, --filename <path>", "a file, a directory, or - for standard input; repeatable", append)
  .option("-n, --namespace <name>", "for objects that name none (default: the context's, else default)")
  .option("--kubeconfig <path>", "the kubeconfig file (default: $KUBECONFIG, then ~/.kube/config, then the pod's)")
  .option("--context <name>", "the kubeconfig's context")
  .option("--request-timeout <duration>", "for one request (default: 15s to the cluster, 10s to a manager)")
  .configureHelp({ showGlobalOptions: true })
  .addHelpText("afterAll", "\nExit codes: 0 fine, 1 differences found, 2 error.")
  .exitOverride();

/** Each command is loaded only when it runs, so that `validate` starts quickly. */
function command(name: string, description: string, load: () => Run): Command {
  return program
    .command(name)
    .description(description)
    .action(async (_, self: Command) => {
      process.exitCode = await load()(self.optsWithGlobals<Flags>());
    });
}

command("validate", "check schemas, references and template syntax, offline", () => require("./validate.js").validate);
command("eval", "show the Secrets that would result, with their values masked", () => require("./eval.js").evaluate)
  .option("--reveal", "print the values")
  .addOption(new Option("-o, --output <format>", "print a v1 List of Secrets").choices(["json", "yaml"]));
command("diff", "name the keys that differ from the cluster", () => require("./diff.js").diff);
command("apply", "write the Secrets", () => require("./apply.js").apply).addOption(
  new Option("--on-existing <choice>", "what to do with a Secret that is not ours")
    .choices(["fail", "adopt", "merge"])
    .default("fail"),
);
command(
  "doctor",
  "find the first broken link of each ExternalSecret, in files or in the cluster",
  () => require("./doctor.js").doctor,
).option("-A, --all-namespaces", "without -f, look in every namespace");

// A reader that has seen enough, such as `head`, must not stop a sync halfway.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = ERROR;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError)) console.error(`error: ${asFault(error).message}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : ERROR;
});
