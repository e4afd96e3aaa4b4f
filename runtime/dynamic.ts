import * as pulumi from "@pulumi/pulumi";
import { digestOf } from "../core/sync/claims.js";
import { HANDLERS, type ProviderName } from "../providers/handlers.js";
import { type Handlers, removePostponed } from "../providers/safe-deletes.js";
import { shimOf } from "../providers/shim.js";
import { STATE_FORMAT } from "../providers/state.js";
import { verdictOf } from "../providers/verdict.js";
import { unwrap } from "./inputs.js";
import { urnOf } from "./outputs.js";
import { currentRun, type Run } from "./run.js";

export interface DynamicArgs {
  type: string;
  provider: ProviderName;
  name: string;
  inputs: pulumi.Inputs;
  /** The fields of its state that are not among the inputs. */
  outputs?: string[];
  /** The keys of what it declares, given its id. Undefined where an input is not known. */
  declares(id: string | undefined): Promise<string[] | undefined> | string[] | undefined;
}

export const dynamicType = (type: string): string => `pulumi-nodejs:dynamic/external-secrets:${type}`;

type AnyState = { format: number; postponed?: { id: string; state: { format: number } }[] };

/**
 * A dynamic resource whose provider is this package. `pulumi.dynamic.Resource` would serialise a closure instead,
 * which loads the TypeScript compiler and gives a text that varies with the SDK.
 */
export class Dynamic<State> extends pulumi.CustomResource {
  constructor(args: DynamicArgs, opts: pulumi.CustomResourceOptions & { parent: pulumi.Resource }) {
    const { type, provider, name, inputs, outputs = [] } = args;
    // Without the stack and the project, so that it outlasts `pulumi stack rename`.
    const unit = urnOf(opts.parent).then((urn) => digestOf([urn.split("::").slice(2).join("::"), name], 12));
    const fields = Object.fromEntries([...outputs, "postponed"].map((field) => [field, undefined]));
    super(
      dynamicType(type),
      name,
      { ...fields, ...inputs, unit, format: STATE_FORMAT, __provider: shimOf(provider) },
      opts,
    );
    const run = currentRun(this);
    // A registration that fails ends the run, and Pulumi reports it.
    if (run.record) recordOutcome(run, this, args, unit).catch(() => undefined);
  }

  field<K extends keyof State>(name: K): pulumi.Output<State[K] | undefined> {
    return Reflect.get(this, name) as pulumi.Output<State[K]>;
  }
}

/** Tells the provider's deletes what the resource declares, and finishes those that it postponed. */
async function recordOutcome(
  run: Run,
  resource: pulumi.CustomResource,
  { provider, inputs, outputs = [], declares }: DynamicArgs,
  unit: Promise<string>,
): Promise<void> {
  const resolve = run.announce();
  const names = [...Object.keys(inputs).filter((name) => name !== "declared"), ...outputs, "postponed", "format"];
  const { value } = await unwrap([
    unit,
    resource.id,
    Object.fromEntries(names.map((one) => [one, Reflect.get(resource, one)])),
  ]);
  const [key, given, state] = value as [string, unknown, AnyState];
  const id = typeof given === "string" ? given : undefined;
  const handlers = HANDLERS[provider] as unknown as Handlers<never, AnyState>;
  const hasState = id !== undefined && typeof state.format === "number";
  const declared = await declares(id);
  run.record?.add({
    registered: key,
    holds: hasState ? handlers.identityOf(id, state) : undefined,
    failed: !hasState || undefined,
  });
  if (declared) resolve({ declares: declared });
  if (!hasState || !state.postponed?.length) return;

  run.atEnd(async () => {
    const summary = run.record?.read();
    if (!summary?.checked.has(key)) return;
    await removePostponed(handlers, state, verdictOf(summary, "")).catch((error: Error) =>
      pulumi.log.warn(error.message, resource),
    );
  });
}
