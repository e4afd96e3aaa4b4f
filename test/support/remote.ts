// Stands in for the package in a program that goes through the plugin, as a generated SDK would.
import * as pulumi from "@pulumi/pulumi";
import { resources, version } from "../../plugin/schema.json";

function remote(type: string, outputs: string[]) {
  return class Remote extends pulumi.ComponentResource {
    constructor(name: string, args: object = {}, opts?: pulumi.ComponentResourceOptions) {
      super(
        type,
        name,
        { ...Object.fromEntries(outputs.map((one) => [one, undefined])), ...args },
        { version, ...opts },
        true,
      );
    }

    static existing = (name: string, args: object) => new Remote(name, { ...args, existing: true });
  };
}

module.exports = Object.fromEntries(
  Object.entries(resources).map(([type, { properties }]) => [
    type.split(":")[2],
    remote(type, Object.keys(properties)),
  ]),
);
