import * as pulumi from "@pulumi/pulumi";
import type { Identity } from "../../core/engine/seam.js";
import { digestOf } from "../../core/schema/digest.js";
import { cached } from "../../core/schema/lazy.js";
import { evidenceOf, REFUSE_ALL_DELETES } from "../../providers/deletes/evidence.js";
import { type Handlers, removePostponed } from "../../providers/deletes/safe-deletes.js";
import { HANDLERS, type ProviderName } from "../../providers/handlers.js";
import { STATE_FORMAT } from "../../providers/state/format.js";
import { shimOf } from "../../providers/state/shim.js";
import { awaited, urnOf } from "../inputs/outputs.js";
import { priorState } from "./ask-pulumi.js";
import { host } from "./plugin-hooks.js";
import { currentRun, type Run } from "./run.js";

export interface DynamicArgs {
  type: string;
  provider: ProviderName;
  name: string;
  inputs: pulumi.Inputs;
  /** The fields of its state that are not among the inputs. */
  outputs?: string[];
  /** What it declares, given its id. Undefined where an input is not known. */
  declares(id: string | undefined): Promise<Identity[] | undefined> | Identity[] | undefined;
}

export const dynamicType = (type: string): string =>
  host.plugin ? `external-secrets:sync:${type}` : `pulumi-nodejs:dynamic/external-secrets:${type}`;

/** Our resources below each component. */
const children = new WeakMap<pulumi.Resource, pulumi.CustomResource[]>();

type AnyState = { format: number; postponed?: { id: string; state: { format: number } }[] };

/**
 * A dynamic resource whose provider is this package. `pulumi.dynamic.Resource` would serialise a closure instead,
 * which loads the TypeScript compiler and gives a text that varies with the SDK. In the plugin it is the plugin's own.
 */
export class Dynamic<State> extends pulumi.CustomResource {
  constructor(args: DynamicArgs, opts: pulumi.CustomResourceOptions & { parent: pulumi.Resource }) {
    const { type, provider, name, inputs, outputs = [] } = args;
    // Without the stack and the project, so that it outlasts `pulumi stack rename`.
    const unit = urnOf(opts.parent).then((urn) => digestOf([urn.split("::").slice(2).join("::"), name], 12));
    const fields = Object.fromEntries([...outputs, "postponed"].map((field) => [field, undefined]));
    const run = currentRun(opts.parent);
    const shared = { unit, format: STATE_FORMAT, ...(run.record && { record: run.record.path }) };
    // The SDK formats four stack traces for each field, only for its report of leaked promises.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    try {
      super(
        dynamicType(type),
        name,
        { ...fields, ...inputs, ...shared, __provider: host.plugin ? provider : shimOf(provider) },
        { ...opts, version: undefined, ...host.plugin?.releaseOfChildren },
      );
    } finally {
      Error.stackTraceLimit = stackTraceLimit;
    }
    cached(children, opts.parent, () => []).push(this);
    if (!run.record) return;
    // A component provider must not answer before this is done. A registration that fails ends the run, and Pulumi reports it.
    const release = run.isProgram || host.plugin ? undefined : pulumi.runtime.rpcKeepAlive();
    const recorded = recordOutcome(run, this, args, opts.parent, unit).then(release, release ?? (() => undefined));
    host.plugin?.waitFor(recorded);
  }

  field<K extends keyof State>(name: K): pulumi.Output<State[K] | undefined> {
    return Reflect.get(this, name) as pulumi.Output<State[K]>;
  }
}

/** Tells the provider's deletes what the resource declares, and finishes those that it postponed. */
async function recordOutcome(
  run: Run,
  resource: pulumi.CustomResource,
  args: DynamicArgs,
  parent: pulumi.Resource,
  unit: Promise<string>,
): Promise<void> {
  const { provider, inputs, outputs = [], declares } = args;
  const resolve = run.announce();
  const names = [...Object.keys(inputs).filter((name) => name !== "declared"), ...outputs, "postponed", "format"];
  const [key, given, ...values] = await Promise.all([
    unit,
    awaited(resource.id),
    ...names.map((one) => awaited(Reflect.get(resource, one))),
  ]);
  const state = Object.fromEntries(names.map((one, index) => [one, values[index]])) as AnyState;
  const id = typeof given === "string" ? given : undefined;
  const handlers = HANDLERS[provider] as unknown as Handlers<never, AnyState>;
  const hasState = id !== undefined && typeof state.format === "number";
  const declared = await declares(id);
  run.record?.add({ registered: key, failed: !hasState || undefined });
  if (declared) resolve({ declares: declared });
  if (!hasState || !state.postponed?.length) return;

  const finish = async (): Promise<void> => {
    const entries = run.record?.read() ?? [];
    if (!entries.some(({ checked }) => checked === key)) return;
    if (!run.isProgram)
      return removePostponed(handlers, state, REFUSE_ALL_DELETES).catch(() => handOver(resource, args, parent, state));
    const evidence = evidenceOf(entries.findLast(({ command }) => command)?.command, entries);
    await removePostponed(handlers, state, evidence).catch((error: Error) => pulumi.log.warn(error.message, resource));
  };
  if (run.isProgram) return run.atEnd(finish);
  // A set marks the members that its roster is to delete.
  await Promise.all((children.get(parent) ?? []).map((sibling) => awaited(sibling.id)));
  await finish();
}

/** See providers/resources/postponed-deletes.ts. */
async function handOver(
  resource: pulumi.Resource,
  args: DynamicArgs,
  parent: pulumi.Resource,
  { postponed }: AnyState,
): Promise<void> {
  const name = `${args.name}-postponed-${digestOf(postponed, 8)}`;
  if ([...(await priorState()).keys()].some((urn) => urn.endsWith(`::${name}`))) return;
  const [cluster, stores] = ["cluster", "stores"].map((field): unknown => Reflect.get(resource, field));
  const inputs = { of: args.provider, deletes: postponed, cluster, stores };
  new Dynamic(
    { type: "Postponed", provider: "postponed", name, inputs, declares: () => [] },
    { parent, dependsOn: resource },
  );
  const why = "Pulumi asked for a delete before the replacement, as it does under verbatim names";
  await pulumi.log.warn(`${why}. What is no longer declared stays until the next \`pulumi up\`.`, parent);
}
