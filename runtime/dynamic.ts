import * as pulumi from "@pulumi/pulumi";
import { shimOf } from "../providers/shim.js";
import { STATE_FORMAT } from "../providers/state.js";

/**
 * A dynamic resource whose provider is this package. `pulumi.dynamic.Resource` would serialise a closure instead,
 * which loads the TypeScript compiler and gives a text that varies with the SDK.
 */
export class Dynamic<State> extends pulumi.CustomResource {
  constructor(type: string, provider: string, name: string, inputs: pulumi.Inputs, opts: pulumi.CustomResourceOptions) {
    super(
      `pulumi-nodejs:dynamic/external-secrets:${type}`,
      name,
      { ...inputs, format: STATE_FORMAT, __provider: shimOf(provider) },
      opts,
    );
  }

  /** The field must be among the inputs, if only as undefined. */
  field<K extends keyof State>(name: K): pulumi.Output<State[K] | undefined> {
    return (this as unknown as Record<K, pulumi.Output<State[K]>>)[name];
  }
}
