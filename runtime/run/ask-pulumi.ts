// Asks Pulumi's engine about other resources, through its built-in functions. `pulumi.runtime.invoke` is not used: it
// would construct every resource that the answer refers to, and fail on those that this run no longer has.
import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { ResourceInvokeRequest } from "@pulumi/pulumi/proto/resource_pb.js";
import { cached, lazy } from "../../core/schema/lazy.js";
import { withoutSecretMarks } from "../../providers/state/secret-marks.js";
import { currentRun, isMocked, type Run, stackName } from "./run.js";

export type Outputs = Record<string, unknown>;
export type PriorState = Map<string, { type: string; outputs: Outputs }>;

type Struct = Parameters<ResourceInvokeRequest["setArgs"]>[0];

/** The SDK does not export its protobuf library. These bytes are a request with empty arguments, which have the class. */
const structs = lazy(
  () =>
    ResourceInvokeRequest.deserializeBinary(Uint8Array.of(0x12, 0)).getArgs()?.constructor as unknown as {
      fromJavaScript(value: object): Struct;
    },
);

function ask(token: string, args: Record<string, string>, provider = ""): Promise<Outputs> {
  const request = new ResourceInvokeRequest().setTok(`pulumi:pulumi:${token}`).setArgs(structs().fromJavaScript(args));
  request.setProvider(provider);
  const release = pulumi.runtime.rpcKeepAlive();
  return new Promise<Outputs>((resolve, reject) =>
    pulumi.runtime.getMonitor()?.invoke(request, (error, response) => {
      if (error) reject(error);
      else resolve(withoutSecretMarks(response.getReturn()?.toJavaScript()) as Outputs);
    }),
  ).finally(release);
}

/** The outputs of a resource of this run. Unlike its Outputs, they tell "not set" from "not known yet" in a preview. */
export const outputsOf = async (urn: string): Promise<Outputs> => (await ask("getResource", { urn })).state as Outputs;

const builtInProviders = new WeakMap<Run, Promise<string | undefined>>();

/**
 * A reference to the provider that answers these questions. Await it before a step of ours can ask one: Pulumi
 * registers a default provider with a step of its own, which would wait for ours for ever.
 */
export function builtInProvider(): Promise<string | undefined> {
  return cached(builtInProviders, currentRun(), async (): Promise<string | undefined> => {
    if (isMocked()) return undefined;
    const urn = `urn:pulumi:${pulumi.getStack()}::${pulumi.getProject()}::pulumi:providers:pulumi::default`;
    // A preview gives a new provider no id, and `destroy --run-program` does not create one. Neither writes.
    const { id } = await ask("getResource", { urn }).catch((): Outputs => ({}));
    return id ? `${urn}::${id}` : undefined;
  });
}

const PAUSES_MS = [100, 400, 1500];

/** The engine reads the state from its backend, which can fail while this very run is saving it. */
async function readState(name: string, [pause, ...later] = PAUSES_MS): Promise<Outputs> {
  try {
    return await ask("readStackResourceOutputs", { stackName: name }, await builtInProvider());
  } catch (error) {
    if (pause === undefined) throw error;
    await sleep(pause);
    return readState(name, later);
  }
}

const priorStates = new WeakMap<Run, Promise<PriorState>>();

/** The stack's resources by URN, also those that the program no longer declares. Read once, and only when needed. */
export function priorState(): Promise<PriorState> {
  return cached(priorStates, currentRun(), async (): Promise<PriorState> => {
    if (isMocked()) return new Map();
    // This is the organisation of every self-managed backend, and older ones take no qualified name.
    const name = pulumi.getOrganization() === "organization" ? pulumi.getStack() : stackName();
    const { outputs } = await readState(name).catch((): Outputs => {
      void pulumi.log.warn(
        "pulumi-external-secrets could not read this stack's state, so it will not recognise a renamed resource in this run.",
      );
      return {};
    });
    return new Map(Object.entries(outputs ?? {}));
  });
}
