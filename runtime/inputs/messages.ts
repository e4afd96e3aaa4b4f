import * as pulumi from "@pulumi/pulumi";
import { translating } from "../../core/schema/errors.js";

export function resourceError(message: string, resource: pulumi.Resource): Error {
  // Once the program's body has ended, Pulumi prints `stack` whatever `hideStack` says.
  return Object.assign(new pulumi.ResourceError(message, resource, true), { stack: message });
}

/** Has Pulumi print a fault under the resource, without a stack trace. */
export function reportAs<T>(resource: pulumi.Resource, name: string, work: () => T): T {
  return translating(work, (fault) => resourceError(fault.at({ resource: name }).message, resource));
}

export function warn(resource: pulumi.Resource, warnings: string[]): void {
  if (warnings.length > 0) void pulumi.log.warn(warnings.join("\n"), resource);
}

export const warnAs = (resource: pulumi.Resource, name: string, warnings: string[]): void =>
  warn(
    resource,
    warnings.map((warning) => `${name}: ${warning}`),
  );
