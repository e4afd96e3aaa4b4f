// Pulumi's resource options on our components. Most reach the children by Pulumi's own rules; these need our help.
import type * as pulumi from "@pulumi/pulumi";
import { invalid } from "../../core/schema/errors.js";
import { durationMs } from "../../core/schema/shapes.js";
import { reportAs } from "./messages.js";

type Options = pulumi.ComponentResourceOptions;

const timeouts = new WeakMap<pulumi.Resource, pulumi.CustomTimeouts | undefined>();

const REFUSED = {
  import: 'Use onExisting: "adopt" to take over what exists',
  replacementTrigger: "Use forceSync to sync again",
  replaceWith: "Use dependsOn: a Secret that went with another resource is written again by the same `up`",
};

const BY_FIELD = {
  ignoreChanges: 'Use refreshPolicy: "CreatedOnce" to keep a Secret as it is',
  replaceOnChanges: "Use immutable: true to get a new Secret for new content",
};

/**
 * Call it in every component's constructor, right after `super`. That must not be given `args`, as they would reach
 * state. It refuses an option that would otherwise be ignored, and gives the component's name in messages.
 */
export function beginComponent(
  component: pulumi.Resource,
  kind: string,
  name: string,
  args: object,
  opts: Options = {},
): string {
  const label = `${kind} "${name}"`;
  timeouts.set(component, opts.customTimeouts ?? (opts.parent && timeouts.get(opts.parent)));
  reportAs(component, label, () => {
    for (const [option, fix] of Object.entries(REFUSED)) {
      if (opts[option as keyof Options] !== undefined) throw invalid("we cannot honour this option", fix, option);
    }
    for (const [option, fix] of Object.entries(BY_FIELD)) {
      // A wrapping component may pass on a list that is meant for its other children.
      const isOurs = (path: string): boolean => path === "*" || Object.hasOwn(args, /\w+/.exec(path)?.[0] ?? "");
      const path = opts[option as keyof typeof BY_FIELD]?.find(isOurs);
      if (path)
        throw invalid(`"${path}" is not kept in state, so there is no earlier value to compare it with`, fix, option);
    }
  });
  return label;
}

/** The component's `customTimeouts` for a step, in milliseconds. */
export const timeoutOf = (component: pulumi.Resource, step: "create" | "update"): number | undefined =>
  durationMs(timeouts.get(component)?.[step] ?? "") || undefined;
