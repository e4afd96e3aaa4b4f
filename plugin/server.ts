// Runs Pulumi's provider server for as long as the CLI that started it.
import * as pulumi from "@pulumi/pulumi";
import { ConfigureRequest } from "@pulumi/pulumi/proto/provider_pb.js";
import { version } from "@pulumi/pulumi/version.js";

const OLDEST_SDK_MINOR = 248;

export async function serve(provider: pulumi.provider.Provider, onUncaught: (error: unknown) => void): Promise<void> {
  // The packed plugin has its own SDK. The npm package's bin uses the one that is installed beside it.
  if (Number(version.split(".")[1]) < OLDEST_SDK_MINOR) {
    console.error(
      `pulumi-resource-external-secrets needs @pulumi/pulumi 3.${OLDEST_SDK_MINOR} or later, and found ${version}.`,
    );
    process.exit(1);
  }
  const args = process.argv.slice(2);
  const listening = pulumi.provider.main(provider, args);
  // The server's own handlers print an error as it stands, and blame every component that is under way.
  for (const event of ["uncaughtException", "unhandledRejection"])
    process.removeAllListeners(event).on(event, onUncaught);
  // It prints the error of a step too, which Pulumi then shows twice.
  console.error = () => undefined;
  // The CLI holds the other end, so this ends when it is killed.
  if (args.length > 0) process.stdin.on("end", () => process.exit(1)).resume();
  await listening;
}

/** The name of the provider that this process stands for. Pulumi's server drops the request that has it. */
export function watchProviderName(): () => string | undefined {
  let name: string | undefined;
  const { deserializeBinary } = ConfigureRequest;
  ConfigureRequest.deserializeBinary = (bytes) => {
    const request = deserializeBinary(bytes);
    name = request.getName();
    return request;
  };
  return () => name;
}

/** For what is said outside a component, where the SDK knows no engine. */
export function logToEngine(text: string): Promise<void> {
  const engine = process.argv.findLast((word) => /:\d+$/.test(word)) ?? "";
  if (!pulumi.runtime.getEngine()) pulumi.runtime.resetOptions("", "", -1, engine, "", false, "");
  return pulumi.log.info(text);
}
