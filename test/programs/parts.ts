// What the tests' programs share.
import * as pulumi from "@pulumi/pulumi";
import { DirectSync, Operator, type StoreProvider, type VaultProvider } from "pulumi-external-secrets";

export type VaultSettings = Partial<VaultProvider>;
export type EngineName = "direct" | "operator";

export const vault = (more?: VaultSettings): StoreProvider => ({
  vault: { server: process.env.VAULT_ADDR ?? "", path: "secret", auth: { token: process.env.VAULT_TOKEN }, ...more },
});

export const engineOf = (name: EngineName = "direct", opts?: pulumi.ComponentResourceOptions) =>
  name === "direct" ? new DirectSync("cluster", {}, opts) : new Operator("eso", { install: false }, opts);

/** Each key is read from the property of that name, at "NAMESPACE/v". */
export const reading = (namespace: string, ...keys: string[]) => ({
  data: Object.fromEntries(keys.map((property) => [property, { key: `${namespace}/v`, property }])),
});

const PROVIDER = `exports.handler = () => {
  const write = async (inputs) => { if (inputs.fails) throw new Error("It fails on purpose."); return { id: "id", outs: inputs }; };
  return { create: write, update: (_id, _olds, news) => write(news) };
};`;

/** Somebody else's resource. Its provider is a text, as serialising a closure takes seconds. */
export class Foreign extends pulumi.CustomResource {
  declare readonly value: pulumi.Output<string>;

  constructor(name: string, inputs: { fails?: boolean; value?: pulumi.Input<string> } = {}) {
    super("pulumi-nodejs:dynamic:Resource", name, { value: "value", ...inputs, __provider: PROVIDER });
  }
}

/** A user's own component. */
export class Group extends pulumi.ComponentResource {
  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super("test:index:Group", name, {}, opts);
  }
}
