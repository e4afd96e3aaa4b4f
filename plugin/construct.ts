// Constructs a component for a program of another language, from what Pulumi's provider server hands over.
import * as pulumi from "@pulumi/pulumi";
import { ConstructRequest } from "@pulumi/pulumi/proto/provider_pb.js";
import { asFault, invalid } from "../core/schema/errors.js";
import { isPlainObject } from "../core/schema/shapes.js";
import { Store } from "../runtime/declarations/store.js";
import { outputOf, urnOf } from "../runtime/inputs/outputs.js";
import { unwrap } from "../runtime/inputs/unwrap.js";
import { nameIn } from "../runtime/state/renames.js";
import type { Plugin } from "./component-calls.js";
import { PACKAGE, type PackageSchema, PULUMI_ESC } from "./package.js";

type Options = pulumi.ComponentResourceOptions;
type Args = Record<string, unknown>;
type Make = (name: string, args: Args, opts: Options) => pulumi.ComponentResource;
type Component = (new (...call: Parameters<Make>) => pulumi.ComponentResource) & { existing?: Make };
export type Construct = NonNullable<pulumi.provider.Provider["construct"]>;

const { DependencyResource } = pulumi as unknown as { DependencyResource: new (urn: string) => pulumi.Resource };

/** The arguments that may hold a component, which a constructor needs at once. */
const COMPONENT_FIELDS = ["engine", "store", "stores", "sharedStore", "sharedStores", "secret"];

/** Bare unknowns and secrets become Outputs, as a TypeScript program would have passed them. */
function asInputs(value: unknown): unknown {
  if (pulumi.Output.isInstance(value)) return value.apply(asInputs);
  if (pulumi.isUnknown(value)) return outputOf(Promise.resolve(undefined));
  if (Array.isArray(value)) return value.map(asInputs);
  if (!isPlainObject(value)) return value;
  if (pulumi.runtime.isRpcSecret(value)) return pulumi.secret(asInputs(value.value));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asInputs(item)]));
}

function underEsoNames(provider: unknown): unknown {
  if (pulumi.Output.isInstance(provider)) return provider.apply(underEsoNames);
  if (!isPlainObject(provider)) return provider;
  const { [PULUMI_ESC]: esc, ...others } = provider;
  return esc === undefined ? provider : { ...others, pulumi: esc };
}

/**
 * Pulumi's server gives "false" for an option that is not set, which would undo a parent's, and loses others. It reads
 * `protect` just before it calls us, and that is how we get at the request.
 */
function watchRequests(): () => ConstructRequest {
  let latest: ConstructRequest;
  const { getProtect } = ConstructRequest.prototype;
  ConstructRequest.prototype.getProtect = function () {
    latest = this;
    return getProtect.call(this);
  };
  return () => latest;
}

function optionsOf(given: Options, request: ConstructRequest): Options {
  const replaceWith = request.getReplaceWithList().map((urn) => new DependencyResource(urn));
  return {
    ...given,
    protect: request.hasProtect() ? given.protect : undefined,
    retainOnDelete: request.hasRetainondelete() ? given.retainOnDelete : undefined,
    deletedWith: given.deletedWith && new DependencyResource(request.getDeletedwith()),
    replaceWith: replaceWith.length > 0 ? replaceWith : undefined,
    replacementTrigger: given.replacementTrigger ?? undefined,
  };
}

/** `components` has each class under its name. */
export function constructing(plugin: Plugin, schema: PackageSchema, components: Record<string, unknown>): Construct {
  const latestRequest = watchRequests();
  /** By URN. */
  const made = new Map<string, pulumi.Resource>();

  async function componentsIn(value: unknown, field: string): Promise<unknown> {
    const { value: given } = await unwrap(value, (resource) => urnOf(resource));
    const urns = [given].flat();
    // A Secret's name, or a mistake that the component will name.
    if (!urns.every((urn) => typeof urn === "string" && urn.includes(`${PACKAGE}:index:`))) return value;
    const found = (urns as string[]).map((urn) => {
      if (made.has(urn)) return made.get(urn);
      const cause = `"${nameIn(urn)}" belongs to another version or instance of the plugin than this one, ${schema.version}`;
      throw invalid(cause, "Give an engine, its stores and their Secrets the same `version` and provider", field);
    });
    return Array.isArray(given) ? found : found[0];
  }

  // For the stores that entries name. The others have been looked up by then.
  pulumi.runtime.registerResourceModule(PACKAGE, "index", {
    construct: (_name, _type, urn) => made.get(urn) ?? new DependencyResource(urn),
  });

  async function remember(resource: pulumi.Resource): Promise<void> {
    const stores = [Reflect.get(resource, "store"), Reflect.get(resource, "stores")].flat();
    for (const one of [resource, ...stores.filter((store) => store instanceof Store)]) made.set(await urnOf(one), one);
  }

  return (name, type, inputs, given) => {
    const [kind = "", options] = [type.split(":").at(-1), optionsOf(given, latestRequest())];
    return plugin.run(async () => {
      const { properties } = schema.resources[type] ?? {};
      if (!properties) throw invalid(`release ${schema.version} of the plugin has no ${type}`, "Upgrade it");
      const { existing, ...args } = asInputs(inputs) as Args;
      if (args.provider) args.provider = underEsoNames(args.provider);
      try {
        for (const field of COMPONENT_FIELDS) if (field in args) args[field] = await componentsIn(args[field], field);
      } catch (error) {
        throw asFault(error).at({ resource: `${kind} "${name}"` });
      }
      const Class = components[kind] as Component;
      const component =
        existing && Class.existing ? Class.existing(name, args, options) : new Class(name, args, options);

      const state = Object.fromEntries(Object.keys(properties).map((field) => [field, outputIn(component, field)]));
      await Promise.all([remember(component), unwrap(state)]);
      return { urn: component.urn, state };
    });
  };
}

/** A set that is part of a component has no outputs that another language could ask for, so it stands as its Secrets. */
function outputIn(component: object, field: string): unknown {
  const value: unknown = Reflect.get(component, field);
  return field === "secrets" && pulumi.Resource.isInstance(value) ? Reflect.get(value, field) : value;
}
